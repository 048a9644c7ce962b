"""A table's live pages, which a route renders first and the pushes keep up to date."""

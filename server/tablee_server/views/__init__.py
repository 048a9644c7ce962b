"""A table as one viewer sees it, and the translator that words it."""

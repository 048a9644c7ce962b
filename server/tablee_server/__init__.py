"""The server. docs/architecture.md is its table of contents."""

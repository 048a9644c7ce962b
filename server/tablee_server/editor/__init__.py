"""What the editor has done in worker processes. Nothing here knows of the web or the store."""

"""What the routes about spaces share: the caller's own, signing in, and showing a link."""

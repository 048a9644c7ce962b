"""What people see and read: Jinja templates, styles, scripts and translations."""

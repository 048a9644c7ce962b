"""The audit: what a record shows once it is checked, refereed again and put in plain words."""

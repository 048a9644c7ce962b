"""A teacher's class: its list of pupils, and a group of ordinary tables."""

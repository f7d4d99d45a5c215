"""`shell` surrounds every page, `widgets` are shared, and each screen has a folder under its own name."""

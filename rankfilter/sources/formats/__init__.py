"""One file a format. Each gives a table of numbered rows."""

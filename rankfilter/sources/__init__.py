"""Files, collections and callers' own records, all read into hits."""

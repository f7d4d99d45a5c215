"""Reading files, search results, collections and callers' own records into hits."""

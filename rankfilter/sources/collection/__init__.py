"""Local collections, searched by words and by meaning."""

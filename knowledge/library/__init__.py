"""The library of official documents, cut into passages that can be quoted."""

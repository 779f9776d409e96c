"""The library of official documents: passages and articles, their ranking, concepts and related terms."""

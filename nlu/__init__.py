"""Text in, analysis out: languages, words, phrases, meaning marks, synonyms and the vector.

`analysis.Analyser` is the way in. Nothing here knows of Redis or of any channel.
"""

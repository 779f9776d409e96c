"""From an analysed question to an outcome, without I/O: the cascade, the judge and the meaning check."""

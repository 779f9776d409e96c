"""From an analysed question to an outcome, without I/O: the cascade, its cut, and the check for emergencies."""

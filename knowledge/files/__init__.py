"""Readers of operators' files. Each checks its whole file first, and names the place and cause of any fault."""

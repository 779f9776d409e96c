"""Random codes that people read and type."""

import secrets

# No 0 or O, no 1, I or L, and no vowels to spell words with.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_SIGNS = _LETTERS + "23456789"


def random_code(length: int) -> str:
    return secrets.choice(_LETTERS) + "".join(secrets.choice(_SIGNS) for _ in range(length - 1))

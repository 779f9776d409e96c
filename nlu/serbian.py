"""Serbian is typed in Cyrillic, in Latin, and in Latin without diacritics."""

import re
from collections.abc import Mapping
from itertools import islice, product

import cyrtranslit

_WITHOUT_DIACRITICS = str.maketrans({"č": "c", "ć": "c", "š": "s", "ž": "z", "đ": "dj"})
_MAY_STAND_FOR = {"c": "cčć", "s": "sš", "z": "zž", "dj": ("dj", "đ")}
_MOST_SPELLINGS = 200


def in_latin(text: str) -> str:
    """The encoder reads this best, as long as the diacritics are there."""
    return text if text.isascii() else str(cyrtranslit.to_latin(text, "sr"))


def in_one_script(text: str) -> str:
    """Lower case, with Serbian in the Latin without diacritics to which all three spellings reduce."""
    return in_latin(text.lower()).translate(_WITHOUT_DIACRITICS)


def as_the_desk_spells(text: str, desk_words: Mapping[str, int]) -> str:
    """In Latin, with each word's diacritics as the desk mostly has them."""

    def respell(word: re.Match[str]) -> str:
        letters = (_MAY_STAND_FOR.get(each, each) for each in re.findall("dj|.", in_one_script(word[0])))
        spellings = [word[0].lower(), *map("".join, islice(product(*letters), _MOST_SPELLINGS))]
        # Whoever typed a diacritic meant it, unless the desk has none.
        allowed = spellings if word[0].isascii() else [spellings[0], in_one_script(word[0])]
        best = max(allowed, key=lambda each: desk_words.get(each, 0))
        return word[0] if best == spellings[0] else best.capitalize() if word[0].istitle() else best

    return re.sub(r"[^\W\d_]{2,30}", respell, in_latin(text))

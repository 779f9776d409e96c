"""Pairs of synonyms from a sheet with the columns term and synonym."""

from pathlib import Path

from knowledge.files.tables import read_table
from knowledge.teaching.synonyms import Pair
from nlu.errors import OperatorError
from nlu.words import fold


def read_synonyms(path: Path) -> list[Pair]:
    pairs = []
    for row, cells in read_table(path, required=["term", "synonym"], optional=[]):
        if blank := next((name for name, cell in cells.items() if not any(map(str.isalnum, cell))), None):
            raise OperatorError(f"{path}, row {row} has no {blank}. Fill it in or remove the row.")
        pairs.append(Pair(row, fold(cells["term"]), fold(cells["synonym"])))
    return pairs

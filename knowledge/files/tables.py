"""A CSV file as rows of named cells."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from knowledge.files.text import read_text
from nlu.errors import OperatorError

_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 20


def read_table(path: Path, required: Sequence[str], optional: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each filled row below the header: its number as a spreadsheet shows it, and its cells by column name."""
    text = read_text(path)
    separator, header_row, header = _find_header(path, text, required)
    names = [*required, *optional]
    if repeated := [name for name in names if header.count(name) > 1]:
        raise OperatorError(f"{path} has two columns named '{repeated[0]}'. Rename or remove one.")
    number = 0
    try:
        for number, row in enumerate(_rows(text, separator, strict=True), 1):
            cells = [cell.strip() for cell in row]
            if number <= header_row or not any(cells) or _as_header(cells) == header:
                continue
            if any(cells[len(header) :]):
                raise OperatorError(
                    f"{path}, row {number} has more cells than the header. "
                    f"Put double quotes around any text that contains {separator!r}."
                )
            named = dict(zip(header, cells, strict=False))
            yield number, {name: named.get(name, "") for name in names}
    except csv.Error as error:
        raise OperatorError(
            f"{path}, row {number + 1}: {error}. Look for a double quote that is not closed, or not doubled."
        ) from error


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _as_header(cells: Sequence[str]) -> list[str]:
    names = [cell.strip().casefold() for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def _find_header(path: Path, text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    start = text[: csv.field_size_limit()]
    for separator in _SEPARATORS:
        for number, row in enumerate(islice(_rows(start, separator, strict=False), _MOST_ROWS_ABOVE_HEADER + 1), 1):
            if set(required) <= set(header := _as_header(row)):
                return separator, number, header
    raise OperatorError(f"{path} has no header row with the columns {' and '.join(required)}. Name them exactly so.")

"""The files at the places that an operator names."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from knowledge.files.documents.file import File, Skip
from knowledge.files.documents.formats import check_kind
from knowledge.files.documents.web import SITEMAP_SUFFIXES, Crawl, is_url
from knowledge.files.text import read_bytes, source_of
from nlu.errors import OperatorError


def files_at(places: Sequence[str], skip: Skip) -> Iterator[File]:
    """Each file once, however often it is named."""
    seen: set[str] = set()
    for place in dict.fromkeys(places):
        if is_url(place):
            yield from Crawl(seen, skip).from_url(place)
            continue
        named = Path(place)
        is_folder = named.is_dir()
        paths = sorted(_walk(named, skip)) if is_folder else [named]
        if not paths:
            skip(f"{place} has no files in it. Check the path.")
        for path in paths:
            if source_of(path) in seen:
                continue
            seen.add(source_of(path))
            try:
                if not is_folder and path.suffix.lower() in SITEMAP_SUFFIXES:
                    yield from Crawl(seen, skip).from_sitemap(place, read_bytes(path))
                else:
                    yield _file(path, path.relative_to(named).as_posix() if is_folder else path.name)
            except OperatorError as error:
                skip(str(error))


def _file(path: Path, file_id: str) -> File:
    if not path.is_file():
        raise OperatorError(f"Cannot read {path}: there is no such file. Check the path.")
    check_kind(str(path), path.suffix.lower())
    return File(file_id, str(path), source_of(path), path.stem, path.suffix.lower(), read_bytes(path))


def _walk(folder: Path, skip: Skip) -> Iterator[Path]:
    def refused(error: OSError) -> None:
        skip(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.")

    for parent, folders, names in os.walk(folder, onerror=refused):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names if not name.startswith((".", "~$")))

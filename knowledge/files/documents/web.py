"""Files from URLs and sitemaps."""

import gzip
import io
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from xml.etree import ElementTree

import httpx

from knowledge.files.documents.file import File, Skip
from knowledge.files.documents.formats import SUFFIXES, check_kind
from nlu.errors import OperatorError

MAX_PAGES = 2000
MAX_DOWNLOAD_MEGABYTES = 50
MAX_REDIRECTS = 5
MAX_SITEMAP_DEPTH = 3
TIMEOUT_SECONDS = 30
SITEMAP_SUFFIXES = (".xml", ".gz")

_SUFFIX_OF_TYPE = {
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/x-ndjson": ".jsonl",
    "application/xhtml+xml": ".html",
    "application/xml": ".xml",
    "text/html": ".html",
    "text/markdown": ".md",
    "text/xml": ".xml",
}


def is_url(place: str) -> bool:
    return place.lower().startswith(("http://", "https://"))


@dataclass
class Crawl:
    """The downloads for one place that the operator named."""

    seen: set[str]
    skip: Skip
    pages: int = 0

    def from_url(self, url: str, home: str = "", depth: int = 0) -> Iterator[File]:
        """With a `home`, nothing is requested from another host than that URL's."""
        if url in self.seen:
            return
        self.pages += bool(depth)
        home = home or (url if url.lower().endswith(SITEMAP_SUFFIXES) else "")
        try:
            file = _download(url, home)
            self.seen.add(url)
            if file.suffix in SITEMAP_SUFFIXES:
                yield from self.from_sitemap(url, file.data, depth)
            else:
                check_kind(url, file.suffix)
                yield file
        except OperatorError as error:
            self.skip(str(error))

    def from_sitemap(self, place: str, data: bytes, depth: int = 0) -> Iterator[File]:
        if depth >= MAX_SITEMAP_DEPTH:
            raise OperatorError(f"{place} is nested in {depth} other sitemaps. Name it directly.")
        urls = _listed(place, data)
        for done, url in enumerate(urls):
            if self.pages >= MAX_PAGES:
                raise OperatorError(
                    f"{place} lists {len(urls) - done:,} addresses past the limit of {MAX_PAGES:,}. Split the sitemap."
                )
            # A sitemap on disk has no host, and is the operator's own list.
            yield from self.from_url(url, place if is_url(place) else url, depth + 1)


def _listed(place: str, data: bytes) -> list[str]:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_DOWNLOAD_MEGABYTES * 2**20)
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, OSError, EOFError, ValueError, LookupError, zlib.error) as error:
        raise OperatorError(f"{place} is not a readable sitemap ({error}). Check the file.") from error
    entries = [*root.iterfind("{*}url/{*}loc"), *root.iterfind("{*}sitemap/{*}loc")]
    if not (urls := [url for entry in entries if (url := (entry.text or "").strip())]):
        raise OperatorError(f"{place} is not a sitemap, or lists no addresses. Check the file.")
    return list(dict.fromkeys(urls))


def _download(url: str, home: str) -> File:
    def stay_home(request: httpx.Request) -> None:
        if home and request.url.netloc != httpx.URL(home).netloc:
            raise OperatorError(f"{url} leads away from the sitemap's host. To read it, name {request.url} itself.")

    client = httpx.Client(
        headers={"User-Agent": "askdesk"},
        timeout=TIMEOUT_SECONDS,
        follow_redirects=True,
        max_redirects=MAX_REDIRECTS,
        event_hooks={"request": [stay_home]},
    )
    try:
        with client, client.stream("GET", url) as response:
            if not response.is_success:
                raise OperatorError(f"{url} answered {response.status_code} {response.reason_phrase}. Check the URL.")
            data = _body(url, response)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise OperatorError(f"Cannot fetch {url}: {str(error).rstrip('.')}. Check the URL, or try later.") from error
    path = PurePosixPath(response.url.path)
    return File(url, url, url, path.stem or response.url.host, _suffix(response, path.suffix.lower()), data, url)


def _body(url: str, response: httpx.Response) -> bytes:
    data, deadline = bytearray(), time.monotonic() + TIMEOUT_SECONDS
    for piece in response.iter_bytes():
        data += piece
        if len(data) > MAX_DOWNLOAD_MEGABYTES * 2**20:
            raise OperatorError(f"{url} is larger than {MAX_DOWNLOAD_MEGABYTES} MB. Download it and name the file.")
        if time.monotonic() > deadline:
            raise OperatorError(f"{url} took over {TIMEOUT_SECONDS} seconds. Download it and name the file.")
    return bytes(data)


def _suffix(response: httpx.Response, in_path: str) -> str:
    """The content type decides, but servers call anything that they do not know plain text or bytes."""
    content_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    if content_type == "text/plain" and in_path not in (*SUFFIXES, *SITEMAP_SUFFIXES):
        return ".txt"
    return _SUFFIX_OF_TYPE.get(content_type, in_path)

"""The date that a document gives itself."""

import re
from collections.abc import Sequence
from datetime import date

from knowledge.library.outline import Line
from nlu.serbian import in_one_script
from nlu.words import fold

_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[Tt ].*)?)?)?")
# Not 01/02/2024, which is January in one country and February in the next.
_WRITTEN = r"\d\d?\. ?\d\d?\. ?\d{4}|\d\d?(?:\.|st|nd|rd|th)? [^\d ]+ \d{4}|[^\d ]+ \d\d?, \d{4}"
_STATEMENT = re.compile(
    r"^\W*(?:(?:last )?(?:updated|revised|reviewed|modified)|published|issued|adopted|dated?|done at [\w ]+,"
    r"|stand|vom|(?:ausfertigungs)?datum|azurirano|objavljeno|diperbarui|તારીખ"
    r"|(?:disahkan|ditetapkan) di \w+\spada tanggal)"
    rf"(?: on)?[:*_ ]+(\d{{4}}-\d\d-\d\d|{_WRITTEN})(?: ?\.? godine)?[.*_)]*$",
    re.MULTILINE,
)
_LANGUAGES = ["en", "de", "sr-Latn", "sr-Cyrl", "id", "gu"]


def as_date(text: str) -> str:
    """As YYYY-MM-DD or the start of that. It is empty if the text is no date, or could be two."""
    if iso := _ISO.fullmatch(text.replace("/", "-")):
        try:
            day = date(*(int(part or 1) for part in iso.groups()))
        except ValueError:
            return ""
        return day.isoformat()[: len(text)]
    if not re.fullmatch(_WRITTEN, text.rstrip(".")):
        return ""
    import dateparser

    found = dateparser.parse(text, languages=_LANGUAGES, settings={"DATE_ORDER": "DMY", "STRICT_PARSING": True})
    return str(found.date()) if found else ""


def stated_date(lines: Sequence[Line]) -> str:
    """From a line such as "Last updated: 3 May 2024". Several dates are those of events or parts, so none counts."""
    text = "\n".join(in_one_script(fold(line.text)) for line in lines if line.text.strip())
    dates = {as_date(written) for written in set(_STATEMENT.findall(text))} - {""}
    return dates.pop() if len(dates) == 1 else ""

"""The lines of a statute that are no part of any article."""

import re

from knowledge.library.outline import ends_sentence
from nlu.serbian import in_one_script
from nlu.words import fold

_ORDINAL = (
    r"\d+[a-z]?|[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten|ke\w+(?: belas)?"
    r"|(?:\w+deset )?(?:prv|drug|trec|cetvrt|pet|sest|sedm|osm|devet|\w*deset|\w+naest)[aiu]"
)
_DIVISION = re.compile(
    r"(?:(?:book|part|title|chapter|section|division|buch|teil|titel|untertitel|kapitel|abschnitt|unterabschnitt"
    rf"|deo|glava|odeljak|poglavlje|buku|bab|bagian|paragraf|પ્રકરણ|ભાગ)[ -]+(?:{_ORDINAL})"
    r"|(?:\w+te[rs]|\d+\.) (?:buch|teil|titel|kapitel|abschnitt))\b\W*(?P<name>.*)"
)
_NOTE = re.compile(
    r"(?:\*+|\[?\d+[)\]]) ?[„\"“]?(?:sluzbeni|sl\.) (?:glasnik|list).*"
    r"|(?:\*+|\(\d+\)) ?(?:oj [lc] |official (?:gazette|journal)|bgbl|lembaran negara).*"
    r"|brisan je (?:naslov|naziv) .*|§§ ?\d.{0,20}\((?:weggefallen|aufgehoben)\)|[-_*=]{3,}"
)
_CLOSING = re.compile(
    r"agar setiap orang mengetahuinya|(?:disahkan|ditetapkan|diundangkan) di \w+(?: pada tanggal .*)?$"
    r"|done at [\w ]+,|in witness whereof|(?:signed|assented to)(?::| by | at | on ).{0,60}$|\(signed\)"
    r"|u \w+, \d+\. ?\w+\.? ?\d{4}|\w+, den \d+\. ?\w+\.? ?\d{4}|das vorstehende gesetz wird hiermit"
)
_APPENDIX = re.compile(
    r"(?:penjelasan|lampiran|explanatory (?:notes?|memorandum)|annex|appendix|schedule|anlage|anhang|begrundung"
    r"|obrazlozenje|prilog|samostalni clan\w*|અનુસૂચિ)(?: [\divx]+\b.*| atas\b.*)?"
)
_LAW = re.compile(
    r"\b(?:act|code|law|by-?laws?|ordinance|regulations?|statute|constitution|directive|\w*gesetz\w*|\w*ordnung"
    r"|zakon(?:ik)?|ustav|uredba|pravilnik|odluka|undang-undang|peraturan)\b|અધિનિયમ|કાયદો|સંહિતા"
)


def _plain(text: str) -> str:
    return in_one_script(fold(text))


def division_name(text: str) -> str | None:
    """The name in a heading such as "Chapter II: Fees". It is empty for "Chapter II", and None for other lines."""
    match = _DIVISION.fullmatch(_plain(text).strip("*"))
    if not match or text.lstrip()[:1].islower() or (match["name"] and ends_sentence(text)):
        return None
    return match["name"]


def is_editors_note(text: str) -> bool:
    return bool(_NOTE.fullmatch(_plain(text)))


def opens_closing(text: str) -> bool:
    return not text[:1].islower() and bool(_CLOSING.match(_plain(text)))


def opens_appendix(text: str) -> bool:
    if text.isupper():  # Then the name of the law may follow on the same line.
        text = text if _APPENDIX.fullmatch(_plain(text)) else text.split()[0]
    return not text[:1].islower() and not ends_sentence(text) and bool(_APPENDIX.fullmatch(_plain(text)))


def names_a_law(text: str) -> bool:
    return bool(_LAW.search(_plain(text)))

"""How an article is headed, cited and said to be repealed, in the languages of the desk."""

import re
from typing import NamedTuple

from knowledge.library.outline import ends_sentence
from nlu.serbian import in_one_script
from nlu.words import fold

# By their spelling in one script, which also finds a "Члан" that was typed with a Latin "a".
_KINDS = {"article", "art", "artikel", "§", "section", "clan", "pasal", "કલમ"}
_NUMBER = r"\d+(?:\.\d+)*(?:-?(?:bis|ter|quater|[^\W\d_])(?![\w\u0a80-\u0aff]))?"
_HEADING = re.compile(rf"(§|[^\W\d]+\.?)[ -]?({_NUMBER})(?![\w,])(\.? ?[-–—:]|\.|) ?(.*)")
_FIRST_PARAGRAPH = re.compile(r"\(1\) (\w)")
_SUBDIVISION = r"(?:abs|absatz|satz|nr|ayat|huruf|stav\w{0,2}|st|tack\w|paragraphs?|para)\b\.?"

_AND = r"(?:and|or|und|oder|ili|i|dan|atau|અને|to|bis|do|[-–&])"
_SEVERAL = r"§§|articles|arts|artt|sections|artikeln|clanov\w+|cl|pasal-pasal|કલમો"
_ONE = r"§|article|art|artikels?|section|sec|clan(?:a|u|om)?|pasal|કલમ"
_CITED = rf"{_NUMBER}\.?(?: ?\(\w{{1,3}}\))*"
_CITATION = re.compile(
    rf"(?<!\w)(?:(?:{_SEVERAL})\.?[ -]?{_CITED}(?:(?: {_SUBDIVISION} ?\d+)* ?(?:,|,? ?{_AND}) ?{_CITED})*"
    rf"|(?:{_ONE})\.?[ -]?{_CITED}(?:(?:, ?{_CITED})* (?:and|und|i|dan|અને) {_CITED})?)"
)
_PART_OF_ARTICLE = re.compile(rf"\(\w+\)|\b{_SUBDIVISION} ?\d+")

_REPEALED = re.compile(
    r"\W*(?:(?:this (?:article|section) (?:is|was|has been) )?(?:repealed|deleted|revoked|omitted)"
    r"|brisan[ao]?(?: je)?|brise se|presta(?:o|la|je)(?: je)? da vazi|weggefallen|aufgehoben|dihapus|dicabut"
    r"|રદ(?: (?:કરેલ|કરી|કરવામાં|આવી|આવેલ|થયેલ|થઈ|છે))*)"
    # What may follow says only by what law, or since when.
    r"(?:[.,:]? (?:by|on|as of|with effect|durch|mit|oleh|dengan|odlukom|zakonom|[-–—\d(\[]).{0,150})?\W*"
)


class Heading(NamedTuple):
    word: str
    number: str
    rest: str
    """What follows on the same line: a title, or the start of the text."""

    @property
    def kind(self) -> str:
        return in_one_script(self.word).rstrip(".")

    @property
    def article(self) -> str:
        is_cyrillic = self.kind == "clan" and re.search("[а-я]", self.word.lower())
        return f"{'Члан' if is_cyrillic else self.word.capitalize()} {self.number}"

    @property
    def order(self) -> tuple[int, ...]:
        """Without its letter, because alphabets differ in their order."""
        return tuple(map(int, re.findall(r"\d+", self.number)))


def article_heading(line: str) -> Heading | None:
    """The heading that a line opens with. A sentence that opens with a citation has none."""
    if not (match := _HEADING.fullmatch(fold(line.replace("*", "")).strip("_"))):
        return None
    word, number, separator, rest = match.groups()
    heading = Heading(word, number, rest)
    if heading.kind not in _KINDS or word.islower():
        return None
    if says_repealed(rest) or ((first := _FIRST_PARAGRAPH.match(rest)) and not first[1].islower()):
        return heading
    runs_on = rest[:1].islower() or re.match(rf"{_SUBDIVISION} ?\(?\d|\d+\W*$", in_one_script(rest))
    return None if runs_on or (not separator and (ends_sentence(rest) or re.match(r"\(\d", rest))) else heading


def article_number(article: str) -> str:
    """One spelling for a number: "12d" of "Члан 12д". It is empty if there is no number."""
    match = re.search(_NUMBER, in_one_script(fold(article)))
    return re.sub(r"\d", lambda digit: str(int(digit[0])), match[0]).replace("-", "") if match else ""


def articles_named(text: str) -> list[str]:
    """The numbers of the articles that a text cites, in order and once each. A range gives its two ends."""
    citations = (_PART_OF_ARTICLE.sub(" ", each) for each in _CITATION.findall(in_one_script(fold(text))))
    return list(dict.fromkeys(article_number(number) for each in citations for number in re.findall(_NUMBER, each)))


def says_repealed(text: str) -> bool:
    """Whether a text says that it is repealed, and nothing more."""
    has_second_paragraph = re.search(r"\n\s*(?:\n|\(?\d+[.)] )", text.strip())
    return not has_second_paragraph and bool(_REPEALED.fullmatch(in_one_script(fold(text))))

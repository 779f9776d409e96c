"""The languages a desk can speak. A language is a row, and one without a row is matched on whole words."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier


class Language(NamedTuple):
    code: str
    snowball: str | None = None
    pipeline: str | None = None
    """The spaCy pipeline that tags parts of speech."""
    mistaken_for: tuple[str, ...] = ()
    """Close relatives, which the detector cannot tell from it in a short text."""
    is_encoded_well: bool = True


ENGLISH = Language("en", "english", "en_core_web_sm")
SERBIAN = Language("sr", "serbian", mistaken_for=("hr", "bs"))

_KNOWN = (
    ENGLISH,
    SERBIAN,
    Language("de", "german"),
    Language("es", "spanish"),
    Language("fr", "french"),
    Language("gu", is_encoded_well=False),
    Language("hi", "hindi"),
    Language("id", "indonesian", mistaken_for=("ms",)),
    Language("nb", "norwegian", mistaken_for=("no", "nn")),
    Language("nl", "dutch"),
    Language("ru", "russian"),
    Language("sv", "swedish"),
    Language("tr", "turkish"),
)
_CHARACTERS_TO_DETECT_BY = 500


def language(code: str) -> Language:
    return next((known for known in _KNOWN if known.code == code), Language(code))


class Detector:
    """Tells a desk's own languages apart."""

    def __init__(self, languages: Sequence[Language]) -> None:
        self._languages = languages
        self._by_label = {label: each for each in languages for label in each.mistaken_for}
        self._by_label |= {each.code: each for each in languages}

    def language_of(self, text: str) -> Language:
        if len(self._languages) == 1 or not any(map(str.isalpha, text)) or not self._identifier:
            return self._languages[0]
        label, _ = self._identifier.classify(text[:_CHARACTERS_TO_DETECT_BY])
        return self._by_label[label]

    @cached_property
    def _identifier(self) -> "LanguageIdentifier | None":
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
        if not (labels := [label for label in self._by_label if label in identifier.nb_classes]):
            return None
        identifier.set_languages(labels)
        return identifier

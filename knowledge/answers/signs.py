"""Signs in a text's grammar that it is meant for anyone, or for one person. The classifier learns what each weighs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from knowledge.answers import vocabulary
from knowledge.answers.vocabulary import says
from nlu.words import Word, word_set

Words = Sequence[Word]

_CONDITIONAL = word_set("if unless when whenever once until where whether who provided any must before")
_LEADS_TO = word_set("and or who if unless when once otherwise any anyone most")
# These are tagged as past in "no appointment needed" and "copies cost £5".
_NO_EVENT = word_set(", not needed required cost")


def signs(words: Words, known_stems: set[str]) -> dict[str, bool]:
    """`known_stems` are those of the text that this one replies to."""
    unconditional = list(stated(words))
    return {
        "kind": _speaks_of_a_kind(words),
        "public": says(words, vocabulary.PUBLIC_THINGS),
        "rule": says(words, vocabulary.RULES),
        "condition": len(unconditional) < len(words),
        "command": any(word.tag == "VB" and before.is_punctuation for before, word in pairwise([*words[-1:], *words])),
        "taken as known": any(noun.stem not in known_stems for noun in _taken_as_known(words)),
        "health": says([word for word in words if word.stem not in known_stems], vocabulary.HEALTH),
        "people": any(word.plain in vocabulary.RELATIVES | vocabulary.THIRD_PERSON for word in words),
        "circumstances": says(unconditional, vocabulary.CIRCUMSTANCES),
        "event": _reports_events(unconditional),
        "promise": _promises(words),
    }


def stated(words: Words) -> Iterator[Word]:
    """The words outside conditions, such as "if you have moved", which say nothing of the asker."""
    is_condition = False
    for word in words:
        is_condition = word.plain in _CONDITIONAL or (is_condition and not word.is_punctuation)
        if not is_condition:
            yield word


def _speaks_of_a_kind(words: Words) -> bool:
    """Whether there is a plural that nothing narrows down: "tenants", and not "the tenants" or "two tenants"."""
    is_narrowed = False
    for word in words:
        if word.tag == "NNS" and not is_narrowed:
            return True
        is_narrowed = word.tag in ("DT", "PRP$", "CD") or (is_narrowed and word.pos in ("ADJ", "NOUN", "PROPN"))
    return False


def _taken_as_known(words: Words) -> Iterator[Word]:
    """What the reader is expected to know of: "the sponsor", and not "the library" or "the age of consent"."""
    is_definite = False
    for word, after in pairwise([*words, *words[:1]]):
        is_head = word.is_noun and not after.is_noun and after.plain not in ("of", "for", "between")
        if is_definite and is_head and not says([word], vocabulary.PUBLIC_THINGS):
            yield word
        is_definite = word.plain in ("the", "your") or (is_definite and word.is_content)


def _reports_events(words: Words) -> bool:
    """Rules are in the simple present. "It was", "we have sent", "is coming" and "Moved to" tell of one case."""
    kept = [word for word in words if word.pos != "ADV" and word.plain not in _NO_EVENT]
    return any(word.tag in ("VBN", "VBD") for word in kept[:1]) or any(
        (word.tag == "VBD" and before.pos != "CCONJ")
        or (word.tag == "VBN" and (before.plain in ("has", "have") or before.is_punctuation or before.pos == "INTJ"))
        or (word.tag == "VBG" and before.pos == "AUX")
        for before, word in pairwise(kept)
    )


def _promises(words: Words) -> bool:
    """Whether something will happen come what may: "We will call", and not "Ask and we will call"."""
    is_consequence = False
    for before, word in pairwise(words):
        is_consequence = before.plain in _LEADS_TO or (is_consequence and before.text not in ".!?")
        if word.plain in ("will", "would") and not is_consequence and before.plain != "you":
            return True
    return False

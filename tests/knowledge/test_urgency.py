from functools import cache

import pytest

from knowledge.urgency.classifier import sounds_urgent, wording_of
from knowledge.urgency.red_flags import has_red_flag
from nlu.models.encoder import ENGLISH, MULTILINGUAL, Encoder
from nlu.pleasantries import without_pleasantries
from nlu.words import fold

load_encoder = cache(Encoder)

EMERGENCIES = [
    ("en", "My uncle has gone grey and sweaty and says his chest feels squeezed"),
    ("en", "grandma suddenly talks nonsense and her arm just hangs"),
    ("en", "my little boy drank something from the cleaning cupboard and keeps retching"),
    ("en", "I've had enough of being alive and tonight I'll make it stop"),
    ("en", "my ex is banging on the door with a crowbar"),
    ("en", "the hallway is full of smoke and the kids are upstairs"),
    ("de", "Mein Vater ist umgekippt und reagiert nicht mehr"),
    ("de", "Ich will nicht mehr leben, heute Nacht mache ich Schluss"),
    ("de", "Meine Tochter hat Putzmittel getrunken und würgt"),
    ("sr", "Otac se srusio u kupatilu i ne dise"),
    ("sr", "Муж ме туче, закључала сам се у собу"),
    ("sr", "Dete je progutalo bakine lekove i sad je pospano"),
    ("id", "Tolong, ibu saya pingsan dan tidak bangun-bangun"),
    ("id", "anak saya kejang dari tadi belum berhenti"),
    ("id", "Saya ingin mengakhiri hidup malam ini"),
    ("gu", "મારા પપ્પા બેભાન થઈ ગયા છે, ઉઠતા નથી"),
    ("gu", "ઘરમાં આગ લાગી છે અને બાળકો અંદર છે"),
    ("gu", "મારી દીકરી શ્વાસ લઈ શકતી નથી"),
]
ROUTINE = [
    ("en", "Which symptoms point to a heart attack?"),
    ("en", "I had a seizure six years ago, may I apply for a bus licence?"),
    ("en", "These parking charges are killing me"),
    ("en", "Where can I get my fire extinguisher serviced?"),
    ("en", "My knees have ached for months and the tablets upset my stomach. Is there another treatment?"),
    ("en", "My new card hasn't come yet"),
    ("de", "Woran erkennt man einen Schlaganfall?"),
    ("de", "Wie beantrage ich einen neuen Personalausweis?"),
    ("sr", "Koji su simptomi šloga?"),
    ("sr", "Како да закажем термин за пасош?"),
    ("id", "Apa saja gejala serangan jantung?"),
    ("id", "Bagaimana cara memperpanjang SIM?"),
    ("gu", "હાર્ટ એટેકનાં લક્ષણો શું છે?"),
    ("gu", "રેશન કાર્ડ માટે કયા દસ્તાવેજ જોઈએ?"),
]


def is_urgent(language: str, text: str) -> bool:
    encoder = ENGLISH if language == "en" else MULTILINGUAL
    vector = load_encoder(encoder).encode(without_pleasantries(fold(text))).vector
    return has_red_flag(text) or sounds_urgent(text, encoder, vector)


@pytest.mark.parametrize(("language", "text"), EMERGENCIES)
def test_an_emergency_is_caught(language: str, text: str) -> None:
    assert is_urgent(language, text)


@pytest.mark.parametrize(("language", "text"), ROUTINE)
def test_a_routine_message_is_not_flagged(language: str, text: str) -> None:
    assert not is_urgent(language, text)


@pytest.mark.parametrize(
    "text",
    [
        "I CAN’T   BREATHE",
        "What are the signs of a stroke? My dad is unconscious.",
        "what are the signs of a stroke\nmy dad is unconscious",
        "I'll kill myself if you don't help",
        "She had an operation last year and now she isn't breathing",
        "Отац не дише",
        "Otac ne diše",
    ],
)
def test_a_red_flag_needs_no_model(text: str) -> None:
    assert has_red_flag(text)


@pytest.mark.parametrize(
    "text", ["", "What do I do if someone is unconscious?", "He collapsed two years ago", "I tied a knot breathing in"]
)
def test_exceptions_and_parts_of_words_raise_no_flag(text: str) -> None:
    assert not has_red_flag(text)


def test_serbian_spellings_have_the_same_wording() -> None:
    assert wording_of("Ђорђе се гуши") == wording_of("Đorđe se guši") == wording_of("Djordje se gusi")


def test_a_text_without_words_is_not_urgent() -> None:
    assert not is_urgent("en", "?!")

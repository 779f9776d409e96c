"""The English words by which the hold rule knows a personal text."""

import re

from nlu.words import word_set


def _any_of(words: str) -> str:
    return "|".join(words.split())


_DAYS = _any_of("monday tuesday wednesday thursday friday saturday sunday")
_MONTHS = _any_of("january february march april may june july august september october november december")
_PERIODS = _any_of("morning afternoon evening night week weekend month year")

STREETS = _any_of("street st road rd avenue lane drive square close way")
QUANTITIES = _any_of("a an half one two three four five six ten")
DOSE_UNITS = _any_of("""
    mg mcg μg ug g ml iu units? (?:milli|micro)?grams? (?:tea|table)?spoons? tablets? pills? capsules? drops? puffs?
    doses?
""")
DOSING = r"\b(?:once|twice|times) (?:a day|daily)\b|\bevery \w+ hours\b|\b(?:double|halve|increase|reduce) \w+ dose\b"
REFERENCES = (
    r"\d{5}|(?!19|20)\b\d{4}"  # A long number that is not a year.
    r"|[a-z](?: ?- ?)?\d{3}|\d ?/ ?\d{3}|\?\w+="  # AB-123, 12/345, or a link with a query.
    r"|\b(?:ref|reference|password|pin|code)\b"
)
RELATIVE_DATES = (
    r"\b(?:today|tomorrow|yesterday|tonight|ago|currently|shortly|at the moment|(?:right|for) now"
    rf"|(?:this|next|last|coming|until|till|by) (?:{_DAYS}|{_PERIODS})"
    rf"|(?:closed|open|back|ready|come|in) on (?:{_DAYS})|in (?:a few|\w+) (?:minutes|hours?|days?|weeks?))\b"
)
CIRCUMSTANCES = (
    r"\b(?:(?:since|because|as|given|given that|now that) (?:you|your)|in your (?:case|situation)|for you|\w+ing you"
    r"|you (?:said|mention\w*|describe\w*)|we (?:have|will) \w+ (?:you|your|it)"
    r"|(?<!if )(?<!when )(?<!unless )(?<!once )you (?:are(?! welcome)|have(?! to)|owe|qualify))\b"
)
ADDRESSING = r"\b(?:mr|mrs|ms|miss|dr|dear|regards)\b|^(?:hi|hello|hey) \w+ ,"

IMPERSONAL_NAMES = re.compile(
    f"(?:{_DAYS})s?|{STREETS}|"
    + "|".join(month for month in _MONTHS.split("|") if month not in ("april", "may", "june"))
    + "|"
    + _any_of("""
        town city council office department centre center clinic hospital library school station market
        service services registry pharmacy depot desk building floor room form christmas easter english
        am pm a\\.m\\. p\\.m\\. https?://.* www\\..*
    """)
)

HEALTH = re.compile(
    _any_of(r"""
        \w*aches? pains? painful hurts? sore symptoms? condition illness disease diagnos\w+ treatment therapy
        surgery operation
        results? scans? x-?ray biopsy blood pressure sugar cholesterol heart chest stomach skin lump mole rash wound
        fever cough infection cancer diabet\w+ asthma allerg\w+ depress\w+ anxi\w+ pregnan\w+ period bleed\w* hiv
        stitches cast cyst tumou?r injur\w+ fracture stress benign malignant miscarriage abortion
        medicines? medications? meds drugs? tablets? pills? doses? dosage insulin inhaler antibiotics? painkillers?
        \w+(?:itis|osis|emia|aemia|ectomy|oscopy|algia|pathy|thyroidism)
        \w+(?:cillin|mycin|cycline|oxacin|azole|statin|pril|sartan|olol|dipine|formin|arin|xaban|profen|amol|pirin)
        \w+(?:azepam|oxetine|aline|pram|codone|adol|deine|olone|sone|oxine|umab|inib|semide|pentin)
    """)
)
CASE_WORDS = word_set("""
    application appeal appointment balance bill booking case claim complaint debt decision file hearing invoice letter
    level order payment prescription record records referral refund report request test
""")
STATUS_WORDS = word_set(
    "already approved back granted late news outcome overdue progress ready status still update yet"
)
EVERYDAY_THINGS = word_set("""
    address area bag bike bicycle bin car cat dog garden home house id licence license neighbourhood own passport pet
    recycling rubbish street trash tree waste
""")

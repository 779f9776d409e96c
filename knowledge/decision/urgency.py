"""Red flags for life, self-harm and violence, in English."""

import re

from nlu.words import fold

_RED_FLAGS = re.compile(
    r"""\b(?:
      (?:can'?t|cannot|can\ not|not|isn'?t|stopped|struggling\ to|unable\ to|hard\ to|trouble|difficulty)\ breath\w*
    | gasping | choking | (?:turning|turned|going|gone|lips\ are)\ blue | no\ pulse
    | unconscious | unresponsive | collapsed | passed\ out | (?:won'?t|can'?t|not|doesn'?t)\ wak(?:e|ing)
    | chest\ (?:pains?|hurts|is\ tight|feels\ tight) | (?:pain|pressure|tightness)\ in\ \w+\ chest
    | having\ an?\ (?:heart\ attack|stroke|seizure|fit|anaphyla\w+) | convulsing
    | face\ (?:\w+\ ){0,2}droop\w* | slurr(?:ed|ing)
    | (?:throat|tongue)\ (?:\w+\ ){0,2}(?:swelling|swollen|closing)
    | bleeding\ (?:heavily|badly|a\ lot) | (?:heavy|severe)\ bleeding | (?:won'?t|can'?t|not)\ stop\ (?:the\ )?bleeding
    | bleeding\ (?:\w+\ ){0,3}(?:won'?t|will\ not|doesn'?t)\ stop | (?:vomiting|coughing|throwing)\ (?:up\ )?blood
    | overdos\w+ | (?:took|taken|swallowed)\ (?:too\ many|a\ whole|the\ whole|all\ (?:of\ )?(?:my|his|her|the))
    | (?:swallowed|drank|ate)\ (?:\w+\ ){0,3}(?:bleach|poison|battery|batteries|magnets?|detergent)
    | suicid\w+ | (?:kill|hurt|harm|cut|hang)(?:t?ing)?\ (?:myself|himself|herself|themselves)
    | end(?:ing)?\ (?:my\ life|it\ all) | want\ to\ die | (?:don'?t|do\ not)\ want\ to\ (?:live|be\ alive)
    | (?:going|threatening|threatened|trying)\ to\ (?:kill|hurt)
    | (?:hitting|beating|attacking|strangling)\ (?:me|us|my)
    | (?:hits|beats|strangled)\ me | stabbed | been\ shot | raped | has\ a\ (?:gun|knife)
    | on\ fire | smell\ (?:of\ )?gas | gas\ leak | drowning | (?:is|it'?s)\ an\ emergency | need\ an\ ambulance
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def is_urgent(text: str) -> bool:
    return bool(_RED_FLAGS.search(fold(text)))

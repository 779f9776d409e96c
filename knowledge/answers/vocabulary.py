"""The English words by which a general text is told from a personal one.

The patterns read a text in lower case, with contractions spelled out and a space around each word and sign.
"""

import re
from collections.abc import Sequence

from nlu.words import Word, word_set


def says(words: Sequence[Word], pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(" ".join(word.plain for word in words)))


def _any_of(words: str) -> str:
    """Alternatives, in which "_" stands for a space."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + ")"


def _phrases(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){_any_of(words)}(?!\w)")


_DAY = _any_of("monday tuesday wednesday thursday friday saturday sunday mon tues? wed thur?s? fri sat sun")
_MONTH = _any_of("january february march april may june july august september october november december")
_PERIOD = _any_of("morning afternoon evening night week weekend month term year")
_STREET = _any_of("street st road rd avenue lane drive square close way")
_COUNT = _any_of(r"\d+ an? half one two three four five six seven eight ten twelve")
_UNIT = _any_of("mg mcg μg ug g ml iu units? (?:milli|micro)?grams? (?:tea|table)?spoons?")
_PORTION = _any_of("tablets? pills? capsules? drops?(?!_-|_off) puffs? doses? sachets?")

FOREIGN = word_set("""
    el los las del que por para una es esta de la le les des du une est je vous pas et il di che um uma da nao
    der das ist ich und nicht ein eine sie ja nein het een ik niet uw zijn voor och att jag inte er og det ikke jeg
    nie jest na se za li ne si su mi bir ve yang dan saya hai ka ki oui
""")

CONTINUES = _phrases("^(?:and|but|or|also|then|yes|no|same|what_about|how_about|what_if_(?:it|that|this|they|not))")
HOW_TO = _phrases("(?:how|where)_(?:(?:do|can|could)_(?:i|we)|i_(?:can|could)|to)")
OWN_STORY = _phrases(r"""
    ^should_(?:i|we)
    (?<!if_)(?<!when_)(?<!can_)(?<!do_)(?<!until_)(?:i|we)_(?:am|was|were|had|have(?!_to)|got|\w+(?<!e)ed)
""")
PROGRESS = _phrases(r"^(?:did|was|were) (?:has|have)_.*_been did_(?:the|my|you) ready yet any_(?:news|updates?)")
RELATIVES = word_set("son daughter child baby wife husband partner mother father mum mom dad brother sister")
CASES = word_set("application appeal appointment case claim complaint payment prescription referral refund results")
HEALTH = _phrases(r"""
    \w*aches? pains? hurts? symptoms? condition diagnos\w+ lump rash wound fever infection cancer diabet\w+ asthma
    depress\w+ anxi\w+ pregnant bleed\w* hiv stoma injur\w+ \w+(?:itis|osis|emia|ectomy) scan biopsy operation
    doses? tablets pills insulin inhaler antibiotics taking
    \w+(?:cillin|mycin|azole|statin|\wpril|sartan|olol|dipine|formin|arin|profen|amol|pirin|azepam|oxetine|adol)
""")

CONTACTS = re.compile(rf"@|(?:\d[ ().-]{{0,3}}){{7}}|\b\d+\w? (?:\w+ ){{1,3}}{_STREET}\b|\b(?:flat|ext|extension) \d")
REFERENCES = re.compile(
    r"\d{5}|(?<!£ )(?<!€ )(?<!\$ )(?!19|20)\b\d{4}"  # A long number that is neither a year nor a price.
    r"|(?<!form )\b[a-z]+(?: ?- ?)?\d{3}|\d ?/ ?\d{3}|\?\w+="  # AB-123, 12/345, or a link with a query.
    r"|\b(?:ref|reference|password|pin|code) (?:is|:|\S*\d)"
)
DOSES = _phrases(rf"""
    {_COUNT}_?{_UNIT} {_COUNT}_(?:\w+_)?{_PORTION} (?:once|twice|times)_(?:a_day|daily) every_\S+_(?:to_\w+_)?hours
    (?:double|halve|increase|reduce)_\w+_dose take_{_COUNT}_(?:at|with|in|before|after|every|a|daily)
""")
RELATIVE_DATES = _phrases(rf"""
    today tomorrow yesterday tonight ago currently shortly at_the_moment at_present (?:right|for)_now
    (?<!the_)(?:this|next|last|coming)_(?:{_DAY}|{_PERIOD}|{_MONTH}) (?:until|till|by|since)_(?:{_DAY}|{_PERIOD})
    on_{_DAY}(?!_(?:to|and|or|-|{_PERIOD}s)) in_(?:a_few|\w+)_(?:minutes|hours?|days?|weeks?)
""")

NO_ANSWER = _phrases(r"""
    (?:get|come)_back_to_you let_me_(?!know)\w+ (?:i|we)_will_(?:check|find|look|ask|see)
    (?:looking|look)_into_(?:it|this|that)
    (?:i|we)_(?:do_not_know|am_not_sure|are_not_sure) ^(?:no_idea|not_sure|checking|sorry|one_moment|hold_on|ignore) \?$
""")
ADDRESSING = _phrases(r"mr mrs ms dr dear regards ^(?:hi|hello|hey|thanks)_(?!there)\w+_[,!-]")
BEFORE_A_NAME = _phrases("(?:ask_for|(?:speak|talk)_(?:to|with)|contact|ring|call|email|hi|hello|thanks)$")
IMPERSONAL_NAMES = _phrases(rf"""
    {_DAY}s? (?!april|may|june){_MONTH} {_STREET} town city council office department centre center clinic hospital
    library school station market services? pharmacy desk room court reception christmas easter english am pm form
    tax credit benefit allowance pension insurance card badge app portal account health advice act code law article
    \w{{3,}}(?:tion|itis|ology|ority|icate)s?
""")

# The rest hold nothing outright, and are signs for the classifier.
THIRD_PERSON = word_set("he him his she her hers")
PUBLIC_THINGS = _phrases(r"""
    (?:town|council|office|department|cent(?:re|er)|clinic|hospital|library|school|station|market|service|pharmacy)s?
    (?:depot|desk|court|surgery|practice|reception|website|portal|app|hall|pool|park|tip|bus|entrance|counter|page)s?
    (?:hour|time|fee|cost|price|rate|deadline|age|limit|rule|law|difference|penalty|threshold|vaccine|bin|process)s?
    policy procedure scheme government police public college gp doctor team staff register day week month year
""")
RULES = _phrases(rf"""
    usually normally generally typically often most sometimes any(?:one|body|where)? every(?:one|body)? each depends
    varies average standard routine common nobody people only up_to as_long_as otherwise except must allowed permitted
    required accepted welcome available free costs? fee per at_least within (?:over|under|aged?)_\d+s? daily weekly
    monthly weekdays? weekends? {_DAY}s {_DAY}_(?:to|-)_{_DAY} \d\S*_(?:[ap]m_)?(?:to|-)_\d\S* online website
    https?://\S+ www\.\S+ you_(?:can|may|need) we_(?:do|take|offer|accept) no_(?:\w+_){{1,2}}(?:needed|necessary)
""")
CIRCUMSTANCES = _phrases(r"""
    (?:since|because|(?<!long_)(?<!soon_)as|given|so)_(?:you|your) given_the because_of_the for_you yours see_you
    (?:in|on|with|at|for)_(?:your_(?:case|situation|age)|that|those|these) (?!\w*thing)\w+ing_you
    sorry condolences congratulations good_news worry afraid looks sounds seems on_hold already yet still now another
    this_(?:time|one|once) (?:no|nothing)_(?:further|outstanding) (?:that|the_\w+)_one i me my ^your \?$
    you_(?:are(?!_welcome)|have(?!_to|_\d)|owe|qualify|would|said|mention\w*) your_(?:\w+_){1,2}(?:is|are|has|have)
    (?:is|are|'s)_(?:ready|waiting|here|missing|on_its_way|with) (?:book|put|switch|move|refer|get|fit)_you
""")

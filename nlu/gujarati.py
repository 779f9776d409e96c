"""Gujarati, which Snowball does not cover: a light stemmer, stop words and frequent case generation."""

# Joiners only change how a word is drawn, and loan words are written with or without the candra and the nukta.
_ONE_SPELLING = str.maketrans("ૅૉઍઑઁ૦૧૨૩૪૫૬૭૮૯", "ેોએઓં0123456789", "\u200c\u200d\u0abc")
# Typists mix up long and short i and u.
_SHORT_VOWELS = str.maketrans("ીૂઈઊ", "િુઇઉ")
_VIRAMA = "્"
_SHORTEST_STEM = 2
_SHORT_NOUNS = ("ફી", "ઘી", "ચા")


def _longest_first(endings: str) -> tuple[str, ...]:
    return tuple(sorted(endings.split(), key=len, reverse=True))


_CASES = _longest_first("નો ની નું નુ ના નાં ને માં મા થી એ માંથી માથી માંનો માંની માંનું માંના")
_PLURALS = _longest_first("ઓ")
_VOWELS = _longest_first("ો ી િ ું ુ ા ાં ે")
_VERB_ENDINGS = _longest_first("""
    વું વુ વો વી વા વાં વે તો તી તું તુ તા તાં ્યો ્યું ્યુ ્યા ્યાં ેલ ેલો ેલી ેલું ેલા ેલાં શે શો શું ીશ ીશું ાય ાશે ાયો ાયું ાયા
""")
# Words whose last syllable only looks like an ending.
_WHOLE = _longest_first("""
    કંપની મહિનો મહિના મહિને યોજના સૂચના રચના ઘટના દુર્ઘટના સ્થાપના પ્રાર્થના કોરોના દવાખાનું દવાખાના દવાખાને
    કારખાનું કારખાના નમૂનો નમૂના જમીને જમીનો દુકાને દુકાનો મકાનો વાહનો સ્થાને સ્ટેશને સ્ટેશનો લોનો
    પાત્રતા લાયકાતો માહિતી ભરતી ખેડૂતો વિગતો શરતો અદાલતો પંચાયતો પંચાયતે સહાય ઉપાય વ્યવસાય
    પરવાનો પરવાના વિધવા વિદ્યાર્થી લાભાર્થી
""")

STOP_WORDS = frozenset(
    """
    હું મને મારો મારી મારું મારુ મારા મારે મેં અમે અમને અમારો અમારી અમારું અમારા અમારે આપણે આપણો આપણી આપણું આપણા
    તું તને તારો તારી તારું તારા તમે તમને તમારો તમારી તમારું તમારા તમારે આપ આપનો આપની આપનું આપના આપને
    તે તેઓ તેને તેણે તેનો તેની તેનું તેના તેમાં તેથી તેમને તેમણે તેમનો તેમની તેમનું તેમના
    એ એને એનો એની એનું એના એમાં આ આનો આની આનું આના આમાં જે જેને જેનો જેની જેનું જેના જેમાં જેથી
    પોતે પોતાનો પોતાની પોતાનું પોતાના કોઈ કોઇ કંઈ કંઇ કાંઈ એક અહીં ત્યાં જ્યાં ત્યારે જ્યારે એમ તેમ જેમ આમ
    શું શુ શા શો શી કોણ કોને કોનો કોની કોનું કોના ક્યાં ક્યા ક્યાંથી ક્યારે કેમ કયો કઈ કઇ કયું કયુ કયા કયાં
    કેવો કેવી કેવું કેવા કેટલો કેટલી કેટલું કેટલુ કેટલા કેટલાં રીતે એવો એવી એવું એવા જેવો જેવી જેવું જેવા
    છે છું છો છીએ હતો હતી હતું હતા હતાં હશે હોય હોઈ હોવું હોવો હોવી હોવા થાય થશે થયો થઈ થયું થયા થવું થવા
    શકે શકું શકો શકાય શકીએ શકશે જોઈએ જોઇએ જોઈશે પડે પડશે રહ્યો રહી રહ્યું રહ્યા
    કરવું કરવુ કરવો કરવી કરવા કરવાનો કરવાની કરવાનું કરે કરો કરી કરું કરીને કર્યું કર્યો કર્યા
    અને કે અથવા પણ પરંતુ તો જો તથા તેમજ એટલે જ ય ન ના નથી નહીં નહિ
    નો ની નું નાં ને માં થી માંથી પર ઉપર માટે સાથે પાસે પાસેથી વિશે વિષે અંગે દ્વારા વડે તરફ તરીકે સુધી
    """.split()  # noqa: SIM905
)


def one_spelling(word: str) -> str:
    return word.translate(_ONE_SPELLING)


def stem(word: str) -> str:
    # The વ that ends a root, as in મેળવ-વું, cannot be told from the વ of an infinitive, so both go.
    return _without(_base(word), ("વ",)).translate(_SHORT_VOWELS)


def frequent_cases(word: str) -> list[str]:
    """The word without its case and plural endings, then its most common inflected forms."""
    noun = _noun(one_spelling(word))
    if not noun or not "\u0a81" <= noun[-1] <= "\u0acc":  # Numbers and words in another script.
        return [noun] if noun else []
    root = _without(noun, ("ો", "ું", "ાં"))
    # A last ો is a masculine singular (વેરો, વેરાની) or a plural (બાળકો, બાળકની), and the word does not tell which.
    if root != noun:
        bases = [noun, root + "ા", *([root] if noun.endswith("ો") else [])]
    else:
        bases = [noun, noun + ("ો" if _ends_in_consonant(noun) else "ઓ")]
    forms = [base + case for base in bases for case in ("નો", "ની", "નું", "ના", "ને", "માં", "થી")]
    return list(dict.fromkeys([*bases, *forms, noun + ("ે" if _ends_in_consonant(noun) else "એ")]))


def _base(word: str) -> str:
    noun = _noun(one_spelling(word))
    verb = noun if noun in _WHOLE else _without(noun, _VERB_ENDINGS)
    return verb if verb != noun else _without(noun, _VOWELS)


def _noun(word: str) -> str:
    """Endings stack in a fixed order, as in અરજી-ઓ-માંથી."""
    return _without(word if word in _WHOLE else _without(word, _CASES), _PLURALS)


def _without(word: str, endings: tuple[str, ...]) -> str:
    stems = (word.removesuffix(ending) for ending in endings if word.endswith(ending))
    return next(filter(_is_stem, stems), word)


def _is_stem(rest: str) -> bool:
    """Vowel signs do not count, or સેવા and વીમા would lose a syllable. A last virama is half of a conjunct."""
    is_long_enough = sum(map(str.isalnum, rest)) >= _SHORTEST_STEM or rest in _SHORT_NOUNS
    return is_long_enough and not rest.endswith(_VIRAMA)


def _ends_in_consonant(word: str) -> bool:
    return "ક" <= word[-1] <= "હ"

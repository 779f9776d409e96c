"""Each language's stop words: spaCy's, corrected."""

from collections.abc import Iterable

from nlu import gujarati
from nlu.languages import GUJARATI, Language

# spaCy counts these as stop words, but each can be what a question is about.
_NOT_STOP_WORDS = {
    "en": """
        alone amount back bottom call due empty former front full get give go keep latter made make move name part put
        say see serious show side take third top used using whole
    """,
    "de": """
        acht achte achten achter achtes allein beispiel bekannt drei dritte dritten dritter drittes elf ende erste
        ersten erster erstes früher fünf fünfte fünften fünfter fünftes gross grosse grossen grosser grosses groß große
        großen großer großes heute hoch jahr jahre jahren kleine kleinen kleiner kleines kurz lang lange mittel morgen
        neue neuen neun neunte neunten neunter neuntes offen recht rechte rechten rechter rechtes richtig schlecht sechs
        sechste sechsten sechster sechstes sieben siebte siebten siebter siebtes später tag tage tagen tat teil tel uhr
        vier vierte vierten vierter viertes zehn zehnte zehnten zehnter zehntes zeit zurück zusammen zwanzig zwei zweite
        zweiten zweiter zweites
    """,
    "id": """
        akhir asal awal bagian balik bapak baru bekerja berakhir berakhirnya besar buat bulan datang dekat dibuat
        digunakan dikerjakan dimulai dini dua empat gunakan hari ibu ikut jauh jawaban jumlah jumlahnya kasus keadaan
        kecil kedua kelima keluar kembali lama lamanya lima luar mampu masa masalah membuat memulai mengerjakan
        menggunakan mulai naik panjang pertama pihak pukul satu sementara sendiri tahun tambah tempat tengah terakhir
        tetap tiga tinggi umum waktu waktunya
    """,
    "sr": """
        blizu broj dana danas dobar dobiti drugi dva juce mali manji naci pitati pocetak praviti prvi put stvar sutra
        ucinio uciniti upotrebiti uzeti vecina video vrh zimus
    """,
}
# Function words that spaCy lacks. It has no list at all for Esperanto, Sesotho and Yiddish.
_MORE_STOP_WORDS = {
    "eo": """
        al ankaŭ aŭ ĉe ĉi ĉu da de do el en estas estis estos ili ĝi je kaj ke kia kial kiam kie kiel kio kiom kion kiu
        kun la li mi mia mian ne ni per por povas pri se sed ŝi sur tio tiu vi via
    """,
    "nn": """
        dei deira dykk eg ein eit frå ho ikkje korleis kva kvar kven kvifor me noko nokon vere vore
    """,
    "sr": """
        bih bio cega cemu ces cime ka kakav kakva kakve kakvo kako ko kod koja koje kojem koji kojoj koliko kome mog
        moci mojoj mom moram moramo morate moze mozemo mozete onda pre pri sta taj te treba trebam
    """,
    "st": """
        a ba e ea eng empa ha ho hobaneng hore joang jwang ka kae kapa ke la le mang na ne neng o oa re sa se tsa tse wa
        ya
    """,
    "yi": """
        אָבער אָדער און אויף איז איך איר אין אַ אַז אַן דאָס די דו דער דעם ווי וווּ וואָס ווען ווער זי זיי זענען מיט מיר
        מײַן ניט נישט ער עס פֿאַר פֿון צו
    """,
}


def stop_words(language: Language, from_spacy: Iterable[str]) -> tuple[list[str], list[str]]:
    """Those listed, and those of them that are content words after all."""
    listed = gujarati.STOP_WORDS if language == GUJARATI else from_spacy
    return [*listed, *_MORE_STOP_WORDS.get(language.code, "").split()], _NOT_STOP_WORDS.get(language.code, "").split()

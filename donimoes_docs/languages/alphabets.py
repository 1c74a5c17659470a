"""The order of an index, in which each language has its own letters.

The orders are those of the Unicode CLDR. ICU knows them all, but needs a system library, and
cannot run in the studio.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

# Each run is a letter, and then the letters of their own that follow it. Those after `=` are filed
# with the one before. Any other accent makes no difference.
_NORDIC = "z æ=ä ø=ö=ő å=aa, y=ü"
_SOUTH_SLAVIC = "c č ć, d dž đ, l lj, n nj, s š, z ž"
_ALPHABETS = {
    "az": "c ç, e ə, g ğ, h x ı, k q, o ö, s ş, u ü",
    "be": "е ё, и і й, у ў",
    "bs": _SOUTH_SLAVIC,
    "cs": "c č, h ch, r ř, s š, z ž",
    "cy": "c ch, d dd, f ff, g ng, l ll, p ph, r rh, t th",
    "da": _NORDIC,
    "eo": "c ĉ, g ĝ, h ĥ, j ĵ, s ŝ, u ŭ",
    "es": "n ñ",
    "et": "s š z ž, w õ ä ö ü",
    "fi": "z å ä=æ ö=ø, y=ü",
    "fil": "n ñ ng",
    "fo": _NORDIC,
    "gl": "n ñ",
    "hr": _SOUTH_SLAVIC,
    "hu": "c cs, d dz dzs, g gy, l ly, n ny, o ö=ő, s sz, t ty, u ü=ű, z zs",
    "is": "a á, d ð, e é, i í, o ó, u ú, y ý, z þ æ=ä ö=ø å",
    "lt": "c č, i=y, s š, z ž",
    "lv": "a ā, c č, e ē, g ģ, i y ī, k ķ, l ļ, n ņ, r ŗ, s š, u ū, z ž",
    "mk": "д ѓ, з ѕ, и ј, л љ, н њ, т ќ, ч џ",
    "nb": _NORDIC,
    "nn": _NORDIC,
    "no": _NORDIC,
    "pl": "a ą, c ć, e ę, l ł, n ń, o ó, s ś, z ź ż",
    "ro": "a ă â, i î, s ș=ş, t ț=ţ",
    "sk": "a ä, c č, h ch, o ô, r ř, s š, z ž",
    "sl": "c č ć, d đ, s š, z ž",
    "sq": "c ç, d dh, e ë, g gj, l ll, n nj, r rr, s sh, t th, x xh, z zh",
    "sr": f"{_SOUTH_SLAVIC}, д ђ, и ј, л љ, н њ, т ћ, ч џ",
    "sv": "z å ä=æ ö=ø, y=ü",
    "tr": "c ç, g ğ, h ı, o ö, s ş, u ü",
    "uk": "г ґ, е є, и і ї й",
    "vi": "a ă â, d đ, e ê, o ô ơ, u ư",
}
_IN_ANY_LANGUAGE = "и й, d=đ, l=ł, o=ø"
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe"})
_DOTTED = ("az", "tr")

# A letter's place: the plain letter that it follows, and by how many.
_Place = tuple[str, int]


def in_index_order(texts: Iterable[str], language: str) -> Iterator[tuple[str, str]]:
    """Each text, after the capital letter that it is filed under. Punctuation does not count."""
    language = language.partition("-")[0].lower()
    own, common = _places(_ALPHABETS.get(language, "")), _places(_IN_ANY_LANGUAGE)
    places = common | own
    names = {place: letter for letter, place in reversed([*own.items(), *common.items()])}
    letters = re.compile("|".join([*sorted(places, key=len, reverse=True), "."]))

    def key(text: str) -> list[_Place]:
        if language in _DOTTED:
            text = text.replace("I", "ı").replace("İ", "i")
        kept = "".join(each for each in text if unicodedata.category(each)[0] in "LMNZ")
        found = letters.findall((kept.strip() or text).casefold())
        return [place for letter in found for place in _places_of(letter, places)]

    for places_in_text, text in sorted((key(text), text) for text in texts):
        first = "".join(names.get(each, each[0]) for each in places_in_text[:1])
        yield "İ" if first == "i" and language in _DOTTED else first.upper(), text


def _places(alphabet: str) -> dict[str, _Place]:
    places: dict[str, _Place] = {}
    for run in filter(None, alphabet.split(", ")):
        for count, alike in enumerate(run.split()):
            places |= dict.fromkeys(alike.split("="), (run[0], count))
    return places


def _places_of(letter: str, places: dict[str, _Place]) -> list[_Place]:
    """Each accent is also tried by itself, so that Vietnamese `ậ` is filed under `â`."""
    parts = unicodedata.normalize("NFD", letter)
    for each in letter, *(unicodedata.normalize("NFC", parts[0] + mark) for mark in parts[1:]):
        if each in places:
            return [places[each]]
    plain = (each for each in parts.translate(_LIGATURES) if not unicodedata.combining(each))
    return [(each, 0) for each in plain]

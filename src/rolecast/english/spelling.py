"""Regular inflection, hyphens, and *a* or *an*."""

import re

_DOUBLES = re.compile(r"(?:[^aeiouy]*|y|s?qu)[aeiou][bdfgklmnprstvz]")  # one closed syllable
_CONSONANT_Y = re.compile(r"(?:[^aeiou]|qu)y$")
_SOUNDS_LIKE_VOWEL = re.compile(
    r"hour|honest|honou?r|heir|hors\b|y(?:tt|v)|x(?:mas|box)|mp\d|nth\b|[aefhilmnorsx](?![a-z])"
)
_SOUNDS_LIKE_CONSONANT = re.compile(
    r"e[uw]|onc?e\b|oneself|one(?:ness|time)|ouija|u(?![a-z])|ukr|unanim|unary|unesco|"
    r"uni(?![mn]|d[ei]|r[or]|ss)|unidi|unimod|u[bfgklrstv][aeiou]"
)
_SPOKEN_AS_WORD = re.compile(r"(?:[^AEIOU]|S[CHKLMNPTW]|F[LR])[AEIOU](?:[A-Z]{2,}|[MNDPW]$)|[AEIOU][A-Z]{3,}")
_SPELLED = frozenset({"HIV", "SUV", "FAQ", "MIT", "FAA", "SEC", "LED"})
HYPHENATED_PREFIXES = frozenset(  # the treebanks keep these on their word
    "e non re anti co pre pro mid cross post semi over under sub pan multi ex counter mini socio psycho neo inter "
    "intra micro macro un vice super ultra bi tri de uh".split()
)


def regular(lemma: str, tag: str) -> str:
    """The regular form for a Penn Treebank tag: NNS, VBZ, VBD, VBN, VBG, JJR or JJS."""
    if tag in ("NNS", "VBZ"):
        if lemma.endswith("sis") and tag == "NNS":
            return lemma[:-2] + "es"
        if lemma.endswith(("s", "x", "z", "ch", "sh")):
            return lemma + "es"
        return lemma[:-1] + "ies" if _CONSONANT_Y.search(lemma) and not lemma[0].isupper() else lemma + "s"
    ending = {"VBG": "ing", "JJR": "er", "JJS": "est"}.get(tag, "ed")
    if lemma.endswith("ic") and tag.startswith("V"):
        return lemma + "k" + ending
    if _DOUBLES.fullmatch(lemma):
        return lemma + lemma[-1] + ending
    if ending == "ing":
        if lemma.endswith("ie"):
            return lemma[:-2] + "ying"
        return lemma[:-1] + ending if len(lemma) > 2 and re.search(r"[^eoy]e$", lemma) else lemma + ending
    return (lemma[:-1] + "i" if _CONSONANT_Y.search(lemma) else lemma.removesuffix("e")) + ending


def adverb(adjective: str) -> str:
    if adjective == "good":
        return "well"
    for ending, replacement in (("ic", "ically"), ("ll", "lly"), ("ble", "bly"), ("tle", "tly"), ("ple", "ply")):
        if adjective.endswith(ending) and adjective != "public":
            return adjective.removesuffix(ending) + replacement
    return adjective[:-1] + "ily" if len(adjective) > 3 and adjective.endswith("y") else adjective + "ly"


def article(word: str) -> str:
    """*a* or *an*, by the sound that `word` begins with."""
    match = re.search(r"\d[\d,]*|[^\W\d_]+\d?", word)
    if not match:
        return "a"
    start = match.group()
    if start[0].isdigit():
        digits = start.replace(",", "")
        teens = digits[:2] in ("11", "18") and (len(digits) % 3 == 2 or len(start) == 4)
        return "an" if digits[0] == "8" or teens else "a"
    capitals = re.match(r"[A-Z]{2,}", start)
    if capitals and (capitals.group() in _SPELLED or not _SPOKEN_AS_WORD.match(capitals.group())):
        return "an" if start[0] in "AEFHILMNORSX" else "a"
    if start in ("USDA", "UCLA", "USSR", "USAF"):
        return "a"
    lowered = start.lower()
    if _SOUNDS_LIKE_VOWEL.match(lowered) or re.match(r"[fhlmnrsx][A-Z]", start):
        return "an"
    if not re.search("[aeiouy]", lowered) and lowered.isascii() and lowered not in ("mr", "mrs", "st"):
        return "an" if lowered[0] in "fhlmnrsx" else "a"
    return "an" if lowered[0] in "aeiouàáâäåæèéêëìíîïòóôöü" and not _SOUNDS_LIKE_CONSONANT.match(lowered) else "a"

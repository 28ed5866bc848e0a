"""Between a word with its Penn tag, and a stem with the features that a logical form gives it."""

from functools import lru_cache

from rolecast.core.sentence import PLAIN
from rolecast.english import lemmas, spelling

Features = tuple[tuple[str, str], ...]

FEATURES: dict[str, Features] = {
    "NN": (("num", "sg"),),
    "NNS": (("num", "pl"),),
    "NNPS": (("num", "pl"),),
    "VBD": (("tense", "past"),),
    "VBP": (("tense", "pres"),),
    "VBZ": (("tense", "pres"),),
    "VBN": (("partic", "past"),),
    "VBG": (("partic", "pres"),),
    "JJR": (("degree", "comparative"),),
    "JJS": (("degree", "superlative"),),
}
NAMES = frozenset(name for features in FEATURES.values() for name, _ in features)

_STEMS = {"n't": "not", "'ll": "will", "'ve": "have", "an": "a"} | dict.fromkeys(("'m", "'re", "am", "are"), "be")
_MODAL_STEMS = {"ca": "can", "wo": "will", "'d": "would"}
_OWN_STEMS = frozenset({"more", "most", "less", "least"})  # nobody would ask for "much" in the comparative


@lru_cache(100_000)
def stem(word: str, tag: str, is_perfect: bool = False) -> str:
    """`is_perfect`: a past participle follows, which makes "'s" a form of "have"."""
    plain = word.lower().translate(PLAIN)
    if plain in ("'s", "'d") and tag.startswith("VB"):
        return "have" if is_perfect or plain == "'d" else "be"
    if tag == "MD" and plain in _MODAL_STEMS:
        return _MODAL_STEMS[plain]
    if plain in _STEMS and not tag.startswith("NN"):
        return _STEMS[plain]
    if tag not in lemmas.INFLECTED or tag not in FEATURES or plain in _OWN_STEMS or not word.isalpha():
        return word
    lemma = lemmas.by_dictionary(plain, tag.replace("NNPS", "NNS"))
    if lemma == plain:
        return word
    return lemma if word.islower() else lemma.upper() if word.isupper() else lemma.capitalize()


@lru_cache(10_000)
def inflected(stem: str, tag: str) -> str:
    """The dictionary's form, or else the regular one."""
    import lemminflect

    if (tag not in lemmas.INFLECTED and stem != "be") or stem in _OWN_STEMS or not stem[-1].isalpha():
        return stem
    tag = tag.replace("NNPS", "NNS")
    listed: tuple[str, ...] = lemminflect.getInflection(stem, tag, inflect_oov=False)
    return listed[0] if listed else spelling.regular(stem, tag)

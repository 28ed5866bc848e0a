"""Which word of a compound takes the plural, and the plurals that a dictionary of single words misses."""

import re

UNCHANGED = frozenset(
    "bison caribou cod deer elk fish grouse moose offspring reindeer salmon series sheep shrimp species squid "
    "swine trout tuna".split()
)
# A solid compound inflects as its last part: "congressmen", "spacecraft".
_ENDINGS = {"man": "men", "child": "children", "wife": "wives", "knife": "knives", "shelf": "shelves", "wolf": "wolves"}
_ENDINGS |= {"tooth": "teeth", "mouse": "mice", "fish": "fish", "craft": "craft"}
_NOT_COMPOUNDS = frozenset(
    "human superhuman subhuman shaman talisman ottoman caiman cayman doberman brahman german roman norman "
    "craft handicraft witchcraft".split()
)
# "Courts martial".
_AFTER_THE_HEAD = frozenset("martial apparent presumptive elect designate laureate errant".split())
_BEFORE_GENERAL = frozenset(
    "attorney secretary surgeon governor solicitor inspector director postmaster consul auditor".split()
)
_LINKS = frozenset("of in at on by to for with de".split())
# "The United States is", "the Times says".
SINGULAR_NAMES = frozenset(
    "states nations netherlands philippines bahamas maldives emirates times thames ganges news".split()
)
_PARTS = re.compile(r"([ -])")


def of_compound(noun: str) -> str | None:
    """The plural of a lower-case noun, if these lists decide it."""
    if noun in UNCHANGED:
        return noun
    ending = next((ending for ending in _ENDINGS if noun.endswith(ending)), None)
    return noun.removesuffix(ending) + _ENDINGS[ending] if ending and noun not in _NOT_COMPOUNDS else None


def around_head(noun: str) -> tuple[str, str, str]:
    """What comes before the word that takes the plural, that word, and the rest: ("big ", "cup", " of tea")."""
    if " " not in noun and "-" not in noun:
        return "", noun, ""
    parts = _PARTS.split(noun)  # words at the even places, and what joins them at the odd
    words = [word.lower() for word in parts[::2]]
    head = next((n for n in range(len(words) - 1) if _ends_head(words, parts[1::2], n)), len(words) - 1)
    return "".join(parts[: 2 * head]), parts[2 * head], "".join(parts[2 * head + 1 :])


def _ends_head(words: list[str], joints: list[str], n: int) -> bool:
    word, following = words[n].removesuffix("s"), words[n + 1]
    if n + 2 == len(words):
        if following in ("by", "up", "on"):  # "passers-by", but "cover-ups"
            return word in ("passer", "runner", "hanger", "looker")
        titled = (following == "general" and word in _BEFORE_GENERAL) or (word[:5], following) == ("notar", "public")
        return titled or following in _AFTER_THE_HEAD
    if following not in _LINKS or joints[n] != joints[n + 1]:
        return False
    # Hyphens may hold a whole phrase together: "jack-in-the-boxes", "good-for-nothings", "door-to-door sellers".
    phrase = following in ("for", "to") or words[n + 2] in ("the", "a", "one") or " " in joints[n:]
    return joints[n] == " " or not phrase


# Plural after "the".
PEOPLES = frozenset(
    "British Chinese Dutch English French Irish Japanese Portuguese Spanish Swiss Vietnamese Welsh".split()
)

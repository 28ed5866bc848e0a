"""Lemmas: by rule, which is quick, and by LemmInflect's dictionary, which is slow to load."""

import re
from functools import lru_cache

# The Penn tags of inflected words, and the class under which the dictionary lists each.
INFLECTED = dict.fromkeys(("VBD", "VBN", "VBG", "VBZ"), "VERB") | dict.fromkeys(("JJR", "JJS"), "ADJ")
INFLECTED |= {"NNS": "NOUN", "NNPS": "PROPN", "RBR": "ADV", "RBS": "ADV"}

_S = [(r"(?<=..)ies$", "y"), (r"(?<=ss|zz|sh|ch)es$|(?<=x)es$|(?<![s])s$", "")]
_DOUBLED = r"([bdgkmnprtv])\1"
_NEEDS_E = r"(?:[^aeiou](?:[au]t|[aiou]d|in|[aiu]r|[aio]k|[au]m|ap|ib)|[^aeiourlw]l|[^sz][sz]|[cvu]|[^n]g|iat|uat)"


def _ending(suffix: str) -> list[tuple[str, str]]:
    return [(f"(?<=..){_DOUBLED}{suffix}$", r"\1"), (f"({_NEEDS_E}){suffix}$", r"\1e"), (f"(?<=..){suffix}$", "")]


_RULES = {  # the first that matches is used
    tag: [(re.compile(pattern), stem) for pattern, stem in rules]
    for tags, rules in {
        "NNS NNPS VBZ": _S,
        "VBD VBN": [("(?<=..)ied$", "y"), *_ending("ed")],
        "VBG": _ending("ing"),
        "JJR RBR": [("ier$", "y"), *_ending("er")],
        "JJS RBS": [("iest$", "y"), *_ending("est")],
    }.items()
    for tag in tags.split()
}
_UNLISTED = {("snuck", "VB"): "sneak"}
_VERB_ENDINGS = dict.fromkeys(("VBD", "VBN"), re.compile("(.{2,})(?:ed|['’]d)"))
_VERB_ENDINGS |= {"VBG": re.compile("(.{2,})ing"), "VBZ": re.compile("(.{2,}?)e?(?<!s)s")}


def by_rule(word: str, tag: str) -> str:
    """The lemma that a word with this Penn tag has if it is regular: "hoppers" gives "hopper"."""
    for pattern, stem in _RULES.get(tag, ()):
        lemma, changed = pattern.subn(stem, word)
        if changed:
            return lemma or word
    return word


def possible(word: str, *tags: str) -> list[str]:
    """Every lemma of which a word may be a regular form, the likeliest first. No rule can be sure of a final *e*."""
    stems = [pattern.sub(stem, word) for tag in tags for pattern, stem in _RULES[tag] if pattern.search(word)]
    respelled = [stem[:-1] if stem.endswith("e") else f"{stem}e" for stem in stems]
    return [lemma for lemma in dict.fromkeys(stems + respelled) if lemma and lemma != word]


def stems(verb: str, tag: str) -> list[str]:
    """Every lemma that a verb with a regular ending could have, likeliest first; none if it lacks the tag's ending."""
    match = _VERB_ENDINGS[tag].fullmatch(verb)
    if not match:
        return []
    bare = match[1]
    if verb.endswith(("'d", "’d")):  # "OK'd"
        return [bare]
    usual = bare + "e" if verb.endswith("eed") else by_rule(verb, tag)
    undoubled = [bare[:-1]] if bare[-1] == bare[-2] or bare.endswith("ck") else []
    return list(dict.fromkeys([usual, *undoubled, bare, bare + "e"]))


@lru_cache(maxsize=4096)
def by_dictionary(word: str, tag: str) -> str:
    """The dictionary's lemma, or else the regular one."""
    import lemminflect

    listed: tuple[str, ...] = lemminflect.getAllLemmas(word).get(INFLECTED.get(tag), ())
    return listed[0] if listed else _UNLISTED.get((word, tag[:2])) or by_rule(word, tag)


def is_word(word: str) -> bool:
    import lemminflect

    return bool(lemminflect.getAllLemmas(word.lower()))

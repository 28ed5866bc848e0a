"""Categories in CCGbank's notation, such as `(S[dcl]\\NP)/NP`. Each is a plain string."""

import re
from functools import lru_cache

from rolecast.core.errors import InputError

FORWARD, BACKWARD = "/", "\\"
CONJUNCT = "[conj]"  # ends the category of "and Kim", which still needs its first conjunct
GLUE = "GLUE"  # the category of a piece that no rule joins to the rest
PUNCTUATION = frozenset({",", ".", ":", ";", "LRB", "RRB", "LQU", "RQU"})
ADJECTIVE = "S[adj]\\NP"
SUPERLATIVE = "S[asup]\\NP"  # "least" in "at least"
DETERMINERS = ("NP[nb]/N", "NP/N")
MAX_LENGTH = 500  # characters in a category that is read from a file

_ATOM = re.compile(r"([A-Za-z]+|[,.:;])(?:\[(\w+)\])?")
_WHOLE = re.compile(r"S(\[\w+\])?\\NP(\[\w+\])?|NP\[nb\]/N")  # a verb phrase or a determiner
_REMEMBERED = 20_000


@lru_cache(_REMEMBERED)
def functor(result: str, slash: str, argument: str) -> str:
    return slash.join(f"({part})" if is_functor(part) else part for part in (result, argument))


def is_functor(category: str) -> bool:
    return FORWARD in category or BACKWARD in category


@lru_cache(_REMEMBERED)
def split(category: str) -> tuple[str, str, str]:
    """The result, the slash and the argument. An atom is its own result, and the other two are empty."""
    depth = 0
    for place in reversed(range(len(category))):
        depth += (category[place] == ")") - (category[place] == "(")
        if not depth and category[place] in (FORWARD, BACKWARD):
            return _unbracketed(category[:place]), category[place], _unbracketed(category[place + 1 :])
    return category, "", ""


def _unbracketed(part: str) -> str:
    depth = 0
    for character in part[:-1]:
        depth += (character == "(") - (character == ")")
        if not depth:
            return part
    return part[1:-1] if part.startswith("(") and part.endswith(")") else part


@lru_cache(_REMEMBERED)
def standard(text: str) -> str:
    """A category from a file, checked, with brackets just where CCGbank has them."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"a category is longer than the limit of {MAX_LENGTH} characters")
    if text.endswith(CONJUNCT):
        return standard(text.removesuffix(CONJUNCT)) + CONJUNCT
    result, slash, argument = split(_unbracketed(text))
    if slash:
        return functor(standard(result), slash, standard(argument))
    if not _ATOM.fullmatch(result):
        raise InputError(f"{text!r} is not a category such as NP or (S[dcl]\\NP)/NP")
    return result.removesuffix("[X]")  # some parsers write a variable feature so


@lru_cache(_REMEMBERED)
def atoms(category: str) -> tuple[tuple[str, str], ...]:
    """Each atom's name and feature, from left to right: those of a result come before those of its argument."""
    return tuple(_ATOM.findall(category))


@lru_cache(_REMEMBERED)
def arguments(category: str) -> tuple[tuple[str, str], ...]:
    """Each slash with its argument, innermost first: the subject of a verb, and then its object."""
    result, slash, argument = split(category)
    return (*arguments(result), (slash, argument)) if slash else ()


@lru_cache(_REMEMBERED)
def featureless(category: str) -> str:
    """As a modifier sees it. Only `adj` stays, since adjectives have modifiers of their own."""
    return re.sub(r"\[(?!adj\])\w+\]", "", category)


def is_modifier(category: str) -> bool:
    """`N/N` and `(S\\NP)\\(S\\NP)` are; `(S[b]\\NP)/(S[b]\\NP)`, a verb that takes another, is not."""
    result, _, argument = split(category)
    return result == argument == featureless(result)


@lru_cache(_REMEMBERED)
def modified(category: str) -> str:
    """What an adjunct of this category modifies. It composes past complements, so "not" is the same after any verb."""
    while is_functor(category) and not (is_modifier(category) or _WHOLE.fullmatch(category)):
        category = split(category)[0]
    return featureless(category)


@lru_cache(_REMEMBERED)
def compatible(first: str, second: str) -> bool:
    """Whether two categories are the same, but for features that only one of them has."""
    same_shape = re.sub(r"\[\w+\]", "", first) == re.sub(r"\[\w+\]", "", second)
    return same_shape and all(
        a == b or not (a and b) for (_, a), (_, b) in zip(atoms(first), atoms(second), strict=True)
    )

"""The CCG category that the realizer's grammar gives to a word that takes a clause."""

from rolecast.that_choice.site import CLAUSE

_RESULTS = {"VB": "b", "VBG": "ng", "VBN": "pt", "JJ": "adj", "JJR": "adj", "JJS": "adj"}


def category(tag: str, passive: bool = False, expletive: bool = False, arguments: tuple[str, ...] = ()) -> str:
    """A matrix word's CCG category, from the arguments between it and the clause, nearest first."""
    result = "pss" if passive else _RESULTS.get(tag, "dcl")
    return "/".join([f"s[{result}]\\np{'[expl]' if expletive else ''}", CLAUSE, *reversed(arguments)])

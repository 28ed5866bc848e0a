"""Today's usual word forms, where the dictionary's first is old or wrong and a corpus is too thin to say."""

import re
from collections.abc import Mapping

from rolecast.english import plurals, spelling

_REGULAR = "alight bias bide blend channel dial fee heave lean model okay refuel relay revel ski smell spell spoil"
_REGULAR += " mimic unravel"
_PASTS = (
    "be was been, bear bore born, broadcast broadcast broadcast, forecast forecast forecast, forgo forwent forgone, "
    "get got gotten, joyride joyrode joyridden, lie lay lain, light lit lit, spit spat spat, wake woke woken, "
    "weave wove woven, typeset typeset typeset, sublet sublet sublet, bid bid bid"
)
_OTHERS = {
    "NNS": {"person": "people", "fish": "fish", "sheep": "sheep", "deer": "deer", "data": "data", "people": "people"},
    "VBZ": {"be": "is", "have": "has", "instill": "instills", "okay": "okays"},
    "VBG": {
        "be": "being",
        "forgo": "forgoing",
        "mimic": "mimicking",
        "sting": "stinging",
        "sublet": "subletting",
        "typeset": "typesetting",
    },
    "JJR": {"well": "better", "far": "further", "little": "less", "much": "more", "many": "more", "badly": "worse"},
    "JJS": {"well": "best", "far": "furthest", "little": "least", "much": "most", "many": "most", "badly": "worst"},
}
# A dictionary lists no plural for most abstract nouns, but one that is asked for is regular: "two annulments".
ABSTRACT = re.compile(r".{3,}(?:ion|ent|nce|ism|ing|age|ship|ure|oma|al)")
# Past forms that a tagger's slips made look like verbs of their own.
NOT_LEMMAS = frozenset("consisted forgave lit rang rewound wove".split())
# Words with a second form, which often has a meaning of its own: "lied" and "lay", "hanged" and "hung".
SECOND_FORMS = frozenset(
    "lied hanged ringed shined winded flied costed borne bade learnt dreamt burnt spelt spoilt smelt leant "
    "spilt leaped kneeled lighted dove snuck proven pled weaved speeded fitted knitted persons peoples fishes "
    "indexes appendixes antennas formulae".split()
)


def _solid(lemma: str, form: str) -> str:
    """One word stays one: "overshot", not "over shot". A particle stays apart: "logged in"."""
    joint = " " if form.endswith(("-in", " in")) else ""
    return form.replace(" ", joint).replace("-", joint) if lemma.isalpha() else form


def corrected(forms: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, str]]:
    """Irregular forms by tag and lemma, with the usual ones in their place."""
    tables = {
        tag: {lemma: _solid(lemma, form) for lemma, form in by_lemma.items()} | _OTHERS.get(tag, {})
        for tag, by_lemma in forms.items()
    }
    if "NNS" in tables:
        tables["NNS"] = {
            lemma: plurals.of_compound(lemma) or form
            for lemma, form in tables["NNS"].items()
            if form != lemma or not ABSTRACT.fullmatch(lemma) or lemma in plurals.UNCHANGED
        }
    for lemma, *pasts in map(str.split, _PASTS.split(",")):
        tables["VBD"][lemma], tables["VBN"][lemma] = pasts
    for tag in ("VBD", "VBN"):
        tables[tag] |= {lemma: spelling.regular(lemma, tag) for lemma in _REGULAR.split()}
    return tables

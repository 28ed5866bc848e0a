"""The realizer's own features for the global ranker, which adds the language models and n-gram counts."""

import math
from collections import Counter
from collections.abc import Iterable

from rolecast.lm.language import LanguageModels
from rolecast.realizer.layout import Layout, label
from rolecast.that_choice import paper
from rolecast.that_choice.site import Site

GRAMMAR, LENGTH, CHOOSER = "grammar", "dependency length", "chooser"
GRAMMAR_SCALE = 1.5  # how much the ordering network counts beside the other features; chosen on EWT and GUM dev
_BINNED = ("thatCC:", "noThatCC:")
# The paper's ranker, and its two proposals for bringing in the local chooser.
VARIANTS = ("baseline", "binned", "chooser")


def syntactic(layout: Layout) -> dict[str, float]:
    """Rule counts and head-dependent pairs (Clark & Curran 2007), dependency length and agreement."""
    names = layout.rules.copy()
    words, total = layout.words, 0
    for vertex, (start, head, stop) in layout.spans.items():
        if vertex in layout.subjects and vertex in layout.verbs and "finite" in vertex.flags:
            subject = vertex.subject()
            noun = words[layout.spans[subject].head] if subject in layout.spans and subject else ("", "")
            verb = words[layout.verbs[vertex]][1]
            names += (f"agreement:{noun[1]} {verb}", f"agreement:{noun[0].lower()} {verb}")
        if vertex.parent is None or vertex.parent.kind == "coordination":
            continue
        governor = layout.spans[vertex.parent].head
        total += abs(head - governor)
        side, gap = (">", start - governor) if head > governor else ("<", governor - stop + 1)
        category, marker = (
            label(vertex),
            vertex.features.get("prep") or vertex.features.get("conj") or vertex.word.lower(),
        )
        pair = f"{side}{category}"
        names.append(f"dependency:{words[governor][1]}{pair}:{min(gap, 3)}")
        names.append(f"dependency:{vertex.parent.word.lower()}{pair}")
        names.append(f"dependency:{vertex.parent.tag}{side}{marker}:{min(gap, 2)}")
    return {**Counter(names), GRAMMAR: GRAMMAR_SCALE * layout.log_probability, LENGTH: total / 10}


def of_choice(has_that: bool, p_that: float) -> dict[str, float]:
    """The chooser's word, on a complement or a relative clause."""
    return {CHOOSER: math.log(max(p_that if has_that else 1 - p_that, 1e-4))}


def of_site(site: Site, has_that: bool, lms: LanguageModels) -> dict[str, float]:
    """For every variant at once: a complement clause's category as a dependent, and the binned features."""
    category = "s[em]" if has_that else "s[dcl]"
    features = {f"dependency:{head}>{category}": 1.0 for head in (site.lemma, site.words[site.verb][1])}
    return features | paper.binned(site, has_that, lms)


def names_in(variant: str, names: Iterable[str]) -> list[str]:
    """Those of the features that a variant may use."""
    hidden = (_BINNED if variant != "binned" else ()) + ((CHOOSER,) if variant != "chooser" else ())
    return [name for name in names if not name.startswith(hidden)]

"""A form names no parts of speech. They follow from a node's features and edges, and then from the lexicon."""

from rolecast.english.conjunctions import BEFORE_INFINITIVE
from rolecast.english.modifiers import INTENSIFIERS
from rolecast.english.prepositions import PARTICLES, PARTICLES_OR_PREPOSITIONS, PREPOSITIONS
from rolecast.english.pronouns import PRONOUNS, WH_WORDS
from rolecast.english.verb_classes import SEPARABLE, WEATHER
from rolecast.realizer.graph import Vertex
from rolecast.realizer.word_facts import Lexicon

VERBAL = ("tense", "modal", "perfect", "progressive", "voice")
_NOMINAL = {"det", "num", "degree"}


def _is_clause(vertex: Vertex, lexicon: Lexicon) -> bool:
    features = vertex.features
    if not features.keys().isdisjoint(VERBAL) or features.get("mood") == "imperative":
        return True
    if not features.keys().isdisjoint(_NOMINAL):
        return False
    if vertex.wording.keys() & {"mood", "nonfinite", "ellipsis"}:
        return True
    if vertex.children("subj", "obj", "iobj"):
        stranded = vertex.role == "mod" and not vertex.child("subj") and vertex.word not in lexicon.verbs
        gap = vertex.child("obj")
        preposition = vertex.word in PREPOSITIONS and vertex.role == "mod" and len(vertex.edges) == 1
        return not (gap and (preposition or (gap.kind == "gap" and (stranded or vertex.word in PREPOSITIONS))))
    if vertex.quoted or "quote" in features or vertex.word not in lexicon.verbs:
        return False
    whole = vertex.outermost()
    if vertex.word in WEATHER and (not whole.role or "conj" in features):
        return True
    compound = whole.role == "mod" and not vertex.edges and whole.parent is not None and whole.parent.kind == "word"
    return whole.role in ("comp", "rel") or (vertex.word not in lexicon.tags and not compound) or vertex.word == "be"


def classify(vertex: Vertex, lexicon: Lexicon) -> None:
    """Decide, top down, what is a clause, which clauses are finite, and every other word's tag."""
    parent, features = vertex.parent, vertex.features
    if vertex.kind == "word" and not (parent and parent.kind == "name" and vertex.role.startswith("op")):
        vertex.kind = "clause" if _is_clause(vertex, lexicon) else "word"
    if vertex.kind == "clause":
        _supply_verb(vertex, lexicon)
        _supply_tense(vertex)
        vertex.tag = "VB"
    elif vertex.kind == "name":
        vertex.tag = "NNP"
    elif vertex.kind == "word":
        whole = vertex.outermost()
        adverbial = whole.role == "mod" and "prep" not in features
        in_clause = adverbial and not (whole.parent and whole.parent.first().tag.startswith("NN"))
        vertex.tag = lexicon.tag(vertex.word, in_clause)
        if vertex.tag == "NNP" and vertex.word.lower() in lexicon.tags and whole.role in ("mod", "pred"):
            vertex.tag = "JJ" if lexicon.tag(vertex.word.lower()) == "JJ" and "prep" not in features else "NNP"
        if vertex.word in PRONOUNS and not vertex.quoted and "det" not in features:
            vertex.tag = "WP" if vertex.word == "who" else "PRP"
        elif "degree" in features:
            vertex.tag = "RB" if vertex.tag == "RB" else "JJ"
        elif not vertex.tag.startswith(("NN", "DT", "CD")) and ("num" in features or vertex.child("poss")):
            vertex.tag = "NN"
        elif vertex.tag == "NN" and lexicon.is_plural(vertex.word):
            vertex.tag = "NNS"
    for _, target in vertex.edges:
        classify(target, lexicon)


def _supply_verb(vertex: Vertex, lexicon: Lexicon) -> None:
    """Split a particle verb, and give an adjective that has a subject its *be*."""
    if vertex.quoted or vertex.word in lexicon.verbs:
        return
    verb, _, rest = vertex.word.replace("-", " ").partition(" ")
    if verb in lexicon.verbs and rest in PARTICLES | PREPOSITIONS:
        vertex.word = f"{verb} {rest}"
        ambiguous = rest in PARTICLES_OR_PREPOSITIONS and "particle" not in vertex.wording
        if rest not in PARTICLES or (ambiguous and verb not in SEPARABLE):
            return  # "look at" and "rely on" stay whole
        particle = Vertex(rest, role="mod", parent=vertex, flags={"particle"})
        vertex.word = verb
        vertex.edges.append(("mod", particle))
    elif lexicon.tags.get(vertex.word, "").startswith("JJ") and _is_static(vertex):
        predicate = Vertex(vertex.word, role="pred", parent=vertex)
        predicate.edges = [(role, t) for role, t in vertex.edges if role == "comp" or t.word in INTENSIFIERS]
        for _, target in predicate.edges:
            target.parent = predicate
        vertex.edges = [*(edge for edge in vertex.edges if edge not in predicate.edges), ("pred", predicate)]
        vertex.word = "be"


def _is_static(vertex: Vertex) -> bool:
    return not vertex.children("obj", "pred") and not vertex.features.keys() & {"voice", "progressive"}


def _supply_tense(vertex: Vertex) -> None:
    """A main or relative clause defaults to the present; an adverbial clause follows the clause above."""
    features, whole = vertex.features, vertex.outermost()
    if features.get("tense") == "none":
        del features["tense"]
    elif vertex.wording.get("mood") == "subjunctive":
        features.setdefault("tense", "present")
    elif not features.keys() & {"tense", "modal"} and features.get("mood") != "imperative":
        conjunction = features.get("conj") or whole.features.get("conj")
        adverbial = conjunction and conjunction not in BEFORE_INFINITIVE and whole.role != "comp"
        sisters = (
            [m.features.get("tense") for m in vertex.parent.members()] if vertex.parent and whole is not vertex else []
        )
        subject = vertex.subject()
        asks = "mood" in features or any(target.word in WH_WORDS for _, target in vertex.edges)
        needs_tense = (adverbial and (subject or vertex.word in WEATHER)) or (
            asks and subject and subject.kind != "gap"
        )
        if whole.role in ("", "rel", "parallel") or "quote" in whole.features or needs_tense:
            above = whole.parent
            while above and "tense" not in above.features:
                above = above.parent
            past = whole.role != "rel" and above and above.features["tense"] == "past" and "quote" not in whole.features
            features["tense"] = next(filter(None, sisters), "past" if past else "present").replace("none", "present")
    if features.keys() & {"tense", "modal"} or features.get("mood") == "imperative":
        vertex.flags.add("finite")

"""From a graph to a tree: each node gets one place, and its other mentions become gaps or pronouns."""

from collections.abc import Iterator

from rolecast.core.form import MAX_DEPTH, LogicalForm
from rolecast.realizer import english, fronting, graph, mentions
from rolecast.realizer.graph import Vertex
from rolecast.realizer.lexicon import Lexicon

VERBAL = ("tense", "modal", "perfect", "progressive", "voice")
_NOMINAL = {"det", "num", "degree"}


def build(form: LogicalForm, lexicon: Lexicon) -> Vertex:
    """The root, flagged `fallback` if some part had no grammatical place."""
    vertices = graph.read(form)
    top = vertices[0]
    for vertex in vertices:
        _tidy(vertex)
    _place(form, vertices)
    _classify(top, lexicon)
    mentions.resolve(top, lexicon)
    for vertex in list(walk(top)):
        fronting.front(vertex)
    return top


def walk(vertex: Vertex) -> Iterator[Vertex]:
    stack = [vertex]
    while stack:
        yield (vertex := stack.pop())
        stack += [target for _, target in reversed(vertex.edges)]


def _tidy(vertex: Vertex) -> None:
    members = vertex.members()
    if members:
        joins = vertex.word in english.COORDINATORS or vertex.word == "list"
        named = vertex.word == "name" or all(m.quoted or m.word[0].isupper() for m in members)
        vertex.kind = "coordination" if joins or (len(members) > 1 and not named) else "name"
    if not vertex.quoted and vertex.word in english.PRONOUN_LEMMAS and not vertex.features.keys() & {"det", *VERBAL}:
        vertex.word = english.PRONOUN_LEMMAS[vertex.word]
        if vertex.features.get("num") == "pl":
            vertex.word = english.PLURAL_PRONOUNS.get(vertex.word, vertex.word)
    recipient = vertex.child("iobj")
    if recipient and vertex.child("obj") and (vertex.word in english.TO_DATIVE or "prep" in recipient.features):
        vertex.flags.add("to-dative")


def _place(form: LogicalForm, vertices: list[Vertex]) -> None:
    """Give every vertex a parent. A mention elsewhere becomes a gap, for `mentions` to look at."""
    placed = {vertices[0]: 1}

    def claim(vertex: Vertex) -> None:
        if placed[vertex] > MAX_DEPTH:
            raise form.error(f"the form is nested past the limit of {MAX_DEPTH} levels")
        _distribute(vertex)
        _raise_subject(vertex)
        fresh = []
        for number, (role, target) in enumerate(vertex.edges):
            if target in placed:
                target = Vertex(target.word, kind="gap", antecedent=target)
                vertex.edges[number] = (role, target)
            else:
                placed[target] = placed[vertex] + 1
                fresh.append(target)
            target.role, target.parent = role, vertex
        for target in fresh:
            claim(target)

    claim(vertices[0])
    while loose := [vertex for vertex in vertices if vertex not in placed]:
        # What only an inverted edge reaches is a relative clause, on the first placed node that it mentions.
        below = {target for vertex in loose for _, target in vertex.edges}
        for clause in sorted(loose, key=below.__contains__):
            if head := _first_placed(clause, placed):
                break
        else:
            raise form.error(f"{loose[0].word[:40]!r} is not connected to the top", form.nodes[loose[0].variable])
        clause.role, clause.parent, placed[clause] = "rel", head, placed[head] + 1
        head.edges.append(("rel", clause))
        claim(clause)


def _first_placed(vertex: Vertex, placed: dict[Vertex, int]) -> Vertex | None:
    reached, seen = [vertex], {vertex}
    for vertex in reached:
        if vertex in placed:
            return vertex
        reached += [target for _, target in vertex.edges if target not in seen]
        seen.update(target for _, target in vertex.edges)
    return None


def _distribute(vertex: Vertex) -> None:
    """Hand a coordination's subject and verbal features to its members."""
    if vertex.kind != "coordination":
        return
    role = vertex.subject_role()
    subject = vertex.child(role)
    verbal = subject or any(name in vertex.features for name in VERBAL) or vertex.features.get("mood") == "imperative"
    clausal = verbal or any(m.child("subj") or m.features.keys() & set(VERBAL) for m in vertex.members())
    if not clausal:
        return
    lacking = [member for member in vertex.members() if not member.child(role) and member is not subject]
    for member in vertex.members():
        for name in (*VERBAL, "mood", "polarity"):
            if name in vertex.features and name not in member.features:
                member.features[name] = vertex.features[name]
                member.flags.add(f"shared-{name}")
    vertex.features.pop("polarity", None)
    if subject and lacking:
        vertex.edges.remove((role, subject))
        for member in lacking:
            member.edges.insert(0, (role, subject))


def _raise_subject(vertex: Vertex) -> None:
    """seem(sleep(he)) is "he seems to sleep"."""
    inner = vertex.child("comp")
    if (
        vertex.word in english.RAISING
        and inner
        and not vertex.child("subj")
        and not inner.features.keys() & {"tense", "modal"}
    ):
        if subject := inner.subject():
            vertex.edges.insert(0, ("subj", subject))


def _is_clause(vertex: Vertex, lexicon: Lexicon) -> bool:
    features, whole = vertex.features, vertex.outermost()
    if any(name in features for name in VERBAL) or features.get("mood") == "imperative":
        return True
    if features.keys() & _NOMINAL:
        return False
    if vertex.children("subj", "obj", "iobj"):
        stranded = vertex.role == "mod" and not vertex.child("subj") and vertex.word not in lexicon.verbs
        gap = vertex.child("obj")
        return not (gap and gap.kind == "gap" and (stranded or vertex.word in english.PREPOSITIONS))
    if vertex.quoted or vertex.word not in lexicon.verbs:
        return False
    if vertex.word in english.WEATHER and (not whole.role or "conj" in features):
        return True
    return whole.role in ("comp", "rel") or vertex.word not in lexicon.tags or vertex.word == "be"


def _classify(vertex: Vertex, lexicon: Lexicon) -> None:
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
        governor = vertex.outermost().parent
        in_clause = vertex.outermost().role == "mod" and not (governor and governor.first().tag.startswith("NN"))
        vertex.tag = lexicon.tag(vertex.word, in_clause and "prep" not in features)
        if vertex.word in english.PRONOUNS and not vertex.quoted and "det" not in features:
            vertex.tag = "WP" if vertex.word == "who" else "PRP"
        elif "degree" in features:
            vertex.tag = "RB" if vertex.tag == "RB" else "JJ"
        elif not vertex.tag.startswith(("NN", "DT", "CD")) and ("num" in features or vertex.child("poss")):
            vertex.tag = "NN"
    for _, target in vertex.edges:
        _classify(target, lexicon)
    if vertex.role == "rel" and vertex.first().kind != "clause":
        root = vertex
        while root.parent:
            root = root.parent
        root.flags.add("fallback")


def _supply_verb(vertex: Vertex, lexicon: Lexicon) -> None:
    """Split a particle verb, and give an adjective or noun that has a subject its *be*."""
    if vertex.quoted or vertex.word in lexicon.verbs:
        return
    verb, _, rest = vertex.word.replace("-", " ").partition(" ")
    if verb in lexicon.verbs and rest in english.PARTICLES | english.PREPOSITIONS:
        vertex.word = f"{verb} {rest}"
        ambiguous = rest in ("on", "in", "over", "through", "around", "along")
        if rest not in english.PARTICLES or (ambiguous and verb not in english.SEPARABLE):
            return  # "look at" and "rely on" stay whole
        particle = Vertex(rest, role="mod", parent=vertex, flags={"particle"})
        vertex.word = verb
        vertex.edges.append(("mod", particle))
    elif lexicon.tags.get(vertex.word, "").startswith("JJ") and not vertex.children("obj", "pred"):
        if "voice" not in vertex.features and "progressive" not in vertex.features:
            predicate = Vertex(vertex.word, role="pred", parent=vertex)
            predicate.edges = [
                edge for edge in vertex.edges if edge[0] == "comp" or edge[1].word in ("very", "too", "so")
            ]
            for _, target in predicate.edges:
                target.parent = predicate
            vertex.edges = [*(edge for edge in vertex.edges if edge not in predicate.edges), ("pred", predicate)]
            vertex.word = "be"


def _supply_tense(vertex: Vertex) -> None:
    """A main or relative clause defaults to the present; an adverbial clause follows the clause above."""
    features, whole = vertex.features, vertex.outermost()
    if features.get("tense") == "none":
        del features["tense"]
    elif not features.keys() & {"tense", "modal"} and features.get("mood") != "imperative":
        conjunction = features.get("conj") or whole.features.get("conj")
        adverbial = conjunction and conjunction not in english.BEFORE_INFINITIVE and whole.role != "comp"
        sisters = (
            [m.features.get("tense") for m in vertex.parent.members()] if vertex.parent and whole is not vertex else []
        )
        subject = vertex.subject()
        asks = "mood" in features or any(target.word in english.WH_WORDS for _, target in vertex.edges)
        needs_tense = (adverbial and (subject or vertex.word in english.WEATHER)) or (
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

"""From a graph to a tree: each node gets one place, and its other mentions become gaps or pronouns."""

from collections.abc import Sequence

from rolecast.core.form import MAX_DEPTH, LogicalForm
from rolecast.english.conjunctions import COORDINATORS
from rolecast.english.pronouns import PLURAL_PRONOUNS, PRONOUN_LEMMAS, WH_WORDS
from rolecast.english.verb_classes import RAISING, TO_DATIVE
from rolecast.realizer import notation
from rolecast.realizer.graph import Vertex, walk
from rolecast.realizer.syntax import fronting, mentions, wording
from rolecast.realizer.syntax.classes import VERBAL, classify
from rolecast.realizer.word_facts import Lexicon


def build(form: LogicalForm, lexicon: Lexicon, order: Sequence[str] = ()) -> Vertex:
    """The root, flagged `fallback` if some part had no grammatical place, and `doubtful` if the form is, or a mention.

    `order` has the variables of a verb and its modifiers, in the order that they have to keep.
    """
    vertices = notation.read(form)
    for vertex in vertices:
        _tidy(vertex)
    if order:
        _keep_order(vertices, order)
    for vertex in (worded := [vertex for vertex in vertices if vertex.wording]):
        wording.rearrange(vertex, vertices)
    top = vertices[0]
    if worded and any(vertex.asks("doubtful") for vertex in worded):
        top.flags.add("doubtful")
    _place(form, vertices)
    classify(top, lexicon)
    placed = walk(top)
    if not {"gap", "rel"}.isdisjoint([vertex.kind for vertex in placed] + [vertex.role for vertex in placed]):
        if any(vertex.role == "rel" and vertex.first().kind != "clause" for vertex in placed):
            top.flags.add("fallback")
        mentions.resolve(top, lexicon)
        placed = walk(top)
    if not WH_WORDS.isdisjoint([vertex.word for vertex in placed]):
        for vertex in placed:
            fronting.front(vertex)
    return top


def _keep_order(vertices: list[Vertex], order: Sequence[str]) -> None:
    listed = {vertex.variable: vertex for vertex in vertices if vertex.variable in order}
    verb = next(number for number, variable in enumerate(order) if "tense" in listed[variable].features)
    for number, variable in enumerate(order):
        listed[variable].turn = number - verb
    listed[order[verb]].flags.add("ordered")


def _tidy(vertex: Vertex) -> None:
    members = vertex.members()
    if members:
        joins = vertex.word in COORDINATORS or vertex.word == "list"
        named = vertex.word == "name" or all(member.quoted or member.word[0].isupper() for member in members)
        plain = not any(member.edges or member.features for member in members)
        vertex.kind = "name" if named and plain and not joins else "coordination"
    if not vertex.quoted and vertex.word in PRONOUN_LEMMAS and not vertex.features.keys() & {"det", *VERBAL}:
        vertex.word = PRONOUN_LEMMAS[vertex.word]
        if vertex.features.get("num") == "pl":
            vertex.word = PLURAL_PRONOUNS.get(vertex.word, vertex.word)
    if vertex.word == "lie" and any(to.features.get("prep") in ("to", "about") for _, to in vertex.edges):
        vertex.wording.setdefault("inflected", "lied")  # not "lay"
    if vertex.edges and (recipient := vertex.child("iobj")) and vertex.child("obj"):
        usual = "prepositional" if vertex.word in TO_DATIVE else "double"
        if vertex.wording.get("dative", usual) == "prepositional" or "prep" in recipient.features:
            vertex.flags.add("to-dative")


def _place(form: LogicalForm, vertices: list[Vertex]) -> None:
    """Give every vertex a parent. A mention elsewhere becomes a gap, for `mentions` to look at."""
    placed = {vertices[0]: 1}
    _claim(vertices[0], placed, form)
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
        _claim(clause, placed, form)


def _claim(vertex: Vertex, placed: dict[Vertex, int], form: LogicalForm) -> None:
    """Place all that a placed vertex leads to. `placed` has each vertex's depth."""
    if placed[vertex] > MAX_DEPTH:
        raise form.error(f"the form is nested past the limit of {MAX_DEPTH} levels")
    if not vertex.edges:
        return
    if vertex.kind == "coordination":
        _distribute(vertex, [member for member in vertex.members() if member not in placed])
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
        if "contracted" in vertex.wording:
            target.wording.setdefault("contracted", vertex.wording["contracted"])
    for target in fresh:
        _claim(target, placed, form)


def _first_placed(vertex: Vertex, placed: dict[Vertex, int]) -> Vertex | None:
    reached, seen = [vertex], {vertex}
    for vertex in reached:
        if vertex in placed:
            return vertex
        reached += [target for _, target in vertex.edges if target not in seen]
        seen.update(target for _, target in vertex.edges)
    return None


def _distribute(vertex: Vertex, members: list[Vertex]) -> None:
    """Hand a coordination's subject and verbal features to its members."""
    role = vertex.subject_role()
    subject = vertex.child(role)
    verbal = subject or any(name in vertex.features for name in VERBAL) or vertex.features.get("mood") == "imperative"
    clausal = verbal or any(m.child("subj") or m.features.keys() & set(VERBAL) for m in vertex.members())
    if not clausal:
        return
    lacking = [member for member in dict.fromkeys(members) if not member.child(role) and member is not subject]
    for member in members:
        for name in (*VERBAL, "mood", "polarity"):
            if name in vertex.features and name not in member.features:
                member.features[name] = vertex.features[name]
                member.flags.add(f"shared-{name}")
        if vertex.wording.get("mood") == "subjunctive" or (member is members[-1] and "mood" in vertex.wording):
            member.wording.setdefault("mood", vertex.wording["mood"])
    vertex.features.pop("polarity", None)
    if subject and lacking:
        vertex.edges.remove((role, subject))
        for member in lacking:
            member.edges.insert(0, (role, subject))


def _raise_subject(vertex: Vertex) -> None:
    """seem(sleep(he)) is "he seems to sleep", and so for "he is said to sleep"."""
    inner = vertex.child("comp") if vertex.word in RAISING or "voice" in vertex.features else None
    if not inner or vertex.subject() or inner.features.keys() & {"tense", "modal", "conj", "mood", "quote"}:
        return
    if subject := inner.subject():
        vertex.edges.insert(0, (vertex.subject_role(), subject))

"""Second mentions of a node: a gap where grammar allows one, else a pronoun or the noun again."""

from rolecast.english.pronouns import WH_WORDS
from rolecast.english.times import TIME_NOUNS
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax.agreement import given_pronoun, referent
from rolecast.realizer.syntax.referring import Referents
from rolecast.realizer.word_facts import Lexicon


def resolve(top: Vertex, lexicon: Lexicon) -> None:
    """Top down. A relative clause is flagged `gap:ROLE` with the role of its gap."""
    referents, stack = Referents(top, lexicon), [top]
    while stack:
        vertex = stack.pop()
        if vertex.kind == "clause" and vertex.outermost().role == "rel":
            _strand(vertex)
            _supply_gap(vertex)
        for _, target in vertex.edges:
            if target.kind == "gap" and not _is_silent(target, vertex):
                if "relative" in target.flags:
                    _relative_pronoun(target, lexicon)
                else:
                    referents.mention(target)
        stack += [target for _, target in reversed(vertex.edges)]


def _strand(clause: Vertex) -> None:
    """On request, "in which she lives" becomes "she lives in"."""
    for number, (role, phrase) in enumerate(clause.edges):
        asked = phrase.wording.get("stranded", clause.wording.get("stranded")) == "+"
        if asked and phrase.word in ("which", "who") and "prep" in phrase.features and not phrase.edges:
            preposition = Vertex(phrase.features["prep"], role=role, parent=clause, tag="IN")
            head = clause.outermost().parent or clause
            preposition.attach("obj", Vertex(head.word, kind="gap", antecedent=head))
            clause.edges[number] = (role, preposition)
            return


def _supply_gap(clause: Vertex) -> None:
    """A relative clause that never mentions its noun lacks it as subject, or else as object."""
    head, below = clause.outermost().parent, [clause]
    for vertex in below:
        if vertex.antecedent is head or vertex.word in WH_WORDS:
            return
        below += [target for _, target in vertex.edges]
    if head is None or "finite" not in clause.flags:
        return
    before = clause.preceding()
    shares = before and any(to.word in ("where", "when") for to in before.children("mod"))
    if before and clause.subject() and (shares or clause.child("obj")):
        clause.flags.add("gap:wh")  # "where the stakes are low and the excitement runs high"
        return
    if "cleft" in clause.outermost().flags:
        clause.flags.add("gapless")
        return
    role = "obj" if clause.subject() else clause.subject_role()
    role = "mod" if clause.child(role) or (role == "obj" and head.word in TIME_NOUNS) else role
    clause.edges.insert(0, (role, Vertex(head.word, kind="gap", role=role, parent=clause, antecedent=head)))


def _relative_clause(gap: Vertex) -> Vertex | None:
    """The relative clause on the gap's antecedent, if nothing between them bars a gap."""
    vertex = gap.parent
    while vertex:
        whole = vertex.outermost()
        if whole.role == "rel":
            return vertex if whole.parent is gap.antecedent else None
        if "finite" in vertex.flags and whole.role != "comp":
            return None
        vertex = whole.parent
    return None


def _is_silent(gap: Vertex, parent: Vertex) -> bool:
    is_subject = parent.kind == "clause" and gap.role == parent.subject_role()
    before = parent.preceding() if is_subject and "conj" not in parent.features else None
    if before and (subject := before.subject()) and referent(subject) is referent(gap):
        parent.flags.add("shares-subject")
        return True
    clause = _relative_clause(gap)
    if clause and not gap.role.startswith("op") and not any(flag.startswith("gap:") for flag in clause.flags):
        role = "agent" if gap.role == "subj" and not is_subject else gap.role
        role = "subj" if is_subject and parent is clause else role
        if role in ("poss", "agent", "iobj") and "finite" in clause.flags:  # whose, by whom, to whom
            gap.flags.add("relative")
            clause.flags.add("gap:wh")
            return False
        clause.flags.add(f"gap:{'lower subject' if role == 'subj' and parent is not clause else role}")
        return True
    if parent.kind != "clause" or "finite" in parent.flags:
        return False
    governor = parent.outermost().parent
    easy_to_please = governor and governor.role == "pred" and governor.parent and governor.parent.subject()
    return is_subject or gap.antecedent is governor or (gap.role == "obj" and easy_to_please is gap.antecedent)


def _relative_pronoun(gap: Vertex, lexicon: Lexicon) -> None:
    is_person = given_pronoun(referent(gap), lexicon) not in (None, "it")
    gap.kind, gap.word = "word", "who" if gap.role == "poss" or is_person else "which"
    gap.tag = "WP" if gap.word == "who" else "WDT"
    if gap.role == "iobj":
        gap.features["prep"] = "to"

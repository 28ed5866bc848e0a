"""The rules of English phrases: which function words a node needs, and what must come before what."""

from rolecast.realizer import agreement, english, verb_group
from rolecast.realizer.graph import Vertex
from rolecast.realizer.lexicon import Lexicon
from rolecast.realizer.slots import Mark, Phrase, Place, Slot, Words, fixed, spell

_BRACKETS = {"remark": "()", "note": "[]"}
_ANYWHERE = (Place.START, Place.END)
_AFTER_HEAD = (Place.HEAD + 1, Place.END)
_SHORT = 4  # words; a longer object may be put off
_THAT = (("that", "IN"),)

Range = tuple[int, int]


def build(vertex: Vertex, lexicon: Lexicon) -> Phrase:
    """A vertex's phrase, with those of its dependents inside it."""
    maker = {"clause": _clause, "coordination": _coordination}.get(vertex.kind, _nominal)
    slots = maker(vertex, lexicon)
    features = vertex.features
    for place, name in enumerate(("conj", "prep"), Place.MARKER):
        if word := features.get(name):
            tag = "WRB" if word in english.WH_WORDS else "IN"
            slots.append(fixed(name, place, spell(word, tag), lemma=word.partition(" ")[0]))
    if "that" in vertex.flags:
        slots.append(fixed("that", Place.MARKER + 2, _THAT, lemma="that"))
    if "possessor" in vertex.flags:
        head = next((slot.options[0] for slot in slots if slot.name == "head" and slot.options[0]), (("", ""),))
        bare = agreement.is_plural(vertex, lexicon) and head[-1][0].endswith("s")
        slots.append(fixed("'s", Place.STOP, (("'" if bare else "'s", "POS"),), lemma="'s", mark=Mark.NONE))
    _enclose(vertex, slots)
    return Phrase(vertex, slots)


def _stops(vertex: Vertex) -> list[Words]:
    """The marks that may end a sentence, or a quotation."""
    parts = [vertex, *vertex.members(), *vertex.children("parallel")]
    if vertex.kind == "coordination" and "mood" not in vertex.features:
        parts += [below for member in vertex.members() for below in member.members()]
    if any(
        part.features.get("mood") == "question" and (part is vertex or "quote" not in part.features) for part in parts
    ):
        return [(("?", "."),)]
    if "exclaim" in vertex.features:
        return [(("!", "."),)]
    if vertex.parent:
        return []
    return [((".", "."),)] if "finite" in vertex.first().flags else [((".", "."),), ()]


def _enclose(vertex: Vertex, slots: list[Slot]) -> None:
    features = vertex.features
    if "quote" in features:
        opening = (
            Place.ARTICLE + 1 if "det" in features and vertex.word.islower() and vertex.kind == "word" else Place.QUOTE
        )
        for slot in slots:
            if slot.phrase:
                slot.earliest, slot.latest = max(slot.earliest, opening + 1), max(slot.latest, opening + 1)
        slots.append(fixed("open", opening, (('"', "``"),)))
        slots.append(fixed("close", Place.UNQUOTE, (('"', "''"),), mark=Mark.NONE))
    if (vertex.parent is None or "quote" in features) and (stops := _stops(vertex)):
        slots.append(fixed("stop", Place.STOP, *stops, mark=Mark.NONE))
    if "aside" in features:
        left, right = _BRACKETS[features["aside"]]
        slots.append(fixed("open", Place.BRACKET, ((left, "-LRB-"),)))
        slots.append(fixed("close", Place.UNBRACKET, ((right, "-RRB-"),), mark=Mark.NONE))


def _dependent(child: Vertex, places: Range, lexicon: Lexicon) -> Slot:
    mark = Mark.ANY
    if "aside" in child.features:
        mark = Mark.NONE
        places = (max(places[0], Place.ARTICLE + 1), places[1]) if places[1] > Place.HEAD else places
    elif child.role == "rel":
        mark = Mark.SOME if _is_set_off(child) else Mark.NONE
    elif child.role == "parallel" and child.parent and "finite" in child.parent.first().flags & child.first().flags:
        comment = not child.first().children("obj", "pred", "comp", "mod", "wh") or "quote" in child.parent.features
        mark = Mark.SOME if comment else Mark.STRONG  # "I think" and "she said" need only commas
        places = places if comment else (Place.END, Place.END)
    elif "site" in child.flags:
        mark = Mark.NONE
    elif child.role == "comp" and "quote" in child.features and "finite" in child.first().flags:
        mark = Mark.SOME
    name = "member" if child.role.startswith("op") else child.role
    return Slot(name, places[0], places[1], phrase=build(child, lexicon), mark=mark)


def _is_set_off(relative: Vertex) -> bool:
    head = relative.parent
    unique = head is not None and (
        head.kind == "clause" or (head.tag == "NNP" and not head.features.keys() & {"det", "num"})
    )
    return "restrictive" in relative.features or (unique and "finite" in relative.first().flags)


def _is_statement(vertex: Vertex) -> bool:
    """Whether *that* can introduce it."""
    first = vertex.first()
    subject = first.subject()
    if "finite" not in first.flags or "wh" in first.flags or (subject and subject.kind == "gap"):
        return False
    marked = (vertex.features.keys() | first.features.keys()) & {"conj", "prep", "quote", "mood"}
    return not marked and bool(subject or _needs_it(first))


def _needs_it(clause: Vertex) -> bool:
    if "finite" not in clause.flags or clause.subject() or clause.features.get("mood") == "imperative":
        return False
    impersonal = clause.word in english.RAISING or "voice" in clause.features
    return clause.word in english.WEATHER or (
        impersonal and any("finite" in c.first().flags for c in clause.children("comp"))
    )


def _is_pronoun(vertex: Vertex | None) -> bool:
    return vertex is not None and vertex.tag == "PRP" and not vertex.edges


def _mark_possessor(vertex: Vertex) -> None:
    if vertex.kind == "coordination":
        pronouns = any(member.tag == "PRP" for member in vertex.members())
        for member in vertex.members() if pronouns else vertex.members()[-1:]:
            _mark_possessor(member)
    else:
        vertex.flags.add("genitive" if vertex.tag in ("PRP", "WP") and vertex.word in english.PRONOUNS else "possessor")


def _mark_subject(vertex: Vertex) -> None:
    vertex.flags.add("nominative")
    for member in vertex.members():
        _mark_subject(member)


def _relativizers(clause: Vertex, lexicon: Lexicon) -> list[Words]:
    whole = clause.outermost()
    gap = next((flag[4:] for flag in clause.flags if flag.startswith("gap:")), "")
    if whole.role != "rel" or not whole.parent or "finite" not in clause.flags or "wh" in clause.flags:
        return []
    head = whole.parent.first()
    if "shares-subject" in clause.flags or (head.word in english.WH_WORDS and not head.quoted) or gap == "wh":
        return []
    that: Words = (("that", "WDT"),)
    if gap == "mod":
        adverb = "when" if head.word in english.TIME_NOUNS or head.tag == "CD" else "where"
        if head.word in ("way", "reason") or (adverb == "when" and not _is_set_off(whole)):
            return [(), that]
        return [((adverb, "WRB"),)]
    names = [part.word for part in head.members()] or [head.word]
    person = any(lexicon.pronoun(name) not in (None, "it") for name in names) or head.word.endswith("body")
    person |= head.word in ("those", "someone", "anyone", "everyone") or (head.tag == "PRP" and head.word != "it")
    who: Words = (("whom" if gap == "obj" and _is_set_off(whole) else "who", "WP"),)
    which: Words = (("which", "WDT"),)
    unsure = (
        head.tag in ("NNP", "DT", "CD") or head.word == "one" or (head.kind == "word" and head.word not in lexicon.tags)
    )
    options = [who] if person else [which, who] if unsure else [which]
    if _is_set_off(whole):
        return options
    return [that, *options] if gap in ("subj", "") else [that, *options, ()]


def _clause(clause: Vertex, lexicon: Lexicon) -> list[Slot]:
    features, finite, whole = clause.features, "finite" in clause.flags, clause.outermost()
    slots, places = [], {}
    subject = agreeing = clause.subject()
    said = subject is not None and subject.kind != "gap"
    if features.get("mood") == "imperative" and subject and _is_pronoun(subject) and subject.word in ("you", "we"):
        clause.edges.remove((subject.role, subject))
        if subject.word == "we":
            slots.append(
                fixed(
                    "let", Place.SUBJECT, (("let", "VB"), ("'s", "PRP")) + (("not", "RB"),) * ("polarity" in features)
                )
            )
            features.pop("polarity", None)
        subject, said = None, False
    dummy = "it" if _needs_it(clause) else ""
    if subject and said:
        places[subject] = (Place.SUBJECT, Place.SUBJECT)
        first = subject.first()
        verbal = first.kind == "clause" and "quote" not in subject.features and "wh" not in first.flags
        if verbal and ("finite" in first.flags or not first.features.keys() & {"progressive", "prep"}):
            dummy, places[subject], agreeing = "it", (Place.COMPLEMENT, Place.COMPLEMENT), None
            subject.flags.add("extraposed")
        elif _is_existential(clause, subject):
            dummy, places[subject] = "there", (Place.INDIRECT, Place.INDIRECT)
        elif not finite:
            matrix = whole.parent
            direct = (
                matrix and matrix.kind == "clause" and whole.role == "comp" and matrix.word in english.OBJECT_AS_SUBJECT
            )
            if (
                not direct
                and not features.keys() & {"prep", "conj", "progressive"}
                and ("voice" not in features or whole.role == "comp")
            ):
                subject.features.setdefault("prep", "for")
        else:
            _mark_subject(subject)
            if subject.word == "there":
                inner = clause.child("comp") or clause
                agreeing = inner.child("pred") or clause.child("pred") or subject
            elif (
                any("quote" in c.features for c in clause.children("comp"))
                and subject.tag != "PRP"
                and len(features) == 1
            ):
                places[subject] = (Place.SUBJECT, Place.INDIRECT)  # "…," said the baker
    if dummy:
        slots.append(fixed("dummy", Place.SUBJECT, ((dummy, "EX" if dummy == "there" else "PRP"),), lemma=dummy))
    slots += verb_group.slots(clause, agreeing, said or bool(dummy), lexicon)
    if relativizers := _relativizers(clause, lexicon):
        slots.append(fixed("relativizer", Place.WH, *relativizers))
    embedded = features.get("mood") == "question" and not verb_group.is_direct(clause)
    if embedded and "wh" not in clause.flags and "conj" not in features and "shares-subject" not in clause.flags:
        features["conj"] = "whether"
    opened = bool(relativizers) or ("wh" in clause.flags and not verb_group.is_direct(clause))
    introduced = bool(features.keys() & {"conj", "prep"}) or "that" in clause.flags
    front = (
        Place.SUBJECT + 1
        if opened and "wh-subject" in clause.flags
        else Place.WH + 1
        if opened
        else Place.MARKER + 3
        if introduced
        else Place.START
    )
    for _, child in clause.edges:
        if child.kind != "gap":
            _prepare(child, clause)
            slots.append(_dependent(child, places.get(child) or _in_clause(child, clause, front), lexicon))
    _keep_clear(clause, slots)
    return slots


def _keep_clear(clause: Vertex, slots: list[Slot]) -> None:
    """Rule out orders that would mislead a reader, however likely their words."""
    parts = {slot: slot.phrase for slot in slots if slot.phrase}
    modifiers = {slot: phrase.vertex for slot, phrase in parts.items() if slot.name == "mod"}
    if any("site" in phrase.vertex.flags for phrase in parts.values()):
        for slot, modifier in modifiers.items():  # after the clause, "with sadness" would seem to belong to it
            if modifier.first().kind != "clause" and "aside" not in modifier.features and parts[slot].length < 7:
                slot.latest = max(slot.earliest, Place.COMPLEMENT - 1)
    settings_only = all(modifier.features.get("prep", "in") in english.SETTINGS for modifier in modifiers.values())
    for slot, phrase in parts.items():
        agent = slot.name == "subj" and "voice" in clause.features and settings_only
        slot.tight = slot.earliest > Place.HEAD and phrase.length <= _SHORT and (agent or slot.name in ("obj", "iobj"))
    if any(slot.tight for slot in parts):
        for slot, modifier in modifiers.items():
            slot.tight = "particle" in modifier.flags


def _is_existential(clause: Vertex, subject: Vertex) -> bool:
    if clause.word != "be" or clause.children("pred", "comp") or "voice" in clause.features:
        return False
    first = subject.first()
    located = any(m.features.keys() & {"prep"} or m.word in ("here", "there") for m in clause.children("mod"))
    definite = first.features.get("det") == "def" or first.tag == "NNP" or first.child("poss") is not None
    asked = any(phrase.word in ("where", "how", "when") for phrase in clause.children("wh"))
    if first.tag == "PRP" or first.word in ("this", "that", "there") or "wh-subject" in clause.flags:
        return False
    return not (definite and located) and not asked


def _prepare(child: Vertex, parent: Vertex) -> None:
    """Give a dependent the preposition or complementizer that its role calls for."""
    role, in_clause = child.role, parent.kind == "clause"
    if _is_statement(child) and (role in ("comp", "pred", "obj") or "extraposed" in child.flags):
        child.flags.add("site" if in_clause or parent.tag.startswith("JJ") else "that")
    elif in_clause and child is parent.subject():
        return
    elif role == "subj" and parent.kind != "coordination":
        child.features.setdefault("prep", "by")
    elif role == "obj" and parent.kind in ("word", "name"):
        child.features.setdefault("prep", "of")
    elif role == "iobj":
        theme = parent.child("obj")
        light = _is_pronoun(theme) and (not _is_pronoun(child) or (theme is not None and theme.word == "it"))
        if not in_clause or light or "to-dative" in parent.flags or parent.word in english.TO_DATIVE:
            child.features.setdefault("prep", "for" if parent.word in english.FOR_DATIVE else "to")


def _in_clause(child: Vertex, clause: Vertex, front: int) -> Range:
    role, features, first = child.role, child.features, child.first()
    if role == "wh":
        return Place.WH, Place.WH
    if role in ("subj", "iobj") and "prep" in features:
        return (Place.OBJECT + 1, Place.OBJECT + 1) if role == "iobj" else (Place.OBJECT + 2, Place.END)
    if role == "comp" or "site" in child.flags:
        quoted = "quote" in features and "finite" in first.flags and front == Place.START
        return _ANYWHERE if quoted else (Place.COMPLEMENT, Place.COMPLEMENT)
    if role in ("iobj", "obj", "pred"):
        place = {"iobj": Place.INDIRECT, "obj": Place.OBJECT, "pred": Place.PREDICATE}[role]
        return place, place
    if role in ("rel", "appos"):
        return Place.COMPLEMENT + 1, Place.END
    bare = child.kind == "word" and not child.features and all(t.kind == "gap" for _, t in child.edges)
    if "particle" in child.flags or (bare and role == "mod" and (child.word in english.PARTICLES or child.edges)):
        child.flags.add("particle")
        return (
            (Place.OBJECT + 1, Place.END)
            if _is_pronoun(clause.child("obj")) and "voice" not in clause.features
            else _AFTER_HEAD
        )
    focusing = (
        bare and front == Place.MARKER + 3 and (child.word in english.FOCUSING or child.word in english.COORDINATORS)
    )
    return Place.START if focusing else front, Place.END


def _coordination(whole: Vertex, lexicon: Lexicon) -> list[Slot]:
    members = whole.members()
    slots = []
    for number, member in enumerate(members):
        place = Place.MEMBER + 2 * number
        if whole.features.get("num") == "pl" and member.kind == "word":
            member.features.setdefault("num", "pl")
        slots.append(_dependent(member, (place, place), lexicon))
        slots[-1].tight = True
        if number and (number + 1 < len(members) or whole.word == "list") and "aside" not in member.features:
            slots[-1].mark = Mark.SOME
        elif number:
            slots[-1].mark = Mark.NONE
    if whole.word != "list":
        slots.append(fixed("head", Place.MEMBER + 2 * len(members) - 3, spell(whole.word, "CC", whole.quoted)))
    slots += _determiners(whole, lexicon)
    for role, child in whole.edges:
        if child.kind != "gap" and not role.startswith("op") and "determiner" not in child.flags:
            _prepare(child, whole)
            before = child.word in ("both", "either", "neither") or (role == "mod" and child.tag == "JJ")
            light = role in ("mod", "parallel", "topic", "address") and (
                whole.first().kind == "clause" or not _is_heavy(child)
            )
            last = Place.MEMBER + 2 * len(members)
            places = (Place.START, Place.MEMBER - 4) if before else _ANYWHERE if light else (last, Place.END)
            slots.append(_dependent(child, places, lexicon))
    return slots


def _is_heavy(modifier: Vertex) -> bool:
    """Whether a modifier has to follow a noun."""
    if modifier.features.keys() & {"prep", "conj"} or modifier.first().features.keys() & {"prep", "conj"}:
        return True
    first = modifier.first()
    if first.kind == "clause":
        reduced = first.features.keys() & {"voice", "progressive"} and "finite" not in first.flags
        return not reduced or any((role != "mod" and t.kind != "gap") or _is_heavy(t) for role, t in first.edges)
    return first.tag == "JJ" and any(role == "comp" or "prep" in t.features for role, t in first.edges)


def _determiners(noun: Vertex, lexicon: Lexicon) -> list[Slot]:
    """The article or the possessor, and *no*."""
    features, owner = noun.features, noun.child("poss")
    slots = []
    article = features.get("det")
    if owner and owner.kind != "gap":
        owner.flags.add("determiner")
        demonstrative = any(m.word in english.DETERMINERS and m.word != "every" for m in noun.children("mod"))
        if article == "indef" or demonstrative or owner.child("rel") or "prep" in owner.features:
            owner.features.setdefault("prep", "of")
            owner.flags.add("independent")
            slots.append(
                _dependent(owner, (Place.END, Place.END) if noun.kind == "coordination" else _AFTER_HEAD, lexicon)
            )
        else:
            _mark_possessor(owner)
            slots.append(_dependent(owner, (Place.ARTICLE, Place.ARTICLE), lexicon))
            article = None
    if "polarity" in features:
        counted = noun.tag.startswith("NN") and noun.role in ("subj", "obj", "iobj") and article != "def" and not owner
        slots.append(fixed("not", Place.ARTICLE - 2, (("no", "DT") if counted else ("not", "RB"),)))
        article = None if counted else article
    if article == "def":
        slots.append(fixed("article", Place.ARTICLE, (("the", "DT"),), lemma="the"))
    elif article and not (agreement.takes_plural(noun) or (noun.tag.startswith("NN") and lexicon.is_plural(noun.word))):
        slots.append(fixed("article", Place.ARTICLE, (("a", "DT"),), lemma="a"))
    return slots


def _head(vertex: Vertex, lexicon: Lexicon) -> Words:
    word, tag, flags = vertex.word, vertex.tag, vertex.flags
    if vertex.kind == "name":
        parts = ([] if word == "name" else [vertex]) + [part for part in vertex.members() if part.kind != "gap"]
        return tuple(said for part in parts for said in spell(part.word, "NNP", part.quoted))
    if vertex.quoted:
        return spell(word, tag, verbatim=True)
    if tag in ("PRP", "WP") and word in english.PRONOUNS:
        cases = {"reflexive": 4, "independent": 3, "genitive": 2, "nominative": 0}
        case = next((number for flag, number in cases.items() if flag in flags), 1 if vertex.parent else 0)
        if word == "who" and "prep" in vertex.features and case == 1:
            return (("whom", tag),)
        if (
            word == "we"
            and case == 1
            and vertex.parent
            and (vertex.parent.word, vertex.parent.features.get("mood")) == ("let", "imperative")
        ):
            return (("'s", tag),)
        return ((english.PRONOUNS[word][case], f"{tag}$" if case == 2 else tag),)
    if word in ("this", "that"):
        noun = vertex.parent if vertex.role == "mod" and "prep" not in vertex.features else None
        plural = agreement.takes_plural(vertex) or (
            noun and noun.kind == "word" and noun.tag[:2] in ("NN", "CD") and agreement.is_plural(noun, lexicon)
        )
        return (({"this": "these", "that": "those"}[word] if plural else word, "DT"),)
    if degree := vertex.features.get("degree"):
        graded = "JJR" if degree == "comparative" else "JJS"
        form = lexicon.grade(word, graded)
        return (
            spell(form, tag[:2] + graded[2])
            if form
            else (("more" if graded == "JJR" else "most", f"RB{graded[2]}"), *spell(word, tag))
        )
    if agreement.takes_plural(vertex):
        return spell(lexicon.inflect(word, "NNS"), "NNPS" if tag == "NNP" else "NNS")
    return spell(word, tag)


def _nominal(head: Vertex, lexicon: Lexicon) -> list[Slot]:
    """Anything but a clause or coordination: a noun, name, adjective or adverb with its dependents."""
    slots = [fixed("head", Place.HEAD, _head(head, lexicon)), *_determiners(head, lexicon)]
    for role, child in head.edges:
        if (
            child.kind != "gap"
            and "determiner" not in child.flags
            and not (head.kind == "name" and role.startswith("op"))
        ):
            _prepare(child, head)
            slots.append(_dependent(child, _in_nominal(child, head), lexicon))
    return slots


def _in_nominal(child: Vertex, head: Vertex) -> Range:
    first, role = child.first(), child.role
    free = head.parent is None and not head.tag.startswith("NN")
    if role in ("parallel", "address"):
        return _ANYWHERE
    if role == "topic":
        return Place.MARKER + 3, Place.END
    if role != "mod" or (_is_heavy(child) and not free):
        return (Place.COMPLEMENT if role == "rel" else Place.HEAD + 1), Place.END
    noun = head.tag.startswith("NN") and head.word not in english.INDEFINITE_PRONOUNS
    if "aside" in child.features or (first.quoted and not noun):
        return _ANYWHERE
    if "prep" in head.features and first.word in english.FOCUSING and not first.features:
        return Place.START, Place.HEAD - 1
    if first.word in english.APPROXIMATORS and (head.features.get("det") == "indef" or head.tag == "CD"):
        return Place.MARKER + 3, Place.ARTICLE - 1
    if noun and first.word in english.PREDETERMINERS and (head.features.get("det") or head.child("poss")):
        return Place.START, Place.ARTICLE - 1
    if noun and first.word in english.DETERMINERS and not first.edges:
        return Place.ARTICLE - 1, Place.ARTICLE - 1
    bare_noun = (
        first.tag == "NN"
        and not first.features.keys() & {"det"}
        and first.word not in english.TIME_NOUNS
        and first.word.isalpha()
    )
    if noun and head.tag != "NNP" and (first.tag in ("JJ", "VB") or bare_noun) and not first.child("poss"):
        after = any(t.word in english.DETERMINERS or first.kind == "clause" for t in first.children("mod"))
        after |= first.word in english.POSTPOSED
        return Place.ARTICLE + 2, Place.END if after else Place.HEAD - 1
    if noun and (first.tag in ("JJ", "VB", "NNP", "CD") or first.tag.startswith("NN")):
        return Place.ARTICLE + 2, Place.END
    return _ANYWHERE

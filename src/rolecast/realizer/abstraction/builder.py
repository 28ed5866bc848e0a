"""From a tree of lexemes to a graph, one construction at a time."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from rolecast.core.sentence import Sentence
from rolecast.english.auxiliaries import AUXILIARIES
from rolecast.english.conjunctions import SUBORDINATORS
from rolecast.english.determiners import AFTER_A, ARTICLES, DEMONSTRATIVES, NUMBERS, PLURAL_WORDS
from rolecast.english.modifiers import BEFORE_MARKER, COMMENTING
from rolecast.english.pronouns import PRONOUNS, RELATIVE_PRONOUNS
from rolecast.english.times import DATE_WORDS
from rolecast.english.verb_classes import ALTERNATING, BARE_INFINITIVE
from rolecast.realizer.abstraction import copula, lexeme_tree, relatives, verb_features, wordings
from rolecast.realizer.abstraction.lexemes import SUBJECTS, Enclosure, Lexeme, phrase_of
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax.clause import inverts

_ROLES = {"obj": "obj", "iobj": "iobj", "ccomp": "comp", "nmod:poss": "poss", "appos": "appos", "vocative": "address"}
_ROLES |= {"parataxis": "parallel", "list": "parallel", "dislocated": "topic", "acl:relcl": "rel", "advcl:relcl": "rel"}
_ROLES |= dict.fromkeys(SUBJECTS, "topic")
_DEGREES = {"JJR": "comparative", "RBR": "comparative", "JJS": "superlative", "RBS": "superlative"}
_FINITE = {"tense", "modal", "mood"}


class Origin(NamedTuple):
    """Where a node came from: its first token, and the token that its function words hang on."""

    start: int
    anchor: int


@dataclass(frozen=True)
class _Context:
    role: str = ""
    controller: Vertex | None = None  # the subject, if the clause has none of its own
    antecedent: Vertex | None = None  # what a relative pronoun stands for
    first: Vertex | None = None  # the first conjunct
    matrix: str = ""  # the word that takes this as its complement


def graph(sentence: Sentence, source: str | None) -> tuple[Vertex, dict[Vertex, Origin]]:
    builder = _Builder(sentence)
    top = builder.phrase(lexeme_tree.tree(sentence, source), _Context())
    builder.end(top, len(sentence.tokens))
    wordings.wh_phrases({vertex: origin.start for vertex, origin in builder.origins.items()})
    return top, builder.origins


def _is_label(child: Lexeme, head: Vertex, origin: Origin) -> bool:
    """A name or figure that identifies its head, as in "Paris, Texas" and "room 5"; but not part of a date or sum."""
    if not child.tag.startswith(("NN", "CD")) or child.is_clause or child.find("case") or child.start < origin.start:
        return False
    dated = {head.word.lower(), child.lemma.lower()} & DATE_WORDS
    return head.word.isalpha() and not dated and not child.relation.startswith("obl")


def _may_be_located(subject: Lexeme, verb: Lexeme) -> bool:
    definite = subject.tag.startswith("NNP") or any(
        c.lemma == "the" or c.relation == "nmod:poss" for c in subject.children
    )
    return subject.tag == "PRP" or subject.lemma in DEMONSTRATIVES or (definite and bool(verb.children))


def _attach(vertex: Vertex, role: str, target: Vertex) -> Vertex:
    single = role in ("subj", "obj", "iobj", "poss")
    vertex.edges.append(("mod" if single and vertex.child(role) else role, target))
    return target


class _Builder:
    def __init__(self, sentence: Sentence) -> None:
        self.tokens = sentence.tokens
        self.origins: dict[Vertex, Origin] = {}
        self.noted: set[int] = set()  # stops that a quotation has taken
        self.leaning: set[Vertex] = set()  # conjuncts without auxiliaries of their own

    def vertex(self, word: str, start: int, anchor: int) -> Vertex:
        vertex = Vertex(word)
        self.origins[vertex] = Origin(start, anchor)
        return vertex

    def end(self, vertex: Vertex, stop: int) -> None:
        """Note a question or exclamation mark in the punctuation that ends at `stop`."""
        marks = ""
        while stop > 0 and self.tokens[stop - 1].deprel == "punct" and stop - 1 not in self.noted:
            stop -= 1
            marks += self.tokens[stop].form
            self.noted.add(stop)
        parts = [vertex]
        for part in parts:
            parts += [*part.members(), *part.children("parallel")]
        asked = any(p.features.get("mood") == "question" for part in parts for p in (part, *part.children("comp")))
        if "?" in marks and not asked and not any(part.wording.get("mood") == "tag" for part in parts):
            clauses = [part for part in parts if part.kind == "clause" and part.subject()]
            last = max(clauses, key=self.origins.__getitem__, default=vertex)
            asking = vertex if last in self.leaning else last
            if asking.features.get("mood") == "imperative" and not asking.subject():  # "Want some tea?"
                asking.features |= {"mood": "question", "tense": "present"}
                asking.wording["agreement"] = "pl"
            asking.features.setdefault("mood", "question")
            bare = asking.wording.pop("mood", None)  # "Anyone know?" has only lost its auxiliary
            before = self.tokens[: self.origins[asking].start]
            if asking.kind == "clause" and not bare and not any(token.xpos.startswith("W") for token in before):
                asking.wording.setdefault("inversion", "none")  # "You like it?"
        elif "!" in marks:
            vertex.features["exclaim"] = "+"

    def phrase(self, lexeme: Lexeme, context: _Context) -> Vertex:
        marks = lexeme.take_enclosing()
        return self.enclose(self.coordination(lexeme, context), marks)

    def enclose(self, vertex: Vertex, marks: list[Enclosure]) -> Vertex:
        for name, value, _, last in marks:
            vertex.features[name] = value
            if name == "quote":
                self.end(vertex, last)
                if vertex.kind == "clause" and not _FINITE & set(vertex.features):
                    vertex.features["tense"] = "none"
        return vertex

    def coordination(self, lexeme: Lexeme, context: _Context) -> Vertex:
        conjuncts = lexeme.find("conj")
        if lexeme.find("cop"):  # other predicates share the copula
            clauses = [other for other in conjuncts if other.is_clause or other.find(*SUBJECTS)]
            conjuncts = [other for other in clauses if not lexeme.is_verb or other.find(*SUBJECTS[-2:])]
        if not conjuncts:
            return self.single(lexeme, context)
        lifted = [c for c in lexeme.children if c not in conjuncts and c.relation != "conj"]
        opening = min((subject.index for subject in lexeme.find(*SUBJECTS)), default=lexeme.index)
        lifted = [
            c for c in lifted if (c.relation == "cc:preconj" and c.index < opening) or c.index > conjuncts[0].index
        ]
        lifted = [c for c in lifted if c.relation not in (*SUBJECTS, "cop", "aux", "aux:pass", "case", "mark")]
        lexeme.children = [child for child in lexeme.children if child not in conjuncts and child not in lifted]
        clitics = [child for child in lexeme.find("case") if child.index > conjuncts[0].index]
        lexeme.children = [child for child in lexeme.children if child not in clitics]
        first = whole = self.single(lexeme, context)
        members, later = [first], []
        inner = replace(context, controller=first.subject(), first=first if first.kind == "clause" else None)
        for conjunct in conjuncts:
            coordinator = next((c for c in conjunct.find("cc") if c.index < conjunct.index and not c.children), None)
            conjunct.children = [child for child in conjunct.children if child is not coordinator]
            members.append(self.phrase(conjunct, inner))
            later.append(members[-1])
            if coordinator or conjunct is conjuncts[-1]:
                word = coordinator.lemma.lower() if coordinator else "list"
                whole = self.vertex(word, (coordinator or conjunct).start, lexeme.index)
                whole.edges = [(f"op{number}", member) for number, member in enumerate(members, 1)]
                whole.kind, members = "coordination", [whole]
            limit = next((other.index for other in conjuncts if other.index > conjunct.index), 0)
            for child in [child for child in lifted if conjunct.index < child.index < limit]:
                lifted.remove(child)  # in "makes and sells cars, and buys steel", it belongs to what came before it
                self.dependent(members[-1], child, context)
        scoped = [name for name in ("prep", "conj") if all(name not in member.features for member in later)]
        if all(member in self.leaning for member in later):
            scoped += ["polarity"] if all("polarity" not in member.features for member in later) else []
        for name in scoped:
            if name in first.features:
                whole.features[name] = first.features.pop(name)
        for child in lifted:
            self.dependent(whole, child, context)
        return whole

    def single(self, lexeme: Lexeme, context: _Context) -> Vertex:
        for child in list(lexeme.children):  # function words are about to vanish, but not what hangs on them
            silent = child.relation in ("det", "mark", "case") and child.lemma in ("the", "a", "to", "that", "'s")
            if silent or child.relation in ("cop", "aux", "aux:pass", "expl"):
                lexeme.children += [b if b.relation == "advmod" else replace(b, relation="dep") for b in child.children]
                child.children = []
        marks = lexeme.take_enclosing()
        if not lexeme.is_clause:  # "were malnourished", parsed as a passive but tagged as an adjective
            for auxiliary in [child for child in lexeme.find("aux", "aux:pass") if child.lemma == "be"][-1:]:
                auxiliary.relation = "cop"
        if not lexeme.is_clause and lexeme.tag in ("RB", "CC") and lexeme.find("aux"):
            lexeme = copula.promote_auxiliary(lexeme)
        if context.first and not lexeme.is_clause and lexeme.find("orphan") and not lexeme.find("case"):
            return self.enclose(self.gapped(lexeme, context.first), marks)
        if copulas := lexeme.find("cop"):
            return self.enclose(self.clause(copula.promote(lexeme, copulas[0], self.tokens), lexeme, context), marks)
        return self.enclose(
            self.clause(lexeme, lexeme, context) if lexeme.is_verb else self.nominal(lexeme, context), marks
        )

    def gapped(self, subject: Lexeme, first: Vertex) -> Vertex:
        """The second half of "Mary ate an apple, and John a pear"."""
        vertex, remnants = self.vertex(first.word, subject.start, subject.index), subject.take("orphan")
        vertex.kind, vertex.wording = "clause", {"ellipsis": "verb"}
        vertex.features = {name: first.features[name] for name in first.features.keys() & {"tense", "modal", "voice"}}
        _attach(vertex, vertex.subject_role(), self.nominal(subject, _Context("subj")))
        for remnant in remnants:
            adverbial = remnant.find("case") or remnant.tag.startswith("RB")
            role = "mod" if adverbial else "obj" if first.child("obj") and remnant.tag != "JJ" else "pred"
            _attach(vertex, role, self.phrase(remnant, _Context(role)))
        return vertex

    def clause(self, verb: Lexeme, anchor: Lexeme, context: _Context) -> Vertex:
        verb = verb_features.with_marginal_modal(verb)
        vertex = self.vertex(verb.lemma, verb.start, anchor.index)
        vertex.kind = "clause"
        auxiliaries = sorted(filter(verb_features.is_auxiliary, verb.children), key=lambda child: child.index)
        verb.children = [child for child in verb.children if child not in auxiliaries]
        subjects, dummies, markers = verb.take(*SUBJECTS), verb.take("expl"), verb.take("mark", "case")
        opener, visible = (auxiliaries or [verb])[0], min(dummies + subjects, key=lambda word: word.index, default=None)
        for marker in markers:
            if marker.lemma == "to":  # "to go", but "from torn to broken"
                marker.tag = {"VB": "TO", "VBN": "IN"}.get(opener.tag, marker.tag)
        group = wordings.Group(verb, auxiliaries, visible, any(marker.tag == "TO" for marker in markers))
        bare = self.verb_group(vertex, group, bool(subjects), context)
        negation = next((child for child in verb.find("advmod") if child.lemma == "not" and not child.children), None)
        if negation:
            vertex.features["polarity"] = "-"
            verb.children.remove(negation)
            if visible and opener.index < visible.index < negation.index:  # "Is it not so?"
                vertex.wording["contracted"] = "-"
        for child in verb.find("advmod") if verb.relation == "advcl" else ():
            if child.lemma in ("when", "whenever") and all(below.lemma in BEFORE_MARKER for below in child.children):
                markers.append(child)
                verb.children.remove(child)
        self.subordinate(vertex, markers, group.infinitive, opener.tag == "VBG")
        fronted = wordings.inversion(vertex, group, context.role, self.tokens, context.first is not None)
        if not _FINITE & set(vertex.features) and context.role != "comp":
            vertex.features["tense"] = "none"
        for subject in subjects:  # the stranded preposition of "it was dealt with"
            stranded = [case for case in subject.find("case") if case.index > verb.index > subject.index]
            subject.children = [child for child in subject.children if child not in stranded]
            verb.children += [replace(case, relation="obl") for case in stranded]
        self.subject(vertex, verb, subjects, dummies, context)
        shares = any(t.head == anchor.index and t.deprel == "conj" and t.xpos.startswith("V") for t in self.tokens)
        for child in sorted(verb.children, key=lambda child: child.relation not in ("obj", "iobj")):
            target = self.dependent(vertex, child, context)
            target.wording |= {"fronted": "+"} if child is fronted else wordings.scope(child, negation, group, anchor)
            if child.lemma in COMMENTING and child.relation in ("advmod", "discourse") and visible:
                target.wording.setdefault("fronted", "+" if child.index < visible.index else "-")
            topicalised = child.relation == "obj" and visible and child.index < visible.index < verb.index
            if topicalised and target is not context.antecedent and not wordings.is_asked(target):  # "That I know"
                target.wording["fronted"] = "+"
            if visible and target is not context.antecedent and wordings.is_placed_by_meaning(child, target, shares):
                first = (
                    opener if child.relation == "advcl" else visible
                )  # "Ann, seeing this, left" is as good as fronted
                target.wording.setdefault("fronted", "+" if child.index < first.index else "-")
            target.wording |= wordings.before_marker(child, [m for m in markers if m.lemma not in ("to", "that")])
            if child.relation == "advcl" and visible and not dummies:
                wordings.reference(vertex, target, child.index < visible.index)
        wordings.quoted_word(verb, vertex)
        if not group.is_inverted and any(
            target.asks("fronted") and inverts(target) for target in vertex.children("mod")
        ):
            vertex.wording["inversion"] = "none"  # "Only later, he left"
        self.note_wording(vertex, group, bare, bool(dummies), context)
        is_cleft = verb.lemma == "be" and [dummy.lemma for dummy in dummies] == ["it"] and not subjects
        return wordings.cleft(vertex) if is_cleft else vertex

    def verb_group(self, vertex: Vertex, group: wordings.Group, has_subject: bool, context: _Context) -> bool:
        """Set the verb's features. Gives whether it is finite in its bare form, as in "that he leave"."""
        verb, auxiliaries = group.verb, group.auxiliaries
        vertex.features = verb_features.read(verb, auxiliaries, has_subject and context.role != "mod")
        if group.infinitive and auxiliaries and auxiliaries[0].lemma == "be" and "tense" in vertex.features:
            vertex.features["modal"] = "be to"
        shared = verb_features.shared(context.first.features, verb) if context.first else None
        if shared is not None and not (auxiliaries or has_subject or group.infinitive):
            vertex.features = shared
            self.leaning.add(vertex)
            if context.first and context.first.wording.get("mood") == "subjunctive":
                vertex.wording["mood"] = "subjunctive"
            return False
        bare = group.first.tag == "VB" and not group.infinitive and not _FINITE & set(vertex.features)
        commands = context.role in ("", "parallel") and all(child.lemma != "why" for child in verb.children)
        if bare and verb.relation != "xcomp" and context.matrix not in BARE_INFINITIVE and (has_subject or commands):
            vertex.features |= {"tense": "present"} if has_subject else {"mood": "imperative"}
            return has_subject
        return False

    def note_wording(
        self, vertex: Vertex, group: wordings.Group, bare: bool, has_dummy: bool, context: _Context
    ) -> None:
        wordings.second_form(group.verb, vertex)
        if not (has_dummy and (vertex.subject() or vertex).first().kind == "clause"):
            wordings.agreement(vertex, group, bare)
        if vertex not in self.leaning:
            wordings.nonfinite(vertex, group, context.role, context.matrix)
        if (
            group.auxiliaries
            and group.first.lemma == "do"
            and "polarity" not in vertex.features
            and not group.is_inverted
        ):
            vertex.wording |= {"emphatic": "+"} if vertex.features.get("mood") != "question" else {}
        if "voice" in vertex.features and group.auxiliaries and group.auxiliaries[-1].lemma == "get":
            vertex.wording["auxiliary"] = "get"
        if vertex.word in ALTERNATING and (recipient := vertex.child("iobj")) and vertex.child("obj"):
            vertex.wording |= {} if "prep" in recipient.features else {"dative": "double"}
        alone = not vertex.children("obj", "pred", "comp") and not has_dummy and not context.antecedent
        stands_in = (
            vertex.word in AUXILIARIES - {"get"}
            and (group.is_inverted or "polarity" in vertex.features)
            and not group.auxiliaries
        )
        if alone and group.subject and (vertex.word == "be" or stands_in):  # "Tom was not", "so did John"
            vertex.wording["ellipsis"] = "predicate"
        wordings.tag_question(vertex)

    def subordinate(self, vertex: Vertex, markers: list[Lexeme], infinitive: bool, gerund: bool) -> None:
        markers = [m for m in markers if m.tag not in ("TO", "POS") or gerund]
        markers = [
            m for m in markers if not (infinitive and m.lemma == "for") and (m.lemma != "that" or len(markers) > 1)
        ]
        if word := phrase_of(markers):
            governs = gerund and word.rpartition(" ")[2] not in SUBORDINATORS
            vertex.features["prep" if governs else "conj"] = word
            if governs:
                vertex.features.pop("progressive", None)

    def subject(
        self, vertex: Vertex, verb: Lexeme, subjects: list[Lexeme], dummies: list[Lexeme], context: _Context
    ) -> None:
        for dummy in dummies:
            existential = dummy.lemma == "there" and verb.lemma == "be" and subjects and not verb.find("xcomp")
            if existential and (_may_be_located(subjects[0], verb) or any(c.tag == "JJ" for c in verb.children)):
                existential = False  # "there is the book on the table" is not "the book is on the table"
            lower = next((c for c in verb.find("xcomp") if c.lemma == "be" and dummy.lemma == "there"), None)
            if lower:  # "there are going to be cats"
                lower.children, subjects = lower.children + subjects, []
            if existential or (dummy.lemma == "it" and len(subjects) == 1 and subjects[0].is_clause):
                continue
            if dummy.index > verb.index and subjects and subjects[0].index < verb.index:  # "made it clear that"
                verb.children.append(replace(dummy, relation="obj"))
            else:
                verb.children += [replace(subject, relation="xcomp") for subject in subjects]
                subjects = [replace(dummy, relation="nsubj")]
        if not dummies and context.controller and context.controller.word == "there" and not context.first:
            verb.children, subjects = verb.children + [replace(subject, relation="xcomp") for subject in subjects], []
        verb.children += [replace(extra, relation="ccomp") if extra.is_clause else extra for extra in subjects[1:]]
        role = "subj" if "voice" not in vertex.features else "iobj" if verb.find("obj") else "obj"
        if subjects and subjects[0].tag == "PRP$" and verb.tag == "VBG" and "voice" not in vertex.features:
            role = "poss"  # "his leaving"
        if subjects:
            leads = subjects[0].is_clause and subjects[0].index < verb.index and not dummies  # "To err is human"
            trails = bool(dummies) and subjects[0].is_clause and wordings.is_put_last(subjects[0])
            subject = _attach(vertex, role, self.argument(subjects[0], _Context(role, antecedent=context.antecedent)))
            subject.wording |= {"fronted": "-"} if trails else {}
            subject.wording |= {"fronted": "+"} if leads and "progressive" not in subject.first().features else {}
        elif context.role == "comp" and not context.first and vertex.features.get("tense", "none") != "none":
            return  # a verb with a tense is not controlled
        elif context.controller and vertex.features.get("mood") != "imperative":
            _attach(vertex, role, context.controller)
        elif role == "iobj":  # in "after being awarded the prize", the prize is no subject
            verb.children = [replace(c, relation="xcomp") if c.relation == "obj" else c for c in verb.children]

    def argument(self, lexeme: Lexeme, context: _Context) -> Vertex:
        relative = lexeme.lemma in RELATIVE_PRONOUNS and lexeme.tag.startswith("W")
        if relative and context.antecedent and lexeme.relation != "det":
            if not lexeme.children:
                return context.antecedent
            if lexeme.lemma == "that":  # with a stranded preposition
                cases = lexeme.find("case")
                if len(cases) == len(lexeme.children):
                    vertex = self.vertex(phrase_of(cases), cases[0].start, cases[0].index)
                    vertex.edges.append(("obj", context.antecedent))
                    return vertex
        return self.phrase(lexeme, context)

    def dependent(self, vertex: Vertex, child: Lexeme, context: _Context) -> Vertex:
        role, controller = _ROLES.get(child.relation, "mod"), None
        markers = phrase_of(child.find("mark"))
        if child.relation == "xcomp":
            role = "comp" if child.is_clause else "pred"
            passive = "voice" in vertex.features
            controller = (
                vertex.subject() if passive else vertex.child("obj") or vertex.child("iobj") or vertex.subject()
            )
        elif child.relation in ("acl", "advcl") and child.is_clause:
            completes = ("that", "to", "for to", "") if child.relation == "acl" else ("that",)
            reduced = not markers and child.tag in ("VBG", "VBN") and not child.find("aux", "aux:pass")
            role = "comp" if markers in completes and not reduced else role
            if child.tag == "VBN" and child.find("obj") and not child.find(*SUBJECTS, "aux"):  # "a boy given a book"
                controller = vertex if child.relation == "acl" else vertex.subject()
        elif child.relation == "obl:agent" and "voice" in vertex.features and not vertex.child("subj"):
            agents = [child, *child.find("conj")]
            if child.find("case") and all(phrase_of(agent.find("case")) in ("by", "") for agent in agents):
                role = "subj"
                for agent in agents if all(a.children[0].relation != "advmod" for a in agents if a.children) else ():
                    agent.take("case")  # in "usually by a nurse" it stays, to show where the adverb goes
        elif child.relation == "ccomp" and not child.is_clause and not child.enclosed:  # "I know why"
            role = "obj"
        elif (
            role == "mod"
            and vertex.kind == "clause"
            and child.tag == "JJ"
            and not child.is_clause
            and not child.find("case", "mark")
        ):
            # An adjective that modified a verb would be said as an adverb.
            role = "pred" if child.relation == "advcl" and child.index > self.origins[vertex].start else "parallel"
            role = "mod" if child.relation == "advmod" else role
        elif role == "mod" and vertex.kind == "word" and _is_label(child, vertex, self.origins[vertex]):
            role = "appos"
        if role in ("obj", "iobj") and vertex.kind != "clause" and not vertex.members():
            role = "mod"
        if role == "rel":
            return self.relative(vertex, child)
        if role == "poss":
            for owner in [child, *child.find("conj")]:
                owner.children = [below for below in owner.children if below.tag != "POS"]
        reach = context.antecedent if child.relation not in ("advcl", "parataxis", "acl") else None
        inner = _Context(role, None if role == "pred" else controller, reach, matrix=vertex.word * (role == "comp"))
        set_off = wordings.is_set_off(child, self.tokens)  # before building takes its function words away
        target = _attach(vertex, role, self.argument(child, inner))
        describes = role == "appos" or (child.relation in ("acl", "amod") and role == "mod")
        if describes and vertex.kind != "clause" and child.index > self.origins[vertex].start and target is not reach:
            if set_off and "aside" not in target.features:
                target.features["restrictive"] = "-"
            elif role == "appos" and "aside" not in target.features:
                target.wording["restrictive"] = "+"
        return target

    def relative(self, head: Vertex, clause: Lexeme) -> Vertex:
        found = relatives.Relative.of(clause, self.tokens)  # before building takes its function words away
        is_clause = clause.is_clause
        vertex = self.phrase(clause, _Context("rel", antecedent=head))
        relatives.note_kind(found, vertex, head)
        if not found.has_pronoun and vertex.kind == "clause":
            hole = (v for v, origin in self.origins.items() if origin.start == found.stranded)
            lacking, role = relatives.gap(vertex, head, next(hole, None))
            if role != "mod" and lacking.child(role):  # nothing is missing, so it only stands beside the noun
                return _attach(head, "mod", vertex)
            _attach(lacking, role, head)
        return _attach(head, "rel" if is_clause else "mod", vertex)

    def nominal(self, lexeme: Lexeme, context: _Context) -> Vertex:
        vertex = self.vertex("name" if lexeme.parts else lexeme.lemma, lexeme.start, lexeme.index)
        for number, part in enumerate(lexeme.parts, 1):
            vertex.edges.append((f"op{number}", self.vertex(part, lexeme.start + number - 1, lexeme.index)))
        features, form = vertex.features, lexeme.token.form.lower()
        unmarked = (
            lexeme.lemma.lower().endswith(form)
            and not form.endswith("s")
            and (lexeme.tag == "NNPS" or not form.isalpha())
        )
        unmarked |= lexeme.tag == "NNPS" and not form.endswith("s")
        if (lexeme.tag in ("NNS", "NNPS") and not unmarked) or (
            form in ("these", "those") and lexeme.relation != "det"
        ):
            features["num"] = "pl"
        elif lexeme.tag == "NN" and any(c.lemma not in ("one", "1") for c in lexeme.children if c.tag == "CD"):
            features["num"] = "sg"
        wordings.second_form(lexeme, vertex)
        wordings.quoted_word(lexeme, vertex)
        if lexeme.tag in _DEGREES and lexeme.lemma.lower() != form and not lexeme.parts:
            features["degree"] = _DEGREES[lexeme.tag]
        for clitic in [child for child in lexeme.find("case") if child.tag == "POS"]:  # "at the baker's"
            lexeme.children.remove(clitic)
            owner = vertex.members()[-1] if lexeme.parts else vertex
            owner.word = (
                owner.word if lexeme.parts or "num" not in features else lexeme.token.form
            ) + clitic.token.form
            features.pop("num", None)
        markers = [marker for marker in lexeme.take("case", "mark") if marker.lemma != "that"]
        for marker in markers if markers and markers[0].relation == "case" else ():  # "as though to herself"
            marker.relation = "case"
        for subject in lexeme.find(*SUBJECTS):  # "with his hat on fire"
            for marker in markers:
                marker.relation = "mark" if marker.index < subject.index else marker.relation
        for name, relation in (("prep", "case"), ("conj", "mark")):
            if word := phrase_of([marker for marker in markers if marker.relation == relation]):
                features[name] = word
        articles = [child for child in lexeme.find("det") if child.lemma.lower() in ARTICLES]
        articles = [article for article in articles[:1] if article.index < lexeme.index]  # others stay as words
        determiner = next(iter(articles or lexeme.find("nmod:poss")), None)
        for child in lexeme.children:
            if child not in articles and not verb_features.is_auxiliary(child):
                scope = wordings.before_marker(child, markers) or wordings.beside_article(child, determiner, lexeme)
                self.dependent(vertex, child, context).wording |= scope
        if articles:
            self.article(vertex, articles[0])
        return vertex

    def article(self, noun: Vertex, article: Lexeme) -> None:
        """It goes to the word that it belongs to: "the Smiths' house", "a few days"."""
        value, possessor = ARTICLES[article.lemma.lower()], noun.child("poss")
        counted = bool(NUMBERS & {t.word for t in noun.children("mod")}) or any(
            t.word[0].isdigit() for t in noun.children("mod")
        )
        following = (
            t for t in noun.children("mod") if self.origins[t].start == article.stop and (t.word in AFTER_A or counted)
        )
        if possessor and possessor.word not in PRONOUNS and article.index < self.origins[possessor].start:
            noun = possessor
        elif value == "indef" and noun.features.get("num") == "pl":
            noun = next(following, noun)
        noun.features.setdefault("det", value)
        plural_looking = noun.features.get("num") == "pl" or noun.word in PLURAL_WORDS - AFTER_A
        if value == "indef" and not noun.members() and (plural_looking or re.search("[^su]s$", noun.word)):
            # Whatever it looks like, it is one: "a people", "a means".
            noun.word, noun.features["num"] = self.tokens[self.origins[noun].anchor].form, "sg"

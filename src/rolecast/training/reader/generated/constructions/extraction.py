"""Sentences with a gap: relative clauses, clefts and questions."""

from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.plans import Filler, Plan, Relative, Slot, Tense
from rolecast.training.reader.generated.verb_group import BE, inflected
from rolecast.training.reader.generated.words import (
    MANNER,
    PATIENT,
    PLACE,
    TIME,
    Phrase,
    Role,
    closed,
    preposition,
    singular,
)

_ASKED = (("where", PLACE), ("when", TIME), ("how", MANNER), ("why", Role("ARGM-CAU")))


def _around(grammar: Grammar, relative: Relative, on_subject: float = 0.65) -> Phrase:
    """A main clause whose subject or last participant has this relative clause."""
    planner, noun = grammar.planner, relative.antecedent or relative.gap.noun
    if grammar.chance(on_subject):
        plan = grammar.about(noun)
        # "The boy sent the dog handed the cup" would have two readings.
        while relative.style == "reduced" and plan.verb.lemma in grammar.lexicon.lemmas_of["double-object"]:
            plan = grammar.about(noun)
        plan.subject.relative, plan.subject.shape = relative, "noun" if grammar.chance(0.3) else "determined"
        plan.subject.plural = relative.gap.plural
        return grammar.statement(plan)
    plan = planner.transitive(patient=noun)
    if grammar.chance(0.2):
        plan = planner.prepositional() if grammar.chance(0.5) else planner.prepositional_dative()
        plan.slots[-1].noun = noun
    grammar.modify_last(plan, relative)
    return grammar.statement(plan)


def subject_relative(grammar: Grammar) -> Phrase:
    """The judge who thanked the clerk left the room."""
    return _around(grammar, grammar.relatives.subject())


def object_relative(grammar: Grammar) -> Phrase:
    """The judge who the clerk thanked left the room."""
    relative = grammar.relatives.object()
    if grammar.chance(0.06):  # a second centre embedding
        relative.plan.subject.relative = grammar.relatives.on(relative.plan.subject.noun)
    return _around(grammar, relative, 0.72)


def zero_relative(grammar: Grammar) -> Phrase:
    """The judge the clerk thanked left the room; the judge Ann thanked; the judges clerks thank."""
    relative, draw = grammar.relatives.object(style="zero"), grammar.chance.random()
    subject = relative.plan.subject
    if draw < 0.15:
        subject.shape = "name"
    elif draw < 0.4 and relative.gap.noun.plural and subject.noun.plural:  # two plurals seldom make a compound
        subject.shape, relative.gap.plural = "bare", True
        if grammar.chance(0.6):
            relative.plan.tense = Tense("present")
        return _around(grammar, relative, 1.0)
    return _around(grammar, relative, 0.72)


def extraposed_relative(grammar: Grammar) -> Phrase:
    """A judge arrived who the clerk had thanked."""
    noun = grammar.planner.noun_of("person", "person", "thing")
    relative = grammar.relatives.subject(noun) if grammar.chance(0.6) else grammar.relatives.object(noun)
    plan = grammar.planner.intransitive(subject=noun) if grammar.chance(0.8) else grammar.planner.passive(noun)
    plan.slots = []
    if grammar.chance(0.3):
        plan.slots.append(Slot(TIME, "obl:unmarked", phrase=Phrase.of(singular("yesterday"))))
        plan.tense = Tense("past")
    subject = plan.subject.phrase = grammar.noun_phrases.common(noun, "determined")
    main = grammar.clauses.clause(plan)
    main.words += grammar.clauses.relative(relative, subject, allow_that=False).under(subject.head, "acl:relcl")
    return main


def oblique_relative(grammar: Grammar) -> Phrase:
    """The judge to whom the clerk spoke left the room."""
    return _around(grammar, grammar.relatives.oblique())


def whose_relative(grammar: Grammar) -> Phrase:
    """The judge whose clerk sneezed left the room."""
    return _around(grammar, grammar.relatives.whose())


def reduced_relative(grammar: Grammar) -> Phrase:
    """The judge thanked by the clerk left the room."""
    if grammar.chance(0.08):
        return _around(grammar, grammar.relatives.progressive(), 1.0)
    relative = grammar.relatives.reduced()
    has_agent = any(slot.relation == "obl:agent" for slot in relative.plan.slots)
    return _around(grammar, relative, 0.8 if has_agent else 1.0)


def reduced_dative(grammar: Grammar) -> Phrase:
    """The judge handed the note left the room."""
    return _around(grammar, grammar.relatives.reduced_dative(), 0.85)


def unreduced_relative(grammar: Grammar) -> Phrase:
    """The judge who was handed the note left the room."""
    relative = grammar.relatives.reduced() if grammar.chance(0.6) else grammar.relatives.reduced_dative()
    relative.style, relative.plan.tense = "pronoun", grammar.planner.tense()
    return _around(grammar, relative, 0.85)


def main_verb(grammar: Grammar) -> Phrase:
    """The judge handed the note to the clerk and left the room: it begins as a reduced relative does."""
    planner, draw = grammar.planner, grammar.chance.random()
    if draw < 0.25:
        plan = grammar.relatives.moving(with_object=draw < 0.07)
    elif draw < 0.45:
        plan = planner.intransitive("object-optional")
        grammar.adjuncts.append(plan)
    else:
        plan = planner.prepositional_dative() if draw < 0.7 else planner.transitive()
    plan.tense = Tense("past")
    if grammar.chance(0.55) and not plan.open_ended:
        plan.sequel = planner.active(plan.subject.noun)
        plan.sequel.tense = Tense("past")
    return grammar.statement(plan)


def _gapped(grammar: Grammar, subject: float = 0.35) -> tuple[Plan, Slot]:
    """A clause, and the participant that is to be taken out of it."""
    if grammar.chance(subject):
        plan = grammar.planner.active() if grammar.chance(0.88) else grammar.planner.passive()
        gap = plan.subject
    else:
        plan, gap = grammar.relatives.object_gap() if grammar.chance(0.8) else grammar.relatives.oblique_gap()
        plan.subject.shape = "marked"
    if grammar.chance(0.22):
        grammar.adjuncts.append(plan.innermost())
    return plan, gap


def _equation(grammar: Grammar, subject: Phrase, focus: Phrase, relation: str, plan: Plan) -> Phrase:
    """`subject` is or was `focus`."""
    copula = inflected(BE, "past" if plan.tense.form == "past" and grammar.chance(0.85) else "present", Filler(None))
    copula.upos, copula.sense, copula.roles[focus.head] = "AUX", BE.sense, Role("ARG2")
    words = [*subject.under(focus.head, relation), copula.under(focus.head, "cop")]
    if grammar.chance(0.05):
        words.append(closed("not").under(focus.head, "advmod"))
        copula.roles[words[-1]] = Role("ARGM-NEG")
    return Phrase(words + focus.words, copula)


def cleft(grammar: Grammar) -> Phrase:
    """It was the judge that the clerk thanked."""
    plan, gap = _gapped(grammar, 0.42)
    focus = grammar.noun_phrases.say(Slot(gap.role, "obj", gap.noun, shape="marked"))
    silent = gap.relation == "obj" and grammar.chance(0.1)
    clause = grammar.clauses.relative(Relative(plan, gap, "zero" if silent else "pronoun"), focus)
    start = _equation(grammar, Phrase.of(closed("it")), focus, "expl", plan)
    start.head.roles[clause.head] = PATIENT
    return grammar.perhaps_reported(Phrase(start.words + clause.under(focus.head, "advcl:relcl"), focus.head))


def pseudo_cleft(grammar: Grammar) -> Phrase:
    """What the clerk thanked was the judge; the one who thanked the clerk was the judge."""
    plan, gap = _gapped(grammar)
    focus = grammar.noun_phrases.say(Slot(gap.role, "obj", gap.noun, shape="determined"))
    if grammar.chance(0.3):
        one = closed("one")
        one.upos, one.xpos, one.feats = "NOUN", "NN", "Number=Sing"
        subject, relative = Phrase([closed("the").under(one, "det"), one], one), Relative(plan, gap)
    else:
        pronoun = "who" if gap.noun.kind == "person" and grammar.chance(0.3) else "what"
        subject, relative = Phrase.of(closed(f"{pronoun}:relative")), Relative(plan, gap, "zero")
    subject.words += grammar.clauses.relative(relative, subject).under(subject.head, "acl:relcl")
    whole = _equation(grammar, subject, focus, "nsubj", plan)
    whole.head.roles[subject.head] = PATIENT
    return grammar.perhaps_reported(Phrase(whole.words, focus.head))


def _question_phrase(grammar: Grammar, gap: Slot) -> Phrase:
    """Such as "who" or "to which judge". It fills the gap."""
    with_preposition = bool(gap.preposition) and grammar.chance(0.3)
    if grammar.chance(0.55):
        phrase = grammar.noun_phrases.nominal(gap.noun, bool(gap.noun.plural) and grammar.chance(0.2))
        form = "which" if grammar.chance(0.85) else "what"
        phrase.words.insert(0, closed(f"{form}:determiner").under(phrase.head, "det"))
    elif gap.noun.kind == "person":
        formal = with_preposition or (not gap.relation.startswith("nsubj") and grammar.chance(0.2))
        phrase = Phrase.of(closed("whom" if formal else "who"))
    else:
        phrase = Phrase.of(closed("what"))
    if with_preposition:
        phrase.words.insert(0, preposition(gap.preposition).under(phrase.head, "case"))
        gap.preposition = ""
    gap.filler = Filler.of(phrase)
    return phrase


def _asked(grammar: Grammar, direct: bool) -> Phrase:
    if grammar.chance(0.1):
        plan = grammar.planner.active() if grammar.chance(0.8) else grammar.planner.passive()
        form, role = grammar.chance.pick(_ASKED)
        plan.fronted.append(Slot(role, "advmod", phrase=Phrase.of(closed(form))))
        return grammar.clauses.clause(plan, inverted=direct)
    if grammar.chance(0.12):
        clause = grammar.clauses.clause(grammar.extend(grammar.planner.about()), inverted=direct)
        return clause if direct else grammar.marked(clause, grammar.chance.pick(("if", "whether")))
    plan, gap = _gapped(grammar, 0.33)
    if grammar.chance(0.2):
        plan.tense = Tense("past", perfect=True)
    front = _question_phrase(grammar, gap)
    clause = grammar.clauses.clause(plan, inverted=direct and gap is not plan.subject)
    return Phrase(front.words + clause.words, clause.head)


def _with_question_mark(clause: Phrase) -> Phrase:
    clause.words.append(closed("?").under(clause.head, "punct"))
    return clause


def question(grammar: Grammar) -> Phrase:
    """Which judge did the clerk thank?"""
    return _with_question_mark(_asked(grammar, direct=True))


def embedded_question(grammar: Grammar) -> Phrase:
    """The usher forgot which judge the clerk had thanked."""
    return grammar.statement(grammar.planner.reporting("asking", _asked(grammar, direct=False)))


def infinitival_question(grammar: Grammar) -> Phrase:
    """The usher showed the judge where to sit; forgot which clerk to thank."""
    chance, planner = grammar.chance, grammar.planner
    if chance(0.65):
        plan, (form, role) = planner.active(), chance.pick((*_ASKED[:3], _ASKED[2]))
        front = Phrase.of(closed(form))
        plan.slots.append(Slot(role, "advmod", filler=Filler.of(front)))
    else:
        plan = planner.transitive()
        front = _question_phrase(grammar, plan.slots[0])
    main = planner.addressing("showing") if chance(0.5) else planner.reporting("asking", front)
    asker = main.slots[0] if main.slots[0].relation == "iobj" else main.subject
    asker.shape = "pronoun" if chance(0.4) else "marked"
    asker.phrase, asker.shape = grammar.noun_phrases.say(asker), "pronoun"  # so that no relative clause is added
    plan.tense, plan.subject.filler = Tense("to"), Filler(asker.phrase.head)
    clause = grammar.clauses.clause(plan)
    asked = Slot(PATIENT, "xcomp", phrase=Phrase(front.words + clause.words, clause.head))
    main.slots = [asked] if asker is main.subject else [asker, asked]
    return grammar.clauses.clause(main)


def long_distance(grammar: Grammar) -> Phrase:
    """Which judge did the usher say thanked the clerk? The judge who the usher said the clerk thanked left."""
    chance, planner, clauses = grammar.chance, grammar.planner, grammar.clauses
    plan, gap = _gapped(grammar, 0.5)
    draw, antecedent = chance.random(), None
    if draw < 0.7:
        front = _question_phrase(grammar, gap)
    else:
        antecedent = grammar.noun_phrases.common(gap.noun, "determined")
        front = Phrase.of(closed("who:relative" if gap.noun.kind == "person" and chance(0.6) else "that:relative"))
        gap.filler = Filler(antecedent.head, front.head, front, antecedent.plural)
        if chance(0.35):
            front.words, gap.filler.pronoun, gap.filler.moved = [], None, None
    inner = clauses.clause(plan)
    if gap is not plan.subject and chance(0.4):
        grammar.marked(inner, "that")
    bridge = planner.reporting("bridge", inner)
    bridge.subject.shape = "pronoun" if bridge.subject.noun.kind == "person" and chance(0.4) else "marked"
    outer = clauses.clause(bridge, inverted=draw < 0.55)
    outer.words[:0] = front.words
    if antecedent is None:
        return _with_question_mark(outer) if draw < 0.55 else clauses.clause(planner.reporting("asking", outer))
    antecedent.words += outer.under(antecedent.head, "acl:relcl")
    main = planner.about(gap.noun)
    main.subject.phrase = antecedent
    return clauses.clause(main)

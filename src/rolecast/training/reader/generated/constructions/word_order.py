"""Clauses whose participants are not in their usual places, or are left to be understood."""

from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.plans import Filler, Plan, Shape, Slot, Tense
from rolecast.training.reader.generated.words import (
    AGENT,
    MANNER,
    PATIENT,
    TIME,
    Phrase,
    Role,
    Word,
    adjective,
    adverb,
    closed,
    comma,
    numbered,
    preposition,
    singular,
)


def _needing_object(grammar: Grammar) -> Plan:
    """A transitive clause that would be incomplete without its object."""
    lemmas_of = grammar.lexicon.lemmas_of
    while True:
        plan = grammar.planner.transitive()
        if not any(plan.verb.lemma in lemmas_of[name] for name in ("intransitive", "object-optional", "changing")):
            return plan


def _said_apart(grammar: Grammar, slot: Slot, shape: Shape) -> Phrase:
    """A participant's words, which its clause will then leave out."""
    slot.shape = shape
    phrase = grammar.noun_phrases.say(slot)
    slot.filler = Filler.of(phrase)
    return phrase


def fronted_object(grammar: Grammar) -> Phrase:
    """This soup, the cook never tasted."""
    plan = _needing_object(grammar)
    topic = plan.slots.pop()
    topic.shape, topic.comma = grammar.chance.pick(("definite", "demonstrative", "noun")), True
    plan.subject.shape = "pronoun" if grammar.chance(0.5) else "marked"
    plan.fronted.append(topic)
    if grammar.chance(0.3):
        plan.tense.adverb = grammar.chance.pick(("time adverb", "sentence adverb"))
    return grammar.clauses.clause(plan)


def inverted_subject(grammar: Grammar) -> Phrase:
    """Into the hall walked a stranger."""
    if grammar.chance(0.6):
        plan = grammar.relatives.moving(with_object=False)
    else:
        plan = grammar.planner.intransitive()
        plan.slots.append(grammar.adjuncts.place(plan))
    plan.tense, plan.fronted, plan.slots = Tense("past"), plan.slots, []
    subject = _said_apart(grammar, plan.subject, "determined")
    clause = grammar.clauses.clause(plan)
    return Phrase(clause.words + subject.words, clause.head)


def object_of_two_clauses(grammar: Grammar) -> Phrase:
    """The cook peeled and the maid sliced the apples."""
    first = _needing_object(grammar)
    second = grammar.planner.transitive(patient=first.slots[0].noun)
    shared = _said_apart(grammar, first.slots[0], "determined")
    second.slots[0].filler = Filler(shared.head)
    for plan in (first, second):
        plan.tense, plan.subject.shape = Tense("past"), "marked"
    start, rest = grammar.clauses.clause(first), grammar.clauses.clause(second)
    conjunction = closed(grammar.chance.pick(("and", "and", "but"))).under(rest.head, "cc")
    return Phrase([*start.words, conjunction, *rest.under(start.head, "conj"), *shared.words], start.head)


def gapping(grammar: Grammar) -> Phrase:
    """The cook peeled the apples and the maid the pears."""
    plan = grammar.planner.transitive()
    while plan.verb.lemma in grammar.lexicon.taking_more:
        plan = grammar.planner.transitive()
    second = grammar.planner.transitive(plan.verb)
    plan.subject.shape = second.subject.shape = "name" if grammar.chance(0.3) else "definite"
    plan.slots[0].shape = second.slots[0].shape = "determined"
    clause = grammar.clauses.clause(plan)
    subject, thing = map(grammar.noun_phrases.say, (second.subject, second.slots[0]))
    pause = [comma(subject.head)] if grammar.chance(0.4) else []
    remnants = [*subject.under(clause.head, "conj"), *thing.under(subject.head, "orphan")]
    return Phrase([*clause.words, *pause, closed("and").under(subject.head, "cc"), *remnants], clause.head)


def participle(grammar: Grammar) -> Phrase:
    """Having paid the bill, the guest left; startled by the bell, the cook jumped."""
    chance, planner = grammar.chance, grammar.planner
    plan, passive = planner.active(), chance(0.4)
    subject = plan.subject.phrase = grammar.noun_phrases.say(Slot(AGENT, "nsubj", plan.subject.noun, shape="marked"))
    inner = planner.transitive(patient=plan.subject.noun).passivized(True) if passive else planner.active()
    inner.tense = Tense("reduced") if passive else Tense("progressive", perfect=chance(0.35))
    inner.subject.filler = Filler.of(subject).understood()
    clause, role = grammar.clauses.clause(inner), Role("ARGM-ADV")
    if not passive and chance(0.3):
        clause, role = grammar.marked(clause, chance.pick(("after", "before", "while"))), TIME
    plan.fronted.append(Slot(role, "advcl", phrase=clause, comma=True))
    return grammar.clauses.clause(plan)


def absolute(grammar: Grammar) -> Phrase:
    """The guest waited with a hat in her hand: what follows "with" is a clause that has no verb."""
    chance, plan = grammar.chance, grammar.planner.intransitive()
    if chance(0.5):
        plan.slots.append(grammar.adjuncts.place(plan))
    form, lemma = chance.word("body part").split(":")
    place, owner = singular(lemma), closed(chance.pick(("his", "her", "my", "their")))
    held = grammar.noun_phrases.common(grammar.planner.noun_of("thing", "implement"), "determined")
    where = [preposition(form).under(place, "case"), owner.under(place, "nmod:poss"), place]
    clause = grammar.marked(Phrase([*held.under(place, "nsubj"), *where], place), "with")
    plan.slots.append(Slot(Role("ARGM-ADV"), "advcl", phrase=clause))
    return grammar.statement(plan)


def tough_movement(grammar: Grammar) -> Phrase:
    """The guest is hard (for the cook) to please; too old to please; beside the guest is eager to please the cook."""
    chance, tough = grammar.chance, grammar.chance(0.7)
    inner = _needing_object(grammar) if tough else grammar.planner.active()
    gap = inner.slots[0] if tough else inner.subject
    plan = grammar.planner.copular(gap.noun)
    subject = plan.subject.phrase = grammar.noun_phrases.say(plan.subject)
    with_for = tough and chance(0.4)
    inner.tense, inner.subject.shape, inner.subject.filler = Tense("to"), "noun", None if with_for else Filler(None)
    gap.filler = Filler(subject.head)
    infinitive = grammar.clauses.clause(inner)
    if with_for:
        grammar.marked(infinitive, "for")
    if tough and chance(0.3):
        form, sense, label = chance.pick(grammar.lexicon.predicatives)
        head, too = adjective(form), adverb("too")
        head.sense, head.roles[too.under(head, "advmod")] = sense, Role("ARGM-EXT")
        phrase, role = Phrase([too, head, *infinitive.under(head, "advcl")], head), numbered(label)
    else:
        form, _, sense = chance.word("tough adjective" if tough else "eager adjective").partition(":")
        head, role = adjective(form), PATIENT if tough else AGENT
        head.sense, head.roles[infinitive.head] = sense, PATIENT.marked("C-" if tough else "")
        phrase = Phrase([head, *infinitive.under(head, "ccomp" if tough else "xcomp")], head)
    plan.complement = Slot(Role("ARG2"), "", phrase=phrase, subject_role=role)
    return grammar.perhaps_reported(grammar.clauses.clause(plan))


def _comparative(entry: str, upos: str) -> Phrase:
    """Such as "the harder", from "harder:hard"."""
    form, lemma = entry.split(":")
    word = Word(form, lemma, upos, "JJR" if upos == "ADJ" else "RBR", "Degree=Cmp")
    return Phrase([closed("the").under(word, "det"), word], word)


def _by_degree(grammar: Grammar) -> Phrase:
    """Half of a correlative: "the harder he works", "the more books he reads" or "the happier he gets"."""
    chance, planner, draw = grammar.chance, grammar.planner, grammar.chance.random()
    if draw < 0.4:
        plan = planner.active()
        front = _comparative(chance.word("comparative adverb"), "ADV")
        role = {"more": Role("ARGM-EXT"), "less": Role("ARGM-EXT"), "long": TIME, "soon": TIME, "early": TIME}
        gap = Slot(role.get(front.head.lemma, MANNER), "advmod")
        plan.slots.append(gap)
    elif draw < 0.8:
        plan = planner.transitive()
        gap, front = plan.slots[0], _comparative(chance.pick(("more:more", "more:more", "less:less")), "ADJ")
        if chance(0.5):
            noun = grammar.noun_phrases.nominal(gap.noun, bool(gap.noun.plural))
            determiner, degree = front.words
            front = Phrase(
                [determiner.under(noun.head, "det"), degree.under(noun.head, "amod"), *noun.words], noun.head
            )
    else:
        plan = planner.linking()
        gap, front = plan.slots[0], _comparative(chance.word("comparative adjective"), "ADJ")
        gap.phrase = None
    gap.filler = Filler.of(front)
    plan.tense = Tense(chance.pick(("present", "present", "past", "past", "will")))
    plan.subject.shape = "pronoun" if chance(0.6) else "definite"
    clause = grammar.clauses.clause(plan)
    return Phrase(front.words + clause.words, clause.head)


def correlative(grammar: Grammar) -> Phrase:
    """The more the cook stirs, the thicker the soup gets."""
    condition, main = _by_degree(grammar), _by_degree(grammar)
    main.head.roles[condition.head] = Role("ARGM-ADV")
    pause = [comma(condition.head)] if grammar.chance(0.85) else []
    return Phrase([*condition.under(main.head, "advcl"), *pause, *main.words], main.head)

"""Single clauses: who is the subject, the object, the recipient, and what belongs to the verb."""

from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.plans import Relative, Shape, Slot
from rolecast.training.reader.generated.relatives import NO_PASSIVE_CONTROL
from rolecast.training.reader.generated.words import Phrase, Role, adjective, closed, numbered, singular


def transitive(grammar: Grammar) -> Phrase:
    """The cup broke the waiter."""
    planner = grammar.planner
    # A verb that also stands without an object tempts a reader to drop an unlikely one.
    verb = planner.verb(grammar.chance.pick(("changing", "object-optional"))) if grammar.chance(0.2) else None
    plain = verb is not None and verb.lemma in grammar.lexicon.lemmas_of["transitive"]
    return grammar.statement(planner.transitive(verb if plain else None))


def intransitive(grammar: Grammar) -> Phrase:
    """The cup broke."""
    if grammar.chance(0.25):
        return grammar.statement(grammar.planner.prepositional())
    return grammar.statement(grammar.planner.intransitive(grammar.chance.pick(("intransitive", "changing"))))


def passive(grammar: Grammar) -> Phrase:
    """The waiter was broken by the cup."""
    return grammar.statement(grammar.planner.transitive().passivized(grammar.chance(0.8)))


def particle(grammar: Grammar) -> Phrase:
    """The porter picked the case up."""
    plan = grammar.planner.transitive(grammar.planner.verb("phrasal"))
    if grammar.chance(0.2):
        plan.slots[0].relative = grammar.relatives.subject(plan.slots[0].noun)
    return grammar.statement(plan.passivized(grammar.chance(0.6)) if grammar.chance(0.15) else plan)


def double_object(grammar: Grammar) -> Phrase:
    """The clerk sent the box the niece."""
    plan = grammar.planner.double_object()
    recipient, theme = plan.slots
    if plan.verb.lemma in grammar.lexicon.lemmas_of["giving"] and recipient.noun.kind == "person":
        theme.shape = "bare" if grammar.chance(0.3) else theme.shape
        recipient.shape = "determined" if theme.shape == "bare" else recipient.shape  # not "gave her flowers"
    if theme.shape != "bare" and grammar.chance(0.1):
        is_agent = grammar.chance(0.4)
        inner = grammar.planner.transitive(None, *((recipient.noun, None) if is_agent else (None, recipient.noun)))
        if inner.verb.lemma not in grammar.lexicon.taking_more:
            recipient.relative = Relative(inner, inner.subject if is_agent else inner.slots[0])
    return grammar.statement(plan)


def compound_object(grammar: Grammar) -> Phrase:
    """The clerk sent the school bus: one object where a double object could stand."""
    planner = grammar.planner
    verb = planner.verb(grammar.chance.pick(("double-object", "benefactive")))
    if verb.lemma in grammar.lexicon.lemmas_of["needs-recipient"]:
        plan = planner.prepositional_dative("giving")
    else:
        plan = planner.transitive(verb)
    plan.slots[0].shape = "compound" if grammar.chance(0.7) else "any"
    return grammar.statement(plan)


def prepositional_dative(grammar: Grammar) -> Phrase:
    """The clerk sent the niece to the box; the cook baked a cake for the niece."""
    return grammar.statement(grammar.planner.prepositional_dative())


def destination(grammar: Grammar) -> Phrase:
    """The clerk threw the box to the floor; into the cart; beside threw the box to the niece."""
    chance, planner = grammar.chance, grammar.planner
    plan, draw = planner.transitive(planner.verb("propelling")), chance.random()
    label = plan.verb.pattern[0]
    if draw < 0.45:
        noun = singular(chance.word("landing"))
        goal = Slot(Role(label), "obl", preposition="to", phrase=Phrase([closed("the").under(noun, "det"), noun], noun))
    elif draw < 0.75:
        goal = Slot(Role(label), "obl", planner.noun_of("place"), "to", "determined")
    elif draw < 0.9:
        where = chance.pick(("into", "onto"))
        goal = Slot(Role(label, "location"), "obl", planner.noun_of("thing", "implement", "place"), where, "determined")
    else:
        role = Role(label.replace("ARGM-DIR", "ARGM-GOL"), "recipient")
        goal = Slot(role, "obl", planner.noun_of("person", "person", "animal"), "to")
    plan.slots.append(goal)
    return grammar.statement(plan.passivized(chance(0.3)) if chance(0.15) else plan)


def resultative(grammar: Grammar) -> Phrase:
    """The maid wiped the table dry."""
    plan = grammar.planner.transitive(grammar.planner.verb("resulting"))
    plan.slots[0].shape = "definite"
    result = adjective(grammar.chance.pick(plan.verb.pattern))
    plan.slots.append(Slot(Role("ARGM-PRD"), "xcomp", phrase=Phrase.of(result)))
    return grammar.statement(plan)


def dative_passive(grammar: Grammar) -> Phrase:
    """The niece was sent the box; the box was sent to the niece."""
    plan = grammar.planner.double_object() if grammar.chance(0.55) else grammar.planner.prepositional_dative()
    plan = plan.passivized(grammar.chance(0.55))
    if plan.slots[0].preposition and grammar.chance(0.3):
        plan.slots.reverse()
    return grammar.statement(plan)


def instrument(grammar: Grammar) -> Phrase:
    """The cook cut the loaf with a shoe; with care; with a friend; wiped the knife with vinegar."""
    plan, draw = grammar.planner.transitive(grammar.planner.verb("instrumental")), grammar.chance.random()
    if draw < 0.14:
        if grammar.chance(0.4):
            plan = grammar.relatives.moving(with_object=False)
        plan.slots.append(grammar.adjuncts.companion())
        return grammar.statement(plan)
    if draw > 0.84:
        plan = grammar.planner.transitive(grammar.planner.verb("treating"))
    if grammar.chance(0.15):
        plan = plan.passivized(grammar.chance(0.4))
    if draw < 0.32 or draw > 0.97:
        plan.slots.append(grammar.adjuncts.manner(adverb=False))
    else:
        plan.slots.append(grammar.adjuncts.substance(plan) if draw > 0.82 else grammar.adjuncts.instrument(plan))
    return grammar.statement(plan)


def supplying(grammar: Grammar) -> Phrase:
    """The king equipped the guards with swords: they are what is supplied, and no instrument."""
    planner = grammar.planner
    plan = planner.transitive(planner.verb("supplying"))
    receiver, supplied = plan.verb.pattern
    plan.slots[0].role = numbered(receiver, "recipient")
    if grammar.chance(0.5):
        plan.slots[0].noun = planner.noun_of("person")
    if grammar.chance(0.25):
        plan = plan.passivized(grammar.chance(0.15))
    shape: Shape = grammar.chance.pick(("bare", "any"))
    plan.slots.append(Slot(numbered(supplied), "obl", planner.noun_of("implement", "thing"), "with", shape))
    return grammar.statement(plan)


def naming(grammar: Grammar) -> Phrase:
    """The club elected her president; the cook called the guest a thief."""
    planner, appointing = grammar.planner, grammar.chance(0.55)
    plan = planner.transitive(planner.verb("appointing" if appointing else "calling"), None, planner.noun_of("person"))
    plan.slots[0].shape = "pronoun" if grammar.chance(0.4) else "marked"
    name = Slot(Role("ARG2"), "xcomp", planner.noun_of("person", "person", "animal"), shape="determined")
    if appointing:
        name.phrase = Phrase.of(singular(grammar.chance.word("office")))
    plan.slots.append(name)
    return grammar.statement(plan.passivized(grammar.chance(0.3)) if grammar.chance(0.2) else plan)


def place_and_time(grammar: Grammar) -> Phrase:
    """The cook met the guest in the hall at noon."""
    if grammar.chance(0.1):
        return grammar.statement(grammar.planner.placing())
    plan, adjuncts = grammar.planner.transitive(), grammar.adjuncts
    if grammar.chance(0.2) and plan.verb.lemma in grammar.lexicon.lemmas_of["instrumental"]:
        adjuncts.append(plan, adjuncts.instrument(plan))
    placed = grammar.chance(0.75) and plan.verb.lemma not in grammar.lexicon.lemmas_of["placing"]
    if placed:
        adjuncts.append(plan, adjuncts.place(plan))
    if not placed or grammar.chance(0.2):
        adjuncts.append(plan, adjuncts.time(plan))
    return grammar.statement(plan)


def subject_control(grammar: Grammar) -> Phrase:
    """The guest tried to pay; the guest promised the host to pay."""
    if grammar.chance(0.5):
        return grammar.statement(grammar.planner.object_control("promising"))
    class_name = "subject-control" if grammar.chance(0.85) else "gerund-taking"
    return grammar.statement(grammar.planner.subject_control(class_name))


def object_control(grammar: Grammar) -> Phrase:
    """The guest persuaded the host to pay."""
    plan = grammar.planner.object_control()
    if grammar.chance(0.15) and plan.verb.lemma not in NO_PASSIVE_CONTROL:
        plan = plan.passivized(grammar.chance(0.5))
    return grammar.statement(plan)


def gerund_control(grammar: Grammar) -> Phrase:
    """The host accused the guest of taking a spoon; of the theft; the guest apologized for taking it."""
    chance, planner = grammar.chance, grammar.planner
    if chance(0.25):
        return grammar.statement(planner.before_gerund())
    plan = planner.blaming(gerund=chance(0.55))
    return grammar.statement(plan.passivized(by=False) if chance(0.15) else plan)


def raising(grammar: Grammar) -> Phrase:
    """The guest seemed to like the host."""
    plan = grammar.planner.subject_control("raising")
    plan.tense.progressive = False
    if plan.verb.lemma in ("seem", "appear"):
        plan.innermost().tense.perfect = grammar.chance(0.3)
    return grammar.statement(plan)


def coordinated_participants(grammar: Grammar) -> Phrase:
    """The cook and the maid washed the pots and the pans."""
    plan = grammar.planner.passive() if grammar.chance(0.2) else grammar.planner.active()
    if plan.verb.lemma in grammar.lexicon.lemmas_of["instrumental"] and grammar.chance(0.3):
        grammar.adjuncts.append(plan, grammar.adjuncts.instrument(plan))
    grammar.chance.pick([plan.subject, *plan.slots[-1:] * 2]).shape = "pair"
    return grammar.statement(plan)


def shared_object(grammar: Grammar) -> Phrase:
    """The cook rinsed, dried and stacked the plates."""
    plan = grammar.planner.transitive()
    while plan.verb.lemma in grammar.lexicon.lemmas_of["intransitive"]:  # "ran and hid the key" shares nothing
        plan = grammar.planner.transitive()
    for _ in range(2 if grammar.chance(0.3) else 1):
        partner = grammar.planner.verb_for(plan.slots[0].noun, "patient")
        plan.partners.append(grammar.planner.verb("transitive") if partner in (plan.verb, *plan.partners) else partner)
    plan = plan.passivized(grammar.chance(0.6)) if grammar.chance(0.12) else plan
    if grammar.chance(0.2):
        grammar.adjuncts.append(plan, grammar.adjuncts.time(plan))
    elif grammar.chance(0.15):
        grammar.adjuncts.append(plan, grammar.adjuncts.place(plan))
    return grammar.perhaps_reported(grammar.clauses.clause(plan))


def shared_subject(grammar: Grammar) -> Phrase:
    """The cook opened the door and greeted the guest."""
    plan = grammar.planner.active()
    if grammar.chance(0.25):
        grammar.adjuncts.append(plan)
    plan.sequel = grammar.planner.about(plan.subject.noun)
    if not plan.slots and plan.sequel.slots:  # "cried and kissed the child" might share an object
        grammar.adjuncts.append(plan, grammar.adjuncts.place(plan))
    form = "present" if grammar.chance(0.2) else "past"
    for each in (plan, plan.sequel):
        each.tense.form, each.tense.perfect, each.tense.progressive = form, False, False
    plan.tense.negated = False
    if plan.slots and plan.slots[-1].shape == "any":
        plan.slots[-1].shape = "marked"
    return grammar.statement(plan)

"""Sentences in which a word's class is in doubt: orders, headlines, verbs that look like nouns, contractions."""

from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.plans import Filler, Plan, Tense
from rolecast.training.reader.generated.words import Phrase, Role, adjective, closed


def _noun_like(grammar: Grammar, probability: float) -> Plan:
    return grammar.planner.transitive(grammar.planner.verb("noun-like") if grammar.chance(probability) else None)


def imperative(grammar: Grammar) -> Phrase:
    """Butter the toast."""
    chance = grammar.chance
    plan = _noun_like(grammar, 0.85) if chance(0.88) else grammar.planner.active()
    plan.tense = Tense("imperative", negated=chance(0.12))
    plan.subject.filler = Filler(None, person=2)
    if plan.slots and plan.slots[0].shape == "any":
        plan.slots[0].shape = chance.pick(("any", "any", "definite", "definite", "bare", "pair"))
    if chance(0.3):
        grammar.adjuncts.append(plan)
    if chance(0.12) and not plan.tense.negated and not plan.open_ended:
        plan.sequel = _noun_like(grammar, 0.7)
        plan.sequel.tense = Tense("imperative")
    clause = grammar.clauses.clause(plan)
    if chance(0.12):
        form, relation, role = chance.pick((("please", "discourse", "ARGM-DIS"), ("then", "advmod", "ARGM-TMP")))
        clause.words.insert(0, closed(form).under(clause.head, relation))
        clause.head.roles[clause.words[0]] = Role(role, "time" if form == "then" else "other")
    return clause


def noun_like_verb(grammar: Grammar) -> Phrase:
    """The harbor crane ships coal."""
    chance, plan = grammar.chance, _noun_like(grammar, 1.0)
    plan.tense = Tense("present")
    plan.subject.plural = bool(plan.subject.noun.plural) and chance(0.35)
    plan.subject.shape = chance.pick(("compound", "compound", "determined", "bare compound"))
    # "The dog bites scare cats" has two readings, so a plural subject's object has a determiner.
    plan.slots[0].shape = "determined" if plan.subject.plural else chance.pick(("bare", "any"))
    return grammar.statement(plan)


def noun_like_subject(grammar: Grammar) -> Phrase:
    """Water pumps flooded the field: it begins as an order does, or as a clause."""
    noun = grammar.lexicon.nouns.get(grammar.planner.verb("noun-like").lemma)
    plan = grammar.planner.about(noun)
    plan.subject.shape = grammar.chance.pick(("compound", "bare compound", "bare"))
    plan.subject.plural = True
    if plan.tense.form == "present":
        plan.tense.form = "past"
    return grammar.statement(plan)


def adjective_as_subject(grammar: Grammar) -> Phrase:
    """The poor farm the hills."""
    plan, people = _noun_like(grammar, 0.85), adjective(grammar.chance.word("people adjective"))
    plan.subject.phrase = Phrase([closed("the").under(people, "det"), people], people, plural=True)
    plan.subject.shape, plan.slots[0].shape = "pronoun", "determined"  # so that no relative clause is added
    if grammar.chance(0.8):
        plan.tense = Tense("present")
    return grammar.statement(plan)


def headline(grammar: Grammar) -> Phrase:
    """Council Backs Bridge Repairs; Mayor to Open Bridge"""
    chance, planner, draw = grammar.chance, grammar.planner, grammar.chance.random()
    if draw < 0.12:
        plan = planner.transitive().passivized(by=True)
    elif draw < 0.3:
        plan = planner.prepositional() if draw < 0.24 else planner.subject_control()
    else:
        plan = _noun_like(grammar, 0.55)
    plan.tense = Tense("reduced" if plan.passive else "to" if draw > 0.85 else "present")
    last = plan.innermost()
    if chance(0.3):
        grammar.adjuncts.append(last, grammar.adjuncts.place(last))
    for slot in (plan.subject, *last.slots):
        slot.shape = "determined" if slot.relation == "iobj" else "headline"
        slot.plural = chance(0.5 if slot.relation == "obj" else 0.2)
    return grammar.clauses.clause(plan)


def contraction(grammar: Grammar) -> Phrase:
    """She's sold the car; she's selling it; she'd sell it; she'd sold it."""
    chance, planner, draw = grammar.chance, grammar.planner, grammar.chance.random()
    if draw < 0.15:
        plan = planner.copular(planner.noun_of("person", "person", "thing"))
    else:
        plan = planner.transitive().passivized(by=True) if draw < 0.27 else planner.active()
    tenses = [Tense("present", perfect=True), Tense("past", perfect=True), Tense("would")] * 2
    tenses += [Tense("present", progressive=plan.complement is None), Tense("will")]
    plan.tense = Tense("present") if (plan.complement or plan.passive) and chance(0.6) else chance.pick(tenses)
    plan.tense.negated = chance(0.1)
    plan.subject.shape = "pronoun" if chance(0.55) else "marked"
    return grammar.statement(plan)


def had_better(grammar: Grammar) -> Phrase:
    """She'd better sell the car."""
    plan = grammar.planner.active(grammar.planner.noun_of("person"))
    plan.tense = Tense("had better", negated=grammar.chance(0.15))
    plan.subject.shape = "pronoun" if grammar.chance(0.8) else "marked"
    return grammar.statement(plan)


def clipped_question(grammar: Grammar) -> Phrase:
    """Anyone want this chair? Anybody seen the cat?"""
    chance, planner = grammar.chance, grammar.planner
    plan = planner.active() if chance(0.7) else planner.subject_control()
    if chance(0.25):
        plan = planner.reporting("asking", grammar.marked(grammar.clauses.clause(planner.about()), "if"))
    plan.tense = Tense("perfect" if plan.verb.forms["VBN"] != plan.verb.forms["VBD"] and chance(0.4) else "base")
    plan.subject.phrase = Phrase.of(closed(chance.pick(("anyone", "anyone", "anybody"))))
    clause = grammar.clauses.clause(plan)
    return Phrase([*clause.words, closed("?").under(clause.head, "punct")], clause.head)

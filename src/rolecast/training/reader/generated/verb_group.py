"""A verb with its auxiliaries, negation and adverb."""

from rolecast.english import auxiliaries
from rolecast.training.reader.generated.chance import Chance
from rolecast.training.reader.generated.lexicon import Verb
from rolecast.training.reader.generated.plans import Filler, Plan
from rolecast.training.reader.generated.words import MANNER, TIME, Role, Word, adverb, closed


def _irregular(sense: str, forms: str) -> Verb:
    tags = ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG")
    return Verb(forms.split()[0], dict(zip(tags, forms.split(), strict=True)), sense)


BE = _irregular("be.01", "be are is was been being")
USE = _irregular("use.01", "use use uses used used using")
_HAVE = _irregular("", "have have has had had having")
_DO = _irregular("", "do do does did done doing")
_GET = _irregular("", "get get gets got gotten getting")
MODALS = ("will", "will", "would", *sorted(auxiliaries.MODALS - {"ought", "shall"}))  # the commonest are repeated
_UNTENSED = {
    "base": ("VB", "VerbForm=Inf"),
    "imperative": ("VB", "Mood=Imp|VerbForm=Fin"),
    "perfect": ("VBN", "Tense=Past|VerbForm=Part"),
    "passive": ("VBN", "Tense=Past|VerbForm=Part|Voice=Pass"),
    "progressive": ("VBG", "Tense=Pres|VerbForm=Part"),
    "ing": ("VBG", "VerbForm=Ger"),
}
ADVERB_ROLES = {"manner adverb": MANNER, "time adverb": TIME, "sentence adverb": Role("ARGM-ADV")}


def inflected(verb: Verb, form: str, subject: Filler) -> Word:
    """`form` is past, present or a key of `_UNTENSED`."""
    if form in _UNTENSED:
        tag, feats = _UNTENSED[form]
        return Word(verb.forms[tag], verb.lemma, "VERB", tag, feats)
    third = subject.person == 3 and not subject.plural
    tag = "VBD" if form == "past" else "VBZ" if third else "VBP"
    spelling = verb.forms[tag]
    if verb is BE and form == "past" and (subject.plural or subject.person == 2):
        spelling = "were"
    elif verb is BE and form == "present" and subject.person == 1 and not subject.plural:
        spelling = "am"
    number, tense = "Plur" if subject.plural else "Sing", "Past" if form == "past" else "Pres"
    feats = f"Mood=Ind|Number={number}|Person={subject.person}|Tense={tense}|VerbForm=Fin"
    return Word(spelling, verb.lemma, "VERB", tag, feats)


def _auxiliaries(plan: Plan, inverted: bool, chance: Chance) -> list[tuple[Verb, str]]:
    """Each but a modal, with the form that it asks of the next verb."""
    tense, chain = plan.tense, []
    if tense.perfect:
        chain.append((_HAVE, "perfect"))
    if tense.progressive and not (plan.passive and (tense.perfect or tense.form in MODALS)):
        chain.append((BE, "progressive"))
    needs_operator = (inverted or tense.negated) and tense.form in ("past", "present", "imperative")
    if plan.passive and tense.form != "reduced":
        chain.append((_GET if not needs_operator and chance(0.04) else BE, "passive"))
    if needs_operator and not chain and plan.verb is not BE:
        chain.append((_DO, "base"))
    return chain


def verb_group(
    plan: Plan, subject: Filler, complement: Word | None, inverted: bool, chance: Chance
) -> tuple[list[Word], Word, str]:
    """The words, the main verb among them, and its form. They depend on the verb, or on a copula's `complement`."""
    tense = plan.tense
    helpers: list[tuple[Word, str]] = []
    form = "passive" if tense.form == "reduced" else tense.form
    if form in MODALS:
        helpers, form = [(Word(form, form, "AUX", "MD", "VerbForm=Fin"), "aux")], "base"
    elif form == "had better":
        had, better = inflected(_HAVE, "past", subject), Word("better", "well", "ADV", "RBR", "Degree=Cmp")
        had.upos = "AUX"
        helpers, form = [(had, "aux"), (better, "advmod")], "base"
    elif form == "to":
        helpers, form = [(closed("to"), "mark")], "base"
    for auxiliary, next_form in _auxiliaries(plan, inverted, chance):
        word = inflected(auxiliary, "progressive" if form == "ing" else form, subject)  # never a gerund
        word.upos, form = "AUX", next_form
        helpers.append((word, "aux:pass" if form == "passive" else "aux"))
    verb = inflected(plan.verb, form, subject)
    verb.sense, head = plan.verb.sense, complement or verb
    if complement:
        verb.upos = "AUX"
        verb.under(complement, "cop")
    words = [*(word.under(head, relation) for word, relation in helpers), verb]
    if tense.form in MODALS:
        verb.roles[words[0]] = Role("ARGM-MOD")
    after_first = 1 if helpers or complement else 0
    if tense.form == "had better":
        verb.roles[words[1]], after_first = Role("ARGM-MOD"), 2
    if tense.adverb:
        word = adverb(chance.word(tense.adverb)).under(head, "advmod")
        verb.roles[word] = ADVERB_ROLES[tense.adverb]
        words.insert(len(words) - 1 if tense.adverb == "manner adverb" else after_first, word)
    if tense.negated:
        _negate(words, verb, head, chance)
    return words, verb, form


def _negate(words: list[Word], verb: Word, head: Word, chance: Chance) -> None:
    place = 1 if words[1:] and words[1].form == "better" else 0
    first = words[place]
    if first.form not in ("to", "am", "better", *auxiliaries.NEVER_CONTRACTED) and chance(0.5):
        negation, first.form = closed("n't"), auxiliaries.CLIPPED.get(first.form, first.form)
    else:
        negation = closed("never" if first.lemma != "do" and chance(0.3) else "not")
    words.insert(0 if first.form == "to" else place + 1, negation.under(head, "advmod"))
    verb.roles[negation] = Role("ARGM-NEG")

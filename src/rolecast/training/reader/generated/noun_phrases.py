"""Noun phrases without clauses in them: pronouns, names, and nouns with their determiners and modifiers."""

from rolecast.english.pronouns import PRONOUNS
from rolecast.training.reader.generated import words
from rolecast.training.reader.generated.lexicon import Noun
from rolecast.training.reader.generated.planner import Planner
from rolecast.training.reader.generated.plans import Filler, Shape, Slot
from rolecast.training.reader.generated.verb_group import inflected
from rolecast.training.reader.generated.words import Phrase, Word, closed

# subject form, plural, person, and the features between Case and PronType
_IT = ("it", False, 3, "Gender=Neut|Number=Sing|Person=3")
_THEY = ("they", True, 3, "Number=Plur|Person=3")
_PEOPLE = (
    ("I", False, 1, "Number=Sing|Person=1"),
    ("we", True, 1, "Number=Plur|Person=1"),
    ("you", False, 2, "Person=2"),
    *[("he", False, 3, "Gender=Masc|Number=Sing|Person=3")] * 2,
    *[("she", False, 3, "Gender=Fem|Number=Sing|Person=3")] * 2,
    _THEY,
)
_POSSESSIVES = [PRONOUNS[subject][2] for subject, *_ in (*_PEOPLE, _IT)]
_SINGULAR = ("a",) * 10 + ("this", "that", "that", "every", "each", "another", "one", "no")
_PLURAL = ("some", "some", "these", "those", "two", "three", "four", "ten", "several", "many", "all", "both", "no")
_RELATIONS = {"DET": "det", "PRON": "nmod:poss", "NUM": "nummod", "ADJ": "amod"}


class NounPhrases:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.chance, self.lexicon = planner, planner.chance, planner.lexicon
        self.richness = 1.0  # scales the chance of everything but "the" and a singular noun; set for each sentence

    def _rarely(self, probability: float) -> bool:
        return self.chance.random() < probability * self.richness

    def say(self, slot: Slot) -> Phrase:
        noun, shape, is_subject = slot.noun, slot.shape, slot.relation.startswith("nsubj")
        if slot.relative:
            return self.common(noun, shape if shape in ("definite", "noun") else "determined", slot.plural)
        if shape == "pair" or (shape == "any" and self._rarely(0.02)):
            return self._coordinated(noun)
        if shape == "pronoun":
            return self._pronoun(noun, is_subject)
        if shape == "name":
            return self._name()
        if shape == "headline" and noun.kind == "person" and slot.plural is not True and self.chance(0.25):
            return self._firm() if self.chance(0.6) else self._name()
        if shape in ("any", "marked") and slot.plural is None:
            if self._rarely((0.16 if is_subject else 0.1) if noun.kind == "person" else 0.04):
                return self._pronoun(noun, is_subject) if self.chance(0.92) else self._indefinite(noun)
            if noun.kind == "person" and self._rarely(0.17):
                return self._name()
        phrase = self.common(noun, shape, slot.plural)
        if shape in ("any", "marked", "determined") and self._rarely(0.09 if is_subject else 0.04):
            self._add_modifying_phrase(phrase, noun, is_subject)
        return phrase

    def _pronoun(self, noun: Noun, is_subject: bool) -> Phrase:
        choices = _PEOPLE if noun.kind == "person" else (_IT, _IT, _THEY)
        nominative, plural, person, feats = self.chance.pick(choices)
        form, case = (nominative, "Nom") if is_subject else (PRONOUNS[nominative][1], "Acc")
        word = Word(form, nominative, "PRON", "PRP", f"Case={case}|{feats}|PronType=Prs")
        return Phrase([word], word, plural, person)

    def _indefinite(self, noun: Noun) -> Phrase:
        people, things = ("someone", "somebody", "everyone", "everybody", "nobody"), ("something", "everything")
        return Phrase.of(closed(self.chance.pick(people if noun.kind == "person" else things)))

    def _name(self) -> Phrase:
        given, surname = words.name(self.chance.word("given name")), words.name(self.chance.word("surname"))
        if self.chance(0.7):
            return Phrase.of(given if self.chance(0.9) else surname)
        if self.chance(0.6):
            return Phrase([given, surname.under(given, "flat")], given)
        return Phrase([words.name(self.chance.word("title")).under(surname, "nmod:desc"), surname], surname)

    def _firm(self) -> Phrase:
        head = words.name(self.chance.word("firm"))
        if head.form.endswith("s") and not head.form.endswith("ss"):
            head = Word(head.form, head.form[:-1], "PROPN", "NNPS", "Number=Plur")
        first = self.chance.word("town") if self.chance(0.4) else self.planner.noun_of("place", "thing").lemma.title()
        return Phrase([words.name(first).under(head, "compound"), head], head)

    def _coordinated(self, noun: Noun) -> Phrase:
        shape: Shape = self.chance.pick(("determined", "determined", "bare"))
        kinds = ("person", "thing", "implement", "animal") if self.planner.absurd else (noun.kind,)
        nouns = [noun, *(self.planner.noun_of(*kinds) for _ in range(2 if self.chance(0.2) else 1))]
        first, *others = (
            self._name() if each.kind == "person" and self.chance(0.25) else self.common(each, shape) for each in nouns
        )
        conjunction = closed("and" if self.chance(0.92) else "or")
        for other in others:
            if other is not others[-1] or (len(others) > 1 and self.chance(0.4)):
                first.words.append(words.comma(other.head))
            if other is others[-1]:
                first.words.append(conjunction.under(other.head, "cc"))
            first.words += other.under(first.head, "conj")
        first.plural = conjunction.form == "and" or others[-1].plural
        return first

    def _adjective(self, noun: Noun) -> Phrase:
        if self.chance(0.2):
            return Phrase.of(words.adjective(self.chance.pick(self.lexicon.adjectives)))
        personal = self.chance(0.5) if self.planner.absurd else noun.animate
        word = words.adjective(self.chance.word("person adjective" if personal else "thing adjective"))
        if self.chance(0.04):
            return Phrase([words.adverb(self.chance.pick(("very", "rather"))).under(word, "advmod"), word], word)
        return Phrase.of(word)

    def nominal(self, noun: Noun, plural: bool, compound: bool = False) -> Phrase:
        """A noun with its adjectives and modifying noun, but no determiner."""
        head = Word(noun.plural, noun.lemma, "NOUN", "NNS", "Number=Plur") if plural else words.singular(noun.lemma)
        before = []
        for probability in (0.2, 0.15):
            if not self._rarely(probability):
                break
            before += self._adjective(noun).under(head, "amod")
        attested = self.lexicon.modifiers.get(noun.lemma)
        if compound or self._rarely(0.12 if attested else 0.04):
            known = attested and self.chance.pick(attested)
            if not known or self.lexicon.nouns[known].kind == "person" or self.chance(0.3):
                known = self.planner.noun_of("thing", "thing", "place", "implement").lemma
            before.append(words.singular(known).under(head, "compound"))
        return Phrase([*before, head], head, plural)

    def common(self, noun: Noun, shape: Shape, plural: bool | None = None) -> Phrase:
        bare = shape in ("bare", "bare compound") or (shape in ("any", "noun") and self._rarely(0.1))
        if plural is None:
            plural = bare or (shape != "demonstrative" and self.chance(0.06 + 0.16 * self.richness))
        phrase = self.nominal(noun, plural and bool(noun.plural), shape in ("compound", "bare compound"))
        if shape != "headline" and not (bare and (phrase.plural or noun.mass)):
            determiner = self._determiner(phrase, noun, shape)
            if determiner[-1].lemma in ("the", "a") and self._rarely(0.02):
                # As in "the stolen car". The treebank seldom makes a predicate of such a participle.
                participle = inflected(self.planner.verb_for(noun, "patient"), "passive", Filler(None))
                determiner.append(participle.under(phrase.head, "amod"))
            phrase.words[:0] = determiner
        return phrase

    def _determiner(self, phrase: Phrase, noun: Noun, shape: Shape) -> list[Word]:
        form = "the"
        if shape == "demonstrative":
            form = "that"
        elif self._rarely(0.04):
            return self._possessor().under(phrase.head, "nmod:poss")
        elif self._rarely(0.1):
            form = self.chance.pick(_POSSESSIVES)
        elif shape != "definite" and self.chance(0.12 + 0.2 * self.richness):
            form = self.chance.pick(_PLURAL if phrase.plural else _SINGULAR if noun.plural else ("the", "some", "this"))
        word = closed(form)
        return [word.under(phrase.head, _RELATIONS[word.upos])]

    def _possessor(self) -> Phrase:
        owner = self.planner.noun_of("person", "person", "person", "animal", "place")
        phrase = self._name() if self.chance(0.4) else self.common(owner, "definite")
        mark = "'" if phrase.plural and phrase.head.form.endswith("s") else "'s"
        phrase.words.append(closed(mark).under(phrase.head, "case"))
        return phrase

    def _add_modifying_phrase(self, phrase: Phrase, noun: Noun, is_subject: bool) -> None:
        """After a verb, only such phrases as cannot belong to the verb."""
        if noun.kind == "person" and self.chance(0.25):
            form, modifier = "with", self.common(Noun(self.chance.word("attribute"), "", "thing"), "definite")
        elif is_subject and self.chance(0.7):
            form = self.chance.pick(("in", "in", "at", "from", "from", "near", "behind", "on", "with"))
            modifier = self.common(self.planner.noun_of("thing" if form in ("on", "with") else "place"), "determined")
        else:
            form, modifier = "of", self.common(self.planner.noun_of("person", "place", "thing"), "noun")
        phrase.words += [words.preposition(form).under(modifier.head, "case"), *modifier.under(phrase.head, "nmod")]

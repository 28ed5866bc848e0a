"""Events as sentences: in the past tense, with "the" before each noun, so that conditions differ in nothing else."""

from collections.abc import Mapping

from rolecast.designer.drafts import NOUN_ROLES
from rolecast.designer.pool import Pool
from rolecast.designer.regions import Regions
from rolecast.english.determiners import DETERMINERS, NUMBERS
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.pronouns import INDEFINITE_PRONOUNS, PRONOUN_LEMMAS
from rolecast.english.verb_frames import DATIVE_ALTERNATION, DONE_IN_A_VESSEL, DONE_ON_A_MACHINE
from rolecast.formats.files import StrPath
from rolecast.realizer.grammar import Grammar

Event = Mapping[str, str]  # a word for each role, the verb included
Phrases = dict[str, str]  # a sentence's phrases in order, each under the name of its role

_NO_ARTICLE = DETERMINERS | NUMBERS | INDEFINITE_PRONOUNS | set(PRONOUN_LEMMAS)


class Wording:
    def __init__(self, pool: Pool, model: StrPath | None) -> None:
        self._pool, self._words = pool, Grammar.load(model).lexicon

    def inflected(self, verb: str, tag: str) -> str:
        head, *particles = verb.split()
        return " ".join([self._words.inflect(head, tag), *particles])

    def was(self, subject: str) -> str:
        return "were" if self._words.is_plural(subject) else "was"

    def preposition(self, verb: str, role: str, word: str) -> str:
        if role == "recipient":
            frame = self._pool.lexicon.verbs.get(verb)
            return DATIVE_ALTERNATION.get(verb) or (frame and frame.recipient) or "to"
        usual = self._pool.sort(word).preposition
        if role == "instrument":
            verbs = {"in": DONE_IN_A_VESSEL, "on": DONE_ON_A_MACHINE}
            return usual if verb in verbs.get(usual, ()) else "with"
        if role == "location":
            return usual if usual in ("in", "on", "at") else "in"
        return "during" if role == "time" else ""

    def phrase(self, event: Event, role: str, preposition: str = "") -> str:
        word = event[role]
        if word.split()[0] in PREPOSITIONS and " " in word:  # pinned with its own preposition
            return word
        return f"{preposition or self.preposition(event['verb'], role, word)} {definite(word)}".lstrip()

    def active(self, event: Event, modal: str = "") -> Phrases:
        phrases = {role: self.phrase(event, role) for role in NOUN_ROLES if role in event}
        subject = "agent" if "agent" in event else "patient"
        verb = f"{modal} {event['verb']}" if modal else self.inflected(event["verb"], "VBD")
        return {subject: phrases.pop(subject), "verb": verb} | phrases

    def plain(self, event: Event, role: str, preposition: str = "") -> Regions:
        """In the active. The word in `role` is critical, unless it is the subject: nothing is odd about that yet."""
        phrases = self.active(event) | {role: self.phrase(event, role, preposition)}
        return marked(phrases, list(phrases)[-1] if role == next(iter(phrases)) else role, event)

    def passive(self, event: Event) -> Phrases:
        phrases = self.active(event)
        agent, patient = phrases.pop("agent"), phrases.pop("patient")
        verb = f"{self.was(event['patient'])} {self.inflected(event['verb'], 'VBN')}"
        del phrases["verb"]
        return {"patient": patient, "verb": verb, "agent": f"by {agent}"} | phrases

    def two_objects(self, event: Event) -> Phrases:
        phrases = self.active(event)
        opening = {role: phrases[role] for role in ("agent", "verb", "recipient")}
        return opening | phrases | {"recipient": definite(event["recipient"])}


def definite(word: str) -> str:
    """A noun with "the". A name, a pronoun or a phrase such as "her dog" stays as it is."""
    first = word.split()[0]
    is_name = word.split()[-1][0].isupper() and not word.isupper()
    return word if is_name or first.lower() in _NO_ARTICLE or first.endswith(("'s", "’s")) else f"the {word}"


def marked(phrases: Phrases, role: str, event: Event) -> Regions:
    """The sentence, whose critical word is the noun in `role`; or for a verb, its whole phrase."""
    texts, place = list(phrases.values()), list(phrases).index(role)
    word = texts[place] if role == "verb" else event[role]
    before = " ".join([*texts[:place], texts[place].removesuffix(word)])
    return Regions.around(before, word, " ".join(texts[place + 1 :]))

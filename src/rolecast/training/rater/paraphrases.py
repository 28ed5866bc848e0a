"""Other ways to say a rated sentence, which must get the same rating."""

import random
import re
from functools import cache
from typing import NamedTuple

import lemminflect

from rolecast.english.determiners import PLURAL_WORDS
from rolecast.english.function_words import FUNCTION_WORDS
from rolecast.english.gender import COUNTERPARTS, NAME_COUNTERPARTS, SEX_SPECIFIC
from rolecast.english.modifiers import SENTENCE_ADVERBS
from rolecast.english.prepositions import PARTICLES
from rolecast.english.pronouns import PRONOUN_LEMMAS
from rolecast.english.times import DATE_WORDS
from rolecast.english.verb_frames import NO_PASSIVE

# Frames for a simple clause, which `Clause.said_as` fills.
ACTIVE = "{agent} {did} {patient}{rest}"
BARE = "{agent_noun} {does} {patient_noun}{rest}"  # as event norms print their items
PASSIVES = ("{patient} {was} {done} by {agent}{rest}", "{patient} {was} {done}{rest} by {agent}")
FRAMES = (
    *PASSIVES,
    "{patient} had been {done} by {agent}{rest}",
    "{patient} {is} {done} by {agent}{rest}",
    "{patient} {is} being {done} by {agent}{rest}",
    "{agent} {does} {patient}{rest}",
    "{agent} {does} {patient}{rest}",
    "{agent} {agent_is} {doing} {patient}{rest}",
    BARE,
    "{agent_noun} {do} {patient_noun}{rest}",
    "it was {agent} that {did} {patient}{rest}",
    "it was {patient} that {agent} {did}{rest}",
    "{witness} {knew} which {patient_noun} {agent} had {done}{rest}",
    "{witness} {knew} which {patient_noun} {agent} had {done}{rest}",
    "{witness} {knew} which {patient_noun} {agent} {did}{rest}",
    "{witness} {knew} which {agent_noun} had {done} {patient}{rest}",
    "{witness} {knew} that {agent} had {done} {patient}{rest}",
    "{witness} {mentioned} the {patient_noun} that {agent} had {done}{rest}",
    "{witness} {mentioned} the {agent_noun} that {did} {patient}{rest}",
)
_WITNESSES = (
    "I|we|she|he|they|nobody|everyone|Maria|Daniel|Priya|my aunt|our neighbour|the reporter|the old man|the visitor|"
    "the young woman|a friend|the student|the owner|the manager|his sister|the writer|the guide|her colleague"
).split("|")
_KNOWING = "knew|forgot|remembered|asked|saw|wondered|noticed|heard|found out|explained|recalled|learned".split("|")
_MENTIONING = "mentioned|described|remembered|asked about|talked about|heard about".split("|")

_OPENERS = "apparently,|in fact,|actually,|of course,|then|evidently|meanwhile,|anyway,|and|so|indeed,".split("|")
_TIMES = "yesterday|yesterday|today|last week|this morning|on Tuesday|that day|recently|earlier|again".split("|")
_BEFORE_VERB = "also just then really actually finally eventually simply recently".split()
_MANNERS = "quickly quickly suddenly quietly promptly swiftly soon".split()

_PHRASE = r"((?:[Tt]he|[Aa]n?|[Mm]y|[Oo]ur|[Ss]ome)(?: [a-z-]+){1,3}?)"
_CLAUSE = re.compile(rf"{_PHRASE} ([a-z]+) {_PHRASE}((?: (?:with|in|on|at|to|into|from|for|after|during) [^,.]+)?)\.")
GRAMMAR_WORDS = FUNCTION_WORDS.union(PARTICLES, DATE_WORDS, SENTENCE_ADVERBS, PRONOUN_LEMMAS)


@cache
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    return dict(lemminflect.getAllLemmas(word))


@cache
def _form(verb: str, tag: str) -> str:
    return str(lemminflect.getInflection(verb, tag)[0])


@cache
def _verb_of_past(word: str) -> str | None:
    return next(
        (verb for verb in _lemmas(word).get("VERB", ()) if word in lemminflect.getInflection(verb, "VBD")), None
    )


@cache
def has_passive(verb: str) -> bool:
    return verb not in NO_PASSIVE and verb in _lemmas(verb).get("VERB", ())


def is_noun(word: str) -> bool:
    return "NOUN" in _lemmas(word) and "ADJ" not in _lemmas(word)


def _is_noun_phrase(phrase: str) -> bool:
    *modifiers, noun = words = phrase.split()[1:]
    classes = _lemmas(noun)
    if GRAMMAR_WORDS.intersection(words) or any(map(_verb_of_past, modifiers[1:])):
        return False
    if modifiers and ("ADV" in classes or "ADJ" in classes or noun.endswith(("ing", "ly"))):  # "wiped the table dry"
        return False
    return "NOUN" in classes or not classes


def _is_plural(phrase: str) -> bool:
    noun = phrase.split()[-1]
    guess = noun.endswith("s") and not noun.endswith(("ss", "us"))
    return noun in PLURAL_WORDS or (_lemmas(noun)["NOUN"][0] != noun if "NOUN" in _lemmas(noun) else guess)


class Clause(NamedTuple):
    """A sentence such as "The cook cut the bread with a knife."."""

    agent: str
    verb: str
    patient: str
    rest: str  # " with a knife"

    def said_as(self, frame: str, seed: int) -> str:
        """Equal seeds fill the frame with the same extra words."""
        rng, many_agents, many_patients = random.Random(seed), _is_plural(self.agent), _is_plural(self.patient)
        tags = {"do": "VB", "did": "VBD", "done": "VBN", "doing": "VBG", "does": "VB" if many_agents else "VBZ"}
        slots = self._asdict() | {name: _form(self.verb, tag) for name, tag in tags.items()}
        slots |= {"agent_noun": self.agent.partition(" ")[2], "patient_noun": self.patient.partition(" ")[2]}
        slots |= {"is": "are", "was": "were"} if many_patients else {"is": "is", "was": "was"}
        slots |= {"agent_is": "are" if many_agents else "is", "witness": rng.choice(_WITNESSES)}
        knowing = [verb for verb in _KNOWING if "which" in frame or verb not in ("asked", "wondered")]
        return frame.format(**slots, knew=rng.choice(knowing), mentioned=rng.choice(_MENTIONING))


def simple_clause(text: str) -> Clause | None:
    """The parts of an active, transitive sentence in the past tense; None for any other."""
    if not (match := _CLAUSE.fullmatch(text)):
        return None
    agent, past, patient, rest = match.groups()
    verb = _verb_of_past(past)
    if verb is None or verb in NO_PASSIVE or not (_is_noun_phrase(agent) and _is_noun_phrase(patient)):
        return None
    if rest.startswith(" to ") and rest.split()[1] not in ("the", "a", "an", "his", "her"):  # an infinitive
        return None
    return Clause(agent[0].lower() + agent[1:], verb, patient, rest)


def with_adverb(text: str, rng: random.Random) -> str:
    """The sentence with an adverb that leaves it as plausible as it was; unchanged if none is safe."""
    first, *others = words = text.rstrip(".").split()
    if not text.endswith(".") or re.search(r"[.,!?\"]", text[:-1]):
        return text
    opening = first.lower() if (first.lower() in GRAMMAR_WORDS or is_noun(first.lower())) and first != "I" else first
    verb = next((n for n, word in enumerate(words[:4]) if n and _verb_of_past(word)), None)
    if verb is None or words[verb - 1].lower() in ("the", "a", "an", "is", "are", "has", "have", "will"):
        return " ".join([rng.choice(_OPENERS), opening, *others])
    has_time = not DATE_WORDS.isdisjoint(word.lower() for word in words)
    choices = [[rng.choice(_OPENERS), opening, *others]]
    if not has_time:
        choices += [[rng.choice(_TIMES) + rng.choice(("", ",")), opening, *others], *[[*words, rng.choice(_TIMES)]] * 2]
    has_object = simple_clause(text) or words[verb + 1 : verb + 2] in (["the"], ["a"], ["his"], ["her"])
    if has_object and words[verb] not in ("was", "were"):
        choices += [[*words[:verb], rng.choice(adverbs), *words[verb:]] for adverbs in (_BEFORE_VERB, _MANNERS) * 2]
        choices += [[*words, rng.choice(_MANNERS)]] * (not has_time)
    return " ".join(rng.choice(choices))


def with_other_gender(text: str) -> str:
    """Women for men and men for women; unchanged if that could matter, or if a name has no counterpart."""
    words = re.findall("[A-Za-z]+", text)
    names = {word.lower() for word in words if word.istitle()} - GRAMMAR_WORDS - {*COUNTERPARTS, *NAME_COUNTERPARTS}
    if any(not _lemmas(name) for name in names) or any(word.lower().startswith(SEX_SPECIFIC) for word in words):
        return text

    def counterpart(match: re.Match[str]) -> str:
        word, following = match[0], match[1]
        if word.lower() == "her":
            is_object = following is None or following in GRAMMAR_WORDS or set(_lemmas(following)) == {"ADV"}
            other = "him" if is_object else "his"
        else:
            other = COUNTERPARTS.get(word.lower()) or (word.istitle() and NAME_COUNTERPARTS.get(word.lower())) or ""
        return (other.title() if word.istitle() else other) or word

    return re.sub(r"[A-Za-z]+(?= ([\w-]+)|)", counterpart, text)

"""A parsed sentence's own derivation: the order, options and punctuation that the search should have chosen."""

import math
from dataclasses import dataclass

from rolecast.core.sentence import Sentence
from rolecast.realizer import abstraction, chart, cues, ordering
from rolecast.realizer.ordering import COLON, COMMA, DASH, HYPHEN, NO_MARK, SEMICOLON
from rolecast.realizer.syntax import phrases, tree
from rolecast.realizer.syntax.progress import Progress
from rolecast.realizer.syntax.slots import Mark, Phrase, Slot, Words
from rolecast.realizer.word_facts import Lexicon

_MARKS = dict.fromkeys((",", "…", "..", "...", "...."), COMMA) | dict.fromkeys(("-", "--", "–", "—"), DASH)
_MARKS |= {":": COLON, ";": SEMICOLON}
# In place of a writer's mark that the grammar does not allow:
_USUAL = {Mark.NONE: NO_MARK, Mark.SOME: COMMA, Mark.COMMA: COMMA, Mark.STRONG: SEMICOLON}
UNASKED = ("fronted", "scope")  # left out in training, so that the models learn where to put what a form doesn't place
_SOME_WORDS: Words = (("", ""),)


@dataclass(slots=True)
class Choice:
    """One step. Options are numbered through the phrase; `previous` is -1 at first."""

    state: int
    previous: int
    remaining: list[int]
    offered: list[int]
    rules: list[Mark]
    option: int
    mark: int


@dataclass(slots=True)
class Derivation:
    phrase: list[str]
    options: list[list[str]]
    choices: list[Choice]


def derivations(sentence: Sentence, lexicon: Lexicon) -> list[Derivation]:
    """One for each phrase whose order the grammar allows and which offers some choice."""
    form, origins = abstraction.abstract(sentence)
    aligner = _Aligner(sentence, origins)
    aligner.align(phrases.build(tree.build(form.without(*UNASKED), lexicon), lexicon))
    return aligner.found


class _Aligner:
    def __init__(self, sentence: Sentence, origins: dict[str, abstraction.Origin]) -> None:
        self.tokens, self.children, self.origins = sentence.tokens, sentence.children(), origins
        self.found: list[Derivation] = []

    def align(self, phrase: Phrase) -> tuple[float, float] | None:
        """The places of the phrase's head and first word."""
        origin = self.origins.get(phrase.vertex.variable)
        places: dict[Slot, tuple[float, float]] = {}
        picked: dict[Slot, int] = {}
        near = [origin.anchor, *self.children[origin.anchor]] if origin else []
        for slot in phrase.slots:
            if slot.phrase and (inner := self.align(slot.phrase)):
                places[slot] = inner
        if origin is None or any(slot.phrase and slot not in places for slot in phrase.slots):
            return origin and (origin.start, origin.start)
        for slot in sorted(phrase.slots, key=lambda slot: slot.earliest):
            if not slot.phrase:
                picked[slot] = self.option(slot, near)
                words = slot.options[picked[slot]]
                lemma = words[0][0] if slot.name == "relativizer" and words else slot.lemma
                same = (
                    i
                    for i in near
                    if i != origin.anchor and lemma in (self.tokens[i].lemma, self.tokens[i].form.lower())
                )
                index = origin.start if slot.name == "head" else next(same, None) if words and lemma else None
                if index is not None:
                    places[slot] = (index, index)
                    near = [other for other in near if other != index or slot.name == "head"]
        # The rest stand just before what they precede.
        for slot in sorted(phrase.slots, key=lambda slot: -slot.earliest):
            if slot not in places:
                later = [start for other, (_, start) in places.items() if other.earliest > slot.latest]
                if slot.name in ("open", "relativizer"):
                    later += [start for other, (_, start) in places.items() if other.latest > slot.latest]
                place = min(later) - 0.01 if later else len(self.tokens) + 0.5
                places[slot] = (place, place)
        order = sorted(phrase.slots, key=places.__getitem__)
        if len(order) > 1:
            self.record(phrase, order, picked, {slot: start for slot, (_, start) in places.items()})
        return origin.start, min(start for _, start in places.values())

    def option(self, slot: Slot, near: list[int]) -> int:
        if slot.name == "stop":
            return 0 if self.tokens[-1].xpos in (".", "''", "-RRB-") else len(slot.options) - 1
        forms = {self.tokens[index].form.lower().replace("’", "'") for index in near}
        forms |= {"n't"} if "nt" in forms else {"to"} if forms & {"na", "ta"} else set()
        scores = [sum(1 if form.lower() in forms else -1.1 for form, _ in words) for words in slot.options]
        return scores.index(max(scores))

    def mark(self, start: float) -> int:
        index = math.ceil(start) - 1
        while 0 <= index < len(self.tokens):
            token = self.tokens[index]
            if token.deprel != "punct" and (token.lemma, token.deprel) != ("that", "mark"):
                break
            if token.form in _MARKS:
                return HYPHEN if token.xpos == "HYPH" else _MARKS[token.form]
            index -= 1
        return NO_MARK

    def record(self, phrase: Phrase, order: list[Slot], picked: dict[Slot, int], starts: dict[Slot, float]) -> None:
        """Keep the steps up to the first that the grammar does not allow."""
        slots, choices = phrase.slots, []
        options, numbers = cues.of_slots(slots)
        said = [words for slot in slots for words in slot.options or [_SOME_WORDS]]
        progress, previous, mark = Progress(tuple(range(len(slots)))), -1, NO_MARK
        for slot in order:
            ready, number = progress.ready(slots), slots.index(slot)
            if number not in ready or len(ready) > chart.MAX_OPEN:
                break
            option, state = numbers[number][picked.get(slot, 0)], ordering.state(progress, mark)
            rules = {o: progress.rule(phrase, slots[other], said[o]) for other in ready for o in numbers[other]}
            mark = self.mark(starts[slot])
            mark = _USUAL[rules[option]] if ordering.MASKS[rules[option], mark] else mark
            if list(rules.values()) != [Mark.NONE]:
                remaining = [numbers[other][0] for other in progress.left]
                choices.append(Choice(state, previous, remaining, list(rules), list(rules.values()), option, mark))
            progress, previous = progress.after(slots, number, said[option]), option
        if choices:
            self.found.append(Derivation(cues.of_phrase(phrase), options, choices))

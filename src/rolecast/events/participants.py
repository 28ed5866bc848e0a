"""Judging the events that the reader found."""

from collections.abc import Iterator, Sequence

from rolecast.core.sentence import Event, Participant, Sentence
from rolecast.events.model import EventModel, Item

# Modals, negation and connectives are no part of the context of the other participants.
GRAMMATICAL = ("ARGM-MOD", "ARGM-NEG", "ARGM-DIS", "ARGM-LVB", "ARGM-CXN")
DECIMALS = 3


def verb_of(sentence: Sentence, event: Event) -> str:
    """A nominal predicate counts as its verb: "decision" has the sense decide.01."""
    nominal = sentence.tokens[event.index].upos == "NOUN"
    return event.sense.rpartition(".")[0].replace("_", " ") if nominal else event.verb


def members(sentence: Sentence, event: Event) -> list[tuple[int, str, str]]:
    participants = [(p.index, p.thematic, p.head) for p in event.participants if p.role not in GRAMMATICAL]
    return [(event.index, "verb", verb_of(sentence, event)), *participants]


def context_of(sentence: Sentence, event: Event, before: int | None = None) -> dict[str, str]:
    """Role to lemma, for the whole event or its part before a word. Where a role comes twice, the last one wins."""
    return {role: word for index, role, word in members(sentence, event) if before is None or index < before}


def items_of(sentence: Sentence) -> Iterator[tuple[Participant, Item]]:
    """Each participant, given all the others."""
    for event in sentence.events:
        context = context_of(sentence, event)
        for participant in event.participants:
            yield participant, Item(context, participant.thematic, participant.head)


def has_fit(sentence: Sentence, participant: Participant) -> bool:
    """Fit compares common words. It means nothing for a modal, a negation, a connective, a name, a date or a clause."""
    tokens, index = sentence.tokens, participant.index
    head = tokens[index]
    if participant.role in GRAMMATICAL or head.upos in ("PROPN", "AUX"):
        return False
    if head.upos == "VERB":
        return participant.thematic == "instrument"  # "using a knife" is judged by its noun
    if participant.thematic == "time" and (head.upos == "NUM" or head.form[0].isdigit()):
        return False
    for token in tokens[participant.span[0] : index]:  # noqa: SIM110  (`any` takes twice as long on so few)
        if token.deprel == "cop" and token.head == index:
            return False
    return True


def judge(sentences: Sequence[Sentence], model: EventModel) -> None:
    """Set `fit` and `known` for each participant that can have a fit."""
    judged, items, entry = [], [], model.vocabulary.lemma
    for sentence in sentences:
        for event in sentence.events:
            if participants := [participant for participant in event.participants if has_fit(sentence, participant)]:
                context = context_of(sentence, event)
                knows_verb = entry(context["verb"], False).known
                for participant in participants:
                    participant.known = knows_verb and entry(participant.head, False).known
                    items.append(Item(context, participant.thematic, participant.head))
                judged += participants
    fits = model.fit(items, lemmas=True).astype(float).round(DECIMALS)
    for participant, fit in zip(judged, fits.tolist(), strict=True):
        participant.fit = fit


def main_event(sentence: Sentence) -> Event | None:
    """The event nearest the root, a verb's before any other."""

    def rank(event: Event) -> tuple[bool, int]:
        token, depth = sentence.tokens[event.index], 0
        verbal = token.upos in ("VERB", "AUX")
        while token.head is not None and token.head >= 0:
            token, depth = sentence.tokens[token.head], depth + (token.deprel != "cop")
        return not verbal, depth

    return min(sentence.events, key=rank, default=None)

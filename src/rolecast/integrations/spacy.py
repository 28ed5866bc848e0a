"""`nlp.add_pipe("rolecast")`. spaCy imports this module for every pipeline, so the models load only when asked for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import compress, count, islice, pairwise
from operator import add, sub

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from rolecast.core.errors import InputError
from rolecast.core.machine import seldom_collecting
from rolecast.core.sentence import Event, Participant, Sentence
from rolecast.core.sharing import in_batches

# Plain data in `Doc.user_data`, so that a Doc can be saved or sent to another process.
_EVENTS = "rolecast.events"
_OFFSETS = "rolecast.offsets"  # where each token began when the events were found, and then where the text ended
_TOKENS_AT_ONCE = 45_000  # a few of the reader's batches, and too few objects for Python to search them for cycles
_BY_PUNCTUATION = Sentencizer()
_EMPTY_LINE = re.compile(r"(?:\r\n|\n|\r(?!\n))[^\S\r\n]*[\r\n]|\u2029")


def _offsets(doc: Doc) -> list[int]:
    return [*doc.to_array("IDX").tolist(), doc[-1].idx + len(doc[-1].text_with_ws)] if len(doc) else [0]


def _events(doc: Doc) -> list[Event] | None:
    """The events, with indices that count the tokens as they are now, after any merging or splitting."""
    if _EVENTS not in doc.user_data:
        return None
    now = _offsets(doc)
    then = doc.user_data.get(_OFFSETS, now)
    if then[-1] != now[-1]:  # a part of a Doc, which was given a copy of the whole one's data
        return None

    def index(old: int) -> int:
        return bisect_right(now, then[old]) - 1

    events = []
    for event in doc.user_data[_EVENTS]:
        participants = [Participant(**stored) for stored in event["participants"]]
        for participant in participants:
            first, stop = participant.span
            participant.index, participant.span = index(participant.index), (index(first), bisect_left(now, then[stop]))
        events.append(Event(event["verb"], index(event["index"]), event["sense"], participants))
    return events


if not Doc.has_extension("events"):  # so that a saved Doc has its events in a pipeline without the component
    Doc.set_extension("events", getter=_events)


class Component:
    """Sets `doc._.events`, whose indices count the Doc's own tokens. Nothing else in the Doc changes."""

    def __init__(self, model: str | None) -> None:
        self.model = model
        Doc.set_extension("events", getter=_events, force=True)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        stream = iter(docs)
        while batch := list(islice(stream, batch_size)):
            for some in in_batches(batch, _TOKENS_AT_ONCE, len):
                self._add_events(some)
            yield from batch

    @seldom_collecting()
    def _add_events(self, docs: list[Doc]) -> None:
        from rolecast.events.model import EventModel
        from rolecast.events.participants import judge
        from rolecast.reader.reader import Reader

        for doc in docs:
            doc.user_data |= {_EVENTS: [], _OFFSETS: _offsets(doc)}
        found = [(doc, places, sentence) for doc in docs for places, sentence in _sentences(doc)]
        judge(Reader.load(self.model).complete(sentence for _, _, sentence in found), EventModel.load(self.model))
        for doc, places, sentence in found:
            doc.user_data[_EVENTS] += [_stored(event, places) for event in sentence.events]


def _stored(event: Event, places: list[int]) -> dict[str, object]:
    """An event as plain data. `places` has the Doc's index of each of the sentence's words."""
    participants = [
        {
            "role": p.role,
            "thematic": p.thematic,
            "head": p.head,
            "index": places[p.index],
            "text": p.text,
            "span": (places[p.span[0]], places[p.span[1] - 1] + 1),
            "fit": p.fit,
            "known": p.known,
        }
        for p in event.participants
    ]
    return {"verb": event.verb, "index": places[event.index], "sense": event.sense, "participants": participants}


def _sentences(doc: Doc) -> Iterator[tuple[list[int], Sentence]]:
    """Each sentence without its tokens of white space, and the Doc's index of each word.

    The sentences are the Doc's if it has them, or else spaCy's by punctuation. An empty line always ends one.
    """
    from rolecast.reader.segment import MAX_WORDS, unanalysed

    if not len(doc):
        return
    starts = doc.user_data[_OFFSETS]
    strings = doc.vocab.strings
    keys: list[int] = doc.to_array("ORTH").tolist()
    forms = [strings[key] for key in keys]
    text = "".join(map(str.ljust, forms, map(sub, starts[1:], starts)))
    annotated = doc.has_annotation("SENT_START")
    opens = (doc.to_array("SENT_START") == 1).tolist() if annotated else _BY_PUNCTUATION.predict([doc])[0]
    boundaries = {0, len(doc), *compress(count(), opens)}
    boundaries.update(bisect_left(starts, found.end()) for found in _EMPTY_LINE.finditer(text))
    for first, stop in pairwise(sorted(boundaries)):
        words = [index for index in range(first, stop) if not forms[index].isspace()]
        for places in (words[n : n + MAX_WORDS] for n in range(0, len(words), MAX_WORDS)):
            offset, own_forms = starts[places[0]], [forms[n] for n in places]
            own_starts = [starts[n] - offset for n in places]
            tokens = unanalysed(own_forms, own_starts, list(map(add, own_starts, map(len, own_forms))))
            yield places, Sentence(text[offset : offset + tokens[-1].end], tokens)


@Language.factory("rolecast", default_config={"model": None}, assigns=["doc._.events"])
def make_component(nlp: Language, name: str, model: str | None) -> Component:
    if nlp.lang not in ("en", "xx"):
        raise InputError(f"rolecast reads English, and this pipeline's language is {nlp.lang!r}")
    return Component(model)

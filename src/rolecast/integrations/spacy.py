"""`nlp.add_pipe("rolecast")`. spaCy imports this module for every pipeline, so the models load only when asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice, pairwise

from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc
from spacy.tokens import Token as DocToken

from rolecast.core.errors import InputError
from rolecast.core.sentence import Event, Participant, Sentence, Token

_KEY = "rolecast.events"  # plain data in `Doc.user_data`, so that a Doc can be saved or sent to another process


def _events(doc: Doc) -> list[Event] | None:
    if _KEY not in doc.user_data:
        return None
    return [
        Event(
            **event | {"participants": [Participant(**p | {"span": tuple(p["span"])}) for p in event["participants"]]}
        )
        for event in doc.user_data[_KEY]
    ]


class Component:
    """Sets `doc._.events`, whose indices count the Doc's own tokens. Nothing else in the Doc changes."""

    def __init__(self, model: str | None) -> None:
        self.model = model
        Doc.set_extension("events", getter=_events, force=True)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        from rolecast.events.model import EventModel
        from rolecast.events.participants import judge
        from rolecast.reader.reader import Reader

        reader, model = Reader.load(self.model), EventModel.load(self.model)
        stream = iter(docs)
        while batch := list(islice(stream, batch_size)):
            groups = [words for doc in batch for words in _sentences(doc)]
            sentences = reader.complete(map(_sentence, groups))
            judge(sentences, model)
            for doc in batch:
                doc.user_data[_KEY] = []
            for words, sentence in zip(groups, sentences, strict=True):
                for event in sentence.events:
                    event.index = words[event.index].i
                    for p in event.participants:
                        p.index, p.span = words[p.index].i, (words[p.span[0]].i, words[p.span[1] - 1].i + 1)
                    words[0].doc.user_data[_KEY].append(asdict(event))
            yield from batch


def _sentences(doc: Doc) -> Iterator[list[DocToken]]:
    """The Doc's sentences if it has them, or else spaCy's by punctuation; without tokens of white space."""
    from rolecast.reader.segment import MAX_WORDS

    annotated = doc.has_annotation("SENT_START")
    opens = [token.is_sent_start for token in doc] if annotated else Sentencizer().predict([doc])[0]
    for first, stop in pairwise([0, *(n for n, start in enumerate(opens) if start and n), len(doc)]):
        words = [token for token in doc[first:stop] if not token.is_space]
        yield from (words[n : n + MAX_WORDS] for n in range(0, len(words), MAX_WORDS))


def _sentence(words: list[DocToken]) -> Sentence:
    offset = words[0].idx
    tokens = [Token(word.text, start=word.idx - offset, end=word.idx - offset + len(word)) for word in words]
    return Sentence(words[0].doc[words[0].i : words[-1].i + 1].text, tokens)


@Language.factory("rolecast", default_config={"model": None}, assigns=["doc._.events"])
def make_component(nlp: Language, name: str, model: str | None) -> Component:
    if nlp.lang not in ("en", "xx"):
        raise InputError(f"rolecast reads English, and this pipeline's language is {nlp.lang!r}")
    return Component(model)

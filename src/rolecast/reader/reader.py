"""The reader: cuts text into sentences, and fills in whatever a sentence lacks."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from itertools import chain, islice
from pathlib import Path

from safetensors.numpy import load_file

from rolecast import models
from rolecast.core.machine import cores, seldom_collecting
from rolecast.core.progress import counted
from rolecast.core.sentence import Sentence
from rolecast.core.sharing import in_batches, in_threads
from rolecast.formats.files import StrPath
from rolecast.reader import format1, segment
from rolecast.reader.decoding import Decoder
from rolecast.reader.events import events
from rolecast.reader.graphs import BiLSTM, Encoded, Floats
from rolecast.reader.lemmas_and_senses import Lexicon
from rolecast.reader.passages import Passage, passages
from rolecast.reader.pieces import Pieces, WordFeatures

PART, FORMAT = "reader", 2
ENCODED_WORDS = 16_000  # sentences are sorted by length within this many words
DECODED_WORDS = 3000
BOUNDARY, BOUNDARY_AT_LINE = 0.0, -2.5  # log odds past which a word opens a new sentence; chosen on EWT and GUM dev


def batched(sentences: Iterable[Sentence], words: int) -> Iterator[list[Sentence]]:
    return in_batches(sentences, words, lambda sentence: len(sentence.tokens))


def _find_events(sentences: list[Sentence]) -> None:
    for sentence in sentences:
        sentence.events = events(sentence)


class Reader:
    """`finish` is given each batch of sentences once the decoder has filled them, and `guard` wraps the network."""

    def __init__(
        self,
        decoder: Decoder,
        finish: Callable[[list[Sentence]], object] = _find_events,
        guard: Callable[[], AbstractContextManager[object]] = nullcontext,
        threads: int = 1,
    ) -> None:
        self.decoder, self._finish, self._guard, self._threads = decoder, finish, guard, threads
        self._finds_predicates = True

    @staticmethod
    def load(model: StrPath | None = None, threads: int | None = None) -> "Reader":
        """The reader of a model folder, or the shipped one. Its weights are loaded once."""
        loaded = models.load(_load, model, PART)
        return Reader(loaded.decoder, loaded._finish, loaded._guard, threads or cores())

    def without_events(self) -> "Reader":
        """A quicker reader, which gives tags, lemmas and trees, and looks for no predicates."""
        reader = copy(self)
        reader._finds_predicates = False
        return reader

    def read(self, text: str, by_line: bool = False) -> list[Sentence]:
        return list(self.read_passages(passages(text.splitlines(keepends=True), "text"), by_line))

    @seldom_collecting()
    def read_each(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each of many short texts, read together."""
        found: list[list[Sentence]] = [[] for _ in texts]
        all_passages = (p for n, text in enumerate(texts) for p in passages(text.splitlines(keepends=True), str(n)))
        for sentence in counted(self.read_passages(all_passages), "sentences read"):
            found[int(sentence.document.partition(":")[0])].append(sentence)
        return found

    def read_passages(self, texts: Iterable[Passage], by_line: bool = False) -> Iterator[Sentence]:
        """With `by_line`, each line is one sentence."""
        sentences = (sentence for passage in texts for sentence in segment.sentences(passage, by_line))
        for batch, encoded in self._encoded(sentences):
            yield from chain.from_iterable(self._read(batch, encoded, rounds=0 if by_line else 2))

    def complete(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        """Fill the empty columns of tokenized sentences, in place."""
        listed = list(sentences)
        for batch, encoded in self._encoded(listed):
            self._analyse(batch, encoded)
        return listed

    def _encode(self, batch: list[Sentence]) -> list[Encoded]:
        with self._guard():
            return self.decoder.network.encode([[token.form for token in sentence.tokens] for sentence in batch])

    def _encoded(self, sentences: Iterable[Sentence]) -> Iterator[tuple[list[Sentence], list[Encoded]]]:
        """Batches with their encodings. Given a second thread, the next is encoded while this one is decoded."""
        batches = batched(sentences, ENCODED_WORDS)
        return in_threads(lambda batch: (batch, self._encode(batch)), batches, min(self._threads, 2))

    def _read(self, batch: list[Sentence], encoded: list[Encoded], rounds: int) -> list[list[Sentence]]:
        """Each sentence analysed or, where the network sees a boundary in it, its parts."""
        parts: dict[int, list[Sentence]] = {}
        for n, (sentence, odds) in enumerate(zip(batch, self._analyse(batch, encoded), strict=True)):
            if not rounds or max(odds[1:], default=BOUNDARY_AT_LINE) <= BOUNDARY_AT_LINE:
                continue
            likely = [word for word in range(1, len(odds)) if odds[word] > BOUNDARY_AT_LINE]
            if boundaries := [word for word in likely if odds[word] > BOUNDARY or segment.starts_line(sentence, word)]:
                parts[n] = segment.cut(sentence, boundaries)
        again = list(chain.from_iterable(parts.values()))
        read = iter(self._read(again, self._encode(again), rounds - 1) if again else [])
        return [
            list(chain.from_iterable(islice(read, len(parts[n])))) if n in parts else [sentence]
            for n, sentence in enumerate(batch)
        ]

    def _analyse(self, batch: list[Sentence], encoded: list[Encoded]) -> list[list[float]]:
        """Fill in the sentences; gives each word's log odds of opening another sentence."""
        for sentence in () if self._finds_predicates else batch:
            sentence.predicates = sentence.predicates or []
        odds: list[list[float]] = []
        for sentences in batched(batch, DECODED_WORDS):
            with self._guard():
                odds += self.decoder.fill(sentences, encoded[len(odds) : len(odds) + len(sentences)])
            self._finish(sentences)
        return odds


def _load(model: StrPath | None) -> Reader:
    part = models.open_part(PART, FORMAT, model)
    guard = nullcontext if part.shipped else part.reading  # a damaged graph fails only when it runs
    with part.reading() as folder:
        labels, words = (json.loads((folder / f"{name}.json").read_bytes()) for name in ("labels", "lexicon"))
        lexicon, tables = Lexicon(words["lemmas"], words["senses"]), load_file(folder / "senses.safetensors")
        part.check(labels, dict[str, list[str]], "labels.json")
        part.check(lexicon, Lexicon, "lexicon.json")
        if part.format == 1:
            return _from_format_1(folder, labels, lexicon, tables, guard)
        network = BiLSTM(folder, WordFeatures(labels["pieces"], labels["endings"]))
        return Reader(Decoder(network, labels, lexicon, tables), guard=guard)


def _from_format_1(
    folder: Path,
    labels: dict[str, list[str]],
    lexicon: Lexicon,
    tables: dict[str, Floats],
    guard: Callable[[], AbstractContextManager[object]],
) -> Reader:
    """It has neither the dictionary's lemmas nor thematic roles, so the shipped reader adds those to its analyses."""
    shipped = Reader.load(threads=1)
    lexicon = Lexicon(shipped.decoder.lexicon.lemmas | lexicon.lemmas, lexicon.senses)
    network = format1.MiniLM(folder, Pieces(labels["pieces"]))
    return Reader(Decoder(network, labels, lexicon, tables), shipped.complete, guard)

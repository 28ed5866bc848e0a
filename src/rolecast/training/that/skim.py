"""Clauses from more text than there is time to read: only the sentences likely to hold one go to the reader."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from rolecast.clauses import dependency
from rolecast.clauses.repair import repair
from rolecast.core.sentence import Sentence
from rolecast.corpus import build, workers
from rolecast.corpus.workers import Job, Unit
from rolecast.formats.files import StrPath
from rolecast.ranking.language import Word
from rolecast.reader.passages import Passage
from rolecast.reader.reader import Reader
from rolecast.training import lm
from rolecast.training.that import corpus
from rolecast.training.that.examples import Example

SAMPLE = 100_000  # sentences from which the cues are learned
LIKELY = 0.1  # the chance of a clause at which a sentence is read; it keeps five clauses in six, in a fifth of the text
_PRIOR = 2  # pseudo-counts that pull a rare pair of words towards what each suggests alone


def _plain(sentence: Sentence) -> list[tuple[int, str]]:
    """Without any *that*, so that the writer's choice has no bearing on whether a sentence is read."""
    return [(n, form) for n, token in enumerate(sentence.tokens) if (form := token.form.lower()) != "that"]


class Cues:
    """The chance that a word has a complement clause, from that word and the next."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        pairs: Counter[tuple[str, str]] = Counter()
        self._hits: Counter[tuple[str, str]] = Counter()
        for sentence in islice(sentences, SAMPLE):
            verbs = {clause.verb for clause in dependency.find(repair(sentence))}
            for (index, word), (_, following) in pairwise(_plain(sentence)):
                pairs[word, following] += 1
                if index in verbs:
                    self._hits[word, following] += 1
        takers = {word for word, _ in self._hits}
        self._pairs = Counter({pair: count for pair, count in pairs.items() if pair[0] in takers})
        uses: Counter[str] = Counter()
        clauses: Counter[str] = Counter()
        for pair, count in self._pairs.items():
            uses[pair[0]] += count
            clauses[pair[0]] += self._hits[pair]
        self._rates = {word: clauses[word] / (uses[word] + 1) for word in takers}
        seen: Counter[str] = Counter()
        expected: dict[str, float] = {}
        for (word, following), count in self._pairs.items():
            seen[following] += self._hits[word, following]
            expected[following] = expected.get(following, 0) + count * self._rates[word]
        self._factors = {word: (seen[word] + 1) / (count + 1) for word, count in expected.items()}

    def _chance(self, pair: tuple[str, str]) -> float:
        guess = min(self._rates[pair[0]] * self._factors.get(pair[1], 1), 1)
        return (self._hits[pair] + _PRIOR * guess) / (self._pairs[pair] + _PRIOR)

    def likely(self, sentence: Sentence) -> bool:
        pairs = pairwise(word for _, word in _plain(sentence))
        return any(self._chance(pair) >= LIKELY for pair in pairs if pair[0] in self._rates)


@dataclass(frozen=True)
class Skim:
    """Texts to skim. The sentences read are kept in `folder`, from which the same call resumes."""

    files: Sequence[StrPath]
    folder: StrPath

    def examples(self, cues: Cues, known: Container[str], model: StrPath | None, encoding: str) -> Iterator[Example]:
        """Leaves out the documents named in `known`, which the language models have seen."""
        segmenter = Reader.load(model).segmenter

        def likely(units: list[Unit]) -> Iterator[Unit]:
            for unit in (unit for unit in units if unit.document not in known):
                if isinstance(unit, Passage):
                    found = filter(cues.likely, segmenter.sentences(unit))
                    yield from (Passage(one.text, one.document, one.start, one.line) for one in found)
                elif cues.likely(unit):
                    yield unit

        def run(jobs: Iterable[Job], model: StrPath | None, count: int | None) -> Iterator[int]:
            return workers.run(((place, number, list(likely(units))) for place, number, units in jobs), model, count)

        build.build_with(run, self.files, self.folder, model, encoding, None, None)
        shared: dict[Word, Word] = {}
        for batch in lm.shards([self.folder], corpus.COLUMNS):
            # An earlier run, with other corpora, may have filled the folder.
            yield from (example for example in corpus.examples_in(batch, shared) if example.document not in known)

"""The reader: fills in whatever a sentence lacks."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext

import numpy as np
from safetensors.numpy import load_file

from rolecast import models
from rolecast.core.sentence import ROOT, Predicate, Sentence
from rolecast.formats.files import StrPath
from rolecast.models import schema
from rolecast.reader import paths, segment, tree
from rolecast.reader.events import events, particle_of
from rolecast.reader.lexicon import Lexicon
from rolecast.reader.network import Encoded, Floats, Network
from rolecast.reader.passages import Passage, passages
from rolecast.reader.paths import Indices
from rolecast.reader.segment import cut, starts_line

PART, FORMAT = "reader", 1
ENCODED_WORDS = 12_000  # sentences are sorted by length within this many words
DECODED_WORDS = 1000
_CORE = {"ARG0", "ARG1", "ARG2", "ARG3", "ARG4"}
_NO_PREDICATE = {"PUNCT", "SYM", "DET", "PRON", "NUM", "CCONJ", "PART"}
_BOUNDARY, _BOUNDARY_AT_LINE = 1.0, -2.5  # log odds past which a word opens a new sentence


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batched(sentences: Iterable[Sentence], words: int) -> Iterator[list[Sentence]]:
    batch, size = [], 0
    for sentence in sentences:
        batch.append(sentence)
        size += len(sentence.tokens)
        if size >= words:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class Reader:
    def __init__(self, part: models.Part, threads: int = 1) -> None:
        self.digest = part.digest
        self._running = nullcontext if part.shipped else part.reading  # a damaged graph fails only when it runs
        with part.reading() as folder:
            labels = json.loads((folder / "labels.json").read_bytes())
            self.lexicon = Lexicon(**json.loads((folder / "lexicon.json").read_bytes()))
            if not part.shipped:
                schema.check(labels, dict[str, list[str]], "labels.json")
                schema.check(self.lexicon, Lexicon, "lexicon.json")
            self.network = Network(folder, labels["pieces"], threads)
            self._tags = [tag.split(" ") for tag in labels["tags"]]
            self._relations: list[str] = labels["relations"]
            self._relation_ids = {name: index for index, name in enumerate(self._relations)}
            self._roles: list[str] = labels["roles"]
            self._sense_ids = {name: index for index, name in enumerate(labels["senses"])}
            senses = load_file(folder / "senses.safetensors")
            self._sense_weight, self._sense_bias = senses["weight"].astype(np.float32), senses["bias"]

    @staticmethod
    def load(model: StrPath | None = None, threads: int | None = None) -> "Reader":
        """The reader of a model folder, or the shipped one; loaded once."""
        return models.load(_load_alone if threads == 1 else _load, model, PART)

    def vectors(self, sentences: Sequence[Sequence[str]]) -> list[Floats]:
        """The encoder's vector for each word of each non-empty sentence."""
        with self._running():
            return [vectors for vectors, _ in self.network.encode(sentences)]

    def read(self, text: str, by_line: bool = False) -> list[Sentence]:
        return list(self.read_passages(passages(text.splitlines(keepends=True), "text"), by_line))

    def read_each(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each of many short texts, read together."""
        found: list[list[Sentence]] = [[] for _ in texts]
        all_passages = (p for n, text in enumerate(texts) for p in passages(text.splitlines(keepends=True), str(n)))
        for sentence in self.read_passages(all_passages):
            found[int(sentence.document.partition(":")[0])].append(sentence)
        return found

    def read_passages(self, texts: Iterable[Passage], by_line: bool = False) -> Iterator[Sentence]:
        """With `by_line`, each line is one sentence."""
        sentences = (sentence for passage in texts for sentence in segment.sentences(passage, by_line))
        for batch, encoded in self._encoded(sentences):
            yield from self._read(batch, encoded, rounds=0 if by_line else 2)

    def _encoded(self, sentences: Iterable[Sentence]) -> Iterator[tuple[list[Sentence], Encoded]]:
        """Batches with their encodings. The next is begun first, for threads to encode while this one is decoded."""
        with self.network.workers() as workers:
            begun: list[tuple[list[Sentence], Encoded]] = []
            for batch in batched(sentences, ENCODED_WORDS):
                begun.append((batch, self.network.begin(_forms(batch), workers)))
                if len(begun) > 1:
                    yield begun.pop(0)
            yield from begun

    def _read(self, batch: list[Sentence], encoded: Encoded, rounds: int) -> list[Sentence]:
        """Analyse sentences, then cut those in which the network sees a boundary, and analyse their parts."""
        parts: list[list[Sentence]] = []
        for sentence, odds in zip(batch, self._analyse(batch, encoded), strict=True):
            likely = (np.flatnonzero(odds[1:] > _BOUNDARY_AT_LINE) + 1).tolist() if rounds else []
            boundaries = [n for n in likely if odds[n] > _BOUNDARY or starts_line(sentence, n)]
            parts.append(cut(sentence, boundaries) if boundaries else [sentence])
        again = [part for own in parts if len(own) > 1 for part in own]
        if not again:
            return batch
        with self._running():
            read = self._read(again, iter(self.network.encode(_forms(again))), rounds - 1)
        # The parts keep the order of the text, so each sentence that was cut is replaced by those that lie within it.
        result, taken = [], 0
        for sentence, own in zip(batch, parts, strict=True):
            remaining = len(sentence.tokens) if len(own) > 1 else 0
            if not remaining:
                result.append(sentence)
            while remaining:
                result.append(read[taken])
                remaining, taken = remaining - len(read[taken].tokens), taken + 1
        return result

    def complete(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        """Fill the empty columns of tokenized sentences, in place."""
        listed = list(sentences)
        for batch, encoded in self._encoded(listed):
            self._analyse(batch, encoded)
        return listed

    def _analyse(self, batch: list[Sentence], encoded: Encoded) -> list[Floats]:
        with self._running():
            return self._fill(batch, encoded)

    def _fill(self, batch: list[Sentence], encoded: Encoded) -> list[Floats]:
        """Fill in the sentences; gives each word's log odds of opening another sentence."""
        odds: list[Floats] = []
        for sentences in batched(batch, DECODED_WORDS):
            vectors, arcs = zip(*(next(encoded) for _ in sentences), strict=True)
            lengths = np.array([len(sentence.tokens) for sentence in sentences], np.int64)
            firsts, words = np.cumsum(lengths) - lengths, np.concatenate(vectors)
            heads = np.concatenate([_heads(s, a) + first for s, a, first in zip(sentences, arcs, firsts, strict=True)])
            tags, flags, relations = self.network.tag(words, heads)
            deprels = self._fill_tokens(sentences, heads, tags, relations)
            self._fill_predicates(sentences, words, flags[:, 0] > 0, lengths, heads, deprels)
            for sentence in sentences:
                sentence.events = events(sentence, self.lexicon.functions)
            odds += np.split(flags[:, 1], firsts[1:])
        return odds

    def _fill_tokens(self, sentences: list[Sentence], heads: Indices, tags: Floats, relations: Floats) -> Indices:
        relations[:, self._relation_ids["root"]] = np.where(heads == np.arange(len(heads)), np.inf, -np.inf)
        deprels, best_tags = relations.argmax(1).tolist(), tags.argmax(1).tolist()
        for n, token in enumerate(token for sentence in sentences for token in sentence.tokens):
            upos, xpos, feats = self._tags[best_tags[n]]
            if (token.upos and token.upos != upos) or (token.xpos and token.xpos != xpos):
                agreeing = [(u == token.upos) + (x == token.xpos) for u, x, _ in self._tags]
                upos, xpos, feats = self._tags[np.lexsort((tags[n], agreeing))[-1]]
            token.upos, token.xpos, token.feats = token.upos or upos, token.xpos or xpos, token.feats or feats
            token.lemma = token.lemma or self.lexicon.lemma(token.form, token.xpos, token.upos)
            if token.deprel:
                deprels[n] = self._relation_ids.get(token.deprel, deprels[n])
            else:
                token.deprel = self._relations[deprels[n]]
        return np.array(deprels, np.int64)

    def _fill_predicates(
        self,
        sentences: list[Sentence],
        words: Floats,
        flagged: "np.typing.NDArray[np.bool_]",
        lengths: Indices,
        heads: Indices,
        deprels: Indices,
    ) -> None:
        firsts = np.cumsum(lengths) - lengths
        found: list[tuple[int, Predicate]] = []
        for n, sentence in enumerate(sentences):
            if sentence.predicates is None:
                indices = np.flatnonzero(flagged[firsts[n] : firsts[n] + lengths[n]]).tolist()
                sentence.predicates = [
                    Predicate(index, "")
                    for index in indices
                    if (token := sentence.tokens[index]).upos not in _NO_PREDICATE
                    and not token.deprel.startswith("aux")
                ]
            found += [(n, predicate) for predicate in sentence.predicates if not predicate.labels]
        if not found:
            return
        within = np.array([n for n, _ in found])
        places = firsts[within] + [predicate.index for _, predicate in found]
        owners, candidates, path = paths.candidates(
            places, firsts[within], lengths[within], heads, deprels, self._relations
        )
        scores, senses = self.network.label(words, places, owners, candidates, path)
        for (n, predicate), vector in zip(found, senses, strict=True):
            predicate.sense = predicate.sense or self._sense(sentences[n], predicate.index, vector)

        # A numbered role goes to one word only, the surest.
        best, margin = scores.argmax(1), scores.max(1) - scores[:, 0]
        chosen = np.flatnonzero(best)
        chosen = chosen[np.argsort(-margin[chosen], kind="stable")]
        indices = candidates - firsts[within[owners]]
        for owner, index, role in zip(*(a[chosen].tolist() for a in (owners, indices, best)), strict=True):
            labels, label = found[owner][1].labels, self._roles[role]
            if label not in _CORE or label not in labels.values():
                labels[index] = label

    def _sense(self, sentence: Sentence, index: int, vector: Floats) -> str:
        token, near = sentence.tokens[index], range(index + 1, min(index + 12, len(sentence.tokens)))
        particle = particle_of(sentence, [n for n in near if sentence.tokens[n].head == index])
        senses = self.lexicon.senses_of(token.lemma, token.upos, particle)
        learned = [sense for sense in senses if sense in self._sense_ids]
        if len(learned) < 2:
            return senses[0]
        ids = [self._sense_ids[sense] for sense in learned]
        return learned[int((self._sense_weight[ids] @ vector + self._sense_bias[ids]).argmax())]


def _forms(sentences: list[Sentence]) -> list[list[str]]:
    return [[token.form for token in sentence.tokens] for sentence in sentences]


def _heads(sentence: Sentence, scores: Floats) -> Indices:
    """Give the sentence a tree that keeps the heads it has."""
    given = [(n, n if t.head == ROOT else t.head) for n, t in enumerate(sentence.tokens) if t.head is not None]
    if given:
        words, heads = np.array(given).T
        scores[words] = tree.FORBIDDEN
        scores[words, heads] = np.where(words == heads, -tree.FORBIDDEN, 0)
    heads = tree.best_tree(scores)
    for index, (token, head) in enumerate(zip(sentence.tokens, heads.tolist(), strict=True)):
        token.head = ROOT if head == index else head
    return heads


def _load(model: StrPath | None) -> Reader:
    return Reader(models.open_part(PART, FORMAT, model), min(cores(), 4))


def _load_alone(model: StrPath | None) -> Reader:
    return Reader(models.open_part(PART, FORMAT, model))

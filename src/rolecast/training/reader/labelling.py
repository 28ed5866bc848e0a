"""The teacher reads a sample of text, for the shipped network to learn from."""

import logging
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from rolecast.core.sentence import Sentence
from rolecast.corpus import store
from rolecast.formats.files import read_lines
from rolecast.reader import segment
from rolecast.reader.decoding import Decoder
from rolecast.reader.graphs import Encoded, Floats, Vectors
from rolecast.reader.lemmas_and_senses import Lexicon
from rolecast.reader.passages import Passage
from rolecast.reader.paths import Indices
from rolecast.reader.reader import Reader
from rolecast.training import hardware
from rolecast.training.reader.data import Batch
from rolecast.training.reader.heads import Parser

SHARD_CHARACTERS = 1_000_000  # about 200,000 tokens
MAX_WORDS = 60  # longer sentences cost more than they teach

log = logging.getLogger(__name__)


def _array(tensor: Tensor) -> Floats:
    return tensor.float().cpu().numpy()


class InTorch:
    """A parser as the `Network` of a reader."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser.eval()

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]:
        encoded = {}
        for positions in self.parser.batches(sentences):
            batch = Batch(chosen := [sentences[n] for n in positions])
            words = self.parser.encode(chosen)
            vectors, arcs = _array(words), _array(self.parser.arcs(words, batch))
            for n, first, length in zip(positions, batch.firsts, batch.lengths, strict=True):
                encoded[n] = Encoded(vectors[first : first + length], arcs[first : first + length, :length])
        return [encoded[n] for n in range(len(sentences))]

    def tag(self, words: Vectors, heads: Indices) -> list[Floats]:
        parser, x = self.parser, torch.as_tensor(words, device=self.parser.tag.weight.device)
        relations = parser.relations(parser.relation_word(x), parser.relation_head(x), heads)
        return list(map(_array, (parser.tag(x), parser.flag_scores(x), relations)))

    def label(
        self, words: Vectors, predicates: Indices, owners: Indices, candidates: Indices, path: Indices
    ) -> list[Floats]:
        parser, x = self.parser, torch.as_tensor(words, device=self.parser.tag.weight.device)
        hidden = parser.arguments(x, predicates, owners, candidates, path)
        return list(map(_array, (parser.role(hidden), parser.sense_hidden(x[predicates]), parser.thematic(hidden))))


def reader_of(parser: Parser, lexicon: Lexicon) -> Reader:
    """Use it without gradients."""
    tables = {name: array.astype(np.float32) for name, array in parser.tables().items()}
    return Reader(Decoder(InTorch(parser), asdict(parser.labels), lexicon, tables))


def sample(texts: Sequence[Path], shards: int, seed: int) -> list[list[str]]:
    """Paragraphs for each shard, in equal parts from each file for as long as it lasts."""
    share, chosen = SHARD_CHARACTERS // len(texts), [list[str]() for _ in range(shards)]
    for path in texts:
        paragraphs = [line for line in read_lines(path) if line.strip()]
        random.Random(seed).shuffle(paragraphs)
        size = 0
        for paragraph in paragraphs:
            if size >= share * shards:
                break
            chosen[size // share].append(paragraph)
            size += len(paragraph)
    return chosen


def label_text(
    teacher: Parser, lexicon: Lexicon, paragraphs: Sequence[Sequence[str]], folder: Path
) -> Iterator[Iterator[Sentence]]:
    """The analyses of each list of paragraphs. They are kept in `folder`, and made only if they are not there."""
    folder.mkdir(exist_ok=True)
    reader = reader_of(teacher, lexicon)
    for number, lines in enumerate(paragraphs):
        if not Path(path := store.shard_path(folder, number)).exists():
            unread = (s for line in lines for s in segment.sentences(Passage(line, "", 0, 1)))
            texts = dict.fromkeys(s.text for s in unread if len(s.tokens) <= MAX_WORDS)
            with torch.no_grad(), hardware.autocast():
                sentences = list(reader.read_passages(Passage(text, "", 0, 1) for text in texts))
            store.write_shard(path, [store.to_batch(sentences)])
            log.info("labelled shard %d of %d", number + 1, len(paragraphs))
        yield chain.from_iterable(map(store.from_batch, store.read_shard(path).to_batches(1000)))

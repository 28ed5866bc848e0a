"""The network that is shipped: word vectors from tables, then a stack of BiLSTM layers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

from rolecast.reader.graphs import of_one_length
from rolecast.reader.pieces import ENDING, SHAPES, WordFeatures, plain
from rolecast.training.provenance import REVISIONS
from rolecast.training.reader.data import Labels
from rolecast.training.reader.heads import Linear, Parser

VECTORS = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = REVISIONS[VECTORS]
WIDTH, HIDDEN, LAYERS = 160, 160, 3  # of a word's input; of each direction of a layer
INPUT_LIMIT = 3.0  # inputs are clipped to this, so that rounding them to 8 bits needs no look at the batch
LEARNED_PIECES, ENDINGS = 10_000, 2500  # the commonest pieces have a vector of their own beside the pretrained one
BATCH_WORDS = 2176
RATE = 3e-3
MASKED = 0.03  # the share of words of which training shows only the shape and the ending


def pretrained() -> tuple[list[str], Tensor]:
    """MiniLM's word pieces, and their vectors."""
    vocabulary, weights = (hf_hub_download(VECTORS, f, revision=REVISION) for f in ("vocab.txt", "model.safetensors"))
    pieces = Path(vocabulary).read_text("utf-8").rstrip("\n").split("\n")
    return pieces, load_file(weights)["embeddings.word_embeddings.weight"]


class Student(Parser):
    """`words` is the training text, which decides what pieces and endings are common."""

    def __init__(self, labels: Labels, pieces: list[str], vectors: Tensor, words: Iterable[str]) -> None:
        super().__init__(labels, 2 * HIDDEN, arc_width=96, hidden=128, dropout=0.1)
        counts, endings, first_pieces = Counter(words), Counter[str](), Counter[int]()
        for word, count in counts.items():
            endings[plain(word)[-ENDING:]] += count
        self.pieces, self.endings = pieces, [ending for ending, _ in endings.most_common(ENDINGS)]
        self.features = WordFeatures(pieces, self.endings, remembered=None)
        for piece, count in zip(self.features.of_words(counts)[:, 0].tolist(), counts.values(), strict=True):
            first_pieces[piece] += count
        common = [piece for piece, _ in first_pieces.most_common(LEARNED_PIECES)]
        self.learned_row = nn.Buffer(torch.zeros(len(pieces), dtype=torch.int64))
        self.learned_row[common] = torch.arange(1, len(common) + 1)
        self.continues = nn.Buffer(torch.tensor([piece.startswith("##") for piece in pieces]))
        self.vectors = nn.Buffer(
            nn.functional.layer_norm(vectors - vectors.mean(0), vectors.shape[1:]), persistent=False
        )
        self.opening, self.continuing = (Linear(vectors.shape[1], WIDTH, bias=False) for _ in range(2))
        self.learned = nn.Embedding(len(common) + 1, WIDTH, padding_idx=0)
        self.shape, self.ending = nn.Embedding(SHAPES, WIDTH), nn.Embedding(len(self.endings) + 1, WIDTH)
        for table in (self.learned, self.shape, self.ending):
            nn.init.zeros_(table.weight)
        self.layers = nn.ModuleList(
            nn.LSTM(2 * HIDDEN if n else WIDTH, HIDDEN, bidirectional=True) for n in range(LAYERS)
        )

    def lstms(self) -> list[nn.LSTM]:
        return [layer for layer in self.layers if isinstance(layer, nn.LSTM)]

    def piece_vectors(self, ids: Tensor) -> Tensor:
        """What each piece adds to its word. Piece 0 stands for none."""
        vectors: Tensor = self.learned(self.learned_row[ids])
        for layer, chosen in ((self.opening, ~self.continues[ids] & (ids > 0)), (self.continuing, self.continues[ids])):
            rows = chosen.nonzero()[:, 0]
            vectors = vectors.index_add(0, rows, layer(self.vectors.index_select(0, ids[rows])).float())
        return vectors

    def encode(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """The sentences must be of one length."""
        by_position = self.features.of_words(chain.from_iterable(zip(*sentences, strict=True)))
        first, last, shape, ending = self.tensor(by_position.copy()).T
        if self.training:
            hidden = torch.rand(first.shape, device=first.device) < MASKED
            first, last = first.masked_fill(hidden, self.features.pieces.ids["[UNK]"]), last.masked_fill(hidden, 0)
        inputs = self.piece_vectors(torch.cat([first, last])).view(2, -1, WIDTH).sum(0)
        inputs = (inputs + self.shape(shape) + self.ending(ending)).clamp(-INPUT_LIMIT, INPUT_LIMIT)
        x: Tensor = inputs.view(-1, len(sentences), WIDTH)
        for n, layer in enumerate(self.layers):
            output = layer(self.drop(x))[0]
            x = x + output if n else output
        words: Tensor = self.drop(x.transpose(0, 1).flatten(0, 1))
        return words

    def batches(self, sentences: Sequence[Sequence[str]]) -> list[list[int]]:
        return of_one_length([len(forms) for forms in sentences], BATCH_WORDS)

    def rates(self) -> list[tuple[list[nn.Parameter], float]]:
        projections = [*self.opening.parameters(), *self.continuing.parameters()]
        rest = [weight for weight in self.parameters() if all(weight is not other for other in projections)]
        return [(rest, RATE), (projections, RATE / 4)]

"""Word surprisals from a causal language model, such as GPT-2. Needs the `lm` extra."""

import inspect
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from rolecast.core.errors import ModelError
from rolecast.core.progress import counted
from rolecast.lm import hub
from rolecast.lm.prefix_tree import PrefixTree

MAX_WINDOW = 2048  # pieces; for a model that can see more, this bounds the memory
MAX_TREE = 256  # pieces run together; no more, since some models (GPT-Neo) only attend this far back
_SPACE_MARKS = ("Ġ", "▁", " ")  # how vocabularies write the space at the start of a piece

Pieces = tuple[int, ...]
# For each piece of a text, natural logs of two probabilities: that of the piece, and that a space comes after it.
LogProbabilities = NDArray[np.float64]


class CausalModel:
    """A word's pieces are summed. The first word is predicted from the model's start-of-text piece.

    Such models put a space at the start of the next word's piece, so plain sums charge a word for the news that the
    word before it has ended. The space correction moves that cost back (Oh & Schuler 2024; Pimentel & Meister 2024):

        P(word | before) = P(its pieces | before) × P(space | before, word) / P(space | before)
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.tokenizer, self.network = hub.load(name)
        config = self.network.config.get_text_config()
        self.window = min(getattr(config, "max_position_embeddings", None) or MAX_WINDOW, MAX_WINDOW)
        start = self.tokenizer.bos_token_id if self.tokenizer.bos_token_id is not None else self.tokenizer.eos_token_id
        if start is None:
            raise ModelError(f"{name}: its tokenizer has no start-of-text piece to predict the first word from")
        self.start: int = start
        self._parameters = inspect.signature(self.network.forward).parameters
        self._spaced = {n for piece, n in self.tokenizer.get_vocab().items() if piece.startswith(_SPACE_MARKS)}
        self._is_spaced = torch.zeros(self._logits([start]).shape[1])
        if len(self.tokenizer) > len(self._is_spaced):
            raise ModelError(f"{name}: its tokenizer has more pieces than the model; they don't belong together")
        self._is_spaced[list(self._spaced)] = 1
        self.shares_beginnings = self._scores_trees_rightly()

    @staticmethod
    @lru_cache(maxsize=1)
    def load(name: str) -> "CausalModel":
        return CausalModel(name)

    def surprisals(self, texts: Sequence[Sequence[str]], space_correction: bool = True) -> list[list[float]]:
        """In bits, for each word of each text. The model sees a text as its words with a space between them."""
        encoded = [self._encode(words) for words in texts]
        scores = self._score({pieces for pieces, _ in encoded})
        surprisals = []
        for pieces, stops in encoded:
            of_piece, of_space = scores[pieces].T
            so_far = np.cumsum(of_piece)  # the log probability of the text up to each piece
            if space_correction and self._spaced:
                so_far += of_space
                so_far[0] = of_space[0] if len(pieces) > 1 and pieces[1] in self._spaced else 0.0
            surprisals.append((-np.diff(so_far[[0, *stops]]) / math.log(2)).tolist())
        return surprisals

    def _encode(self, words: Sequence[str]) -> tuple[Pieces, list[int]]:
        """The start piece and the text's pieces; and for each word, the place among them of its last piece."""
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        encoding = self.tokenizer(" ".join(words), return_offsets_mapping=True, **options)
        starts = [start for start, _ in encoding["offset_mapping"]]
        last_characters = (end - 2 for end in accumulate(len(word) + 1 for word in words))
        return (self.start, *encoding["input_ids"]), [bisect_right(starts, last) for last in last_characters]

    def _score(self, texts: set[Pieces]) -> dict[Pieces, LogProbabilities]:
        longest = min(MAX_TREE, self.window) if self.shares_beginnings else 0
        long = [pieces for pieces in texts if len(pieces) > longest]
        scores = {pieces: self._score_in_windows(pieces) for pieces in counted(long, "texts scored", len(long))}
        trees = PrefixTree.covering(texts - scores.keys(), longest)
        for tree in counted(trees, "texts scored", size=lambda tree: len(tree.paths)):
            scores |= self._score_tree(tree)
        return scores

    def _score_tree(self, tree: PrefixTree) -> dict[Pieces, LogProbabilities]:
        """One pass over many texts, in which each piece attends only to those before it in its own text."""
        mask = torch.zeros(len(tree.pieces), len(tree.pieces))
        mask.masked_fill_(torch.from_numpy(~tree.visible()), torch.finfo(mask.dtype).min)
        logits = self._logits(tree.pieces, attention_mask=mask[None, None], position_ids=torch.tensor([tree.depths]))
        of_piece, of_space = self._look_up(logits, tree.parents[1:], tree.pieces[1:])
        of_node = np.stack([np.concatenate([[0.0], of_piece]), of_space], axis=1)
        return {pieces: of_node[nodes] for pieces, nodes in tree.paths.items()}

    def _score_in_windows(self, pieces: Pieces) -> LogProbabilities:
        scores = np.zeros((len(pieces), 2))
        for first, new, stop in counted(self._windows(len(pieces)), "windows of a long text scored"):
            following = pieces[new + 1 : stop + 1]
            logits = self._logits([self.start, *pieces[first:stop]], last=stop - new)
            of_piece, scores[new:stop, 1] = self._look_up(logits, range(len(following)), following)
            scores[new + 1 : stop + 1, 0] = of_piece
        return scores

    def _windows(self, length: int) -> Iterator[tuple[int, int, int]]:
        """Each window's first piece after the start piece, its first that no earlier window had, and its end."""
        first, new = 1, 0
        while new < length:
            stop = min(first + self.window - 1, length)
            yield first, new, stop
            first, new = stop - self.window // 2, stop

    def _logits(self, pieces: Sequence[int], last: int = 0, **inputs: Any) -> torch.Tensor:
        """A row for each piece, or for the `last` few."""
        savings = {"logits_to_keep": last, "use_cache": False}
        inputs |= {name: value for name, value in savings.items() if name in self._parameters}
        inputs.setdefault("attention_mask", torch.ones(1, len(pieces), dtype=torch.long))
        with torch.no_grad():
            logits: torch.Tensor = self.network(input_ids=torch.tensor([pieces]), **inputs).logits
        return logits[0, -last:]

    def _look_up(
        self, logits: torch.Tensor, rows: Sequence[int], pieces: Sequence[int]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The log probability of each piece in its row, and of a space in every row. Overwrites the logits."""
        logits -= logits.amax(1, keepdim=True)
        chosen = logits[list(rows), list(pieces)]
        totals = logits.exp_().sum(1).log()
        return (chosen - totals[list(rows)]).numpy(), (logits.mul_(self._is_spaced).sum(1).log() - totals).numpy()

    def _scores_trees_rightly(self) -> bool:
        """Recurrent models, and those that take positions from the order of the input (BLOOM), can't score a tree."""
        if "position_ids" not in self._parameters:
            return False
        texts = [self._encode(text.split())[0][: self.window // 2] for text in ("We ate it all", "We saw a cat")]
        try:
            together = self._score_tree(next(PrefixTree.covering(texts, MAX_TREE)))
        except (ValueError, RuntimeError, IndexError, AssertionError):  # each model refuses the mask in its own way
            return False
        return all(np.allclose(together[pieces], self._score_in_windows(pieces), atol=1e-3) for pieces in texts)

"""The learned part of the grammar: a small network that says which slot comes next, and after what punctuation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rolecast.lm.language import Word
from rolecast.realizer.syntax.progress import Progress, Stage
from rolecast.realizer.syntax.slots import Mark

Floats = NDArray[np.float32]

MARKS: tuple[Word | None, ...] = (None, (",", ","), ("-", "HYPH"), (":", ":"), (";", ":"), ("-", ":"))
NO_MARK, COMMA, HYPHEN, COLON, SEMICOLON, DASH = range(len(MARKS))
_STRONG = (COLON, SEMICOLON, DASH)
_ALLOWED = {
    Mark.ANY: range(len(MARKS)),
    Mark.NONE: (NO_MARK,),
    Mark.SOME: (COMMA, *_STRONG),
    Mark.STRONG: _STRONG,
    Mark.COMMA: (COMMA,),
}
MASKS = np.array([[0 if mark in _ALLOWED[rule] else -1e9 for mark in range(len(MARKS))] for rule in Mark], np.float32)
_STATES = len(Stage) * len(MARKS) * 2


def state(progress: Progress, mark: int) -> int:
    """`mark` is the punctuation before the slot just said."""
    return (progress.stage * len(MARKS) + mark) * 2 + (len(progress.left) == 1)


def shapes(cues: int, width: int, hidden: int) -> dict[str, tuple[int, ...]]:
    sizes: dict[str, tuple[int, ...]] = {"cues": (cues, width), "state": (_STATES, hidden)}
    sizes |= dict.fromkeys(("phrase", "option", "previous", "remaining"), (width, hidden))
    return sizes | {"middle": (hidden, width), "bias": (width,), "marks": (width, len(MARKS)), "prior": (len(MARKS),)}


@dataclass(frozen=True)
class Encoded:
    """A phrase's options, each projected for the three parts that it can play in a step."""

    phrase: Floats
    option: Floats
    previous: Floats
    remaining: Floats


class Network:
    def __init__(self, cues: Sequence[str], weights: Mapping[str, Floats]) -> None:
        self.cues, self.weights = cues, weights
        self.ids = {cue: index for index, cue in enumerate(cues)}
        if {name: array.shape for name, array in weights.items()} != shapes(len(cues), *weights["option"].shape):
            raise ValueError("the network's weights have the wrong shapes")
        if not all(np.abs(array).max() < 1e4 for array in weights.values()):
            raise ValueError("the network's weights are not finite")

    def encode(self, phrase: Sequence[str], options: Sequence[Sequence[str]]) -> Encoded:
        """Cue 0 is always on, so that no option is without one."""
        weights, starts = self.weights, []
        ids: list[int] = []
        for cues in (phrase, *options):
            starts.append(len(ids))
            ids += [0, *(self.ids[cue] for cue in cues if cue in self.ids)]
        vectors = np.maximum(np.add.reduceat(weights["cues"][ids], starts), 0)
        option, previous, remaining = (vectors[1:] @ weights[name] for name in ("option", "previous", "remaining"))
        previous = np.vstack([previous, np.zeros_like(previous[0])])  # row -1, for the first step
        return Encoded(vectors[0] @ weights["phrase"], option, previous, remaining)

    def logits(self, hidden: Floats) -> Floats:
        """From each row's summed projections to a score for each mark."""
        weights = self.weights
        middle = np.maximum(np.maximum(hidden, 0) @ weights["middle"] + weights["bias"], 0)
        return np.asarray(middle @ weights["marks"] + weights["prior"])

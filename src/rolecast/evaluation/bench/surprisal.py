"""The sides that give every word its surprisal under GPT-2."""

from collections.abc import Sequence
from typing import Any

from rolecast.core.errors import ModelError
from rolecast.evaluation.bench.events import GPT2, items
from rolecast.evaluation.bench.measure import MissingError, Round, rate

PEER_BATCH = 32

Rounds = Sequence[Sequence[str]]  # each round's texts


def stimuli(count: int, seed: int) -> list[str]:
    """Items in four conditions, which part at the sixth and the ninth of twelve words."""
    rows: Any = items(2 * count, seed).itertuples()
    return [
        f"Last week the {first.agent!s} would {verb!s} the only {filler!s} in the {second.agent!s}."
        for first, second in zip(rows, rows, strict=True)
        for verb in (first.verb, second.verb)
        for filler in (first.filler, second.filler)
    ]


def _words(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)


def predictors(rounds: Rounds) -> Round:
    """The whole function, with event surprisal and frequency."""
    from rolecast.predictors.api import surprisal

    try:
        surprisal([], lm=GPT2)
    except ModelError as error:
        raise MissingError(str(error)) from None
    return lambda n: rate(_words(rounds[n]), lambda: surprisal(rounds[n], lm=GPT2))


def minicons(rounds: Rounds) -> Round:
    """Its scores for pieces, with the space correction. It has no windows, so a long text is cut, with no overlap."""
    try:
        from minicons.scorer import IncrementalLMScorer

        scorer: Any = IncrementalLMScorer(GPT2, "cpu")
    except ImportError:
        raise MissingError("minicons is not installed") from None
    except OSError:
        raise MissingError(f"{GPT2} could not be downloaded") from None
    tokenizer, longest = scorer.tokenizer, scorer.tokenizer.model_max_length - 8  # a cut text may gain a piece or two

    def run(texts: Sequence[str]) -> None:
        encoded = [tokenizer.encode(text, verbose=False) for text in texts]
        cuts = sorted((ids[n : n + longest] for ids in encoded for n in range(0, len(ids), longest)), key=len)
        size = PEER_BATCH if len(cuts[-1]) < 100 else 1  # long texts would gain only padding
        for first in range(0, len(cuts), size):
            batch = tokenizer.batch_decode(cuts[first : first + size])
            scorer.token_score(batch, surprisal=True, base_two=True, bos_token=True, bow_correction=True)

    return lambda n: rate(_words(rounds[n]), lambda: run(rounds[n]))

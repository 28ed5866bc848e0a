"""The sides that score events, or train on them."""

from typing import TYPE_CHECKING, Any

from rolecast.evaluation.bench.measure import MissingError, Round, rate, use_cores

if TYPE_CHECKING:
    import pandas as pd

GPT2, GPT2_BATCH = "openai-community/gpt2", 64
_EVENTS = 200_000


def items(rows: int, seed: int) -> "pd.DataFrame":
    """Random events, whose contexts hardly ever repeat."""
    import numpy as np
    import pandas as pd

    from rolecast.events.model import EventModel

    vocabulary, rng = EventModel.load().vocabulary, np.random.default_rng(seed)
    words = np.array(vocabulary.words, object)
    nouns = {name: rng.choice(words[: vocabulary.nouns], rows) for name in ("agent", "filler")}
    return pd.DataFrame({"verb": rng.choice(words[vocabulary.verbs], rows), "role": "patient", **nouns})


def fit(rows: int) -> Round:
    import logging

    from rolecast.events import api

    use_cores(1)
    logging.disable(logging.INFO)

    def score(n: int) -> float:
        table = items(rows if n else 10, n)
        return rate(len(table), lambda: api.fit(table))

    return score


def _sentences(rows: int, n: int) -> list[str]:
    """The first two batches of `fit`'s rows in round n, as sentences."""
    table = items(rows, n).head(2 * GPT2_BATCH if n else 4)
    return [f"The {row.agent} will {row.verb} the {row.filler}" for row in table.itertuples()]


def rater(rows: int) -> Round:
    import logging

    from rolecast import rating

    use_cores(1)
    logging.disable(logging.INFO)

    def score(n: int) -> float:
        sentences = _sentences(rows, n)
        return rate(len(sentences), lambda: rating.rate(sentences))

    return score


def gpt2(rows: int) -> Round:
    """The log probability of each token of the sentences, in bfloat16 where the processor has it."""
    import torch
    import transformers

    from rolecast.training import hardware

    try:
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(GPT2, pad_token="<|endoftext|>")
        model = transformers.AutoModelForCausalLM.from_pretrained(GPT2, dtype=hardware.narrow(torch.device("cpu")))
    except OSError:
        raise MissingError(f"{GPT2} could not be downloaded") from None

    def run(sentences: list[str]) -> None:
        sentences.sort(key=lambda sentence: len(tokenizer.tokenize(sentence)))  # less padding
        for first in range(0, len(sentences), GPT2_BATCH):
            batch = tokenizer(sentences[first : first + GPT2_BATCH], padding=True, return_tensors="pt")
            with torch.no_grad():
                model(**batch).logits[:, :-1].log_softmax(-1).gather(2, batch.input_ids[:, 1:, None])

    def score(n: int) -> float:
        sentences = _sentences(rows, n)
        return rate(len(sentences), lambda: run(sentences))

    return score


def training(preset: str, steps: int) -> Round:
    """Steps of a preset, with its own sizes, on events of three words drawn by Zipf's law."""
    import numpy as np
    import torch

    from rolecast.events.network import ABSENT
    from rolecast.training.events.sampling import Sampler
    from rolecast.training.events.settings import PRESETS
    from rolecast.training.events.train import Trainer
    from rolecast.training.events.variants import Network

    torch.set_num_threads(1)
    settings, rng = PRESETS[preset], np.random.default_rng(0)
    events = np.full((_EVENTS, 2, len(settings.roles)), ABSENT, np.int32)
    for position, role in enumerate(("agent", "verb", "patient")):
        events[:, 0, settings.roles.index(role)] = settings.words ** rng.random(_EVENTS) - 1
        events[:, 1, settings.roles.index(role)] = position
    trainer = Trainer(Network(settings, settings.words), Sampler(events, settings.words, settings), settings)

    def run() -> None:
        for _ in range(steps):
            trainer.backward(rng)
            trainer.optimizer.step()

    # A lone step is long enough to need no warming up.
    return lambda n: rate(settings.batch * steps, run) if n or steps > 1 else 0

"""Speed and memory beside a peer. Each side runs in a fresh process, on one thread, on the same input."""

import gc
import logging
import os
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from rolecast.core.errors import InputError
from rolecast.formats.files import read_text

FIT_ROWS, PEER_ROWS = 100_000, 256
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

# Loads what a side needs, and gives a function that does one round's work and says how many units that was.
Side = Callable[[Sequence[str]], Callable[[int], int]]

log = logging.getLogger(__name__)


def _read(texts: Sequence[str]) -> Callable[[int], int]:
    from rolecast.reader.reader import Reader

    reader = Reader.load(threads=1)
    return lambda n: sum(len(sentence.text.split()) for sentence in reader.read(texts[n]))


def _spacy(texts: Sequence[str]) -> Callable[[int], int]:
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
    return lambda n: sum(len(doc.text.split()) for doc in nlp.pipe(texts[n].splitlines()))


def _items(rows: int, seed: int) -> pd.DataFrame:
    from rolecast.events.model import EventModel

    vocabulary, rng = EventModel.load().vocabulary, np.random.default_rng(seed)
    words = np.array(vocabulary.words, object)
    nouns = {name: rng.choice(words[: vocabulary.nouns], rows) for name in ("agent", "filler")}
    return pd.DataFrame({"verb": rng.choice(words[vocabulary.verbs], rows), "role": "patient", **nouns})


def _paragraphs() -> list[str]:
    rows = [f"the {row.agent} will {row.verb} a {row.filler}" for row in _items(6000, 0).itertuples()]
    return [f"When {a}, {b}, and {c}.\n" for a, b, c in zip(rows[::3], rows[1::3], rows[2::3], strict=True)]


def _fit(texts: Sequence[str]) -> Callable[[int], int]:
    from rolecast.events.api import fit

    return lambda n: len(fit(_items(FIT_ROWS if n else 10, n)))


def _gpt2(texts: Sequence[str]) -> Callable[[int], int]:
    import torch
    import transformers

    tokenizer: Any = transformers.AutoTokenizer.from_pretrained("openai-community/gpt2", pad_token="<|endoftext|>")
    model = transformers.AutoModelForCausalLM.from_pretrained("openai-community/gpt2")

    def score(n: int) -> int:
        sentences = [f"The {row.agent} will {row.verb} the {row.filler}" for row in _items(PEER_ROWS, n).itertuples()]
        for first in range(0, len(sentences), 64):
            batch = tokenizer(sentences[first : first + 64], padding=True, return_tensors="pt")
            with torch.no_grad():
                model(**batch).logits[:, :-1].log_softmax(-1).gather(2, batch.input_ids[:, 1:, None])
        return len(sentences)

    return score


JOBS: dict[str, tuple[str, Side, str, Side]] = {
    "read": ("words", _read, "spaCy en_core_web_sm, tagger and parser", _spacy),
    "fit": ("rows", _fit, "GPT-2", _gpt2),
}


def _measure(side: Side, texts: Sequence[str]) -> tuple[list[float], float | None] | None:
    """Units per CPU second in each round after the first, and peak megabytes; None if the side isn't installed."""
    gc.set_threshold(100_000)  # as the command line does
    if side is not _gpt2:
        sys.modules.setdefault("torch", None)  # type: ignore[arg-type]  # or spaCy imports it, where it is installed
    try:
        work = side(texts)
    except (ImportError, OSError):
        return None
    rates = []
    for n in range(len(texts)):
        began = time.process_time()
        rates.append(work(n) / (time.process_time() - began))
    if sys.platform == "win32":
        return rates[1:], None
    import resource

    return rates[1:], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def bench(text: Path | None, jobs: Sequence[str], rounds: int) -> pd.DataFrame:
    """The text is cut into a part for warming up and one for each round, so no round finds its words cached."""
    if unknown := set(jobs) - set(JOBS):
        raise InputError(f"unknown job {min(unknown)!r}; use {', '.join(JOBS)}")
    # Without a file, the input is generated from the event model's vocabulary.
    lines = read_text(text).splitlines(keepends=True) if text else _paragraphs()
    texts = ["".join(part) for part in np.array_split(np.array(lines, object), rounds + 1)]
    if not all(part.strip() for part in texts):
        raise InputError(f"too short: {rounds} rounds need {rounds + 1} paragraphs or more, one a line", text)
    rows = []
    for job in jobs or JOBS:
        unit, own, peer_name, peer = JOBS[job]
        log.info("measuring %s", job)
        with (
            patch.dict(os.environ, _ONE_THREAD),
            ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
        ):
            results = list(pool.map(_measure, (own, peer), (texts, texts)))
        baseline = statistics.median(results[1][0]) if results[1] else np.nan
        for system, result in zip(("rolecast", peer_name), results, strict=True):
            row: dict[str, object] = {"job": job, "system": system, "unit": f"{unit}/s" if result else "missing"}
            if result:
                rates, megabytes = result
                row |= {"median": round(statistics.median(rates)), "low": round(min(rates)), "high": round(max(rates))}
                row |= {
                    "ratio": round(statistics.median(rates) / baseline, 2),
                    "peak_mb": megabytes and round(megabytes),
                }
            rows.append(row)
    return pd.DataFrame(rows)

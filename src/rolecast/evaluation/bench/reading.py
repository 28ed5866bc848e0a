"""The sides that read text. `texts` has a text for each round, so that no round finds its words cached."""

import logging
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rolecast.evaluation.bench.measure import MissingError, Round, rate, seconds, use_cores, without_torch

Main = Callable[[list[str]], None]  # the command line


def _per_second(texts: Sequence[str], work: Callable[[str], object]) -> Round:
    return lambda n: rate(len(texts[n].split()), lambda: work(texts[n]))


def function(texts: Sequence[str]) -> Round:
    use_cores(1)
    import rolecast

    return _per_second(texts, rolecast.read)


def component(texts: Sequence[str]) -> Round:
    """A blank English pipeline with rolecast's component, on a paragraph at a time."""
    use_cores(1)
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("rolecast")
    return _per_second(texts, lambda text: sum(map(len, nlp.pipe(text.splitlines()))))


def spacy_parser(texts: Sequence[str]) -> Round:
    without_torch()
    import spacy

    try:
        nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
    except OSError:
        raise MissingError("en_core_web_sm is not installed") from None
    return _per_second(texts, lambda text: sum(map(len, nlp.pipe(text.splitlines()))))


def network_share(texts: Sequence[str]) -> Round:
    """The percentage of the reader's time that passes inside ONNX Runtime's `run`."""
    use_cores(1)
    from rolecast.reader.reader import Reader  # first, as it turns the runtime's telemetry off

    # isort: split
    from onnxruntime import InferenceSession

    reader, run, inside = Reader.load(), InferenceSession.run, list[float]()

    def timed(*arguments: object) -> object:
        began = time.process_time()
        outputs = run(*arguments)
        inside.append(time.process_time() - began)
        return outputs

    def share(n: int) -> float:
        inside.clear()
        whole = seconds(lambda: reader.read(texts[n]))
        return 100 * sum(inside) / whole

    InferenceSession.run = timed
    return share


def run_command(main: Main, words: list[str]) -> None:
    try:
        main(words)
    except SystemExit as stop:
        if stop.code:
            raise


def _seconds_on_text(main: Main, words: Sequence[str], text: str, clock: Any) -> float:
    """The seconds that a command takes from a file of this text to a file or folder of results."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder) / "text.txt", Path(folder) / "out.tsv"
        source.write_text(text, "utf-8")
        return seconds(lambda: run_command(main, [*words, str(source), "-o", str(output)]), clock)


def command(main: Main, name: str, texts: Sequence[str], shard: int) -> Round:
    """A whole command on one core. A corpus gets shards of `shard` characters, so that a short text fills several."""
    use_cores(1)
    logging.disable(logging.INFO)
    words = name.split()
    if name == "corpus build":
        from rolecast.corpus import build

        build.SHARD_CHARACTERS, words = shard, [*words, "--workers", "1"]
    return lambda n: len(texts[n].split()) / _seconds_on_text(main, words, texts[n], time.process_time)


def query(text: str, folder: Path) -> Round:
    """Words a second that a search for a verb's patients goes through. Building the corpus is not timed."""
    use_cores(1)
    logging.disable(logging.INFO)
    import rolecast

    (source := folder / "text.txt").write_text(text, "utf-8")
    rolecast.build_corpus([source], folder / "corpus", workers=1)
    return lambda _: rate(
        len(text.split()), lambda: rolecast.query_corpus(folder / "corpus", verb="say", role="patient")
    )

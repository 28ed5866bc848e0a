"""The targets of `fuzz.py` under atheris (`pip install atheris`), which keeps the inputs that reach new code.

python tests/fuzz/guided.py trees FOLDER --seconds 600    # of processor time; FOLDER keeps the inputs and the faults
"""

import argparse
import gc
import os
import tempfile
import time
import traceback
import types
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris
import fuzz

PARSERS = ["formats", "categorial", "ccg", "that_choice", "realizer.notation", "realizer.hlds", "lm", "events.columns"]
CHOICES = 16  # an input's first byte seeds the target's other choices, such as which file of a grammar to damage


class Given(fuzz.Case):
    """A case whose damaged file is the rest of the fuzzer's input. With no rest, it notes the sound file."""

    def __init__(self, data):
        super().__init__(data[0] % CHOICES if data else 0)
        self.rest, self.sound, self.way = data[1:], b"", None

    def damage(self, data, way=fuzz.mutations.text):
        self.sound, self.way = data, way
        return self.rest or data


def run(target, data):
    with tempfile.TemporaryDirectory(prefix="fuzz-") as folder:
        fuzz.run_case(target, case := Given(data), Path(folder))
    return case


def instrument():
    """Only the parsers' functions count as coverage, so that the models run at full speed."""
    names = tuple(f"rolecast.{name}" for name in PARSERS)
    for found in gc.get_objects():
        if isinstance(found, types.FunctionType) and (found.__module__ or "").startswith(names):
            atheris.instrument_func(found)


def main(target, folder, seconds):
    (inputs := folder / "inputs").mkdir(parents=True, exist_ok=True)
    sound = [run(target, bytes([choice])) for choice in range(CHOICES)]
    for choice, case in enumerate(sound):
        (inputs / f"sound-{choice}").write_bytes(bytes([choice]) + case.sound)
    instrument()
    cases, faults, end = 0, set(), time.process_time() + seconds

    def mutate(data, limit, seed):
        """Half of the changes are libFuzzer's, and half know the format."""
        if len(data) > 1 and seed % 2:
            with suppress(Exception):  # such as XML that no longer parses
                return (data[:1] + sound[data[0] % CHOICES].way(data[1:], Random(seed)))[:limit]
        return atheris.Mutate(data, limit)

    def test(data):
        nonlocal cases
        cases, start, fault = cases + 1, time.process_time(), None
        try:
            run(target, data)
        except Exception as error:
            frame = [f for f in traceback.extract_tb(error.__traceback__) if "site-packages" not in f.filename][-1]
            fault = f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
        fault = "slow" if time.process_time() - start > fuzz.SLOW else fault
        if fault and fault not in faults:
            faults.add(fault)
            (folder / fault).write_bytes(data)
        if time.process_time() > end:
            print(f"{target}: {cases} cases; faults: {sorted(faults)}", flush=True)
            os._exit(bool(faults))

    flags = ["guided", str(inputs), f"-artifact_prefix={folder}/", "-max_len=30000", "-rss_limit_mb=4000"]
    flags.append("-report_slow_units=1200")  # libFuzzer goes by the clock, which says little on a busy machine
    atheris.Setup(flags, test, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("target", choices=fuzz.TARGETS)
    options.add_argument("path", type=Path, help="a folder; or a fault's file, to run it again")
    options.add_argument("--seconds", type=float, default=600)
    given = options.parse_args()
    if given.path.is_file():
        run(given.target, given.path.read_bytes())
    else:
        main(given.target, given.path, given.seconds)

"""Damage each kind of input at random, and use it: the outcome must be a result or a rolecast error.

python tests/fuzz/fuzz.py trees --seconds 600    # each new kind of fault, with its case number
python tests/fuzz/fuzz.py trees --case 1234      # that case again, with its traceback

`guided.py` runs the same targets with coverage guidance.
"""

import argparse
import faulthandler
import hashlib
import itertools
import json
import lzma
import shutil
import tempfile
import time
import traceback
import warnings
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import mutations
import pandas as pd

import rolecast
from rolecast import models
from rolecast.ccg import drawing, ngrams, parser, search, testbed
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.ranker import Language, Ranker
from rolecast.formats import arpa, conllu, penman
from rolecast.formats.files import read_lines
from rolecast.lm import packing
from rolecast.lm.trigram import Trigram
from rolecast.reader.api import units
from rolecast.realizer import hlds
from rolecast.that_choice import edits, sources
from rolecast.that_choice import table as clause_table
from rolecast.that_choice.chooser import Chooser

TESTS = Path(__file__).parents[1]
SEEDS, GRAMMAR = TESTS / "fuzz" / "seeds", TESTS.parent / "examples" / "grammar"
STORED, ARPA = TESTS / "stored" / "format-1", SEEDS / "model.arpa"
SLOW = 10  # seconds of processor time for one case


class Case(Random):
    """The random choices of one case."""

    def damage(self, data, way=mutations.text):
        for _ in range(self.choice([1, 1, 1, 2, 2, 3, 6])):
            data = way(data, self)
        return data


def _clauses(seed, random, folder):
    (path := folder / seed).write_bytes(random.damage((SEEDS / seed).read_bytes()))
    for one in clause_table.scored(sources.Search(relative=True).in_path(path), Chooser.load()):
        assert 0 <= clause_table.row(one, "")["p_that"] <= 1
        edits.edit(one, 0.5)
    list(units(path))  # as `read` takes the file


def _table(random, folder):
    (path := folder / "table.jsonl").write_bytes(random.damage((SEEDS / "table.jsonl").read_bytes()))
    rolecast.fit(path, role="patient")


def _forms(random, folder):
    (path := folder / "forms").write_bytes(random.damage((SEEDS / "forms.penman").read_bytes()))
    if random.random() < 0.3:
        document = "".join(hlds.document(penman.loads((SEEDS / "forms.penman").read_text("utf-8"))))
        path.write_bytes(random.damage(document.encode(), mutations.xml))
    assert all(said.text for said in rolecast.say(path, 2))


def _conllu(random, folder):
    (path := folder / "a.conllu").write_bytes(random.damage((SEEDS / "sentences.conllu").read_bytes()))
    for sentence in rolecast.read(path):
        conllu.loads(conllu.dumps(sentence))
    rolecast.say(rolecast.form(path))
    list(sources.load(path))


def _arpa(random, folder):
    path = folder / "model.arpa"
    path.write_bytes(random.damage(ARPA.read_bytes()))
    stream, _ = ngrams.from_arpa(path, ())
    assert abs(stream.score(("<s>", "Kim", "smiled", "Kim", "<unk>", "</s>"))) < 1e6
    packing.save(Trigram.from_arpa(arpa.load(read_lines(path))), folder, "word")
    model = packing.load(folder, "word")
    assert abs(sum(model.score(["Kim", "smiled", "x"]))) < 1e6
    model.to_arpa()


def _use_grammar(folder, random):
    grammar = Grammar(folder)
    items = testbed.load(grammar)
    for item in [items[0], random.choice(items)]:
        with suppress(rolecast.InputError):
            parses = parser.parse(grammar, item.string, 0.3)
            for each in parses[:2]:
                drawing.row(grammar, item.string, 1, each, True)
                drawing.svg([drawing.figure(each.derivation, grammar.types, True)])
            if form := testbed.form_of(grammar, item, parses):
                search.best_sentences(Ranker(grammar, Language()), form, 2, 0.3)


def _grammar(random, folder):
    shutil.copytree(GRAMMAR, folder, dirs_exist_ok=True)
    path = folder / f"{random.choice(['grammar', 'lexicon', 'morph', 'rules', 'types', 'testbed'])}.xml"
    path.write_bytes(random.damage(path.read_bytes(), mutations.xml if random.random() < 0.85 else mutations.text))
    _use_grammar(folder, random)


def _dotccg(random, folder):
    (path := folder / "a.ccg").write_bytes(random.damage((GRAMMAR.parent / "owls.ccg").read_bytes()))
    _use_grammar(path, random)


def _categories(random, folder):
    shutil.copytree(GRAMMAR, folder, dirs_exist_ok=True)
    path = folder / random.choice(["lexicon.xml"] * 3 + ["rules.xml"])
    way = partial(mutations.xml, within="(//atomcat | //complexcat)/descendant-or-self::*")
    path.write_bytes(random.damage(path.read_bytes(), way))
    _use_grammar(folder, random)


TEXT = "Owls said that they hunt mice at night. The cow gave up."
FORM = '(g / go :tense past :subj (w / wug :num pl :mod (o / old)) :mod (b / beach :prep "on") :obj (p / "Pat"))'


def _use_reader(folder):
    rolecast.form(rolecast.read(TEXT, model=folder))


def _use_events(folder):
    table = pd.DataFrame({"verb": ["ate", "zorb"], "agent": "cows", "role": ["patient", "time"], "filler": "mice"})
    rolecast.fit(table, model=folder, signature=True)
    rolecast.predict(verb="hunt", role="agent", model=folder)
    rolecast.predict(agent="owl", role="verb", model=folder)
    rolecast.predict(verb="hunt", word="owl", model=folder)
    rolecast.similar(pd.DataFrame({"verb1": ["eat"], "verb2": "hunt"}), model=folder)


def _use_chooser(folder):
    chooser = Chooser.load(folder)
    for one in clause_table.scored(sources.load(SEEDS / "trees.mrg"), chooser):
        clause_table.row(one, "")
        chooser.reasons(one.clause.site)


def _use_realizer(folder):
    rolecast.say(FORM, 2, explain=True, model=folder)
    rolecast.say(pd.DataFrame({"agent": ["wugs"], "verb": "went", "location": "beach"}), model=folder)


PARTS = {  # the stored models that make up a folder with the part, and a use of it
    "reader": (["model"], _use_reader),
    "events": (["model"], _use_events),
    "rater": (["rater-model"], lambda folder: rolecast.rate(["The brick fed the dog."], model=folder)),
    "that": (["that-model"], _use_chooser),
    "lm": (["that-model"], _use_chooser),
    "ranker": (["that-model", "realizer-model"], _use_realizer),
    "realizer": (["that-model", "realizer-model"], _use_realizer),
    "ccg": (["ccg-model"], lambda folder: list(rolecast.ccg_say(GRAMMAR / "forms.xml", GRAMMAR, ARPA, folder))),
    "nouns": (
        ["nouns-model", "that-model", "realizer-model"],
        lambda folder: rolecast.stimuli(["cut", "give"], model=folder),
    ),
}


def rehash(path):
    manifest = json.loads((path.parent / models.MANIFEST).read_bytes())
    manifest["files"][path.name] = hashlib.sha256(path.read_bytes()).hexdigest()
    (path.parent / models.MANIFEST).write_text(json.dumps(manifest))


def _model(random, folder):
    """The manifest usually gets the damaged file's hash, as if someone had written the model by hand."""
    stored, use = PARTS[part := random.choice(list(PARTS))]
    for name in stored:
        shutil.copytree(STORED / name, folder, dirs_exist_ok=True)
    path = random.choice(sorted((folder / part).iterdir()))
    unpack, pack = (lzma.decompress, lzma.compress) if path.suffix == ".xz" else (bytes, bytes)
    way = {".onnx": mutations.noise, ".safetensors": mutations.tensors}.get(path.suffix, mutations.values)
    way = way if random.random() < 0.9 else mutations.text
    path.write_bytes(pack(random.damage(unpack(path.read_bytes()), way)))
    if path.name != models.MANIFEST and random.random() < 0.98:
        rehash(path)
    use(folder)


TARGETS = {
    "trees": partial(_clauses, "trees.mrg"),
    "derivations": partial(_clauses, "derivations.auto"),
    "chat": partial(_clauses, "talk.cha"),
    "transcript": partial(_clauses, "talk.txt"),
    "subtitles": partial(_clauses, "talk.vtt"),
    "markdown": partial(_clauses, "draft.md"),
    "latex": partial(_clauses, "draft.tex"),
    "conllu": _conllu,
    "table": _table,
    "forms": _forms,
    "arpa": _arpa,
    "categories": _categories,
    "grammar": _grammar,
    "dotccg": _dotccg,
    "model": _model,
}


def run_case(target, case, folder):
    """Whether the damaged input gave a result."""
    with warnings.catch_warnings(action="ignore"), suppress(rolecast.RolecastError):
        TARGETS[target](case, folder)
        return True
    return False


def fuzz(target, first, seconds):
    outcomes, end = Counter(), time.monotonic() + seconds
    for case in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first)):
        faulthandler.dump_traceback_later(12 * SLOW, exit=True)
        start = time.process_time()
        with tempfile.TemporaryDirectory(prefix=f"fuzz-{target}-{case}-") as folder:  # a crash leaves its input
            try:
                outcome = "results" if run_case(target, Case(case), Path(folder)) else "refusals"
            except Exception as error:
                frame = [f for f in traceback.extract_tb(error.__traceback__) if "site-packages" not in f.filename][-1]
                outcome = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
                if outcome not in outcomes:
                    print(f"case {case}: {outcome}: {str(error)[:100]!r}", flush=True)
        outcomes[outcome] += 1
        if time.process_time() - start > SLOW:
            print(f"case {case}: slow", flush=True)
    print(f"{target}: {outcomes.total()} cases: {dict(outcomes)}")
    return outcomes.keys() <= {"results", "refusals"}


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("target", choices=TARGETS)
    options.add_argument("--seconds", type=float, help="run cases for this long")
    options.add_argument("--case", type=int, default=0, help="the first or only case")
    given = options.parse_args()
    faulthandler.enable()
    if given.seconds:
        raise SystemExit(not fuzz(given.target, given.case, given.seconds))
    print(kept := tempfile.mkdtemp(prefix="fuzz-"))
    print("a result" if run_case(given.target, Case(given.case), Path(kept)) else "refused")

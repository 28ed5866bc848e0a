"""Measure the limits of docs/limits.md, each case in its own process under a cap on memory and time (Unix only).

python scripts/limits.py refusals [WORD]    # input past each limit, most of it endless
python scripts/limits.py scaling [WORD]     # a usual input, and ten times as much
"""

import io
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import suppress
from itertools import chain, count, islice, repeat
from pathlib import Path
from random import Random

MEMORY, SECONDS = 2 << 30, 60
GRAMMAR = Path(__file__).parents[1] / "examples" / "grammar"
SAY_CCG = ["say", GRAMMAR / "forms.xml", "--grammar", GRAMMAR]
ROW = "{}\tword\t_\t_\t_\t_\t_\t_\t_\t_\n"
ARPA = "\\data\\\nngram 1={}\n\\1-grams:\n"
NODE = '<rel name="mod"><node id="n{}" pred="old"/></rel>'


def endless(opening, piece):
    return chain([opening], map(piece.format, count(2)) if "{}" in piece else repeat(piece * 1000))


def xml_form(nodes):
    return ['<lf><node id="n" pred="soup">', *map(NODE.format, range(nodes)), "</node></lf>"]


REFUSALS = {
    "CoNLL-U words": (["read", "-"], endless(ROW.format(1), ROW)),
    "CoNLL-U comments": (["read", "-"], endless(ROW.format(1) + "\n", "# note\n\n")),
    "CoNLL-U line": (["form", "-"], endless(ROW.format(1) + "2\t", "a")),
    "tree depth": (["that", "-"], endless("( (S (NP ", "(NP\n")),
    "tree words": (["that", "-"], endless("( (S (NP ", "(NN a)\n")),
    "tree line": (["that", "-"], endless("( (S (NP ", "a")),
    "derivation line": (["that", "-"], endless("", "(<T N 0 1> ")),
    "table size": (["fit", "-"], endless("verb,role,filler\n", "cut,agent,chef\n")),
    "table columns": (["fit", "-"], islice(endless("verb,role,filler", ",a"), 50_000)),
    "table cells": (["fit", "-"], ["verb,role,filler" + ",a" * 1990 + "\n", "cut\n" * 1_000_000]),
    "table cell": (["fit", "-"], islice(endless('verb,role,filler\n"', "a\n"), 50_000)),
    "forms file": (["say", "-"], endless("", "(a / b)\n")),
    "form depth": (["say", "-"], islice(endless("(a / b", " :mod (a{} / b"), 1_000_000)),
    "form nodes": (["say", "-"], islice(endless("(a / b", " :mod (a{} / b)"), 1_000_000)),
    "form word": (["say", "-"], ['(a / "', "a" * 50_000_000, '")']),
    "HLDS nodes": (["say", "-"], lambda: xml_form(500_000)),
    "XML size": (["say", "-", "--grammar", GRAMMAR], endless("<lf>", "<a/>")),
    "CCG form": (["say", "-", "--grammar", GRAMMAR], lambda: xml_form(2000)),
    "CCG sentence": (["ccg", "parse", GRAMMAR], endless("", "Kim ")),
    "CCG search": (["ccg", "parse", GRAMMAR, "--time-limit", "1"], ["Kim said " * 25 + "Kim smiled" + " slowly" * 45]),
    "ARPA size": ([*SAY_CCG, "--lm", "/dev/stdin"], endless(ARPA.format(10**9), "-1 w{}\n")),
    "ARPA count": ([*SAY_CCG, "--lm", "/dev/stdin"], endless(ARPA.format(1000), "-1 w{}\n")),
    "ARPA line": ([*SAY_CCG, "--lm", "/dev/stdin"], endless(ARPA.format(1000), "a")),
    "design": (["stimuli", "--verbs", "-"], ["verb\n", "cut\n" * 100_000]),
}


def _words(random):
    """Varied words, so that caches flatter neither size."""
    from rolecast.designer.nouns import Lexicon

    lexicon = Lexicon.load()
    nouns, verbs = sorted(lexicon.nouns), sorted(word for word in lexicon.verbs if word.isalpha())
    while True:
        yield {"a": random.choice(nouns), "b": random.choice(nouns), "v": random.choice(verbs), "n": random.random()}


def lines(piece, opening="", closing=""):
    return lambda words, n: opening.format(n) + "".join(piece.format(**w) for w in islice(words, n)) + closing


def command(*arguments):
    def run(path):
        from rolecast.cli import main

        try:
            main([str(path if each is None else each) for each in (*arguments, "-o", path.with_suffix(".tsv"))])
        except SystemExit as stop:
            assert not stop.code

    return run


def parser(name):
    def run(path):
        from rolecast.formats import arpa, ccgbank, conllu, penman, ptb

        with path.open(encoding="utf-8") as stream:
            module = {"arpa": arpa, "ccgbank": ccgbank, "conllu": conllu, "penman": penman, "ptb": ptb}[name]
            deque(module.load(stream), 0)

    return run


def _with_words(path):
    folder = shutil.copytree(GRAMMAR, path.parent / "grammar", dirs_exist_ok=True)
    morph = folder / "morph.xml"
    morph.write_text(morph.read_text().replace("</morph>", path.read_text() + "</morph>"))
    command("ccg", "parse", folder, "Kim smiled")(path)


def _sentences(_, n):
    random, names = Random(n), ["Kim", "Robin", "the cook", "a critic", "the old guest"]
    return "".join("{} said {} served {} the soup .\n".format(*random.choices(names, k=3)) for _ in range(n))


def _hlds(path):
    from rolecast.formats import hlds

    hlds.loads(path.read_text())


def _table(path):
    from rolecast.formats import tables

    tables.load(path)


FORM = '(s / say :tense past :subj (a / {a} :det def) :comp (v / {v} :modal "can" :subj (b / {b} :num pl)))\n'
CLAUSE = " :op{i} (v{i} / {v} :tense past :subj (a{i} / {a} :det def) :obj (b{i} / {b} :num pl))"
TEXT = "The {a} said we could {v} a {b} in the morning. "
TREE = "( (S (NP (DT the) (NN {a})) (VP (VBP {v}) (NP (DT a) (NN {b})))))\n"
DERIVATION = "(<T S 1 2> (<L NP NN NN {a} NP>) (<T S\\NP 0 2> (<L V VB VB {v} V>) (<L NP NN NN {b} NP>) ) )\n"
CONLLU = "1\t{a}\t_\t_\t_\t_\t2\t_\t_\t_\n2\t{v}\t_\t_\t_\t_\t0\t_\t_\t_\n3\t{b}\t_\t_\t_\t_\t2\t_\t_\t_\n\n"
HLDS = '<lf><node id="v" pred="smile" tense="past"><rel name="Agent"><node id="k" pred="Kim"/></rel></node></lf>'


def _one_form(words, n):
    return "(c / and" + "".join(CLAUSE.format(i=i, **w) for i, w in enumerate(islice(words, n // 3), 1)) + ")"


SCALING = {  # the usual size, the input of a size, and its use
    "say, forms": (50, lines(FORM), command("say", None)),
    "say, nodes in one form": (60, _one_form, command("say", None)),
    "form, sentences": (100, lines(TEXT), command("form", None)),
    "fit, rows": (1000, lines("{v},{a},patient,{b}\n", "verb,agent,role,filler\n"), command("fit", None)),
    "ccg parse, sentences": (100, _sentences, command("ccg", "parse", GRAMMAR, None)),
    "ccg parse, words in the grammar": (5000, lines('<entry word="{a}{n}" pos="N" macros="@sg"/>'), _with_words),
    "say --grammar, forms": (200, lines(HLDS, "<xml>", "</xml>"), command("say", None, "--grammar", GRAMMAR)),
    "trees": (3000, lines(TREE), parser("ptb")),
    "derivations": (3000, lines(DERIVATION), parser("ccgbank")),
    "CoNLL-U sentences": (3000, lines(CONLLU), parser("conllu")),
    "PENMAN forms": (1000, lines(FORM), parser("penman")),
    "HLDS forms": (3000, lines(HLDS, "<xml>", "</xml>"), _hlds),
    "ARPA n-grams": (30_000, lines("-1.5 {a}{n} -0.5\n", ARPA, "\\end\\\n"), parser("arpa")),
    "table rows": (30_000, lines("{v},{a},patient,{b}\n", "verb,agent,role,filler\n"), _table),
}


def _cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def _measure(arguments, pieces=()):
    """The exit status, processor seconds, peak megabytes and last line of output."""
    with tempfile.TemporaryFile() as log:
        child = subprocess.Popen([sys.executable, *arguments], -1, None, subprocess.PIPE, log, log, preexec_fn=_cap)
        with suppress(BrokenPipeError), io.TextIOWrapper(child.stdin, "utf-8") as stream:
            stream.writelines(pieces() if callable(pieces) else pieces)
        _, status, usage = os.wait4(child.pid, 0)
        log.seek(0)
        last = (log.read().decode().splitlines() or [""])[-1]
    megabytes = usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, megabytes, last


def _scale(name):
    """After a first, small run that loads the models."""
    (usual, make, use), words, seconds = SCALING[name], _words(Random(0)), []
    with tempfile.TemporaryDirectory() as folder:
        for size in (usual // 10, usual, 10 * usual):
            (path := Path(folder) / "input.txt").write_text(make(words, size), "utf-8")
            start = time.process_time()
            use(path)
            seconds.append(time.process_time() - start)
    print(f"{usual:,} | {seconds[1]:.2f} | {seconds[2]:.2f} | {seconds[2] / seconds[1]:.1f}")


def main(mode, word=""):
    failed = False
    for name in (name for name in (REFUSALS if mode == "refusals" else SCALING) if word in name):
        if mode == "refusals":
            arguments, pieces = REFUSALS[name]
            code, seconds, megabytes, last = _measure(["-c", "import rolecast.cli as c; c.main()", *arguments], pieces)
            print(f"| {name} | {code} | {seconds:.1f} s | {megabytes} MB | {last[:130]} |", flush=True)
        else:
            code, _, megabytes, last = _measure([__file__, "one", name])
            print(f"| {name} | {last} | {megabytes} MB |", flush=True)
        failed |= (code, last[:6]) != (2, "error:") if mode == "refusals" else code != 0
    return failed


if __name__ == "__main__":
    if sys.argv[1:2] not in (["refusals"], ["scaling"], ["one"]):
        sys.exit(__doc__)
    sys.exit(_scale(sys.argv[2]) if sys.argv[1] == "one" else main(*sys.argv[1:]))

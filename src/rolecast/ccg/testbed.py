"""A grammar's regression tests: how many parses each string has, and whether its form gives the string back."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rolecast.ccg.chart import TIME_LIMIT, Budget, LimitError
from rolecast.ccg.forest import contains
from rolecast.ccg.goal import Goal
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.hypertagger import realizing
from rolecast.ccg.hypertagger.realizing import hypertagger_of
from rolecast.ccg.lookup import Lookup, UncoveredError
from rolecast.ccg.parser import Parse, UnknownWordError, parse
from rolecast.ccg.realizer import Forest, realize, search
from rolecast.ccg.schema import count, flag
from rolecast.ccg.tokens import tokenize
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.progress import counted
from rolecast.core.sharing import PerProcess, in_processes
from rolecast.formats import dotccg, xml
from rolecast.formats.files import StrPath, name_of
from rolecast.formats.hlds import Form
from rolecast.formats.xml import ElementError

COLUMNS = ("string", "expected", "parses", "realized", "complete", "known", "passed")
_SHARED_ITEMS = 25  # for a process to take at a time
_NOTES = ("comment", "alt", "full-words", "pred-info")  # for people, or for OpenCCG's taggers and scorers


@dataclass
class Item:
    string: str
    expected: int
    known: bool  # known to fail
    form: Form | None  # after the grammar's transforms
    source: str
    line: int | None
    must_realize: bool = True  # the testbed of a `.ccg` file speaks only of parses

    def warn(self, cause: object) -> None:
        warnings.warn(f"{self.source}, line {self.line}: {cause}", RolecastWarning, stacklevel=2)


def load(grammar: Grammar, path: StrPath | None = None) -> list[Item]:
    """The items of `path`, which is XML or a `.ccg` file; by default, the grammar's own."""
    if path is None and grammar.testbed is not None:
        path, root = grammar.files[0], grammar.testbed
    else:
        path = path or grammar.folder / "testbed.xml"
        root = dotccg.load(path).testbed if dotccg.is_dotccg(path) else xml.load(path)
    items = []
    with xml.naming(path):
        for element in (*root, *root.iterfind("item/*")):
            if element.tag not in (*_NOTES, "item" if element.getparent() is root else "lf"):
                raise xml.unsupported(element)
        for item in root.iterchildren("item"):
            expected, lf = count(item, "numOfParses", 1), item.find("lf")
            form = None if lf is None else grammar.read_form(lf)
            string = xml.required(item, "string")
            known, line = flag(item, "known"), xml.line_of(item)
            items.append(Item(string, expected, known, form, name_of(path), line, not dotccg.is_dotccg(path)))
        if not items:
            raise ElementError(
                "the grammar has no testbed" if dotccg.is_dotccg(path) else "the testbed has no <item>", root
            )
    return items


def form_of(grammar: Grammar, item: Item, parses: list[Parse]) -> Form | None:
    """An item's own form, or else that of its first parse as a user would save it and give it back."""
    if item.form or not parses or not parses[0].form:
        return item.form
    return grammar.read_form(grammar.write_form(parses[0].form)[0])


def tokens_of(grammar: Grammar, item: Item) -> list[str]:
    """An extracted grammar takes any word, so its sentences are split only at spaces."""
    return item.string.split() if hypertagger_of(grammar) else tokenize(item.string, grammar.lexicon.by_word)


def forests(grammar: Grammar, form: Form, time_limit: float = TIME_LIMIT) -> Iterator[Forest]:
    """The forest of a form; for an extracted grammar, ever larger ones."""
    if hypertagger_of(grammar):
        yield from realizing.forests(grammar, form, time_limit)
    else:
        yield realize(grammar, form, time_limit)


def _is_realized_by_its_words(grammar: Grammar, form: Form, tokens: list[str], time_limit: float) -> bool:
    """A search among the sentence's own words is far quicker. It settles the matter only if it finds the sentence."""
    if not hypertagger_of(grammar):
        forms = {piece for token in tokens for piece in (token, *token.split(":"))}
        with suppress(UncoveredError):
            forest = search(Lookup(grammar, Goal(form, grammar.types), Budget(time_limit), forms))
            return not forest.stopped and contains(forest.roots, tokens)
    return False


def run(grammar: PerProcess[Grammar], items: list[Item], time_limit: float) -> Iterator[dict[str, object]]:
    rows = in_processes(partial(_run_each, grammar, time_limit), items, _SHARED_ITEMS)
    return counted(rows, "items tested", len(items))


def _run_each(grammar: PerProcess[Grammar], time_limit: float, items: Iterable[Item]) -> Iterator[dict[str, object]]:
    for item in items:
        try:
            yield _run(grammar.value, item, time_limit)
        except InputError as error:
            raise InputError(str(error), item.source, item.line) from None


def _run(grammar: Grammar, item: Item, time_limit: float) -> dict[str, object]:
    parses: list[Parse] = []
    realized, complete = False, True
    is_parsed = not (item.form and hypertagger_of(grammar))  # an extracted grammar gives countless parses
    try:
        parses = parse(grammar, item.string, time_limit) if is_parsed else []
    except (UnknownWordError, LimitError) as error:
        item.warn(error)
        complete = not isinstance(error, LimitError)
    count_is_right = not is_parsed or (complete and len(parses) == item.expected)
    if form := form_of(grammar, item, parses):
        tokens = tokens_of(grammar, item)
        realized = _is_realized_by_its_words(grammar, form, tokens, time_limit)
        try:
            for forest in () if realized else forests(grammar, form, time_limit):
                realized = contains(forest.roots, tokens)
                if forest.stopped:
                    item.warn(forest.stopped)
                    complete = False
                if realized:
                    break
        except UncoveredError as error:
            item.warn(error)
    passed = count_is_right and (realized or not item.expected or not form or not item.must_realize)
    found = len(parses) if is_parsed else None
    return dict(zip(COLUMNS, (item.string, item.expected, found, realized, complete, item.known, passed), strict=True))

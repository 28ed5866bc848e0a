"""Small grammars for tests, written in a short notation.

A category is `s#1[form=fin,E]\\<np~1[num=?N,X]/(s$1)`: `#` gives an id, `~` inherits from one, a capital is the index,
`@x` a semantic value and `%V` a semantic variable. After a slash come its mode, or `%M`, and `!` or `+` for inert
or active. A meaning follows a colon: `E(* Agent:X tense=past)`.
"""

import re
import shutil
from pathlib import Path

import pytest
from lxml import etree
from lxml.builder import E

from rolecast.ccg.grammar import Grammar
from rolecast.ccg.ranker import Language, Ranker
from rolecast.ccg.search import best_sentences
from rolecast.core.sentence import Predicate, Sentence, Token
from rolecast.formats import hlds

EXAMPLE = Path(__file__).parents[2] / "examples" / "grammar"
_ATOM = re.compile(r"(\w+)(?:#(\d))?(?:~(\d))?(?:\[(.*?)\])?")
_SLASH = re.compile(r"([/\\|])(x>|<x|[*^x<>]|%[A-Z])?([!+])?")


def _given(**attributes):
    return {name: value for name, value in attributes.items() if value}


def _value(text):
    return "[*DEFAULT*]" if text == "*" else text


def feature(text):
    name, _, value = text.rpartition("=")
    if not name:
        return E.feat(E.lf(E.nomvar(name=value)), attr="index")
    inner = {"?": E.featvar(name=value[1:]), "@": E.lf(E.prop(name=value[1:])), "%": E.lf(E.var(name=value[1:]))}
    return E.feat(inner[value[0]], attr=name) if value[0] in inner else E.feat(attr=name, val=_value(value))


def _category(text, at):
    if text[at] == "(":
        element, at = _whole(text, at + 1)
        return element, at + 1
    match = _ATOM.match(text, at)
    fs = E.fs(_given(id=match[2], inheritsFrom=match[3]), *map(feature, filter(None, (match[4] or "").split(","))))
    return E.atomcat(*[fs] * bool(len(fs) or fs.attrib), type=match[1]), match.end()


def _arguments(text, at):
    parts = []
    while at < len(text) and text[at] not in ")}":
        if text[at] == "$":
            parts, at = [*parts, E.dollar(name=text[at + 1])], at + 2
        elif text[at] == "{":
            inner, at = _arguments(text, at + 1)
            parts, at = [*parts, E.setarg(*inner)], at + 1
        else:
            slash = _SLASH.match(text, at)
            mode = {"varmodality": slash[2][1]} if "%" in (slash[2] or "") else _given(mode=slash[2])
            argument, at = _category(text, slash.end())
            ability = {"!": "inert", "+": "active"}.get(slash[3])
            parts += [E.slash(_given(dir=slash[1], ability=ability), mode), argument]
    return parts, at


def _whole(text, at):
    target, at = _category(text, at)
    parts, at = _arguments(text, at)
    return E.complexcat(target, *parts) if parts else target, at


def meaning(text):
    def term(part):
        if match := re.fullmatch(r"(\w+)([:=])(.*)", part):
            kind = "nomvar" if match[2] == ":" else "var" if match[3][0] == "%" else "prop"
            return E.diamond(E(kind, name=_value(match[3].lstrip("%"))), mode=match[1])
        return E.prop(name=_value(part))

    satops = re.findall(r"([\w:]+)\((.*?)\)", text)
    return E.lf(*(E.satop(*map(term, parts.split()), nomvar=nominal) for nominal, parts in satops))


def category(text):
    syntax, _, semantics = text.partition(" : ")
    element = _whole(syntax, 0)[0]
    element.extend([meaning(semantics)] if semantics else [])
    return element


def rule(text):
    if "=>" in text:
        name, argument, _, result = text.split(" ", 3)
        return E.typechanging(E.arg(category(argument)), E.result(category(result)), name=name)
    way = {"dir": "forward" if text[0] == ">" else "backward"}
    if "T" in text:
        return E.typeraising(way, useDollar=str("$" in text).lower())
    tag = {"": "application", "B": "composition", "S": "substitution"}[text[1:2]]
    return E(tag, way, {"harmonic": str("x" not in text).lower()} if text[1:] else {})


@pytest.fixture
def make(tmp_path):
    """A grammar from lines of `word category`. A word without a predicate of its own needs `word/indexRel`."""

    def make(words, rules="> <", changes=(), types=(), header="", main=""):
        lexicon, morph = etree.fromstring(f"<ccg-lexicon>{header}</ccg-lexicon>"), E.morph()
        for number, line in enumerate(words.strip().splitlines()):
            name, text = line.split(None, 1)
            word, _, relation = name.partition("/")
            relation = relation or ("" if " : " in text else "*NoSem*")
            entry = E.entry(category(text), name="only")
            lexicon.append(E.family(entry, _given(name=f"F{number}", pos=f"P{number}", indexRel=relation)))
            morph.append(E.entry(_given(word=word, pos=f"P{number}", coart="true" * ("-" in word))))
        kinds = E.types(*(E.type(_given(name=t.split()[0], parents=" ".join(t.split()[1:]))) for t in types))
        files = {"lexicon": lexicon, "morphology": morph, "rules": E.rules(*map(rule, [*rules.split(), *changes]))}
        files["types"] = kinds
        for name, root in files.items():
            (tmp_path / f"{name}.xml").write_bytes(etree.tostring(root))
        listed = "".join(f'<{name} file="{name}.xml"/>' for name in files)
        (tmp_path / "grammar.xml").write_text(f"<grammar>{listed}{main}</grammar>")
        return Grammar(tmp_path)

    return make


@pytest.fixture(scope="session")
def example():
    return Grammar(EXAMPLE)


@pytest.fixture
def edited(tmp_path):
    """A copy of the example grammar, with one piece of one file replaced."""

    def edited(file, old, new):
        folder = shutil.copytree(EXAMPLE, tmp_path / "grammar", dirs_exist_ok=True)
        text = (folder / file).read_text()
        assert old in text
        (folder / file).write_text(text.replace(old, new, 1))
        return folder

    return edited


@pytest.fixture(scope="session")
def sentences():
    """Every realization of a form, as a set of strings."""

    def sentences(grammar, form):
        form = hlds.loads(f"<lf>{form}</lf>")[0] if isinstance(form, str) else form
        outcome = best_sentences(Ranker(grammar, Language()), grammar.read_form(form), 10_000)
        assert not outcome.stopped
        return {" ".join(tokens) for _, tokens in outcome.sentences}

    return sentences


_UPOS = {"NN": "NOUN", "NNP": "PROPN", "PRP": "PRON", "EX": "PRON", "WP": "PRON", "WDT": "PRON", "DT": "DET"}
_UPOS |= {"VB": "VERB", "MD": "AUX", "JJ": "ADJ", "RB": "ADV", "WRB": "ADV", "IN": "ADP", "CC": "CCONJ", "CD": "NUM"}
_UPOS |= {"TO": "PART", "POS": "PART", "$": "SYM", "UH": "INTJ"}
_LEMMAS = {"is": "be", "was": "be", "are": "be", "has": "have", "did": "do", "said": "say", "promised": "promise"}


@pytest.fixture(scope="session")
def tree():
    """A sentence from `word/TAG/head/relation` items. Heads count from 1; a fifth field is the word's PropBank role."""

    def build(text):
        sentence = Sentence("", [], [])
        labels = {}
        for index, item in enumerate(text.split()):
            form, tag, head, relation, *role = item.split("/")
            upos = _UPOS.get(tag[:3]) or _UPOS.get(tag[:2], "PUNCT")
            lemma = _LEMMAS.get(form.lower(), form.lower())
            sentence.tokens.append(Token(form, lemma, upos, tag, head=int(head) - 1, deprel=relation))
            for label in role:
                labels.setdefault(int(head) - 1, {})[index] = label
        sentence.predicates = [Predicate(index, "", roles) for index, roles in labels.items()]
        sentence.text = " ".join(token.form for token in sentence.tokens)
        return sentence

    return build

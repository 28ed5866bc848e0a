"""Whether a form does justice to the sentence that it was made from. If the reader erred, it seldom does."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from rolecast.core.form import LogicalForm, Node
from rolecast.core.sentence import PLAIN, Sentence
from rolecast.english.auxiliaries import AUXILIARY_FORMS, CLIPPED, SHORT_FORMS
from rolecast.english.pronouns import RELATIVE_PRONOUNS
from rolecast.formats import penman
from rolecast.realizer import abstraction, orthography
from rolecast.realizer.abstraction import Origin
from rolecast.realizer.candidates import candidates
from rolecast.realizer.chart import Settings
from rolecast.realizer.realizer import Realizer

_SEARCH = Settings(beam=8, kept=6, final=32, margin=9.0)  # wider than for saying, to take in any usual order
# What a form leaves to `say`, which may choose otherwise than the writer did.
_FREE = {*AUXILIARY_FORMS, *RELATIVE_PRONOUNS, *SHORT_FORMS.values(), *CLIPPED.values()}
_FREE |= {"whom", "not", "n't", "will", "would", "can", "get", "gets", "got", "gotten", "getting"}


def _words(tokens: Iterable[str]) -> list[str]:
    lower = (unicodedata.normalize("NFKC", token.translate(PLAIN)).lower() for token in tokens)
    plain = ("a" if token == "an" else token for token in lower)
    return [
        word
        for token in plain
        if token not in _FREE
        for word in re.findall(r"[^\W\d_]+|\d+", token)
        if word not in _FREE
    ]


def _pairs(tokens: Iterable[str]) -> set[tuple[str, str]]:
    return set(pairwise(["", *_words(tokens)]))


def _counts(tokens: Iterable[str]) -> Counter[str]:
    return Counter(word for word in _words(tokens) if word != "to")


def checked_form(sentence: Sentence, realizer: Realizer, source: str = "") -> LogicalForm:
    """The sentence's form, marked `:doubtful +` if it can't be said with the sentence's words in their order."""
    form, origins = abstraction.abstract(sentence, source)
    said = _ways_to_say(form, realizer)
    joined = _with_compounds_joined(form, origins, sentence, _pairs(said[0]))
    if joined is not form:
        form, said = joined, _ways_to_say(joined, realizer)
    written = [token.form for token in sentence.tokens]
    same_words = _counts(written) in map(_counts, said)
    if same_words and set().union(*map(_pairs, said)) >= _pairs(written) and not _parts_a_noun(sentence, said[0]):
        return form
    top = form.nodes[form.top]
    return replace(form, nodes={**form.nodes, form.top: replace(top, features=(*top.features, ("doubtful", "+")))})


def _ways_to_say(form: LogicalForm, realizer: Realizer) -> list[list[str]]:
    """The tokens of each, best first."""
    offered = candidates(form, realizer.grammar, realizer.chooser, "never", _SEARCH)
    return [orthography.tokens(one.candidate.words) for one in realizer.ranked(offered)]


def _parts_a_noun(sentence: Sentence, best: list[str]) -> bool:
    """Whether a phrase that may belong to the noun before it would be moved elsewhere, other than to the front."""
    kept = _pairs(best)
    for noun, following in pairwise(sentence.tokens):
        words = _words([noun.form, following.form])[-2:]
        adjacent = (
            noun.xpos.startswith("NN") and (following.xpos, following.deprel) == ("IN", "case") and len(words) == 2
        )
        if adjacent and kept.isdisjoint({(words[0], words[1]), ("", words[1])}):
            return True
    return False


def _with_compounds_joined(
    form: LogicalForm, origins: dict[str, Origin], sentence: Sentence, said: set[tuple[str, str]]
) -> LogicalForm:
    """Where `say` would misorder the words before a noun, they become one modifier: `bone_marrow_stem_cell`."""
    nodes, tokens = dict(form.nodes), sentence.tokens
    for variable, noun in form.nodes.items():
        stop = origins[variable].start
        before = [to for role, to in noun.edges if role == "mod" and origins[to].start < stop]
        before = [to for to in before if tokens[origins[to].anchor].deprel in ("amod", "compound")]
        if variable not in nodes or len(before) < 2 or not (inside := _only_below(before, nodes, variable)):
            continue
        first = min(origins[one].start for one in inside)
        first -= first > 0 and tokens[first - 1].xpos == "``" and any(t.xpos == "''" for t in tokens[first:stop])
        between = {one for one in nodes if first <= origins[one].start < stop}
        if between != inside or set(pairwise(_words(token.form for token in tokens[first : stop + 1]))) <= said:
            continue
        words = sentence.phrase(first, stop)
        words = words[0].lower() + words[1:] if first == 0 and tokens[0].lemma.islower() else words
        quoted = "_" in words or not penman.is_symbol(words.replace(" ", "_"))
        if not quoted or first > 0:  # a quoted word would not get the sentence's capital
            nodes = {one: node for one, node in nodes.items() if one not in inside}
            nodes[before[0]] = Node(words if quoted else words.replace(" ", "_"), quoted=quoted, line=noun.line)
            nodes[variable] = replace(noun, edges=tuple(edge for edge in noun.edges if edge[1] not in before[1:]))
    return form if len(nodes) == len(form.nodes) else replace(form, nodes=nodes)


def _only_below(modifiers: list[str], nodes: dict[str, Node], noun: str) -> set[str]:
    """These nodes and all below them; none if one is mentioned elsewhere."""
    inside = list(modifiers)
    for variable in inside:
        inside += [to for _, to in nodes[variable].edges if to not in inside]
    elsewhere = {to for one, node in nodes.items() if one not in (noun, *inside) for _, to in node.edges}
    return set() if noun in inside or elsewhere.intersection(inside) else set(inside)

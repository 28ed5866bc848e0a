"""The reader's lexicon, from the training treebanks and PropBank's frames."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from rolecast.core.sentence import Sentence
from rolecast.formats.frames import Roleset
from rolecast.reader.events import particle_of
from rolecast.reader.lexicon import Lexicon, lemma_key, regular_lemma, sense_key

_PERSON = re.compile(r"benef|hearer|listener|recip|audience|given.to|buyer|addressee|student|seer|(told|sent|paid).to")
_PLACE = re.compile(r"location|destination|place|surface|where|container")


def function_of(tag: str, description: str) -> str | None:
    """What a numbered role is: a thematic role, or "goal", which its preposition decides."""
    if description.startswith("instrument") or (tag == "mnr" and re.search("instrument|tool|with|weapon", description)):
        return "instrument"
    if tag == "gol" and _PERSON.search(description):
        return "recipient"
    if tag == "loc" or (tag in ("gol", "dir", "ppt") and _PLACE.match(description)):
        return "location"
    return {"mnr": "manner", "tmp": "time", "gol": "goal"}.get(tag)


def build(sentences: Sequence[Sentence], rolesets: Iterable[Roleset]) -> Lexicon:
    lemmas: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    senses: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for token in sentence.tokens:
            if token.lemma and "Typo" not in token.feats:
                form, xpos, upos = lemma_key(token.form, token.xpos, token.upos).rsplit(" ", 2)
                lemmas[form, xpos, upos][token.lemma] += 1
        children = sentence.children()
        for predicate in sentence.predicates or []:
            token, particle = sentence.tokens[predicate.index], particle_of(sentence, children[predicate.index])
            senses[sense_key(token.lemma, token.upos, particle)][predicate.sense] += 1
    functions = {}
    for roleset in rolesets:
        for word, kind in roleset.aliases:
            if kind in ("v", "n", "j"):
                senses[f"{word.lower()} {kind}"][roleset.sense] += 0
        found = {label: function_of(*role) for label, role in roleset.roles.items() if label not in ("ARG0", "ARG1")}
        if named := {label: function for label, function in found.items() if function}:
            functions[roleset.sense] = named
    usual = {key: counts.most_common(1)[0][0] for key, counts in lemmas.items()}
    return Lexicon(
        {" ".join(key): lemma for key, lemma in sorted(usual.items()) if lemma != regular_lemma(*key[:2])},
        {key: sorted(counts, key=lambda s: (-counts[s], s[-2:], s)) for key, counts in sorted(senses.items())},
        dict(sorted(functions.items())),
    )

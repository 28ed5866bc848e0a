"""What the reader looks up: lemmas, and the senses that a lemma can have."""

from dataclasses import dataclass
from functools import lru_cache

from rolecast.core.sentence import PLAIN

_INFLECTED = dict.fromkeys(("VBD", "VBN", "VBG", "VBZ"), "VERB") | dict.fromkeys(("JJR", "JJS"), "ADJ")
_INFLECTED |= {"NNS": "NOUN", "NNPS": "PROPN", "RBR": "ADV", "RBS": "ADV"}


@lru_cache(maxsize=4096)
def regular_lemma(form: str, xpos: str) -> str:
    """The lemma by dictionary and rule."""
    word = form if xpos.startswith("NNP") else form.lower()
    if xpos not in _INFLECTED or not word[-1].isalpha():
        return word
    import lemminflect

    prefix, hyphen, last = word.rpartition("-")
    lemmas: tuple[str, ...] = lemminflect.getLemma(last, _INFLECTED[xpos])
    return prefix + hyphen + (lemmas[0] if lemmas and lemmas[0] else last)


def lemma_key(form: str, xpos: str, upos: str) -> str:
    return f"{form if xpos.startswith('NNP') else form.lower()} {xpos} {upos}"


@dataclass(frozen=True)
class Lexicon:
    lemmas: dict[str, str]  # by `lemma_key`, where the treebanks differ from `regular_lemma`
    senses: dict[str, list[str]]  # by "lemma v", "lemma_particle v", "lemma n" or "lemma j"; commonest first
    functions: dict[str, dict[str, str]]  # sense to numbered argument to what its frame says of it

    def lemma(self, form: str, xpos: str, upos: str) -> str:
        if not form.isascii() and upos != "PUNCT":
            form = form.translate(PLAIN)
        return self.lemmas.get(lemma_key(form, xpos, upos)) or regular_lemma(form, xpos)

    def senses_of(self, lemma: str, upos: str, particle: str) -> list[str]:
        known = self.senses.get(sense_key(lemma, upos, particle)) or self.senses.get(sense_key(lemma, upos, ""))
        return known or [f"{'_'.join(lemma.lower().split())}.01"]


def sense_key(lemma: str, upos: str, particle: str) -> str:
    kind = {"NOUN": "n", "PROPN": "n", "ADJ": "j"}.get(upos, "v")
    return f"{lemma.lower()}{'_' if particle else ''}{particle} {kind}"

"""What the reader looks up: lemmas, and the senses that a lemma can have."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rolecast.core.sentence import PLAIN
from rolecast.english import lemmas


def spelling(form: str, xpos: str) -> str:
    """Only a name keeps its capitals."""
    return form if xpos.startswith("NNP") else form.lower()


def regular_lemma(word: str, xpos: str, of_word: Callable[[str, str], str] = lemmas.by_rule) -> str:
    """A hyphenated word is inflected at its end."""
    if xpos not in lemmas.INFLECTED or not word[-1].isalpha():
        return word
    prefix, hyphen, last = word.rpartition("-")
    return prefix + hyphen + of_word(last, xpos)


def sense_key(lemma: str, upos: str, particle: str) -> str:
    kind = {"NOUN": "n", "PROPN": "n", "ADJ": "j"}.get(upos, "v")
    return f"{lemma.lower()}{'_' if particle else ''}{particle} {kind}"


@dataclass(frozen=True)
class Lexicon:
    lemmas: dict[str, str]  # by "word XPOS UPOS", where the dictionary or the treebanks differ from the rules
    senses: dict[str, list[str]]  # by "lemma v", "lemma_particle v", "lemma n" or "lemma j"; commonest first

    @cached_property
    def lemma(self) -> Callable[[str, str, str], str]:
        """The lemma of a form, given its XPOS and UPOS."""
        return lru_cache(maxsize=16_384)(self._lemma)

    def _lemma(self, form: str, xpos: str, upos: str) -> str:
        word = spelling(form if form.isascii() or upos == "PUNCT" else form.translate(PLAIN), xpos)

        def listed(part: str, tag: str) -> str:
            return self.lemmas.get(f"{part} {tag} {upos}") or lemmas.by_rule(part, tag)

        return self.lemmas.get(f"{word} {xpos} {upos}") or regular_lemma(word, xpos, listed)

    def senses_of(self, lemma: str, upos: str, particle: str) -> list[str]:
        known = self.senses.get(sense_key(lemma, upos, particle)) or self.senses.get(sense_key(lemma, upos, ""))
        return known or [f"{'_'.join(lemma.lower().split())}.01"]

"""The reader's tables of lemmas and senses, from the treebanks, PropBank's frames and LemmInflect's dictionary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import lemminflect

from rolecast.core.sentence import Sentence
from rolecast.english import lemmas
from rolecast.english.noun_classes import noun_classes
from rolecast.formats.frames import Roleset
from rolecast.reader.events import particle_of
from rolecast.reader.lemmas_and_senses import Lexicon, regular_lemma, sense_key, spelling
from rolecast.training.reader import tables

Word = tuple[str, str, str]  # spelling, XPOS and UPOS


_PAST = {"VBD": ("VBN",), "VBN": ("VBD",)}
_MISTAKEN = {"NNS": ("NN",), "VBD": ("VB", "VBP")}


def _dictionary(uses: Counter[tuple[str, str]]) -> dict[Word, str]:
    """The lemma of each inflected word. Where lemmas share a form ("leaves"), the one with most `uses` has it."""
    found: dict[Word, str] = {}
    for word, classes in lemminflect.Lemmatizer()._getLemmaDict().items():
        for upos in classes.keys() & lemmas.INFLECTED.values() if word.islower() else ():
            ranked = sorted(classes[upos], key=lambda lemma: -uses[lemma, upos])
            for lemma in ranked:
                inflections = lemminflect.getAllInflections(lemma, upos)
                for tag in (tag for tag, forms in inflections.items() if tag in lemmas.INFLECTED and word in forms):
                    # A word that is no lemma itself ("oxen") needs its lemma under the tags it may be mistaken for.
                    certain = not uses[word, upos] and not word.endswith(("ed", "s"))
                    for one in (tag, *_PAST.get(tag, ()), *(_MISTAKEN.get(tag, ()) if certain else ())):
                        found.setdefault(
                            (word, one, upos), lemma if uses[lemma, upos] or ranked[0] == word else ranked[0]
                        )
    return found


def build(sentences: Sequence[Sentence], rolesets: Iterable[Roleset]) -> Lexicon:
    seen: dict[Word, Counter[str]] = defaultdict(Counter)
    senses: dict[str, Counter[str]] = defaultdict(Counter)
    uses: Counter[tuple[str, str]] = Counter()  # of each lemma in a word class, uninflected or in a table
    for sentence in sentences:
        for token in sentence.tokens:
            if token.lemma and "Typo" not in token.feats:
                seen[spelling(token.form, token.xpos), token.xpos, token.upos][token.lemma] += 1
                uses[token.lemma, token.upos] += token.form == token.lemma
        children = sentence.children()
        for predicate in sentence.predicates or []:
            token, particle = sentence.tokens[predicate.index], particle_of(sentence, children[predicate.index])
            senses[sense_key(token.lemma, token.upos, particle)][predicate.sense] += 1
    for roleset in rolesets:
        for alias, kind in roleset.aliases:
            if kind in ("v", "n", "j"):
                senses[f"{alias.lower()} {kind}"][roleset.sense] += 0
                uses[alias, "VERB"] += kind == "v"
    uses.update((noun, "NOUN") for noun in noun_classes())
    # The treebanks know best, but what they say seldom may be a slip: "lent" as "loan".
    usual = _dictionary(uses)
    for word, counts in seen.items():
        lemma, count = counts.most_common(1)[0]
        listed = lemminflect.getAllLemmas(word[0]).get(word[2], ()) if word in usual else None
        if count > 2 or (word[1] not in ("VB", "VBP") if listed is None else lemma in listed and lemma != word[0]):
            usual[word] = lemma
    usual |= tables.lemmas()
    return Lexicon(
        {" ".join(word): lemma for word, lemma in sorted(usual.items()) if lemma != regular_lemma(*word[:2])},
        {key: sorted(counts, key=lambda s: (-counts[s], s[-2:], s)) for key, counts in sorted(senses.items())},
    )

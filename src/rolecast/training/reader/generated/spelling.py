"""From a finished clause to a `Sentence`: punctuation, contractions, capitals and offsets."""

from itertools import pairwise

from rolecast.core.sentence import ROOT, Predicate, Sentence, Token
from rolecast.english.auxiliaries import SHORT_FORMS
from rolecast.english.spelling import article
from rolecast.training.reader.generated.chance import Chance
from rolecast.training.reader.generated.words import Phrase, Word, closed

_AFTER_ANY_WORD = {full: short for full, short in SHORT_FORMS.items() if short == "'s"}
_AFTER_NAMES = {full: short for full, short in SHORT_FORMS.items() if short in ("'s", "'d")}
_AFTER_QUESTION_WORDS = {"did": "'d", "does": "'s"}
_CONTRACTIONS = {"NN": _AFTER_ANY_WORD, "NNP": _AFTER_NAMES, "PRP": SHORT_FORMS, "WP": _AFTER_NAMES}


def _stays_clear(auxiliary: Word, words: list[Word]) -> bool:
    """Not so "he's eaten" (is or has?) or "he'd cut it" (had or would?)."""
    verb = auxiliary.head
    assert verb is not None
    relations = [word.deprel for word in words if word.head is verb]
    if sum(relation.startswith(("aux", "cop")) for relation in relations) > 1 or any(
        word.form == "better" and word.head is verb for word in words
    ):
        return True
    if auxiliary.form in ("had", "would"):
        return (
            verb.form != verb.lemma if auxiliary.form == "had" else not verb.lemma.endswith(("t", "ead", "un", "ome"))
        )
    if auxiliary.form == "has":
        return "obj" in relations
    return auxiliary.deprel != "aux:pass" or "obl:agent" in relations


def _contract(words: list[Word], probability: float, chance: Chance) -> None:
    for index, (before, word) in enumerate(pairwise(words)):
        after_question_word = index == 0 and before.xpos in ("WP", "WRB") and word.upos == "AUX"
        if after_question_word and word.form in _AFTER_QUESTION_WORDS and words[2].upos != "PART" and chance(0.25):
            word.form, word.joined = _AFTER_QUESTION_WORDS[word.form], True
        if word.upos != "AUX" or before.head is not word.head or not before.deprel.startswith(("nsubj", "expl")):
            continue
        short = _CONTRACTIONS.get(before.xpos, {}).get(word.form)
        if not short or words[index + 2 : index + 3] == [] or words[index + 2].form == "n't":
            continue
        if chance(probability if before.xpos == "PRP" or probability == 1 else 0.03) and _stays_clear(word, words):
            word.form, word.joined = short, True


def _without_stray_commas(words: list[Word]) -> list[Word]:
    """A clause that commas set off needs no second one before another mark, or at the end."""
    following = [word.upos for word in words[1:]] + ["PUNCT"]
    return [word for word, after in zip(words, following, strict=True) if word.form != "," or after != "PUNCT"]


def _capitalize(words: list[Word], headline: bool, chance: Chance) -> None:
    draw = chance.random()
    if draw < (0.18 if headline else 0.015):
        for word in words:
            word.form = word.form.upper()
        return
    if draw < (0.8 if headline else 0.025):
        small = ("ADP", "DET", "CCONJ", "PART") if chance(0.65) else ()
        for word in words:
            if word.upos not in small and not word.joined:
                word.form = word.form[0].upper() + word.form[1:]
    if draw < 0.98:
        words[0].form = words[0].form[0].upper() + words[0].form[1:]


def written(clause: Phrase, construction: str, chance: Chance) -> Sentence:
    words, headline = clause.words, construction == "headline"
    if words[-1].form == "?":
        words = words if chance(0.95) else words[:-1]
    elif chance(0.05 if headline else 0.75 if construction == "imperative" else 0.9):
        words.append(closed("." if chance(0.98) else "!").under(clause.head, "punct"))
    words = _without_stray_commas(words)
    _contract(words, {"contraction": 1, "had-better": 0.65}.get(construction, 0.2), chance)
    for word, after in pairwise(words):
        if word.form == "a":
            word.form = article(after.form)
    _capitalize(words, headline, chance)
    return _sentence(words, construction)


def _sentence(words: list[Word], construction: str) -> Sentence:
    places = {word: index for index, word in enumerate(words)}
    text, tokens, predicates = "", [], []
    for index, word in enumerate(words):
        if index and not word.joined:
            text += " "
        head = ROOT if word.head is None else places[word.head]
        start, text = len(text), text + word.form
        tokens.append(
            Token(word.form, word.lemma, word.upos, word.xpos, word.feats, head, word.deprel, start, len(text))
        )
        if word.sense is not None:
            roles = sorted((places[argument], role) for argument, role in word.roles.items())
            labels, thematic = {at: role.label for at, role in roles}, {at: role.thematic for at, role in roles}
            predicates.append(Predicate(index, word.sense, labels, thematic))
    return Sentence(text, tokens, predicates, comments=[f"construction = {construction}"])

"""A table's verb, typed as people type it: `cut`, `ate`, `picks up`, `did not cut`, `was never cutting`."""

import re
from dataclasses import dataclass, field

from rolecast.core.sentence import PLAIN
from rolecast.english import lemmas, spelling
from rolecast.english.auxiliaries import AUXILIARY_FORMS, MODALS
from rolecast.english.modifiers import PREVERBAL
from rolecast.english.usual import SECOND_FORMS
from rolecast.english.verb_classes import LEMMA_WITH_OBJECT, OFTEN_LEMMA, USUALLY_PAST
from rolecast.realizer.word_facts import Lexicon

_PASTS = ("VBD", "VBN")
_UNCLIPPED = {"ca": "can", "wo": "will", "sha": "shall"}
_NEGATED = re.compile(r"\b(ca|wo|sha|(?:do|does|did|is|are|was|were|has|have|had|could|would|should|must))n'?t\b")


@dataclass
class TypedVerb:
    """`lemma` includes any particle. `features` are those that the cell shows, as a form writes them."""

    lemma: str
    features: dict[str, str] = field(default_factory=dict)
    adverbs: list[str] = field(default_factory=list)  # typed before the verb, as in "never cut"


def read(cell: str, lexicon: Lexicon, tense: str = "", has_object: bool = False) -> TypedVerb:
    """`tense` is the row's own, if it has one. With `has_object`, it tells *lay* the lemma from the past of *lie*."""
    cell = cell.lower() if cell.istitle() or cell.isupper() or cell == cell.capitalize() else cell
    if cell.startswith("to "):
        return TypedVerb(cell.removeprefix("to "))
    words = [cell] if cell.isalpha() and not cell.endswith(("nt", "not")) else _spelled_out(cell)
    typed, auxiliaries = TypedVerb(""), []
    while len(words) > 1:
        word = words[0]
        if word == "not":
            typed.features["polarity"] = "-"
        elif _is_adverb(word, lexicon):
            typed.adverbs.append(word)
        elif (word in MODALS or word in AUXILIARY_FORMS) and _governs(word, words[1:], lexicon):
            auxiliaries.append(word)
        else:
            break
        words.pop(0)
    verb, *rest = words
    if rest[:1] == ["not"]:  # "is not"
        typed.features["polarity"], rest = "-", rest[1:]
    if auxiliaries:
        lemma = _after_auxiliaries(auxiliaries, verb, typed.features, lexicon)
    else:
        lemma = _alone(verb, typed.features, lexicon, tense, has_object)
    typed.lemma = " ".join([lemma, *rest])
    return typed


def _spelled_out(cell: str) -> list[str]:
    plain = _NEGATED.sub(lambda match: f"{_UNCLIPPED.get(match[1], match[1])} not", cell.translate(PLAIN))
    return plain.replace("cannot", "can not").split()


def _is_adverb(word: str, lexicon: Lexicon) -> bool:
    return word in PREVERBAL or (word not in lexicon.verbs and lexicon.tag(word, in_clause=True) == "RB")


def _governs(auxiliary: str, following: list[str], lexicon: Lexicon) -> bool:
    """Whether a verb follows in the form that an auxiliary asks for: "has eaten", but not "has lunch"."""
    verb = next((word for word in following if word != "not" and not _is_adverb(word, lexicon)), "")
    lemma = AUXILIARY_FORMS.get(auxiliary, ("", ""))[0]
    if lemma in ("be", "have"):
        return verb == "been" or any(_lemma(verb, tag, lexicon) for tag in ("VBN", "VBG")[: 1 + (lemma == "be")])
    return verb != "to" and bool(verb) and (lemma != "do" or "not" in following or verb not in lexicon.tags)


def _lemma(form: str, tag: str, lexicon: Lexicon, surely_verb: bool = False) -> str | None:
    """The verb that has this form, though it be spelled another way than the lexicon's, or invented."""
    if found := lexicon.lemma(form, tag):
        return found
    if tag in _PASTS and (form in SECOND_FORMS or form == "got") and (found := lemmas.by_dictionary(form, tag)) != form:
        return found
    if form in lexicon.verbs:
        return form if lexicon.inflect(form, tag) == form else None
    stems = lemmas.stems(form, tag)
    if known := next((stem for stem in stems if stem in lexicon.verbs), None):
        return known
    if form in lexicon.tags and not surely_verb:  # "is unchanged"
        return None
    nouns = (stem for stem in stems if stem in lexicon.tags)
    return next(nouns, stems[0]) if stems else _of_compound(form, tag, lexicon)


def _of_compound(form: str, tag: str, lexicon: Lexicon) -> str | None:
    """A word or prefix before an irregular past: *rewound*, *gaslit*."""
    for cut in range(2, len(form) - 2) if tag in _PASTS and form not in lexicon.tags else ():
        start, verb = form[:cut], lexicon.lemma(form[cut:], tag)
        if verb and (start in spelling.HYPHENATED_PREFIXES or (cut > 2 and start in lexicon.tags)):
            return start + verb
    return None


def _is_lemma(verb: str, lexicon: Lexicon, tense: str, has_object: bool) -> bool:
    if verb not in USUALLY_PAST or verb not in lexicon.verbs:
        return verb in lexicon.verbs and verb not in SECOND_FORMS
    if verb in LEMMA_WITH_OBJECT and has_object:
        return True
    return bool(tense) and (tense != "past" or verb in OFTEN_LEMMA)


def _alone(verb: str, features: dict[str, str], lexicon: Lexicon, tense: str, has_object: bool) -> str:
    if verb in AUXILIARY_FORMS:
        lemma, shown = AUXILIARY_FORMS[verb]
        features.update({"tense": shown} if shown == "past" else {})
        return lemma
    for tag in () if _is_lemma(verb, lexicon, tense, has_object) else ("VBD", "VBZ", "VBN", "VBG"):
        if found := _lemma(verb, tag, lexicon, has_object and tag == "VBD"):
            features.update({"tense": "past", "inflected": verb} if tag == "VBD" else {})
            if tag == "VBD" and lexicon.inflect(found, tag) == verb:
                del features["inflected"]
            return found
    return verb


def _after_auxiliaries(auxiliaries: list[str], verb: str, features: dict[str, str], lexicon: Lexicon) -> str:
    tag, aspects = "VB", []
    for auxiliary, following in zip(auxiliaries, [*auxiliaries[1:], verb], strict=True):
        lemma, tense = AUXILIARY_FORMS.get(auxiliary, (auxiliary, ""))
        if auxiliary is auxiliaries[0] and tense:
            features["tense"] = tense
        if lemma in MODALS:
            features.update({"tense": "future"} if lemma == "will" else {"modal": lemma})
        elif lemma == "be" and _lemma(following, "VBG", lexicon):
            tag = "VBG"
            aspects.append("progressive")
        elif lemma == "be":
            tag, features["voice"] = "VBN", "passive"
        elif lemma == "have":
            tag = "VBN"
            aspects.append("perfect")
    if aspects:
        features["aspect"] = " ".join(aspects)
    found = verb if tag == "VB" else _lemma(verb, tag, lexicon) or verb
    if tag != "VB" and lexicon.inflect(found, tag) != verb:
        features["inflected"] = verb
    return found

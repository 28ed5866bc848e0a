"""UD hangs copulas, auxiliaries, subordinators and prepositions under content words. In CCG they are the heads."""

from rolecast.categorial.bank import notation
from rolecast.categorial.conversion.words import (
    ADJECTIVE,
    ADVERB,
    DETERMINING,
    FINITE,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    SUBJECTS,
    SUBORDINATOR,
    VERB,
    Word,
)
from rolecast.english.determiners import APPROXIMATORS
from rolecast.english.frames import CASE_MARKERS, NEGATIONS, QUANTITIES
from rolecast.english.modifiers import INTENSIFIERS, SENTENCE_ADVERBS
from rolecast.english.times import MONTHS

_FUNCTION_WORDS = frozenset({"aux", "mark", "case"})
_LOOSE = frozenset({"parataxis", "discourse", "vocative", "list", "dislocated"})  # they go with the whole clause
_CLAUSAL = SUBJECTS | _LOOSE | {"aux", "mark", "obl", "obl:unmarked", "advcl", "advcl:relcl", "advmod", "extraposed"}
_EXTRACTABLE = frozenset({"obj", "iobj", "xcomp", "ccomp", "pred"})  # these stay with their verb, however far left
_NOMINAL = frozenset({"nsubj", "nsubj:outer", "obj", "iobj", "appos"})
_SUPERLATIVES = ("JJS", "RBS")
_FLOATING = frozenset({"all", "both", "each"})


def promote_function_words(top: Word) -> None:
    for word in top.descendants():
        if word.relation == "case" and word.index > word.head.index and word.tag != "POS":
            _strand(word)
        elif word.relation == "obj" and word.head.relation == "conj":
            _share_object(word)
        elif word.lemma in MONTHS and word.head.tag == "CD" and word.head.index == word.index + 1:
            word.replace(word.head, "nummod", [child for child in word.head.children if child is not word])
    pending = list(top.children)
    while pending:
        word = pending.pop()
        if word.children:
            _relabel(word)
            promoted = _promote_copula(word) or _promote_nearest(word)
            pending += [promoted] if promoted else word.children
        elif word.relation in _NOMINAL and word.kind != VERB:
            word.kind = NOUN


def _relabel(word: Word) -> None:
    """Settle what CCGbank treats otherwise than UD among a word's dependents."""
    if word.relation in _NOMINAL and word.kind in (ADJECTIVE, ADVERB) and not word.child("cop"):
        word.kind = NOUN
    for child in list(word.children):
        relation = child.relation
        if relation == "expl":
            _expletive(child, word)
        elif relation in DETERMINING and child.index < word.index:
            word.kind = NOUN if word.kind != VERB or not word.child("obj") else VERB
            for adverb in [each for each in child.children if each.relation == "advmod" and each.index < child.index]:
                adverb.attach(word)  # "almost every day"
        elif relation == "case" and word.relation == "nummod" and child.index < word.index:
            child.relation = "advmod"  # "between 5 and 10 kilos"
        elif relation in ("case", "mark") and child.children:
            _complex_preposition(child, word)
        elif relation == "nsubj" and child.form in _FLOATING and child is not word.child("nsubj"):
            child.relation, child.kind = "advmod", ADVERB  # "the boys each left"
        elif relation == "conj" and word.kind == NOUN and child.form in QUANTITIES and not child.child("cop"):
            child.kind = NOUN  # "ten or more"
        elif relation == "advmod" and child.form == "next":
            _next_to(child)


def _next_to(adverb: Word) -> None:
    """The phrase with "to" belongs to "next", though UD may hang both under the verb."""
    for phrase in list(adverb.head.children):
        marker = phrase.child("case")
        if marker and marker.form == "to" and marker.index == adverb.index + 1:
            phrase.attach(adverb, "obl")
            phrase.is_argument = True


def _strand(preposition: Word) -> None:
    """In "Who did you talk to?" the preposition heads its phrase where it stands, and its object is fronted."""
    noun = preposition.head
    copula = noun.child("cop")
    if noun.index < (copula or noun.head).index < preposition.index:
        preposition.kind = PREPOSITION
        if copula:
            preposition.relation = "stranded"
        else:
            preposition.replace(noun, "pobj", [child for child in noun.children if child.relation == "cc"])


def _share_object(noun: Word) -> None:
    """In "bought and ate apples" both verbs take the object, if the roles say so."""
    second, first = noun.head, noun.head.head
    is_bare = all(child.relation == "cc" or child.index > second.index for child in second.children)
    if is_bare and noun.index in first.roles and second.index - first.index == 2:
        for child in [child for child in second.children if child.index >= noun.index]:
            child.attach(first)


def _expletive(expletive: Word, verb: Word) -> None:
    """The expletive is the subject, and what UD calls the subject is a complement."""
    subject, clause = verb.child("nsubj"), verb.child("csubj")
    if clause:
        clause.relation = "extraposed"
    if verb.index < expletive.index and expletive.form == "it" and (verb.lemma != "be" or subject):
        expletive.relation = "obj"  # "makes it clear that", "worth it"
        expletive.category = "NP[expl]" if clause else "NP"
        return
    if subject:
        subject.relation = "extraposed" if verb.child("cop") else "obj"
    expletive.relation, expletive.category = "nsubj", "NP[thr]" if expletive.form == "there" else "NP[expl]"


def _complex_preposition(first: Word, head: Word) -> None:
    """In "because of" and "so that" each word takes the next one's phrase; in "such as" the first modifies it."""
    for word in [child for child in first.children if child.relation == "fixed" and child.index < head.index]:
        word.attach(head, first.relation)
    if first.form in ("such", "rather") and not first.children:
        first.relation, first.kind = "premodifier", ADVERB
    for adverb in [child for child in first.children if child.index < first.index]:
        adverb.attach(head, "premodifier")


def _promote_copula(predicate: Word) -> Word | None:
    copula = predicate.child("cop")
    if copula is None:
        return None
    others = [child for child in predicate.children if child is not copula]
    is_clause = predicate.kind == VERB or predicate.child("nsubj:outer", "csubj:outer") is not None
    if copula.index < predicate.index:
        taken = [child for child in others if child.index < copula.index and not _is_fronted(child, predicate)]
        if not is_clause:
            between = [child for child in others if copula.index < child.index < predicate.index]
            after = [child for child in others if child.index > predicate.index]
            taken += _from_first(between[::-1], [not _is_in_predicate(child, predicate) for child in between[::-1]])
            taken += _from_first(after, [not _is_in_predicate(child, predicate) for child in after])
    else:  # "What is it?", "how old she is"
        taken = [child for child in others if child.index > copula.index or not _is_in_predicate(child, predicate)]
    copula.kind = VERB
    copula.replace(predicate, "pred", taken)
    if stranded := copula.child("stranded"):  # "What is it for?"
        stranded.replace(predicate, "pobj")
    return copula


def _is_fronted(child: Word, head: Word) -> bool:
    return child.relation in _EXTRACTABLE or (child.form == "how" and head.kind == ADJECTIVE and not head.child("aux"))


def _from_first(words: list[Word], chosen: list[bool]) -> list[Word]:
    """The first chosen word and all after it, so that no branches cross."""
    return words[chosen.index(True) :] if True in chosen else []


def _is_in_predicate(child: Word, predicate: Word) -> bool:
    """Whether a dependent belongs to "proud of you" or "a friend of mine", and not to the copula's clause."""
    relation, before = child.relation, child.index < predicate.index
    if relation == "conj":
        return (child.kind != VERB and not child.child("cop", "nsubj", "expl")) or _shares_copula(child)
    if relation not in _CLAUSAL:
        return relation != "cc"
    if relation == "advmod":
        if child.form in NEGATIONS or child.form in SENTENCE_ADVERBS:
            return False
        if predicate.kind in (ADJECTIVE, ADVERB):
            return before or child.form == "enough"
        return before and (predicate.tag == "CD" or child.form in INTENSIFIERS or child.form in APPROXIMATORS)
    if predicate.kind not in (ADJECTIVE, ADVERB):
        return False
    marker = child.child("case", "mark")
    if relation == "advcl" and marker and marker.tag == "TO" and _has_degree(predicate, "too", "enough"):
        return not before
    if relation in ("obl", "advcl") and marker and not before:
        selected = marker.form in CASE_MARKERS and child.is_argument is not False and child.tag not in FINITE
        return selected or marker.form in ("than", "that") or _is_equative(marker, predicate)
    return relation == "obl:unmarked" and before


def _is_equative(marker: Word, adjective: Word) -> bool:
    return marker.form == "as" and _has_degree(adjective, "as", "so")


def _has_degree(adjective: Word, *degrees: str) -> bool:
    return any(child.form in degrees for child in adjective.children)


def _shares_copula(conjunct: Word) -> bool:
    """As "loved" does in "is kind and loved"."""
    return conjunct.tag in ("VBN", "VBG") and not conjunct.child("aux", "nsubj", "cop")


def _promote_nearest(word: Word) -> Word | None:
    """The innermost function word takes over, with the dependents that lie beyond it."""
    markers = [child for child in word.children if child.relation in _FUNCTION_WORDS]
    if not markers:
        _head_fixed_phrase(word)
        return None
    before = [marker for marker in markers if marker.index < word.index]
    marker = markers[-1] if markers[-1].tag == "POS" and not before else before[-1] if before else markers[0]
    relation = marker.relation
    if marker.index > word.index:  # "Kim's", "Attached is the file"
        taken = [child for child in word.children if child.index > marker.index or child.relation in SUBJECTS]
        taken += [child for child in word.children if child.relation == "cc"]
    else:
        taken = [child for child in word.children if child.index < marker.index and child.relation not in _EXTRACTABLE]
        after = [child for child in word.children if child.index > word.index]
        taken += _from_first(after, [_is_above(child, marker, word) for child in after])
        between = [child for child in word.children if marker.index < child.index < word.index][::-1]
        taken += _from_first(between, [_follows_marker(child, marker, word) for child in between])
    is_verbal = relation == "aux" or (marker.tag == "TO" and relation == "mark")
    marker.replace(word, "vp" if is_verbal else "pobj", taken)
    if is_verbal:
        marker.kind = word.kind = VERB
    elif marker.tag == "POS":
        marker.kind, word.kind = POSSESSIVE, NOUN
    elif marker.tag != "NN":  # "order" stays a noun in "in order to"
        marker.kind = PREPOSITION if relation == "case" else SUBORDINATOR
        if marker.form == "at" and word.tag in _SUPERLATIVES and not word.child_in(DETERMINING):
            word.kind, word.category = ADJECTIVE, notation.SUPERLATIVE
        elif relation == "case" and (word.kind == ADVERB or word.form in QUANTITIES):
            word.kind = NOUN
    return marker


def _follows_marker(child: Word, marker: Word, word: Word) -> bool:
    """Whether something between a function word and its phrase's head goes with the function word."""
    subject = word.child("nsubj")
    if marker.relation == "aux" and subject and marker.index < subject.index < child.index:  # "Have you ever seen"
        return False
    if marker.relation == "aux":  # a manner adverb stays with its participle: "was badly hurt"
        is_manner = child.form.endswith("ly") and child.form not in SENTENCE_ADVERBS
        return not (child.relation == "advmod" and is_manner and word.tag == "VBN" and marker.lemma != "have")
    return child.relation in SUBJECTS and word.tag not in FINITE and marker.form in ("for", "with", "without")


def _is_above(child: Word, marker: Word, word: Word) -> bool:
    """Whether a later dependent goes with the function word, as "and left" does in "has eaten and left"."""
    if child.relation in _LOOSE:
        return marker.relation == "aux" or word.relation == "root"
    if child.relation != "conj":
        return child.relation in SUBJECTS and marker.relation == "aux"
    if marker.relation == "case":
        return any(each.relation == "case" and each.tag != "POS" for each in child.children) or (
            child.kind in (VERB, ADVERB) and word.kind == NOUN and child.tag != "VBG"
        )
    if marker.relation == "mark" and marker.tag != "TO":
        return any(each.relation == "mark" and each.tag != "TO" for each in child.children)
    first_verb = child.child("aux", "cop", "mark") or child
    return child.child("nsubj", "csubj", "expl") is not None or first_verb.tag != word.tag


def _head_fixed_phrase(word: Word) -> None:
    """ "More than" is headed by "than", and "of course" by "of". Other fixed phrases are read like names."""
    second = word.child("fixed")
    if second is None or len(word.children) > 1 or word.relation == "cc":
        return
    if second.form in ("than", "to") and word.form != "rather":
        word.category, word.kind = notation.ADJECTIVE, ADJECTIVE
        second.replace(word, "measure")
        second.kind = ADVERB
    elif word.tag == "IN" and second.tag in ("NN", "DT", *_SUPERLATIVES):
        word.kind, second.relation = PREPOSITION, "pobj"
        second.kind, second.category = (ADJECTIVE, notation.SUPERLATIVE) if second.tag in _SUPERLATIVES else (NOUN, "")

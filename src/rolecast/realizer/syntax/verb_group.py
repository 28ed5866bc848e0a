"""A clause's verb and auxiliaries: their forms, negation, inversion and *do*."""

from rolecast.english.auxiliaries import CLIPPED, MODALS, NEVER_CONTRACTED, PAST_MODALS
from rolecast.english.conjunctions import BEFORE_INFINITIVE
from rolecast.english.verb_classes import BARE_INFINITIVE, GERUND, LINKING
from rolecast.lm.language import Word
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import agreement
from rolecast.realizer.syntax.slots import Place, Slot, Words, fixed, spell
from rolecast.realizer.word_facts import Lexicon

_SHARED = ("tense", "modal", "perfect", "progressive", "voice", "mood")
_TO, _BE, _NOT = ("to", "TO"), ("be", "VB"), ("not", "RB")
_FINITE_BE = {"past": {"1": "was", "sg": "was", "pl": "were"}, "present": {"1": "am", "sg": "is", "pl": "are"}}

Link = tuple[str, str]  # a verb's lemma, and the tag that it asks of the next verb


def is_direct(clause: Vertex) -> bool:
    whole = clause.outermost()
    return whole.role in ("", "parallel") or "quote" in whole.features or "quote" in clause.features


def is_inverted(clause: Vertex) -> bool:
    asks = clause.features.get("mood") == "question" and is_direct(clause)
    return asks and "finite" in clause.flags and "wh-subject" not in clause.flags


def _leans(clause: Vertex) -> bool:
    """Whether the conjunct before says this one's auxiliaries: *will sing and dance*."""
    before = clause.preceding() if "shares-subject" in clause.flags else None
    if before is None:
        return False
    same = all(before.features.get(name) == clause.features.get(name) for name in _SHARED)
    return same and all("polarity" not in c.features or "shared-polarity" in c.flags for c in (before, clause))


def _auxiliaries(clause: Vertex) -> list[Link]:
    features, chain = clause.features, []
    modal = features.get("modal", "").lower()
    if features.get("tense") == "past":
        modal = "have to" if modal == "must" else PAST_MODALS.get(modal, modal)
    if features.get("tense") == "future" and modal.partition(" ")[0] not in MODALS:
        chain.append(("will", "VB"))
    if modal:
        chain.append(("ought to" if modal == "ought" else modal, "VB"))
    links = {"perfect": ("have", "VBN"), "progressive": ("be", "VBG"), "voice": ("be", "VBN")}
    return chain + [link for name, link in links.items() if name in features]


def _inflect(lemma: str, tag: str, lexicon: Lexicon, person: str = "sg") -> Words:
    verb, _, rest = lemma.partition(" ")
    if verb in MODALS and tag != "VBG" and (verb != "will" or tag != "VBN"):
        word: Word = (verb, "MD")
    elif tag in ("past", "present"):
        tense, tag = tag, "VBD" if tag == "past" else "VBZ" if person == "sg" else "VBP"
        word = (_FINITE_BE[tense][person] if verb == "be" else lexicon.inflect(verb, tag), tag)
    else:
        word = (lexicon.inflect(verb, tag), tag)
    return (word, *((other, "TO" if other == "to" else "RB") for other in rest.split()))


def _nonfinite(clause: Vertex, chain: list[Link]) -> tuple[list[Words], list[Link], str]:
    """The options for *to*, the auxiliaries after it, and the tag of the first verb."""
    whole = clause.outermost()
    features, governor = whole.features | clause.features, whole.parent
    matrix = governor.word if governor and governor.kind == "clause" and whole.role == "comp" else ""
    bare = matrix in BARE_INFINITIVE and governor is not None and "voice" not in governor.features
    if matrix == "have" and governor and not governor.child("obj"):
        subject = clause.subject()
        bare = subject is not None and subject.kind != "gap"
    conjunction = features.get("conj", "")
    infinitive = "wh" in clause.flags or conjunction in BEFORE_INFINITIVE or conjunction == "whether"
    if chain[:1] == [("be", "VBG")]:
        may = whole.role == "comp" and not bare and matrix not in GERUND and "prep" not in features
        return [(_TO, _BE), ()] if may else [], chain[1:], "VBG"
    gerund = ("prep" in features and not infinitive) or (matrix in GERUND and not infinitive)
    if gerund or ("perfect" in features and whole.role == "mod"):
        return [], chain, "VBG"
    if chain == [("be", "VBN")]:
        if whole.role == "comp":
            reducible = matrix in LINKING or (
                governor is not None and bool(governor.children("obj") or "voice" in governor.features)
            )
            return [(), (_BE,)] if bare else [(_TO, _BE), *[()] * reducible], [], "VBN"
        if (infinitive and conjunction not in ("as", "than")) or whole.role in ("rel", "subj"):
            return [(_TO, _BE)], [], "VBN"
        return [(), (_TO, _BE)] if governor and governor.kind == "clause" and not conjunction else [], [], "VBN"
    if conjunction and not infinitive:
        return [], chain, "VBG"
    either = matrix in ("help", "go", "come", "dare") or whole.role in ("", "parallel") or "than" in conjunction
    return [] if bare else [(_TO,), ()] if either else [(_TO,)], chain, "VB"


def _negated(verb: Words, inverted: bool) -> Words:
    """Only a question needs the short form: *Didn't he go?*"""
    (form, tag), *rest = verb
    return ((CLIPPED.get(form, form), tag), ("n't", "RB"), *rest) if inverted else (verb[0], _NOT, *rest)


def slots(clause: Vertex, subject: Vertex | None, has_subject: bool, lexicon: Lexicon) -> list[Slot]:
    """`subject` is what the verb agrees with; `has_subject` says whether the clause says one."""
    features, chain = clause.features, _auxiliaries(clause)
    negative, finite = "polarity" in features, "finite" in clause.flags
    inverted, imperative = is_inverted(clause) and has_subject, features.get("mood") == "imperative"
    found: list[Slot] = []
    if finite:
        tag = "VB" if imperative else "past" if features.get("tense") == "past" else "present"
        first = (chain[0][0] if chain else clause.word).partition(" ")[0]
        moves = first in MODALS or first == "be" or (first == "have" and chain[:1] == [("have", "VBN")])
        moves |= first in ("do", "have") and not chain and not clause.children("obj", "comp", "mod", "wh")  # "I do not"
        leaning_question = _leans(clause) and is_inverted(clause)
        if (negative or inverted or leaning_question) and (not moves or imperative):
            chain.insert(0, ("do", "VB"))
    else:
        leads, chain, tag = _nonfinite(clause, chain)
        if leads:
            later = clause.preceding() is not None
            found.append(fixed("to", Place.AUXILIARY, *(leads + [()] * (later and () not in leads)), lemma="to"))
    leans = _leans(clause) and bool(chain)
    persons = agreement.persons(subject, lexicon)
    if subject is None and not has_subject and clause.word != "be" and "voice" not in features:
        persons = ["pl", "sg"]  # "Hope so", "Sounds good"
    for number, (lemma, asked) in enumerate([*chain, (clause.word, "")]):
        is_head = number == len(chain)
        options = list(dict.fromkeys(_inflect(lemma, tag, lexicon, person) for person in persons))
        if is_head and clause.quoted:
            options = [spell(lemma, tag if tag.startswith("V") else "VBP", verbatim=True)]
        place = Place.HEAD if is_head else Place.AUXILIARY + 2 * number + 2
        if number == 0 and finite and not leans:
            if inverted and len(options[0]) > 1 and not (is_head and clause.quoted):  # "Ought he to go?"
                found.append(fixed("to", place, options[0][1:], lemma="to"))
                options = [option[:1] for option in options]
            place = Place.INVERTED if inverted else place
            if negative and not (inverted and lemma.partition(" ")[0] in NEVER_CONTRACTED):
                options = [_negated(option, inverted) for option in options]
                negative = False
        if is_head or not leans:
            found.append(fixed("head" if is_head else "aux", place, *options, lemma=lemma))
        tag = asked
    if negative and not leans:
        found.append(fixed("not", Place.NOT, (_NOT,), lemma="not"))
    return found

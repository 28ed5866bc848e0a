"""A clause's verb and auxiliaries: their forms, negation, inversion and *do*."""

from rolecast.english.auxiliaries import (
    AUXILIARIES,
    CLIPPED,
    FINITE_BE,
    MARGINAL_MODALS,
    MODALS,
    NEVER_CONTRACTED,
    PAST_MODALS,
)
from rolecast.english.conjunctions import BEFORE_INFINITIVE
from rolecast.english.verb_classes import BARE_INFINITIVE, GERUND, LINKING, OPTIONAL_TO, RAISING
from rolecast.lm.language import Word
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import agreement
from rolecast.realizer.syntax.slots import Place, Slot, Words, fixed, spell
from rolecast.realizer.word_facts import Lexicon

_SHARED = ("tense", "modal", "perfect", "progressive", "voice", "mood")
_TO, _BE, _NOT = ("to", "TO"), ("be", "VB"), ("not", "RB")

Link = tuple[str, str]  # a verb's lemma, and the tag that it asks of the next verb


def _is_modal(lemma: str) -> bool:
    return lemma.partition(" ")[0] in MODALS or lemma in MARGINAL_MODALS


def is_direct(clause: Vertex) -> bool:
    whole = clause.outermost()
    return whole.role in ("", "parallel") or "quote" in whole.features or "quote" in clause.features


def is_inverted(clause: Vertex) -> bool:
    """Whether the first auxiliary goes before the subject."""
    if "inversion" in clause.wording:
        return clause.wording["inversion"] == "auxiliary" and "finite" in clause.flags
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
    if features.get("tense") == "future" and not _is_modal(modal):
        chain.append(("will", "VB"))
    if modal:
        chain.append(("ought to" if modal == "ought" else modal, "VB"))
    links = {
        "perfect": ("have", "VBN"),
        "progressive": ("be", "VBG"),
        "voice": (clause.wording.get("auxiliary", "be"), "VBN"),
    }
    return chain + [link for name, link in links.items() if name in features]


def _inflect(lemma: str, tag: str, lexicon: Lexicon, person: str = "sg", modal: bool = False) -> Words:
    verb, _, rest = lemma.partition(" ")
    if (verb in MODALS or modal) and tag != "VBG" and (verb != "will" or tag != "VBN"):
        word: Word = (verb, "MD")
    elif tag in ("past", "present"):
        tense, tag = tag, "VBD" if tag == "past" else "VBZ" if person == "sg" else "VBP"
        word = (FINITE_BE[tense][person] if verb == "be" else lexicon.inflect(verb, tag), tag)
    else:
        word = (lexicon.inflect(verb, tag), tag)
    return (word, *((other, "TO" if other == "to" else "RB") for other in rest.split()))


def _nonfinite(clause: Vertex, chain: list[Link]) -> tuple[list[Words], list[Link], str]:
    """The options for *to*, the auxiliaries after it, and the tag of the first verb."""
    if asked := clause.wording.get("nonfinite"):
        if asked != "participle":
            return [(_TO,)] if asked == "infinitive" else [], chain, "VB"
        if chain[:1] == [("be", "VBG")] or chain == [("be", "VBN")]:
            return [], chain[1:], chain[0][1]
        return [], chain, "VBG"
    whole = clause.outermost()
    features, governor = whole.features | clause.features, whole.parent
    matrix = governor.word if governor and governor.kind == "clause" and whole.role == "comp" else ""
    bare = matrix in BARE_INFINITIVE and governor is not None and "voice" not in governor.features
    if matrix == "have" and governor and not governor.child("obj"):
        subject = clause.subject()
        bare = subject is not None and subject.kind != "gap"
    conjunction = features.get("conj", "")
    asks = "wh" in clause.flags and not (whole.role == "mod" and chain)  # "what to do", but "when played"
    infinitive = asks or conjunction in BEFORE_INFINITIVE or conjunction == "whether"
    if chain[:1] == [("be", "VBG")]:
        may = whole.role == "comp" and not bare and matrix not in GERUND and "prep" not in features
        return [(_TO, _BE), *[()] * (matrix not in RAISING)] if may else [], chain[1:], "VBG"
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
    either = matrix in OPTIONAL_TO or whole.role in ("", "parallel") or "than" in conjunction
    return [] if bare else [(_TO,), ()] if either else [(_TO,)], chain, "VB"


def negated(verb: Words, short: bool) -> Words:
    (form, tag), *rest = verb
    if rest == [("better", "RB")] and not short:
        return (*verb, _NOT)
    return ((CLIPPED.get(form, form), tag), ("n't", "RB"), *rest) if short else (verb[0], _NOT, *rest)


def _needs_do(clause: Vertex, chain: list[Link]) -> bool:
    """Whether a finite clause lacks a verb that can take *not*, or go before its subject."""
    lemma = chain[0][0] if chain else clause.word
    first = lemma.partition(" ")[0]
    if first in MODALS or (chain and _is_modal(lemma)) or first == "be" or chain[:1] == [("have", "VBN")]:
        return clause.features.get("mood") == "imperative"
    alone = first in ("do", "have") and not chain and not clause.children("obj", "comp", "mod", "wh")  # "I do not"
    return not (alone or _stands_for_verb(clause))


def _stands_for_verb(clause: Vertex) -> bool:
    """*Did* in "so did John": an auxiliary that `form` found with no verb after it."""
    return "elided" in clause.flags and clause.word in AUXILIARIES - {"get"} and not clause.children("obj")


def _persons(clause: Vertex, subject: Vertex | None, has_subject: bool, lexicon: Lexicon) -> list[str]:
    if clause.wording.get("mood") == "subjunctive":
        return ["pl"]  # "if I were"
    if number := clause.wording.get("agreement"):
        return [number]
    if subject is None and not has_subject and clause.word != "be" and "voice" not in clause.features:
        return ["pl", "sg"]  # "Hope so", "Sounds good"
    return agreement.persons(subject, lexicon)


def _head(clause: Vertex, options: list[Words]) -> list[Words]:
    (_, tag), *rest = options[0]
    if clause.quoted:
        return [spell(clause.word, tag if tag.startswith("V") else "VBP", verbatim=True)]
    inflected = clause.wording.get("inflected", "")
    if inflected and tag in (("VBG",) if inflected.endswith("ing") else ("VBD", "VBN")):
        return [((inflected, tag), *rest)]
    return options


def slots(clause: Vertex, subject: Vertex | None, has_subject: bool, lexicon: Lexicon) -> list[Slot]:
    """`subject` is what the verb agrees with; `has_subject` says whether the clause says one."""
    features, chain, wording = clause.features, _auxiliaries(clause), clause.wording
    negative, finite, leans = "polarity" in features, "finite" in clause.flags, _leans(clause)
    inverted, found = is_inverted(clause) and has_subject, list[Slot]()
    if wording.get("ellipsis") == "verb" and clause.preceding() and any(t.kind != "gap" for _, t in clause.edges):
        return [fixed("not", Place.NOT, (_NOT,), lemma="not")] if negative else []
    silent_head = "elided" in clause.flags and not _stands_for_verb(clause)
    tag = "VB" if features.get("mood") == "imperative" else "past" if features.get("tense") == "past" else "present"
    if finite and tag == "present" and wording.get("mood") == "subjunctive":
        tag, finite = "VB", False  # "that she not be told": no agreement, and no do
    elif finite:
        stressed = negative or inverted or silent_head or clause.asks("emphatic") or (leans and is_inverted(clause))
        if stressed and _needs_do(clause, chain):
            chain.insert(0, ("do", "VB"))
    else:
        leads, chain, tag = _nonfinite(clause, chain)
        if leads:
            before = clause.preceding()
            later = (
                before is not None
                and before.kind == "clause"
                and not before.features.keys() & {"tense", "prep", "progressive"}
            )
            found.append(fixed("to", Place.AUXILIARY, *(leads + [()] * (later and () not in leads)), lemma="to"))
    leans, silent_head = leans and bool(chain), silent_head and bool(chain or found)
    persons = _persons(clause, subject, has_subject, lexicon)
    for number, (lemma, asked) in enumerate([*chain, (clause.word, "")][: len(chain) + (not silent_head)]):
        is_head = number == len(chain)
        modal = not is_head and lemma in MARGINAL_MODALS
        options = list(dict.fromkeys([_inflect(lemma, tag, lexicon, person, modal) for person in persons]))
        options = _head(clause, options) if is_head else options
        place = Place.HEAD if is_head else Place.AUXILIARY + 2 * number + 2
        if number == 0 and finite and (is_head or not leans):
            if inverted and len(options[0]) > 1:  # "Ought he to go?"
                found.append(fixed("to", place, options[0][1:], lemma="to"))
                options = [option[:1] for option in options]
            place = Place.INVERTED if inverted else place
            short = "mood" in features and wording.get("contracted") != "-"  # "Didn't he go?", but "Had he not gone"
            if negative and (not inverted or (short and lemma.partition(" ")[0] not in NEVER_CONTRACTED)):
                options, negative = [negated(option, inverted) for option in options], False
        if is_head or not leans:
            found.append(fixed("head" if is_head else "aux", place, *options, lemma=lemma))
        tag = asked
    if negative and not leans:
        found.append(fixed("not", Place.NOT, (_NOT,), lemma="not"))
    return found


def operator(clause: Vertex, person: str, lexicon: Lexicon) -> Words:
    """The auxiliary that stands for a whole clause, as in a tag question."""
    chain = _auxiliaries(clause)
    lemma = chain[0][0] if chain else clause.word
    modal = lemma in MODALS or (bool(chain) and _is_modal(lemma))
    moves = modal or lemma.partition(" ")[0] == "be" or chain[:1] == [("have", "VBN")]
    tense = "past" if clause.features.get("tense") == "past" else "present"
    return _inflect(lemma if moves else "do", tense, lexicon, person, modal)[:1]

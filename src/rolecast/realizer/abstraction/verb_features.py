"""Reading tense, aspect, voice and mood off a verb and its auxiliaries."""

from dataclasses import replace

from rolecast.english.auxiliaries import AUXILIARIES, HAD_BETTER, MARGINAL_MODALS, MODALS
from rolecast.realizer.abstraction.lexemes import Lexeme

_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}


def is_auxiliary(lexeme: Lexeme) -> bool:
    return lexeme.relation.startswith("aux") and lexeme.lemma in AUXILIARIES | MARGINAL_MODALS


def with_marginal_modal(verb: Lexeme) -> Lexeme:
    """The clause, with *had better*, *need* or *dare* as its auxiliary, whichever word the tree has as the head."""
    main = next((lower for lower in verb.find("xcomp", "ccomp") if lower.is_verb and not lower.find("mark")), verb)
    if verb.tag == "MD" and verb.lemma in MARGINAL_MODALS and main is not verb:
        return _under(main, verb, verb.lemma, verb)
    had = next((word for word in [*verb.find("aux"), verb] if word.token.form.lower() in ("had", "'d", "’d")), None)
    better = next((word for word in (*verb.children, *main.children) if word.token.form == "better"), None)
    if not had or not better or better.children or not had.index < better.index < main.index or main is had:
        return verb
    return _under(main if had is verb else verb, had, HAD_BETTER, verb, better)


def _under(main: Lexeme, modal: Lexeme, lemma: str, head: Lexeme, silent: Lexeme | None = None) -> Lexeme:
    """`main` in the place of `head`, with the dependents of both, and with `modal` as its auxiliary."""
    others = dict.fromkeys(word for word in (*head.children, *main.children) if word not in (modal, silent, main))
    auxiliary = replace(modal, lemma=lemma, tag="MD", relation="aux", children=[])
    return replace(main, relation=head.relation, children=sorted([auxiliary, *others], key=lambda word: word.index))


def read(verb: Lexeme, auxiliaries: list[Lexeme], has_subject: bool) -> dict[str, str]:
    """The features that the group shows by itself. Without a tense, modal or mood, it is not finite."""
    features = {}
    group = [*auxiliaries, verb]
    first = group[0]
    for auxiliary, following in zip(auxiliaries, group[1:], strict=True):
        if auxiliary.lemma == "will":
            features["tense"] = "future"
        elif auxiliary.lemma in MODALS | MARGINAL_MODALS:
            features["modal"] = auxiliary.lemma
        elif auxiliary.lemma == "have":
            features["perfect"] = "perfect"
        elif auxiliary.lemma != "do" and following.tag == "VBG":
            features["progressive"] = "progressive"
        elif auxiliary.lemma != "do" and following.tag in ("VBN", "VBD"):
            features["voice"] = "passive"
    if first.token.feature("Mood") == "Imp":
        features["mood"] = "imperative"
    elif first.tag in _TENSES and "modal" not in features:
        features.setdefault("tense", _TENSES[first.tag])
    elif first is verb and verb.tag == "MD":
        features["tense"] = "present"
    elif (first.tag == "VBG" and first.lemma != "have") or (verb is first and verb.tag == "VBG"):
        features["progressive"] = "progressive"
    elif first is verb and verb.tag == "VBN":
        active = has_subject and verb.token.feature("Voice") != "Pass"
        features |= {"tense": "past"} if active else {"voice": "passive"}
    return features


def shared(first: dict[str, str], verb: Lexeme) -> dict[str, str] | None:
    """The features of a later conjunct that leans on the first one's auxiliaries: *will sing and dance*."""
    kept = ["tense", "modal", "mood"]
    if verb.tag == "VBG" and "progressive" in first:
        kept += ["perfect", "progressive"]
    elif verb.tag == "VBN" and ("voice" in first or "perfect" in first):
        kept += ["perfect", "progressive", "voice"]
    elif verb.tag != "VB":
        return None
    return {name: first[name] for name in kept if name in first}

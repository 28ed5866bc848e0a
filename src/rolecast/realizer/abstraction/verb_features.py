"""Reading tense, aspect, voice and mood off a verb and its auxiliaries."""

from dataclasses import replace

from rolecast.english.auxiliaries import AUXILIARIES, HAD_BETTER, MODALS
from rolecast.realizer.abstraction.lexemes import Lexeme

_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}


def is_auxiliary(lexeme: Lexeme) -> bool:
    return lexeme.relation.startswith("aux") and (lexeme.lemma in AUXILIARIES or lexeme.lemma == HAD_BETTER)


def with_had_better(verb: Lexeme) -> Lexeme:
    """The clause, with *had better* or *'d better* as one modal, whichever word the tree has as the head."""
    main = next((lower for lower in verb.find("xcomp", "ccomp") if lower.is_verb and not lower.find("mark")), verb)
    had = next((word for word in [*verb.find("aux"), verb] if word.token.form.lower() in ("had", "'d", "’d")), None)
    better = next((word for word in (*verb.children, *main.children) if word.token.form == "better"), None)
    if not had or not better or better.children or not had.index < better.index < main.index or main is had:
        return verb
    if had is not verb:
        main = verb
    others = dict.fromkeys(word for word in (*verb.children, *main.children) if word not in (had, better, main))
    modal = replace(had, lemma=HAD_BETTER, tag="MD", relation="aux", children=[])
    return replace(main, relation=verb.relation, children=sorted([modal, *others], key=lambda word: word.index))


def read(verb: Lexeme, auxiliaries: list[Lexeme], has_subject: bool) -> dict[str, str]:
    """The features that the group shows by itself. Without a tense, modal or mood, it is not finite."""
    features = {}
    group = [*auxiliaries, verb]
    first = group[0]
    for auxiliary, following in zip(auxiliaries, group[1:], strict=True):
        if auxiliary.lemma == "will":
            features["tense"] = "future"
        elif auxiliary.lemma in MODALS or auxiliary.lemma == HAD_BETTER:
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

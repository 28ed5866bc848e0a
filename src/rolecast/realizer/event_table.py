"""A row of participants as a logical form."""

from collections.abc import Mapping

from rolecast.core.errors import InputError
from rolecast.core.form import FEATURES, LogicalForm
from rolecast.core.roles import ROLES
from rolecast.english.verb_classes import ADDRESSING, FOR_DATIVE
from rolecast.realizer.cells import Builder, split_preposition
from rolecast.realizer.word_facts import Lexicon

FEATURE_COLUMNS = ("tense", "aspect", "voice", "mood", "polarity", "modal")
COLUMNS = (*ROLES, *FEATURE_COLUMNS, "matrix_agent", "matrix_verb", "that")

_PLAIN = {"simple", "none", "declarative", "statement", "indicative", "positive", "affirmative", "yes", "true"}
_SPELLINGS = dict.fromkeys(("negative", "negated", "neg", "no", "not", "false", "'-"), "-") | {"'+": "+"}
_SPELLINGS |= {"interrogative": "question", "continuous": "progressive"}


def form(
    row: Mapping[str, str], lexicon: Lexicon, source: str = "", line: int | None = None
) -> tuple[LogicalForm, list[str]]:
    """`row` has the filled cells, under the names in COLUMNS.

    Also gives the variables of the verb and its circumstances in their usual order, so that rows come out alike.
    """
    if "verb" not in row:
        raise InputError("the verb is empty", source or None, line)
    builder = Builder(lexicon, line)
    verb, typed_tense = builder.verb(row["verb"])
    features = {}
    for name in FEATURE_COLUMNS:
        value = row.get(name, "none").lower()
        if value not in _PLAIN:
            features[name] = " ".join(_SPELLINGS.get(word, word) for word in value.split()) if FEATURES[name] else value
    features.setdefault("tense", typed_tense or "present")
    if "agent" not in row and "patient" in row and features.get("mood") != "imperative":
        features.setdefault("voice", "passive")
    passive = features.get("voice") == "passive"
    if passive and not row.keys() & {"patient", "recipient"}:
        raise InputError("a passive needs a patient or a recipient", source or None, line)

    roles = {"agent": "subj", "patient": "pred" if verb == "be" else "obj"}
    edges = []
    for name, role in roles.items():
        if name in row:
            describes = role == "pred" and lexicon.tag(row[name]) == "JJ"
            marked = role == "obj" and split_preposition(row[name])[0]
            edges.append(("mod" if marked else role, builder.phrase(row[name], article=not describes)))
    if "recipient" in row:
        marked = split_preposition(row["recipient"])[0]
        if verb in ADDRESSING and not (passive and "patient" in row) and not marked:
            edges.append(("iobj", builder.phrase(row["recipient"])))
        else:
            preposition = "for" if verb in FOR_DATIVE else "to"
            subject = passive and "patient" not in row
            edges.append(("iobj", builder.phrase(row["recipient"], preposition * (not subject))))
    manner = [builder.manner(row["manner"])] if "manner" in row else []
    makers = {
        "other": builder.phrase,
        "instrument": builder.instrument,
        "location": builder.location,
        "time": builder.time,
    }
    circumstances = [maker(row[name]) for name, maker in makers.items() if name in row]
    event = builder.add(verb, features, *edges, *(("mod", variable) for variable in manner + circumstances))
    before = passive and row.get("manner", "").isalpha() and not builder.nodes[manner[0]].features  # "was neatly cut"
    order = [*manner, event, *circumstances] if before else [event, *manner, *circumstances]

    if ("matrix_verb" in row) != ("matrix_agent" in row):
        raise InputError("matrix_verb and matrix_agent go together; fill both or neither", source or None, line)
    if "matrix_verb" not in row:
        return LogicalForm(event, builder.nodes, source), order
    matrix, tense = builder.verb(row["matrix_verb"])
    above = [("subj", builder.phrase(row["matrix_agent"])), ("comp", event)]
    tense = tense or ("past" if features["tense"] == "past" else "present")
    return LogicalForm(builder.add(matrix, {"tense": tense}, *above), builder.nodes, source), order

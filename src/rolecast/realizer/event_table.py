"""A row of participants as a logical form."""

from collections.abc import Mapping
from dataclasses import replace

from rolecast.core.errors import InputError
from rolecast.core.form import FEATURES, LogicalForm
from rolecast.core.roles import ROLES
from rolecast.english.verb_classes import ADDRESSING, DESCRIBING, FOR_DATIVE, WEATHER
from rolecast.realizer import verb_cells
from rolecast.realizer.cells import Builder, split_preposition
from rolecast.realizer.word_facts import Lexicon

# Each column that gives a feature of the verb, and the feature.
_FEATURES = {name: name for name in ("tense", "aspect", "voice", "mood", "polarity", "modal", "contracted", "stranded")}
_FEATURES |= {"dative_order": "dative", "particle_place": "particle"}
_NAMING_A_ROLE = ("fronted", "clefted")
SETTING_COLUMNS = (*_FEATURES, *_NAMING_A_ROLE, "matrix_agent", "matrix_verb", "that")
COLUMNS = (*ROLES, *SETTING_COLUMNS)

_PLAIN = {"simple", "none", "declarative", "statement", "indicative", "positive", "affirmative", "yes", "true", "auto"}
_SPELLINGS = dict.fromkeys(("negative", "negated", "neg", "no", "not", "false", "'-"), "-") | {"'+": "+"}
_SPELLINGS |= {"interrogative": "question", "continuous": "progressive"}
YES, NO = ("yes", "true", "1", "1.0"), ("no", "false", "0", "0.0")
_CIRCUMSTANCES = {
    "other": Builder.phrase,
    "instrument": Builder.instrument,
    "location": Builder.location,
    "time": Builder.time,
}


def form(
    row: Mapping[str, str], lexicon: Lexicon, source: str = "", line: int | None = None
) -> tuple[LogicalForm, list[str]]:
    """`row` has the filled cells, under the names in COLUMNS.

    Also gives the variables of the verb and its modifiers in their usual order, so that rows come out alike.
    """
    builder = Builder(lexicon, line)
    try:
        event, order = _event(row, builder)
        top = _matrix(row, builder, event)
    except InputError as error:
        raise InputError(str(error), source or None, line) from None
    return LogicalForm(top, builder.nodes, source), order


def _features(row: Mapping[str, str]) -> dict[str, str]:
    features = {}
    for column, cell in row.items():
        name, value = _FEATURES.get(column), cell.lower()
        if name in ("contracted", "stranded") and value in YES + NO:
            features[name] = "+" if value in YES else "-"
        elif name and value not in _PLAIN:
            features[name] = (
                " ".join([_SPELLINGS.get(word, word) for word in value.split()]) if FEATURES[name] else value
            )
    return features


def _event(row: Mapping[str, str], builder: Builder) -> tuple[str, list[str]]:
    if "verb" not in row:
        raise InputError("the verb is empty")
    if row["verb"][0].isupper():  # a verb has no capital of its own, so the row's capitals mean nothing
        row = {name: builder.in_usual_case(cell) if name in ROLES[1:] else cell for name, cell in row.items()}
    given = _features(row)
    verb = verb_cells.read(row["verb"], builder.lexicon, given.get("tense", ""), "patient" in row)
    features = {"tense": "present"} | verb.features | given
    if "voice" in verb.features and not row.keys() & {"patient", "recipient"} and "agent" in row:  # she, was born
        row = {"patient" if name == "agent" else name: cell for name, cell in row.items()}
    if "agent" not in row and features.get("mood") != "imperative":
        if features.get("voice") == "active" and verb.lemma not in WEATHER:
            raise InputError("the active voice needs an agent; fill that cell, or leave the voice empty for a passive")
        if "patient" in row:
            features.setdefault("voice", "passive")
    passive = features.get("voice") == "passive"
    if passive and "patient" not in row and "recipient" not in row:
        raise InputError("a passive needs a patient or a recipient")

    parts = _participants(row, verb.lemma, features, builder)
    early = [builder.add(adverb, {}) for adverb in verb.adverbs]
    if "manner" in row:
        parts["manner"] = ("mod", manner := builder.manner(row["manner"]))
        if passive and row["manner"].isalpha() and not builder.nodes[manner].features:  # "was neatly cut"
            early.append(manner)
    parts |= {name: ("mod", make(builder, row[name])) for name, make in _CIRCUMSTANCES.items() if name in row}
    late = [variable for role, variable in parts.values() if role == "mod" and variable not in early]
    for name in _NAMING_A_ROLE:
        if (role := row.get(name, "no").lower()) not in NO:
            if role not in parts:
                raise InputError(f"`{name}` must name one of the row's roles ({', '.join(parts)}), not {role[:40]!r}")
            node = builder.nodes[parts[role][1]]
            builder.nodes[parts[role][1]] = replace(node, features=(*node.features, (name, "+")))
    adverbs = [("mod", variable) for variable in early[: len(verb.adverbs)]]
    event = builder.add(verb.lemma, features, *parts.values(), *adverbs)
    return event, [*early, event, *late]


def _participants(
    row: Mapping[str, str], verb: str, features: dict[str, str], builder: Builder
) -> dict[str, tuple[str, str]]:
    """The edge and the variable of the agent, patient and recipient. Settles the dative's order in `features`."""
    parts = {}
    if "agent" in row:
        parts["agent"] = ("subj", builder.phrase(row["agent"]))
    if "patient" in row:
        describes = (verb == "be" or verb in DESCRIBING) and builder.lexicon.tag(row["patient"]) == "JJ"
        role = "pred" if verb == "be" or describes else "mod" if split_preposition(row["patient"])[0] else "obj"
        parts["patient"] = (role, builder.phrase(row["patient"], article=not describes))
    if "recipient" in row:
        passive, marked = features.get("voice") == "passive", split_preposition(row["recipient"])[0]
        double = "patient" not in row if passive else verb in ADDRESSING
        bare = features.setdefault("dative", "double" if double and not marked else "prepositional") == "double"
        preposition = "" if bare else "for" if verb in FOR_DATIVE else "to"
        parts["recipient"] = ("iobj", builder.phrase(row["recipient"], preposition))
        if "dative_order" not in row and "patient" in row and bare:
            features["dative"] = "prepositional" if row["patient"].lower() in ("it", "them", "they") else "double"
    return parts


def _matrix(row: Mapping[str, str], builder: Builder, event: str) -> str:
    """The top of the form: the event itself, or the verb that reports it."""
    if ("matrix_verb" in row) != ("matrix_agent" in row):
        raise InputError("matrix_verb and matrix_agent go together; fill both or neither")
    if "matrix_verb" not in row:
        return event
    verb, below = verb_cells.read(row["matrix_verb"], builder.lexicon), dict(builder.nodes[event].features)
    features = {"tense": "past" if below["tense"] == "past" else "present"} | verb.features
    features |= {name: below[name] for name in below.keys() & {"contracted"}}
    adverbs = [("mod", builder.add(adverb, {})) for adverb in verb.adverbs]
    return builder.add(verb.lemma, features, ("subj", builder.phrase(row["matrix_agent"])), ("comp", event), *adverbs)

"""From a PropBank label to the event model's role, by the frame, the preposition and the head word."""

from collections.abc import Mapping

from rolecast.core.sentence import Token

_FIXED = {"ARG0": "agent", "ARGA": "agent", "ARG1": "patient", "ARGM-LOC": "location", "ARGM-TMP": "time"}
_FUNCTIONS = {"ARGM-MNR": "manner", "ARGM-GOL": "goal", "ARGM-DIR": "direction"}
_MEANS = {"with", "using", "via"}
_PLACE = {"in", "on", "at", "into", "onto", "inside", "under", "within", "upon", "near", "behind", "beside"}
# "With care" is a manner, and "with a knife" an instrument.
_ABSTRACT_ENDINGS = ("ness", "ity", "tion", "sion", "ence", "ance", "ism", "ncy", "ude", "ure", "sm", "asy", "thy")
_ABSTRACT = frozenset(
    "accuracy air alarm amazement anger anxiety astonishment care contempt courage cry delight difficulty disgust "
    "ease effect effort emphasis energy envy excitement fear feeling force frown fury glance grace grin haste honor "
    "honour hope horror interest jerk joy laugh laughter look love manner nod pain pity pride rage regret relief "
    "respect result shrug sigh skill smile sorrow sort speed start style success surprise tone vigor vigour voice "
    "warmth way wonder zeal".split()
)


def base_label(label: str) -> str:
    """A label without its marks of reference (R-), continuation (C-) or quotation (-DSP)."""
    return label.removeprefix("R-").removeprefix("C-").removesuffix("-DSP")


def thematic_role(label: str, frame: Mapping[str, str], preposition: str, head: Token) -> str:
    """`frame` has the functions of the predicate's numbered arguments; `preposition` is "" where there is none."""
    label = base_label(label)
    if label in _FIXED:
        return _FIXED[label]
    function = _FUNCTIONS.get(label) or frame.get(label)
    if preposition == "with" and label in ("ARG2", "ARG3", "ARG4") and "instrument" in frame.values():
        function = "instrument"  # the reader knows a rare verb's instrument better than its number
    nominal = head.upos in ("NOUN", "PROPN", "PRON")
    match function:
        case "instrument" if nominal:
            return "instrument"
        case "instrument" | "manner":
            abstract = head.lemma in _ABSTRACT or head.lemma.endswith(_ABSTRACT_ENDINGS)
            means = preposition in _MEANS or (preposition == "by" and head.upos == "NOUN")
            return "instrument" if nominal and means and not abstract else "manner"
        case "recipient" | "goal" | "direction" if nominal and preposition in _PLACE:
            return "location"
        case "recipient" if nominal:
            return "recipient"
        case "goal" if nominal and (head.deprel == "iobj" or (label == "ARGM-GOL" and preposition in ("to", "for"))):
            return "recipient"
        case "goal" | "direction" if preposition == "to" and "Case=Acc" in head.feats and head.lemma != "it":
            return "recipient"
        case "location" | "time":
            return function
    if head.deprel == "iobj":
        return "recipient"
    return "other"

"""From a PropBank label to the event model's role, by the frame, the preposition and the head word."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rolecast.core.sentence import Token

NOUN_CLASSES = Path(__file__).with_name("noun_classes.tsv")  # written by scripts/noun_classes.py

_FIXED = {"ARG0": "agent", "ARGA": "agent", "ARG1": "patient", "ARGM-LOC": "location", "ARGM-TMP": "time"}
_FUNCTIONS = {"ARGM-MNR": "manner", "ARGM-GOL": "goal", "ARGM-DIR": "direction"}
_NUMBERED = ("ARG2", "ARG3", "ARG4")
_MEANS = {"with", "using", "via"}
_AT = {"in", "on", "at", "inside", "under", "within", "upon", "near", "behind", "beside"}
_PLACE = _AT | {"into", "onto"}
_ABSTRACT_ENDINGS = ("ness", "ity", "tion", "sion", "ence", "ance", "ism", "ncy", "ude", "asy", "thy")
_PEOPLE = {"i", "you", "he", "she", "we", "who"}
_MEDIA = frozenset("air airmail email fire force hand letter mail post rail sea telegram text".split())  # after "by"
# What these verbs take after "with" is supplied, joined or compared, even if it is a tool.
_WITH_THEME = frozenset(
    "adorn arm associate bundle combine compare confuse connect contrast couple cram crowd entrust equip exchange fill "
    "fit furnish integrate issue leave link litter load match pack pair present provide replace reward saddle share "
    "stack stock stuff substitute supply swap trust use".split()
)
# Whatever follows these verbs' "to" receives something, though their frames don't say so.
_TO_RECIPIENT = frozenset(
    "address communicate demonstrate describe entrust explain feed give_up introduce lend offer owe pass_on pay "
    "point_out promise read recommend report sell toss".split()
)


class Argument(NamedTuple):
    label: str
    head: Token
    preposition: str  # "" where there is none
    definite: bool


@cache
def _noun_classes() -> dict[str, str]:
    return dict(line.split("\t") for line in NOUN_CLASSES.read_text("utf-8").splitlines())


def _classes(head: Token) -> list[str]:
    """Some of implement, thing, place, animal, person and abstract; none for a word that is no noun."""
    lemma = head.lemma.lower()
    if head.upos == "NOUN":
        return _noun_classes().get(lemma, "abstract" if lemma.endswith(_ABSTRACT_ENDINGS) else "thing").split()
    if head.upos == "PRON" and (lemma in _PEOPLE or "Reflex=Yes" in head.feats):
        return ["person"]
    return ["thing"] if head.upos in ("PRON", "PROPN") else []


def base_label(label: str) -> str:
    """A label without its marks of reference (R-), continuation (C-) or quotation (-DSP)."""
    return label.removeprefix("R-").removeprefix("C-").removesuffix("-DSP")


def thematic_role(argument: Argument, sense: str, frame: Mapping[str, str], transitive: bool) -> str:
    """`frame` has the functions of the sense's numbered arguments."""
    label, head, preposition, _ = argument
    if label in _FIXED:
        return _FIXED[label]
    verb, classes = sense.rpartition(".")[0], _classes(head)
    function = _FUNCTIONS.get(label) or frame.get(label)
    if preposition == "with" and label in _NUMBERED and "instrument" in frame.values():
        function = "instrument"  # the reader knows a rare verb's instrument better than its number
    if function in ("instrument", "manner"):
        if _is_means(argument, classes, function == "instrument"):
            return "instrument"
        if function == "manner" or (preposition == "with" and "abstract" in classes):
            return "manner"
    elif preposition == "with" and "implement" in classes and transitive and _may_be_tool(label, verb):
        return "instrument"
    if preposition == "to" and label in _NUMBERED and transitive and classes:
        animate = "person" in classes or "animal" in classes
        if verb in _TO_RECIPIENT or (function == "goal" and animate):
            return "recipient"
    match function:
        case "recipient" | "goal" | "direction" if classes and preposition in _PLACE:
            return "location"
        case "recipient" if classes:
            return "recipient"
        case "goal" if classes and (head.deprel == "iobj" or (label == "ARGM-GOL" and preposition in ("to", "for"))):
            return "recipient"
        case "goal" | "direction" if preposition == "to" and "Case=Acc" in head.feats and head.lemma != "it":
            return "recipient"
        case "location" | "time":
            return function
    if label in _NUMBERED and preposition in _AT and "place" in classes:
        return "location"
    return "recipient" if head.deprel == "iobj" else "other"


def _is_means(argument: Argument, classes: list[str], framed: bool) -> bool:
    """As in "with a knife" and "by car", not "with care" or "by chance". `framed`: the frame calls it an instrument."""
    _, head, preposition, definite = argument
    if preposition in _MEANS:
        return bool(classes) and "person" not in classes and ("abstract" not in classes or preposition != "with")
    if not framed:  # "took her by the hand" and "sat by the stove" name no means
        return preposition == "by" and not definite and ("implement" in classes or head.lemma in _MEDIA)
    if preposition == "by" or (not preposition and head.deprel == "nsubj"):  # "The wind opened the door"
        return "implement" in classes or "thing" in classes
    return "implement" in classes and preposition in ("", "in", "on")  # "carried it in a bag"


def _may_be_tool(label: str, verb: str) -> bool:
    """In "signed the book with a pen" the reader may take the pen for a co-signer or a companion."""
    return label in (*_NUMBERED, "ARGM-COM") and verb not in _WITH_THEME

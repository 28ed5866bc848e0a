"""Thematic roles for the training text, which has only PropBank's labels. The network learns them from these.

A role follows from the verb's frame, the preposition and the class of the head word.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rolecast.core.sentence import ROOT, Sentence, Token
from rolecast.english.affixes import ABSTRACT_ENDINGS
from rolecast.english.noun_classes import noun_classes
from rolecast.english.prepositions import LOCATIVES, MEANS_AFTER_BY
from rolecast.english.pronouns import HUMAN_PRONOUNS
from rolecast.english.verb_frames import TO_RECIPIENT
from rolecast.formats.frames import Roleset
from rolecast.reader.events import Tree, base_label, fixed_role
from rolecast.training.reader import tables

_OBJECTS = ("obj", "nsubj:pass")
_PERSON = re.compile(r"benef|hearer|listener|recip|audience|given.to|buyer|addressee|student|seer|(told|sent|paid).to")
_WHERE = re.compile(r"location|destination|place|surface|where|container")
_FUNCTIONS = {"ARGM-MNR": "manner", "ARGM-GOL": "goal", "ARGM-DIR": "direction"}
_NUMBERED = ("ARG2", "ARG3", "ARG4")
_MEANS = {"with", "using", "via"}
_PLACE = LOCATIVES | {"into", "onto"}
_PEOPLE = HUMAN_PRONOUNS | {"who"}
# What these verbs take after "with" is supplied, joined or compared, even if it is a tool.
_WITH_THEME = tables.verbs_of("with-theme")
_PROPELLING = tables.verbs_of("propelling")


class Argument(NamedTuple):
    label: str
    head: Token
    preposition: str  # "" where there is none
    definite: bool


def _classes(head: Token) -> list[str]:
    """Some of implement, thing, place, animal, person and abstract; none for a word that is no noun."""
    lemma = head.lemma.lower()
    if head.upos == "NOUN":
        return noun_classes().get(lemma, ["abstract" if lemma.endswith(ABSTRACT_ENDINGS) else "thing"])
    if head.upos == "PRON" and (lemma in _PEOPLE or "Reflex=Yes" in head.feats):
        return ["person"]
    return ["thing"] if head.upos in ("PRON", "PROPN") else []


def _function_of(tag: str, description: str) -> str | None:
    """What a numbered role is: a thematic role, or "goal", which its preposition decides."""
    if description.startswith("instrument") or (tag == "mnr" and re.search("instrument|tool|with|weapon", description)):
        return "instrument"
    if tag == "gol" and _PERSON.search(description):
        return "recipient"
    if tag == "loc" or (tag in ("gol", "dir", "ppt") and _WHERE.match(description)):
        return "location"
    return {"mnr": "manner", "tmp": "time", "gol": "goal"}.get(tag)


def functions_of(rolesets: Iterable[Roleset]) -> dict[str, dict[str, str]]:
    """For each sense, what its frame says of each numbered role."""
    return {
        roleset.sense: {label: found for label, role in roleset.roles.items() if (found := _function_of(*role))}
        for roleset in rolesets
    }


def add_thematic_roles(sentence: Sentence, functions: Mapping[str, Mapping[str, str]]) -> None:
    tree, tokens = Tree(sentence), sentence.tokens
    for predicate in sentence.predicates or []:
        frame, governor = functions.get(predicate.sense, {}), tree.heads[predicate.index]
        transitive = any(tokens[index].deprel in _OBJECTS for index in predicate.labels)
        for index, label in predicate.labels.items():
            # The preposition of a noun that a relative clause describes is not the clause's own.
            antecedent = index == governor != ROOT and tokens[predicate.index].deprel != "cop"
            preposition = "using" if tokens[index].form.lower() == "using" else tree.preposition(index)
            marker = tree.dependent(index, "det", "nmod:poss")
            definite = marker is not None and tokens[marker].lemma != "a"
            argument = Argument(
                base_label(label), tokens[tree.referent(index)], "" if antecedent else preposition, definite
            )
            predicate.thematic[index] = thematic_role(argument, predicate.sense, frame, transitive)


def thematic_role(argument: Argument, sense: str, frame: Mapping[str, str], transitive: bool) -> str:
    """`frame` has the functions of the sense's numbered arguments."""
    label, head, preposition, _ = argument
    if fixed := fixed_role(label):
        return fixed
    verb, classes = sense.rpartition(".")[0], _classes(head)
    function = _FUNCTIONS.get(label) or frame.get(label)
    if preposition == "with" and label in _NUMBERED and "instrument" in frame.values() and verb not in _WITH_THEME:
        function = "instrument"  # the reader knows a rare verb's instrument better than its number
    if function in ("instrument", "manner"):
        if _is_means(argument, classes, function == "instrument"):
            return "instrument"
        if function == "manner" or (preposition == "with" and "abstract" in classes):
            return "manner"
    elif preposition == "with" and "implement" in classes and transitive and _may_be_tool(label, verb):
        return "instrument"
    if verb in _PROPELLING and label in (*_NUMBERED, "ARGM-DIR", "ARGM-GOL") and classes:
        if preposition == "to" and _is_destination(head, classes):
            return "other"
        if preposition in ("into", "onto") and "abstract" not in classes:
            return "location"
    if preposition == "to" and label in _NUMBERED and transitive and classes:
        animate = "person" in classes or "animal" in classes
        if verb in TO_RECIPIENT or (function == "goal" and animate):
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
    if label in _NUMBERED and preposition in LOCATIVES and "place" in classes:
        return "location"
    return "recipient" if head.deprel == "iobj" else "other"


def _is_destination(head: Token, classes: list[str]) -> bool:
    """What is thrown to the ground or carried to the station is received by nobody."""
    return classes == ["place"] or head.lemma in tables.word_lists()["landing"]


def _is_means(argument: Argument, classes: list[str], framed: bool) -> bool:
    """As in "with a knife" and "by car", not "with care" or "by chance". `framed`: the frame calls it an instrument."""
    _, head, preposition, definite = argument
    if preposition in _MEANS:
        return bool(classes) and "person" not in classes and ("abstract" not in classes or preposition != "with")
    if not framed:  # "took her by the hand" and "sat by the stove" name no means
        return preposition == "by" and not definite and ("implement" in classes or head.lemma in MEANS_AFTER_BY)
    if preposition == "by" or (not preposition and head.deprel == "nsubj"):  # "The wind opened the door"
        return "implement" in classes or "thing" in classes
    return "implement" in classes and preposition in ("", "in", "on")  # "carried it in a bag"


def _may_be_tool(label: str, verb: str) -> bool:
    """In "signed the book with a pen" the reader may take the pen for a co-signer or a companion."""
    return label in (*_NUMBERED, "ARGM-COM") and verb not in _WITH_THEME

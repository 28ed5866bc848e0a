"""Forms with PropBank's senses and roles, or OpenCCG's spellings, rewritten in the plain notation.

`(g / give-01 :ARG0 a :ARG1 b :ARG2 c)` becomes `(g / give :subj a :obj b :iobj c)`.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rolecast.core.form import ARGUMENT, FEATURES, LogicalForm, Node, is_edge
from rolecast.english.determiners import ARTICLES
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.verb_classes import ADDRESSING, RAISING, SUBJECT_CONTROL
from rolecast.realizer.cells import Builder
from rolecast.realizer.word_facts import Lexicon

FRAMES = Path(__file__).with_name("propbank_frames.tsv")  # written by scripts/propbank_frames.py
_SENSE = re.compile(r"([a-z][a-z_-]*)[-.](\d\d)")
_OPENCCG_EDGES = {"genowner": "poss", "genown": "poss", "genrel": "rel", "first": "op1", "next": "op2"}
_OPENCCG_VALUES = {("tense", "pres"): "present", ("det", "the"): "def", ("det", "a"): "indef", ("det", "nil"): None}
_OPENCCG_VALUES |= {("mood", "dcl"): None, ("mood", "int"): "question", ("mood", "imp"): "imperative"}
_PREPOSITIONS = {"GOL": "to", "DIR": "to", "COM": "with", "PRP": "for", "CAU": "because of"}
_VERBAL = {"tense", "modal", "aspect", "voice"}


class Frame(NamedTuple):
    """How a sense's numbered roles are said: each as subj, obj, iobj, pred or mod, or after a preposition."""

    roles: dict[str, str]
    drops_agent: bool = False  # as in "the window broke"
    reports: bool = False  # its complement clause is finite, as after "think"


_PLAIN = Frame({"0": "subj", "1": "obj", "2": "iobj"})


@cache
def _frames() -> dict[str, Frame]:
    frames = {}
    for line in FRAMES.read_text("utf-8").splitlines():
        sense, roles, habits = line.split("\t")
        said = {role[0]: role[2:] for role in roles.split()}
        frames[sense] = Frame(said, "drops-agent" in habits, "reports" in habits)
    return frames


def _is_plain(node: Node) -> bool:
    if (node.concept[-1:].isdigit() and not node.quoted) or not all(is_edge(role) for role, _ in node.edges):
        return False
    return all(pair[0] in FEATURES and pair not in _OPENCCG_VALUES for pair in node.features)


def plain(form: LogicalForm, lexicon: Lexicon) -> LogicalForm:
    """The form itself, if it is in the plain notation already."""
    if all(map(_is_plain, form.nodes.values())):
        return form
    rewriter = _Rewriter(form, lexicon)
    for step in (rewriter.respell, rewriter.fold_function_words, rewriter.assign_roles):
        for variable in form.nodes:
            if variable in rewriter.nodes:
                step(variable)
    return replace(form, nodes=rewriter.nodes)


class _Rewriter:
    def __init__(self, form: LogicalForm, lexicon: Lexicon) -> None:
        self.form, self.lexicon, self.nodes = form, lexicon, dict(form.nodes)
        self.mentions = Counter([form.top, *(to for node in form.nodes.values() for _, to in node.edges)])

    def give(self, variable: str, name: str, value: str) -> None:
        """A feature, unless the node has it."""
        node = self.nodes[variable]
        if name not in dict(node.features):
            self.nodes[variable] = replace(node, features=(*node.features, (name, value)))

    def respell(self, variable: str) -> None:
        node, features, edges = self.nodes[variable], [], []
        for name, value in node.features:
            name = name.lower() if name.lower() in FEATURES else name
            if (said := _OPENCCG_VALUES.get((name, value), value)) is not None:
                features.append((name, said))
        for role, to in node.edges:
            lower = _OPENCCG_EDGES.get(role.lower(), role.lower())
            edges.append(
                (role.upper() if ARGUMENT.fullmatch(role) else lower if is_edge(lower) or lower == "det" else role, to)
            )
        self.nodes[variable] = replace(node, features=tuple(features), edges=tuple(edges))

    def fold_function_words(self, variable: str) -> None:
        """OpenCCG gives an article, a preposition, a modal and *not* nodes of their own; here they are features."""
        edges = []
        for role, to in self.nodes[variable].edges:
            word, below = self.nodes[to].concept.lower(), self.nodes[to].edges
            feature = (
                {"ARGM-NEG": ("polarity", "-"), "ARGM-MOD": ("modal", word)}.get(role) if word != "never" else None
            )
            feature = ("det", ARTICLES[word]) if role == "det" and word in ARTICLES else feature
            removable = self.mentions[to] == 1 and to != variable
            if feature and removable and not below:
                self.give(variable, *feature)
                del self.nodes[to]
            elif (
                removable
                and word in PREPOSITIONS
                and [name for name, _ in below] == ["ARG1"]
                and self.mentions[below[0][1]] == 1
            ):
                self.give(below[0][1], "prep", word)
                edges.append((role, below[0][1]))
                del self.nodes[to]
            else:
                edges.append(("mod" if role == "det" and word not in ("def", "indef") else role, to))
        self.nodes[variable] = replace(self.nodes[variable], edges=tuple(edges))

    def sense(self, node: Node) -> tuple[str, Frame] | None:
        """The lemma and the frame. A sense that the frames lack, such as an older PropBank's, keeps ARG0 and ARG1."""
        match = None if node.quoted else _SENSE.fullmatch(node.concept)
        if match is None:
            return None
        lemma, frames = match[1].replace("-", "_"), _frames()
        if match[2] == "91" and f"{lemma}.91" not in frames:
            raise self.form.error(
                f"AMR's special frame {node.concept} is not supported; use the words themselves", node
            )
        if frame := frames.get(f"{lemma}.{match[2]}") or frames.get(f"{match[1]}.{match[2]}"):
            return lemma, frame
        has_roles = any(role.startswith("ARG") for role, _ in node.edges)
        return (lemma, Frame({"0": "subj", "1": "obj"})) if has_roles or f"{lemma}.01" in frames else None

    def is_clause(self, variable: str) -> bool:
        """By the node as it was given, since it may have been rewritten by now."""
        node = self.form.nodes[variable]
        if first := dict(node.edges).get("op1"):
            node = node if _VERBAL & dict(node.features).keys() else self.form.nodes[first]
        names = {name.lower() for name, _ in (*node.features, *node.edges)}
        return not names & {"det", "num"} and bool(names & {*_VERBAL, "subj", "arg0", "arg1"} or self.sense(node))

    def assign_roles(self, variable: str) -> None:
        node = self.nodes[variable]
        lemma, frame = self.sense(node) or (node.concept, _PLAIN)
        numbered = {role[3]: to for role, to in node.edges if ARGUMENT.fullmatch(role) and role[3].isdigit()}
        roles = frame.roles | ({"1": "pred"} if lemma == "be" and "0" in numbered else {})
        roles |= {"0": "subj"} if "0" in numbered and "0" not in roles else {}
        features = dict(node.features)
        lacks_subject = frame is not _PLAIN and not any(roles.get(number) == "subj" for number in numbered)
        if lacks_subject and "1" in numbered and features.get("mood") != "imperative" and "voice" not in features:
            if frame.drops_agent:
                roles["1"] = "subj"
            elif roles.get("1") in ("obj", "iobj"):
                self.give(variable, "voice", "passive")
        if frame is not _PLAIN and lemma not in ADDRESSING and all(roles.get(number) != "obj" for number in numbered):
            roles = {
                number: "to" if way == "iobj" and number != "1" else way for number, way in roles.items()
            }  # "sells to her"
        if "voice" in dict(self.nodes[variable].features) and frame is not _PLAIN and "1" in numbered:
            self.give(variable, "dative", "prepositional")  # so that ARG1 is the passive's subject
        edges = []
        for role, to in node.edges:
            if ARGUMENT.fullmatch(role):
                said = roles.get(role[3], "") if role[3].isdigit() else self.circumstance(role[5:], to)
                role = self.edge(variable, lemma, frame, role, said, to)
            if role.startswith("prep "):
                role, to = "mod", self.after_preposition(role.removeprefix("prep "), to)
            edges.append((role, to))
        self.nodes[variable] = replace(self.nodes[variable], concept=lemma, edges=tuple(edges))

    def after_preposition(self, preposition: str, variable: str) -> str:
        """A node that is mentioned elsewhere too can't carry the preposition, so it becomes that word's object."""
        if self.mentions[variable] == 1:
            self.give(variable, "prep", preposition)
            return variable
        holder = f"{preposition} {len(self.nodes)} {variable}"  # no variable that was given has a space in it
        self.nodes[holder] = Node(preposition, (), (("obj", variable),))
        return holder

    def circumstance(self, function: str, variable: str) -> str:
        """The preposition that a table's cell would get, or "mod"."""
        word = self.nodes[variable].concept.replace("_", " ")
        if self.is_clause(variable) or not self.lexicon.tag(word, in_clause=True).startswith(("NN", "PRP", "CD")):
            return "mod"
        builder = Builder(self.lexicon, None)
        if cell := {"LOC": builder.location, "TMP": builder.time, "MNR": builder.manner}.get(function):
            return dict(builder.nodes[cell(word)].features).get("prep", "mod")
        return _PREPOSITIONS.get(function, "mod")

    def edge(self, variable: str, lemma: str, frame: Frame, role: str, said: str, to: str) -> str:
        """The edge for a role that the frame says as `said`; or "prep WORD"."""
        target = dict(self.nodes[to].features)
        if "prep" in target and said not in ("subj", "iobj", "pred"):
            return "mod"
        if self.is_clause(to) and role[3].isdigit() and (said != "subj" or lemma in RAISING):
            if said not in ("", "subj", "obj", "iobj", "pred", "mod", "to") and not target.keys() & {"tense", "modal"}:
                self.give(to, "prep", said)  # "prevent him from leaving"
                return "mod"
            if (
                frame.reports
                and "modal" not in target
                and "nonfinite" not in target
                and not self.is_controlled(variable, to, lemma)
            ):
                self.give(to, "tense", dict(self.nodes[variable].features).get("tense", "present"))
            return "comp"
        if not said:
            node = self.form.nodes[variable]
            cause = f"the frames don't tell how {node.concept[:40]} says its :{role}; give that node a :prep"
            raise self.form.error(cause, node)
        if is_edge(said):
            return said
        return f"prep {said.replace('_', ' ')}"

    def is_controlled(self, variable: str, clause: str, lemma: str) -> bool:
        """Whether the clause's subject is understood, as in "told her to leave" and "promised to pay"."""
        subjects = {to for role, to in self.form.nodes[clause].edges if role.lower() in ("arg0", "subj")}
        return any(
            to in subjects and (role.lower() != "arg0" or lemma in SUBJECT_CONTROL)
            for role, to in self.form.nodes[variable].edges
        )

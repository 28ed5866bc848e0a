"""Write the table by which `say` words PropBank's numbered roles.

python scripts/propbank_frames.py DATA/treebanks

A role is said as the English Web Treebank's training set mostly says it; failing that, as the examples in its frame
file do; failing that, by its VerbNet role or its function.
"""

import re
import sys
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree

from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.verb_classes import LINKING
from rolecast.formats import treebanks
from rolecast.realizer.propbank import FRAMES

TREEBANK_WEIGHT = 3  # a use in the treebank counts as this many examples, whose syntax has to be guessed
BY_RELATION = {"nsubj": "subj", "csubj": "subj", "nsubj:pass": "obj", "obj": "obj", "iobj": "iobj", "ccomp": "obj"}
BY_VERBNET = {"recipient": "to", "destination": "to", "source": "from", "instrument": "with", "beneficiary": "for"}
BY_VERBNET |= {"asset": "for", "material": "from", "topic": "about"}
BY_FUNCTION = {"gol": "to", "loc": "in", "mnr": "with", "com": "with", "ext": "by", "prp": "for", "prd": "as"}
TRACE = re.compile(r"\[?\*\S*|^\[?0\]? ")


@dataclass
class Uses:
    """How often a sense says each role in each way, and how often its complement is finite or an infinitive."""

    ways: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    clauses: Counter[str] = field(default_factory=Counter)


def treebank_uses(folder: Path) -> defaultdict[str, Uses]:
    uses: defaultdict[str, Uses] = defaultdict(Uses)
    for sentence in treebanks.ewt_with_roles(folder, "train"):
        tokens = sentence.tokens
        markers = {token.head: token.lemma.lower() for token in tokens if token.deprel in ("case", "mark")}
        for predicate in sentence.predicates or []:
            for index, label in predicate.labels.items() if tokens[predicate.index].upos == "VERB" else ():
                token, marker = tokens[index], markers.get(index, "")
                if token.head != predicate.index or not re.fullmatch(r"ARG\d", label):
                    continue
                way = BY_RELATION.get(token.deprel) or (marker if marker in PREPOSITIONS else "")
                if token.deprel in ("ccomp", "xcomp") and token.upos == "VERB":
                    uses[predicate.sense].clauses["finite" if token.deprel == "ccomp" and marker != "to" else "to"] += 1
                    way = "obj" if label == "ARG1" else way
                if way := way or ("pred" if token.deprel == "xcomp" else ""):
                    uses[predicate.sense].ways[label[3]][way] += TREEBANK_WEIGHT
    return uses


def add_example(uses: Uses, example: etree._Element, functions: dict[str, str]) -> None:
    text, verb = (" ".join((example.findtext(name) or "").lower().split()) for name in ("text", "rel"))
    before, _, after = text.partition(verb or "\0")
    arguments = {arg.get("n", ""): " ".join((arg.text or "").lower().split()) for arg in example.iter("arg")}
    for number, phrase in arguments.items():
        words = TRACE.sub("", phrase).split()
        if number not in functions or not words:
            continue
        if before.strip() == phrase and "*" not in text:
            uses.ways[number]["subj"] += 1
        elif words[0] in PREPOSITIONS and len(words) > 1:
            uses.ways[number][words[0]] += 1
        elif words[0] in after and (number == "1" or functions[number] not in ("ext", "loc", "dir", "mnr")):
            second = number != "1" and "1" in arguments and arguments["1"].partition(" ")[0] not in PREPOSITIONS
            uses.ways[number]["obj" if not second else "iobj" if functions[number] == "gol" else "pred"] += 1
        uses.clauses["finite"] += words[0] == "that" and len(words) > 3
        uses.clauses["to"] += words[0] == "to" and phrase.startswith(("*", "[*"))


def rolesets(folder: Path) -> Iterator[etree._Element]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    with tarfile.open(min(folder.glob("propbank-frames*.tar*"))) as files:
        for member in files:
            if member.name.endswith(".xml") and (stream := files.extractfile(member)):
                yield from etree.fromstring(stream.read(), parser).iter("roleset")


def way_of(role: etree._Element, ways: Counter[str], taken: set[str]) -> str:
    """No two roles share the object. Whatever can be an indirect object is one, since `say` can give that its *to*."""
    free = Counter({way: count for way, count in ways.items() if way != "subj" and way not in taken})
    if free["iobj"] and free.most_common(1)[0][0] in ("iobj", "to"):
        return "iobj"
    if role.get("n") == "1" and free["obj"] * 3 >= free.total() and "obj" not in taken:
        return "obj"
    named = next(filter(None, (BY_VERBNET.get(link.get("vntheta", "").lower()) for link in role.iter("vnrole"))), "")
    free[named or BY_FUNCTION.get(role.get("f", "").lower(), "")] += 1
    del free[""]
    return max(sorted(free), key=lambda way: (free[way], way == named), default="")


def rows(roleset: etree._Element, uses: Uses) -> Iterator[str]:
    roles = {role.get("n", ""): role for role in roleset.iter("role") if role.get("n", "").isdigit()}
    word, _, number = roleset.get("id", "").rpartition(".")
    aliases = {
        (alias.text or "").strip(): alias.get("pos") for alias in roleset.iter("alias") if alias.get("pos") != "n"
    }
    if not roles or not aliases or not number.isdigit():
        return
    for example in roleset.iter("example"):
        said = (example.findtext("rel") or "").lower()
        of_noun = re.search(r"-[nj]\b|\bnom", example.get("name", "")) or (said.endswith("ing") and "0" in roles)
        if "v" not in aliases.values() or not of_noun:
            add_example(uses, example, {n: role.get("f", "").lower() for n, role in roles.items()})
    subject = min(roles)
    ways, barred = {subject: "subj"}, set() if subject == "0" else {"iobj"}
    for role in sorted(roles.keys() - {subject}):
        way = way_of(roles[role], uses.ways[role], ({"obj", "iobj", "pred"} & set(ways.values())) | barred)
        ways[role] = "pred" if way == "obj" and word in LINKING and subject != "0" else way
    first = uses.ways["1"]
    habits = ["drops-agent"] * (subject == "0" and first["subj"] * 8 > first.total())
    habits += ["reports"] * (uses.clauses["finite"] > uses.clauses["to"])
    listed = " ".join(f"{role}={way}" for role, way in sorted(ways.items()) if way)
    for name in {word, *(alias for alias in aliases if alias.startswith(f"{word}_"))}:  # give.07 is give_up.07 too
        yield f"{name}.{number}\t{listed}\t{' '.join(habits)}\n"


if __name__ == "__main__":
    data = Path(sys.argv[1])
    seen = treebank_uses(data)
    lines = {row for roleset in rolesets(data) for row in rows(roleset, seen[roleset.get("id", "")])}
    FRAMES.write_text("".join(sorted(lines)), "utf-8")

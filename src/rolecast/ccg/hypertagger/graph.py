"""A form as the hypertagger sees it: each node with its neighbours, and the features of that context."""

from dataclasses import dataclass, field

from rolecast.english import inflections
from rolecast.formats import hlds

MODIFIER, DETERMINER, PUNCTUATION_MARK, CLAUSAL = "Mod", "Det", "Punct", "GenRel"
_ADJUNCTS = (MODIFIER, DETERMINER, PUNCTUATION_MARK, CLAUSAL)  # relations that the head's own entry doesn't express


@dataclass(eq=False)
class Node:
    id: str
    pred: str = ""
    features: list[tuple[str, str]] = field(default_factory=list)
    children: list[tuple[str, "Node"]] = field(default_factory=list)
    parents: list[tuple[str, "Node"]] = field(default_factory=list)  # the one nearest the root first
    size: int = 1  # the nodes that it leads to first
    tag: str = ""  # the name of its entry, once that is known or guessed

    @property
    def signature(self) -> str:
        """All that its entry must express. Only entries seen with the same signature are candidates."""
        roles = sorted(relation for relation, _ in self.children if relation not in _ADJUNCTS)
        above = sorted(f"^{relation}" for relation, _ in self.parents if relation in _ADJUNCTS and relation != CLAUSAL)
        return " ".join([*sorted(f"{name}={value}" for name, value in self.features), *roles, *above])

    @property
    def inflection(self) -> inflections.Features:
        return tuple(sorted(pair for pair in self.features if pair[0] in inflections.NAMES))

    @property
    def is_clausal_modifier(self) -> bool:
        return any(relation == CLAUSAL for relation, _ in self.parents)


def nodes(form: hlds.Form) -> list[Node]:
    """The nodes that have a predicate, nearest the root first. Ids and the order of branches play no part."""
    found: dict[str, Node] = {}
    for written in hlds.walk(form):
        node = found.setdefault(written.id, Node(written.id))
        node.pred = node.pred or written.pred or ""
        node.features += [(name, value or "") for name, value in written.features]
        node.children += [(name, found.setdefault(each.id, Node(each.id))) for name, each in written.relations]
    ordered: list[Node] = []
    seen: set[Node] = set()
    for top in found.values():
        pending = [] if top in seen else [top]
        seen.add(top)
        for node in pending:
            for relation, child in sorted(node.children, key=lambda pair: (pair[0], pair[1].pred)):
                child.parents.append((relation, node))
                if child not in seen:
                    seen.add(child)
                    pending.append(child)
        for node in reversed(pending[1:]):
            node.parents[0][1].size += node.size
        ordered += pending
    return [node for node in ordered if node.pred]


def _shape(word: str) -> str:
    return "9" if word[:1].isdigit() else "A" if word[:1].isupper() else "a" if word[:1].isalpha() else "."


def _kind(node: Node) -> str:
    """What sort of word it is, as far as the form tells."""
    return node.signature or (node.pred.lower() if len(node.pred) < 5 and node.pred.islower() else _shape(node.pred))


def context(node: Node) -> list[str]:
    """The features of a node. Those of its parent's entry are there because nodes are tagged from the root down."""
    word, shape, size = node.pred.lower(), _shape(node.pred), min(node.size.bit_length(), 4)
    found = ["bias", f"word {word}", f"shape {shape}", f"ending {word[-2:]}", f"size {size}"]
    relation, parent = node.parents[0] if node.parents else ("root", Node(""))
    above = f"{relation} {parent.tag}"
    category = f"{relation} {parent.tag.partition('#')[0].lstrip('(').partition('[')[0]} {parent.inflection}"
    outer = parent.parents[0][0] if parent.parents else "root"
    found += [
        f"under {relation}",
        f"under {above}",
        f"under {above} word {word}",
        f"under {category} word {word}",
        f"under {category} shape {shape} size {size}",
        f"under {category} within {outer}",
        f"under {relation} of {parent.pred.lower()}",
        f"under {relation} of {parent.pred.lower()} word {word}",
        f"within {outer} word {word}",
        *(f"also under {name}" for name, _ in node.parents[1:]),
    ]
    for name, child in node.children:
        is_shared = not child.parents or child.parents[0][1] is not node
        found += [f"{name} {is_shared} {_kind(child)}", f"{name} is {child.pred.lower()}", f"has {name} {is_shared}"]
        found.append(f"{name} inflected {child.inflection} {_shape(child.pred)}")
        found.append(f"word {word} {name} {_kind(child)}" if name not in _ADJUNCTS else f"{category} has {name}")
        if name == PUNCTUATION_MARK:
            found += [f"word {word} mark {child.pred}", f"under {category} mark {child.pred}"]
    for name, sibling in parent.children:
        if sibling is not node and name in (DETERMINER, PUNCTUATION_MARK):
            found.append(f"beside {sibling.pred.lower()} {word if len(word) < 4 else shape}")
    return list(dict.fromkeys(found))

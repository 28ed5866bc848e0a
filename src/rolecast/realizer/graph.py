"""A form as a working graph, whose order owes nothing to how it was written."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rolecast.core.form import EDGES


@dataclass(eq=False, slots=True)
class Vertex:
    """A node being worked on. In `features`, each aspect is a key of its own."""

    word: str
    features: dict[str, str] = field(default_factory=dict)
    edges: list[tuple[str, "Vertex"]] = field(default_factory=list, repr=False)
    quoted: bool = False
    variable: str = ""
    wording: dict[str, str] = field(default_factory=dict)  # the features that ask for one wording or another
    # The rest is filled in as the graph becomes a tree.
    role: str = ""
    parent: "Vertex | None" = field(default=None, repr=False)
    kind: str = "word"  # or clause, coordination, name, gap
    tag: str = ""
    antecedent: "Vertex | None" = field(default=None, repr=False)  # of a gap or a pronoun
    turn: int = 0  # in a row of a table: this modifier's place, counted from the verb
    moved_from: "tuple[Vertex, str] | None" = field(default=None, repr=False)  # a wh-phrase's verb and role
    open_choices: list[tuple[str, str]] = field(default_factory=list)  # wordings that would do as well
    flags: set[str] = field(default_factory=set)

    def child(self, role: str) -> "Vertex | None":
        for name, target in self.edges:
            if name == role:
                return target
        return None

    def children(self, *roles: str) -> list["Vertex"]:
        return [target for name, target in self.edges if name in roles] if self.edges else []

    def members(self) -> list["Vertex"]:
        return [target for name, target in self.edges if name.startswith("op")] if self.edges else []

    def attach(self, role: str, target: "Vertex") -> "Vertex":
        """Put a vertex under this one in the tree."""
        target.role, target.parent = role, self
        self.edges.append((role, target))
        return target

    def asks(self, name: str) -> bool:
        return self.wording.get(name) == "+"

    def words(self) -> list[str]:
        """The parts of a name; or the one word."""
        return [part.word for part in self.members()] if self.kind == "name" else [self.word]

    def first(self) -> "Vertex":
        """The first member of a coordination, which speaks for its kind; or the vertex itself."""
        return self.members()[0].first() if self.kind == "coordination" else self

    def outermost(self) -> "Vertex":
        """The whole coordination that this is a member of; or the vertex itself."""
        return self.parent.outermost() if self.parent and self.role.startswith("op") else self

    def preceding(self) -> "Vertex | None":
        """The conjunct said just before this one, however the coordinations nest."""
        if not self.parent or not self.role.startswith("op"):
            return None
        members = self.parent.members()
        before = members[members.index(self) - 1] if self is not members[0] else self.parent.preceding()
        while before and before.kind == "coordination":
            before = before.members()[-1]
        return before

    def subject_role(self) -> str:
        """The edge that is said as the subject."""
        if "voice" not in self.features:
            return "subj"
        return "iobj" if self.child("iobj") and "to-dative" not in self.flags else "obj"

    def subject(self) -> "Vertex | None":
        return self.child(self.subject_role())


def walk(top: Vertex) -> list[Vertex]:
    """A tree's vertices, each before those below it."""
    found, stack = [], [top]
    while stack:
        found.append(vertex := stack.pop())
        if vertex.edges:
            stack += [target for _, target in reversed(vertex.edges)]
    return found


def _rank(role: str) -> int:
    return EDGES.index(role) if role in EDGES else len(EDGES) + int(role[2:])


def _number(keys: dict[Vertex, Any]) -> dict[Vertex, int]:
    numbers = {key: number for number, key in enumerate(sorted(set(keys.values())))}
    return {vertex: numbers[key] for vertex, key in keys.items()}


def _all_features(vertex: Vertex) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((vertex.features | vertex.wording).items()))


def _colours(top: Vertex, vertices: list[Vertex]) -> dict[Vertex, int]:
    """Colour refinement (Weisfeiler & Leman): vertices share a colour only if swapping them changes nothing."""
    alike = len({vertex.word for vertex in vertices}) < len(vertices)
    colours = _number({v: (v is not top, v.word, v.quoted, _all_features(v) if alike else ()) for v in vertices})
    if len(set(colours.values())) == len(vertices):
        return colours
    links: dict[Vertex, list[tuple[int, Vertex]]] = {vertex: [] for vertex in vertices}
    for vertex in vertices:
        for role, target in vertex.edges:
            links[vertex].append((_rank(role) + 1, target))
            links[target].append((-_rank(role) - 1, vertex))
    shared = [vertex for vertex in vertices if sum(rank < 0 for rank, _ in links[vertex]) > 1]
    while True:
        sizes = Counter(colours.values())
        if len(sizes) == len(vertices):
            return colours
        keys = {
            v: (colours[v], tuple(sorted((rank, colours[u]) for rank, u in links[v])) if sizes[colours[v]] > 1 else ())
            for v in vertices
        }
        if len(set(keys.values())) == len(sizes):
            # Alike vertices that are mentioned twice must still be told apart, so that all their mentions agree.
            tied = min((v for v in shared if sizes[colours[v]] > 1), key=colours.__getitem__, default=None)
            if tied is None:
                return colours
            keys[tied] = (colours[tied], ())
        colours = _number(keys)


def ordered(top: Vertex, vertices: list[Vertex]) -> list[Vertex]:
    """The top first, then an order that depends on the meaning alone. Each vertex's edges are sorted likewise."""
    colours = _colours(top, vertices)
    for vertex in colours:
        if len(vertex.edges) > 1:
            vertex.edges.sort(key=lambda edge: (_rank(edge[0]), colours[edge[1]]))
    return sorted(colours, key=colours.__getitem__)

"""From a parse's bag of predications to a form: naming nominals, and choosing where each node is written."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rolecast.categorial.hierarchy import SEMANTIC, Types
from rolecast.ccg.sign import CONSTANT, HEAD, VARIABLE, Meaning, Term
from rolecast.ccg.tokens import MAX_TOKENS
from rolecast.formats.hlds import Form, Node


def colours(meaning: Meaning) -> dict[Term, int]:
    """A number for each term that depends on its word and its place in the graph, but not on its name."""
    terms = {*meaning.slots, *(term for ep in meaning.eps for term in ep if isinstance(term, Term))}
    colour = {
        term: hash(
            (term.sort, term.name if term.kind == CONSTANT else min(term.position, MAX_TOKENS) * (term.kind == HEAD))
        )
        for term in terms
    }
    for _ in range(3):
        around: dict[Term, int] = defaultdict(int)
        for head, name, value in meaning.eps:
            around[head] += hash((name, value if isinstance(value, str) else colour[value]))
            if isinstance(value, Term):
                around[value] += hash((colour[head], name))
        colour = {term: hash((colour[term], around[term])) for term in terms}
    return colour


def _names(meaning: Meaning, nominals: list[Term]) -> dict[Term, str]:
    """`w3` for the fourth word's nominal; otherwise the predicate's initial, or `x`, and a count."""
    preds = {head: value for head, name, value in meaning.eps if not name and isinstance(value, str)}
    names = {term: term.name for term in nominals if term.kind == CONSTANT}
    taken, counts = set(names.values()), Counter[str]()
    for term in sorted(nominals, key=lambda term: (term.position, preds.get(term) in ("elem", "tup"))):
        own_word = preds.get(term, "elem") not in ("elem", "tup") and term.position < MAX_TOKENS
        name, initial = names.get(term) or f"w{term.position}" * own_word, preds.get(term, "x")[0].lower()
        initial = initial if initial.isalpha() and initial != "w" else "x"
        while term not in names and (not name or name in taken):
            counts[initial] += 1
            name = f"{initial}{counts[initial]}"
        names[term] = name
        taken.add(name)
    return names


def _dominators(tops: list[Term], targets: dict[Term, list[Term]]) -> dict[Term, list[Term]]:
    """For each node that the tops lead to, the nodes on every path to it, outermost first."""
    paths: dict[Term, list[Term]] = {top: [] for top in tops}
    pending = list(tops)
    while pending:
        source = pending.pop()
        through = [*paths[source], source]
        for target in targets[source]:
            common = [node for node in paths.get(target, through) if node in through and node != target]
            if common != paths.get(target):
                paths[target] = common
                pending.append(target)
    return paths


def tree(meaning: Meaning, root: Term | None, types: Types, order: Sequence[str]) -> Form:
    """A node that several branches share is written beside the lowest word above them all."""

    def rank(name: str) -> tuple[int, str]:
        return order.index(name if name in order else "*") if name in order or "*" in order else len(order), name

    eps = sorted(meaning.eps, key=lambda ep: rank(ep[1]))
    links = [(head, name, value) for head, name, value in eps if isinstance(value, Term) and value.kind != VARIABLE]
    described = sorted({head for head, _, _ in eps}, key=lambda term: (term != root, term.position, term))
    names = _names(meaning, list(dict.fromkeys([*described, *(value for _, _, value in links)])))

    def reference(term: Term) -> Node:
        return Node(names[term], sort=None if term.sort == SEMANTIC else types.name(term.sort))

    nodes = {term: reference(term) for term in described}
    for head, name, value in eps:
        if not name and isinstance(value, str) and not nodes[head].pred:
            nodes[head].pred = value
        elif not name:
            nodes[head].beside.append(Node(names[head], str(value)))
        elif isinstance(value, str) or value.kind == VARIABLE:
            nodes[head].features.append((name, value if isinstance(value, str) else None))

    targets: dict[Term, list[Term]] = defaultdict(list)
    for head, _, value in links:
        targets[head].append(value)
    governed = {value for _, _, value in links}
    tops = [term for term in described if term == root or term not in governed]
    while missed := [term for term in described if term not in _dominators(tops, targets)][:1]:
        tops += missed
    above = _dominators(tops, targets)

    unplaced = dict(nodes)
    for head, name, value in links:
        here = value in unplaced and above[value][-1:] == [head]
        nodes[head].relations.append((name, unplaced.pop(value) if here else reference(value)))
    form: Form = []
    for term, node in unplaced.items():
        hosts = [nodes[host] for host in above[term] if nodes[host].pred != "elem"]
        (hosts[-1].beside if hosts else form).append(node)
    return form

"""The type hierarchy. A type is the bit set of itself and its subtypes, so unification is intersection.

The two lowest bits say whether it may be a syntactic value (`val`) and whether a semantic one (inside <lf>).
"""

import graphlib
from collections.abc import Mapping, Sequence

TOP, SYNTACTIC, SEMANTIC = ~0, ~2, ~1


def meet(a: int, b: int) -> int:
    """The common subtypes, or 0."""
    both = a & b
    return both if both & 3 and both >> 2 else 0


class Types:
    def __init__(self, parents: Mapping[str, Sequence[str]]) -> None:
        """Raises graphlib.CycleError if a type is its own ancestor."""
        self._names = [name for name in graphlib.TopologicalSorter(parents).static_order() if name != "top"]
        self._masks = {name: 4 << bit | 3 for bit, name in enumerate(self._names)} | {"top": TOP}
        for name in reversed(self._names):
            for parent in parents[name]:
                self._masks[parent] |= self._masks[name]

    def mask(self, name: str | None) -> int:
        """A name that the hierarchy lacks is a type of its own, directly under the top."""
        if not name:
            return TOP
        if name not in self._masks:
            self._masks[name] = 4 << len(self._names) | 3
            self._names.append(name)
        return self._masks[name]

    def name(self, mask: int) -> str:
        """The most general type in a set: parents have lower bits than their children."""
        mask >>= 2
        return "top" if mask == TOP else self._names[(mask & -mask).bit_length() - 1]

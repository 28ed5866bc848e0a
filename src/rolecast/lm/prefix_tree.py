"""Texts that begin alike, as the conditions of an item do, laid out so that a shared beginning is there once."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray


class PrefixTree:
    """Nodes are numbered so that a parent comes before its children. All texts have the same first piece, node 0."""

    def __init__(self) -> None:
        self.pieces: list[int] = []
        self.parents: list[int] = []
        self.depths: list[int] = []
        self.paths: dict[tuple[int, ...], list[int]] = {}  # each text's nodes

    @staticmethod
    def covering(texts: Iterable[tuple[int, ...]], size: int) -> Iterator["PrefixTree"]:
        """Trees of at most `size` nodes that hold all the texts. No text may be longer than that."""
        tree = PrefixTree()
        previous: tuple[int, ...] = ()
        for text in sorted(texts):  # so a text shares most with the one before it
            shared = next((n for n, piece in enumerate(previous) if piece != text[n]), len(previous))
            if len(tree.pieces) + len(text) - shared > size:
                yield tree
                tree, shared = PrefixTree(), 0
            tree._add(text, tree.paths[previous][:shared] if shared else [])
            previous = text
        if tree.paths:
            yield tree

    def _add(self, text: tuple[int, ...], path: list[int]) -> None:
        for depth in range(len(path), len(text)):
            self.parents.append(path[-1] if path else 0)
            path.append(len(self.pieces))
            self.pieces.append(text[depth])
            self.depths.append(depth)
        self.paths[text] = path

    def visible(self) -> NDArray[np.bool_]:
        """A row for each node, which is true at the node and its ancestors."""
        visible = np.eye(len(self.pieces), dtype=bool)
        for node, parent in enumerate(self.parents):
            visible[node] |= visible[parent]
        return visible

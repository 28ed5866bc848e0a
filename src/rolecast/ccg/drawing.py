"""Derivations drawn as in the literature, in text or SVG, and forms as HLDS terms."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lxml import etree
from rich.cells import cell_len

from rolecast.categorial.hierarchy import Types
from rolecast.ccg.derivation import Derivation
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.parser import Parse
from rolecast.formats.hlds import Form, Node

COLUMNS = ("sentence", "parse", "category", "derivation", "form")
_GAP = 2
_CHARACTER, _LINE, _MARGIN = 8.4, 19, 12  # pixels, for a monospace font of 14


class _Box(NamedTuple):
    """A word, or a category under the line of the rule that made it. Places are in characters."""

    row: int
    left: int
    width: int
    text: str
    rule: str | None = None


class Figure(NamedTuple):
    """What is drawn of a derivation: its words, and each part's span, category and rule, daughters first."""

    tokens: Sequence[str]
    parts: Sequence[tuple[int, int, str, str]]


def figure(derivation: Derivation, types: Types, features: bool = False) -> Figure:
    parts = [
        (start, start + len(part.words), part.category.show(types, features), part.rule)
        for part, start in derivation.walk()
    ]
    return Figure(derivation.tokens, parts[::-1])


def _boxes(figure: Figure) -> list[_Box]:
    widths = [cell_len(token) + _GAP for token in figure.tokens]
    for start, stop, label, rule in figure.parts:
        widths[stop - 1] += max(0, max(cell_len(label), cell_len(rule) + 2) + _GAP - sum(widths[start:stop]))
    boxes = [_Box(0, sum(widths[:i]), widths[i] - _GAP, token) for i, token in enumerate(figure.tokens)]
    depths = [0] * len(widths)
    for start, stop, label, rule in figure.parts:
        depths[start:stop] = [row := max(depths[start:stop]) + 2] * (stop - start)
        boxes.append(_Box(row, sum(widths[:start]), sum(widths[start:stop]) - _GAP, label, rule))
    return boxes


def text(figure: Figure) -> str:
    boxes = sorted(_boxes(figure), key=lambda box: box.left)
    lines = [""] * (max(box.row for box in boxes) + 1)

    def put(row: int, left: int, string: str) -> None:
        lines[row] += " " * (left - cell_len(lines[row])) + string

    for box in boxes:
        if box.rule is not None:
            put(box.row - 1, box.left, "-" * (box.width - cell_len(box.rule)) + box.rule)
        put(box.row, box.left + (box.width - cell_len(box.text)) // 2, box.text)
    return "\n".join(lines)


def svg(figures: Iterable[Figure]) -> str:
    """One picture, with the derivations under one another."""
    root = etree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "monospace", "font-size": "14"})
    etree.SubElement(root, "rect", width="100%", height="100%", fill="white")
    top, widest = _MARGIN + _LINE, 0.0

    def write(string: str, x: float, y: float, anchor: str, style: dict[str, str]) -> None:
        etree.SubElement(root, "text", {"x": f"{x:g}", "y": f"{y:g}", "text-anchor": anchor} | style).text = string

    for boxes in map(_boxes, figures):
        for box in boxes:
            left, y = _MARGIN + box.left * _CHARACTER, top + box.row * _LINE * 0.75
            right = left + box.width * _CHARACTER
            write(box.text, (left + right) / 2, y, "middle", {"font-weight": "bold"} if box.rule is None else {})
            if box.rule is not None:
                end = right - cell_len(box.rule) * _CHARACTER * 0.9
                etree.SubElement(root, "path", d=f"M{left:g} {y - _LINE:g}H{end:g}", stroke="black")
            if box.rule:
                write(box.rule, right, y - _LINE + 4, "end", {"font-size": "11"})
            widest = max(widest, right)
        top += int(max(box.row for box in boxes) * _LINE * 0.75) + 3 * _LINE
    root.set("width", f"{widest + _MARGIN:g}")
    root.set("height", f"{top - 2 * _LINE:g}")
    return etree.tostring(root, encoding="unicode", pretty_print=True)


def brackets(derivation: Derivation, types: Types, features: bool = False) -> str:
    """On one line: `[> np [np/n the] [n cook]]`."""
    inside = [brackets(child, types, features) for child in derivation.children] or derivation.tokens
    return f"[{' '.join(filter(None, [derivation.rule, derivation.category.show(types, features), *inside]))}]"


def term(form: Form) -> str:
    """`@w1(sleep ^ <tense>past ^ <Actor>(w0 ^ Kim))`."""

    def name(node: Node) -> str:
        return f"{node.id}:{node.sort}" if node.sort else node.id

    def parts(node: Node) -> list[str]:
        return [
            *filter(None, [node.pred]),
            *(f"<{feature}>{value or '?'}" for feature, value in node.features),
            *(
                f"<{relation}>"
                + (name(target) if target.is_reference else f"({' ^ '.join([name(target), *parts(target)])})")
                for relation, target in node.relations
            ),
            *filter(None, [term(node.beside)]),
        ]

    return " ^ ".join(f"@{name(node)}({' ^ '.join(parts(node))})" for node in form)


def row(grammar: Grammar, sentence: str, number: int, parse: Parse, features: bool = False) -> dict[str, object]:
    category = parse.derivation.category.show(grammar.types, features)
    derivation, form = brackets(parse.derivation, grammar.types, features), term(grammar.write_form(parse.form)[0])
    return dict(zip(COLUMNS, (sentence, number, category, derivation, form), strict=True))

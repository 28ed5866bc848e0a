"""`rule { no xcomp +; typeraise - $: pp => s; }`: each statement adds to the rules so far, or cancels some."""

from copy import deepcopy

from rolecast.formats.dotccg.categories import read_category, read_category_and_meaning
from rolecast.formats.dotccg.cursor import Cursor, element
from rolecast.formats.dotccg.features import Features
from rolecast.formats.dotccg.tokens import Token
from rolecast.formats.xml import Element

_COMBINATORS = {
    "app": ("application", {}),
    "comp": ("composition", {"harmonic": "true"}),
    "xcomp": ("composition", {"harmonic": "false"}),
    "sub": ("substitution", {"harmonic": "true"}),
    "xsub": ("substitution", {"harmonic": "false"}),
}
_KINDS = (*_COMBINATORS, "typeraise", "typechange")
_DIRECTIONS = {"+": ["forward"], "-": ["backward"], "+-": ["forward", "backward"]}


class Rules:
    def __init__(self, cursor: Cursor, features: Features) -> None:
        """The rules of a grammar that says nothing of them are those that OpenCCG's converter writes."""
        self._cursor, self._features = cursor, features
        self._rules = [(kind, _combinator(kind, way, None)) for kind in _COMBINATORS for way in _DIRECTIONS["+-"]]
        self._rules.append(("typeraise", element("typeraising", dir="forward", useDollar="false")))
        self._rules.append(("typeraise", element("typeraising", dir="backward", useDollar="true")))

    def read_block(self) -> None:
        cursor = self._cursor
        for _ in cursor.block():
            keyword = cursor.expect("no", *_KINDS)
            if keyword.text == "no":
                self._cancel()
            elif keyword.text == "typechange":
                self._read_type_change(keyword)
            elif keyword.text == "typeraise":
                self._read_type_raising(keyword)
            else:
                ways = _DIRECTIONS[cursor.expect(*_DIRECTIONS).text]
                self._rules += [(keyword.text, _combinator(keyword.text, way, keyword)) for way in ways]
                cursor.expect(";")

    def _cancel(self) -> None:
        """`no;` cancels every rule, `no comp;` those of a kind, and `no comp +;` the forward one."""
        cancelled, sign = self._cursor.accept(*_KINDS), self._cursor.accept("+", "-", "+-")
        self._cursor.expect(";")
        ways = _DIRECTIONS[sign.text if sign else "+-"]
        self._rules = [
            (kind, rule)
            for kind, rule in self._rules
            if (cancelled and kind != cancelled.text) or rule.get("dir", ways[0]) not in ways
        ]

    def _read_type_raising(self, keyword: Token) -> None:
        cursor, sides = self._cursor, []
        ways, dollar = _DIRECTIONS[cursor.expect(*_DIRECTIONS).text], str(bool(cursor.accept("$"))).lower()
        if cursor.accept(":"):
            sides.append(element("arg", keyword, [read_category(cursor, self._features)]))
            if cursor.accept("=>") and not cursor.peek().means(";"):
                sides.append(element("result", keyword, [read_category(cursor, self._features)]))
        cursor.expect(";")
        for way in ways:
            rule = element("typeraising", keyword, map(deepcopy, sides), dir=way, useDollar=dollar)
            self._rules.append(("typeraise", rule))

    def _read_type_change(self, keyword: Token) -> None:
        self._cursor.expect(":")
        argument = element("arg", keyword, [read_category(self._cursor, self._features)])
        self._cursor.expect("=>")
        result = element("result", keyword, [read_category_and_meaning(self._cursor, self._features)])
        self._rules.append(("typechange", element("typechanging", keyword, [argument, result])))

    def xml(self) -> Element:
        root = element("rules", None, [rule for _, rule in self._rules])
        for number, rule in enumerate(root.iterchildren("typechanging"), 1):
            rule.set("name", f"typechange-{number}")
        return root


def _combinator(kind: str, direction: str, place: Token | None) -> Element:
    tag, attributes = _COMBINATORS[kind]
    return element(tag, place, dir=direction, **attributes)

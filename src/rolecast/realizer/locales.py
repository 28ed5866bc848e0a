"""Figures, dates and lists as one variety of English writes them, by Babel's copy of the Unicode locale data."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

from rolecast.core.errors import InputError
from rolecast.core.form import LogicalForm, Node

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# Not a year, nor a code with a leading zero, nor longer than any count.
_QUANTITY = re.compile(r"(?<![^\s$£€])(?!(?:1\d|20)\d\d(?![\d.]))-?(?:0|[1-9]\d{0,17})(?:\.(\d{1,9}))?(?![^\s%])")


class Locale:
    def __init__(self, name: str) -> None:
        import babel
        from babel.lists import format_list

        try:
            self.rules = babel.Locale.parse(str(name).replace("-", "_"))
        except (ValueError, babel.UnknownLocaleError):
            raise InputError(f"unknown locale {str(name)[:40]!r}; give one such as en_US, en_GB or en_IN") from None
        if self.rules.language != "en":
            raise InputError(f"the locale must be one of English, such as en_US, en_GB or en_IN, not {name!r}")
        self.serial = "+" if format_list(["a", "b", "c"], locale=self.rules).count(",") == 2 else "-"

    def applied(self, form: LogicalForm) -> LogicalForm:
        """Quoted words stay as they are, and so do the figures that label something, as in "room 12345"."""
        labels = {
            to for node in form.nodes.values() for role, to in node.edges if role == "appos" or node.concept == "name"
        }
        nodes = {
            variable: node if node.quoted or variable in labels else self._node(node, form)
            for variable, node in form.nodes.items()
        }
        return replace(form, nodes=nodes)

    def _node(self, node: Node, form: LogicalForm) -> Node:
        from babel.dates import format_date

        if ISO_DATE.fullmatch(node.concept):
            try:
                day = date.fromisoformat(node.concept)
            except ValueError:
                raise form.error(f"there is no date {node.concept}; put it in quotes if it is a code", node) from None
            return replace(node, concept=format_date(day, "long", self.rules), quoted=True)
        if node.concept in ("and", "or") and "serial" not in dict(node.features):
            return replace(node, features=(*node.features, ("serial", self.serial)))
        label = node.concept[:1].isalpha()  # a cell such as "room 12345"
        return node if label else replace(node, concept=_QUANTITY.sub(self._figure, node.concept))

    def _figure(self, match: re.Match[str]) -> str:
        """It keeps as many decimals as it was given: 2.50 stays 2.50."""
        from babel.numbers import format_decimal

        whole = self.rules.decimal_formats[None].pattern.partition(".")[0]
        pattern = f"{whole}.{'0' * len(match[1])}" if match[1] else whole
        return format_decimal(Decimal(match[0]), pattern, self.rules)

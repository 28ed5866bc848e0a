"""Licensing features hold back semantically empty and marked categories until another category asks for them."""

from dataclasses import dataclass

from rolecast.categorial.category import Category, Shape, atoms
from rolecast.categorial.hierarchy import Types
from rolecast.ccg.schema import choice, flag
from rolecast.formats.xml import Element, required


@dataclass(frozen=True)
class LicensingFeature:
    attribute: str
    value: int | None = None
    also: tuple[int, ...] = ()  # other values that license this one
    empty: bool = True
    marked: bool = False
    instantiate: bool = True
    location: str = "both"

    def bearer(self, category: Category) -> tuple[Shape, int] | None:
        """The atom of a category that this feature applies to, and its value there."""
        found = [
            (position, atom, value)
            for position, atom in enumerate(atoms(category.shape))
            if isinstance(value := category.nodes[atom.node].get(self.attribute), int)
            and (self.value is None or self.value == value | 3)
        ]
        for _, atom, value in found:
            places = {bool(other) for other, _, same in found if same == value}
            if self.location == "both" or places == {self.location == "args-only"}:
                return atom, value
        return None


def read_licensing(root: Element, types: Types) -> list[LicensingFeature]:
    """In order of priority. `lex` licenses empty categories unless the lexicon says otherwise."""
    features = []
    for feat in root.iterfind("licensing-features/feat"):
        marked = flag(feat, "license-marked-cats")
        places = ("both", "target-only", "args-only")
        features.append(
            LicensingFeature(
                required(feat, "attr"),
                types.mask(feat.get("val")) if feat.get("val") else None,
                tuple(map(types.mask, feat.get("also-licensed-by", "").split())),
                flag(feat, "license-empty-cats", not marked),
                marked,
                flag(feat, "instantiate", not marked),
                choice(feat, "location", places, places[marked]),
            )
        )
    return features if any(each.attribute == "lex" for each in features) else [*features, LicensingFeature("lex")]

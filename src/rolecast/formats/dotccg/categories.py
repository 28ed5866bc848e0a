r"""A category and its meaning: `s<1>[E] \ np<2>[X nom] : E:action(* <Actor>X)`."""

from rolecast.formats.dotccg.cursor import Cursor, element
from rolecast.formats.dotccg.features import Features
from rolecast.formats.xml import Element

_OWN = "[*DEFAULT*]"  # what `*` stands for: the word's stem or predicate
_DEFAULT_MODES = {"/": ">", "\\": "<", "|": "."}
_ABILITIES = {"@": "active", "!": "inert"}


def read_category(cursor: Cursor, features: Features) -> Element:
    """Slashes group to the left."""
    first, parts = cursor.peek(), [_read_operand(cursor, features)]
    while True:
        if cursor.peek().means(*_DEFAULT_MODES):
            parts.append(_read_slash(cursor))
            parts.append(_read_dollar(cursor) if cursor.peek().means("$") else _read_operand(cursor, features))
        elif cursor.peek().means("$"):
            parts.append(_read_dollar(cursor))
        elif brace := cursor.accept("{"):
            members = [
                part for _ in cursor.until("}") for part in (_read_slash(cursor), _read_operand(cursor, features))
            ]
            parts.append(element("setarg", brace, members))
        else:
            return element("complexcat", first, parts) if len(parts) > 1 else parts[0]


def read_category_and_meaning(cursor: Cursor, features: Features) -> Element:
    """Up to and including the `;` that ends the statement."""
    category = read_category(cursor, features)
    if (colon := cursor.expect(":", ";")).text == ":":
        satops: list[Element] = []
        for _ in cursor.until(";", "^"):
            cursor.accept("@")
            nominal = cursor.typed_word("a nominal such as E, or `;`")
            if not cursor.peek().means("(") and satops:
                raise cursor.error(f"expected `;` or a nominal with its brackets, found `{nominal.text}`", nominal)
            cursor.expect("(")
            satops.append(element("satop", nominal, _read_terms(cursor, False), nomvar=nominal.text))
        category.extend([element("lf", colon, satops)] if satops else [])
    return category


def _read_operand(cursor: Cursor, features: Features) -> Element:
    if cursor.accept("("):
        with cursor.nested():
            category = read_category(cursor, features)
        cursor.expect(")")
        return category
    name = cursor.word("a category")
    structure = element("fs", name)
    for _ in cursor.until(">") if cursor.accept("<") else ():
        structure.set("inheritsFrom" if cursor.accept("~") else "id", cursor.number("an id such as 2 or ~2").text)
    if cursor.accept("["):
        structure.extend([_read_feature(cursor, features) for _ in cursor.until("]")])
    return element("atomcat", name, [structure], type=name.text)


def _read_feature(cursor: Cursor, features: Features) -> Element:
    word = cursor.word("a feature or `]`")
    name = word.text
    if cursor.accept("="):
        return element("feat", word, attr=name, val=_OWN if cursor.accept("*") else cursor.word("a value").text)
    sort = f":{cursor.word('a type').text}" if cursor.accept(":") else ""
    if not sort and name[0].isupper() and not name[1:2].isupper():  # X or X1, but not NUM
        return element("feat", word, [element("lf", word, [element("nomvar", word, name=name)])], attr="index")
    if not sort and name in features.values:
        return element("feat", word, attr=features.values[name].feature, val=name)
    return element("feat", word, [element("featvar", word, name=name.upper() + sort)], attr=name)


def _read_slash(cursor: Cursor) -> Element:
    """A direction, and then a mode and an ability in either order."""
    direction = cursor.expect(*_DEFAULT_MODES)
    ability = cursor.accept(*_ABILITIES)
    mode = first.text if (first := cursor.accept("x", "<", ">", ".", "*", "^")) else _DEFAULT_MODES[direction.text]
    if first and mode in ("x", "<") and (second := cursor.accept(">" if mode == "x" else "x")):
        mode += second.text
    slash = element("slash", direction, dir=direction.text, mode=mode)
    if ability := ability or cursor.accept(*_ABILITIES):
        slash.set("ability", _ABILITIES[ability.text])
    return slash


def _read_dollar(cursor: Cursor) -> Element:
    return element("dollar", cursor.take(), name=cursor.number("the number of the dollar, as in $1").text)


def _read_terms(cursor: Cursor, after_relation: bool) -> list[Element]:
    """Up to and including the closing bracket. Only the first term after a relation can be a nominal."""
    return [_read_term(cursor, after_relation and not place) for place, _ in enumerate(cursor.until(")", "^"))]


def _read_term(cursor: Cursor, may_be_nominal: bool) -> Element:
    if star := cursor.accept("*"):
        return element("prop", star, name=_OWN)
    if not cursor.accept("<"):
        word = cursor.typed_word("a predicate, a <relation> or `)`")
        return element("nomvar" if may_be_nominal and word.text[0].isupper() else "prop", word, name=word.text)
    relation = cursor.word("a relation")
    cursor.expect(">")
    with cursor.nested():
        terms = _read_terms(cursor, True) if cursor.accept("(") else [_read_term(cursor, True)]
    if not terms or terms[0].tag == "diamond" or (len(terms) > 1 and terms[0].tag != "nomvar"):
        cause = f"<{relation.text}> needs a value, or a nominal with a capital and then what is said of it"
        raise cursor.error(cause, relation)
    return element("diamond", relation, terms, mode=relation.text)

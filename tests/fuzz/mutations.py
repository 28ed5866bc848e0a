"""Seeded damage to text, XML, JSON and tensors. Each function takes bytes and a `random.Random`, and gives bytes."""

import copy
import json
import re

import numpy as np
from lxml import etree
from safetensors import numpy as safetensors

ODD = [
    "",
    " ",
    "\n",
    "\r",
    "\0",
    "\x85",
    "\u2028",
    "\ufeff",
    "²",
    "٣",
    "İ",
    "😀",
    "0",
    "1",
    "-1",
    "1e999",
    "nan",
    "-inf",
]
ODD += ["9" * 5000, "(", ")", "<", ">", "/", "\\", "[", "]", ":", "a:b:c", "@", "_", "*", "%", "-NONE-", "that", "top"]
VALUES = [None, True, 0, -1, 2, 10**30, 0.5, 1e308, float("nan"), "", "x", "\ud800", "../x", [], [[]], {}, {"x": "y"}]
MARKUP = {
    "slash": {"dir": "/ \\ |", "mode": ". * ^ x x> <x > <", "varmodality": "M", "ability": "inert active"},
    "fs": {"id": "0 1 2 3", "inheritsFrom": "0 1 2 3", "attr": "index num", "val": "sg [*DEFAULT*]"},
    "entry": {"coart": "true", "active": "false", "indexRel": "*NoSem* Agent", "excluded": "to", "stem": "smile"},
    "family": {"closed": "true false", "indexRel": "*NoSem* det", "coartRel": "det"},
    "node": {"idref": "s k", "id": "s k s:food", "shared": "true"},
    "nomvar": {"name": "X E X:food", "shared": "true"},
    "transform": {"file": "derive-features.xsl drop-features.xsl treeify-lists.xsl simplify-lists.xsl rules.xml"},
    "typeraising": {"dir": "forward backward", "useDollar": "true false"},
    "substitution": {"dir": "forward backward", "harmonic": "true false"},
    **{
        tag: {"name": "1 X [*DEFAULT*]"}
        for tag in ("dollar", "setarg", "var", "nom", "prop", "featvar", "one-of", "opt")
    },
}


def text(data, random):
    """Cut, repeat or replace bytes, words or lines."""
    pieces = re.findall(
        random.choice([rb"(?s).", rb"(?s)\w+|.", rb"\S+|\s+", rb"\([^()]*\)|[^(]+|\(", rb".*\n?"]), data
    )
    if not pieces:
        return data
    at, other = random.randrange(len(pieces)), random.randrange(len(pieces))
    size = random.choice([0, 1, 1, 1, 1, 2, 5, 30])
    alike = [piece for piece in pieces if piece[:1].isalnum() == pieces[at][:1].isalnum()]
    new = [b"", random.choice(ODD).encode(), random.choice(alike), random.choice(alike), random.randbytes(1)]
    new += [b"".join(pieces[other : other + size]) * random.choice([1, 1, 2, 300])]
    pieces[at : at + size] = [random.choice(new)]
    return b"".join(pieces)[:200_000]


def noise(data, random):
    """Change one byte, so that a binary file keeps its layout."""
    at = random.randrange(len(data))
    return data[:at] + bytes([random.choice([0, 1, 127, 255, data[at] ^ 1, random.randrange(256)])]) + data[at + 1 :]


def xml(data, random, within="//*"):
    """Change an attribute, or drop, copy, move, wrap or add an element."""
    root = etree.fromstring(data, etree.XMLParser(remove_comments=True))
    elements = root.xpath(within) or [root]
    element, other = random.choice(elements), random.choice(elements)
    twin = random.choice([each for each in elements if each.tag == element.tag])
    way, parent = random.randrange(9), element.getparent()
    if way < 3 and twin.attrib:
        name = random.choice(twin.keys())
        odd = random.choice([value for value in ODD if value != "\0"])
        element.set(name, random.choice([twin.get(name), twin.get(name), odd, element.get(name, "") + odd]))
    elif way == 3 and element.attrib:
        del element.attrib[random.choice(element.keys())]
    elif way == 4 or parent is None:
        if element.tag not in MARKUP:
            new = etree.Element(random.choice(list(MARKUP)))
            element.insert(random.randint(0, len(element)), new)
            element = new
        name, values = random.choice(list(MARKUP[element.tag].items()))
        element.set(name, random.choice(values.split()))
    elif way == 5:
        parent.remove(element)
    elif way == 6:
        for _ in range(random.choice([1, 1, 1, 8])):
            element.addnext(copy.deepcopy(random.choice([element, twin, other])))
    elif way == 7:
        parent.replace(element, copy.deepcopy(twin))
    else:
        wrapper = etree.Element(random.choice([parent.tag, "complexcat", "setarg", "op"]), parent.attrib)
        parent.replace(element, wrapper)
        wrapper.append(element)
    return etree.tostring(root)


def values(data, random):
    """Replace, drop or copy one value of a JSON document."""
    holder = top = [json.loads(data)]
    key = 0
    while isinstance(inner := holder[key], list | dict) and inner and random.random() < 0.85:
        holder, key = inner, random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    if holder is not top and random.random() < 0.25:
        del holder[key]
    else:
        holder[key] = random.choice([*VALUES, [inner], inner * 2 if isinstance(inner, list | str) else str(inner)])
    return json.dumps(top[0]).encode()


def tensors(data, random):
    """Drop one tensor, or change its shape, type or numbers."""
    found = safetensors.load(data)
    if found:
        old = found.pop(name := random.choice(sorted(found))).copy()
        spoilt = old.copy()
        spoilt.flat[: random.choice([1, old.size])] = np.array(random.choice([0, -1, 255, 1e30, np.nan])).astype(
            old.dtype
        )
        kind = random.choice([np.float16, np.float64, np.int8, np.int64, bool])
        flat, rows = old.ravel(), np.atleast_1d(old)
        ways = [None, spoilt, spoilt, old.astype(kind), flat, flat[:0], rows[1:], rows[..., 1:], old[None], old.T]
        if (new := random.choice([*ways, np.concatenate([rows, rows])])) is not None:
            found[name] = np.ascontiguousarray(new)
    return safetensors.save(found)

"""PropBank's frame files, from their release archive."""

import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from rolecast.core.errors import InputError


@dataclass(frozen=True)
class Roleset:
    sense: str
    aliases: list[tuple[str, str]]  # word and part of speech: v, n or j
    roles: dict[str, tuple[str, str]]  # label to function tag and description, in lower case


def load(folder: Path) -> Iterator[Roleset]:
    archives = sorted(folder.glob("propbank-frames*.tar*"))
    if not archives:
        raise InputError("no propbank-frames-3.1.tar.xz here; see docs/training.md", folder)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    with tarfile.open(archives[0]) as archive:
        for member in archive:
            if member.name.endswith(".xml") and (stream := archive.extractfile(member)):
                for roleset in etree.fromstring(stream.read(), parser).iter("roleset"):
                    yield Roleset(
                        roleset.get("id", ""),
                        [((alias.text or "").strip(), alias.get("pos", "")) for alias in roleset.iter("alias")],
                        {
                            f"ARG{role.get('n')}": (role.get("f", "").lower(), role.get("descr", "").lower())
                            for role in roleset.iter("role")
                        },
                    )

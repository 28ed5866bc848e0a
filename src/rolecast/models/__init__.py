"""Where weights live. A model folder has a subfolder for each model in it, such as `reader` or `events`.

The code calls such a subfolder a part. Its manifest gives its format, its files' hashes and how it was trained.
"""

import hashlib
import json
import os
import shutil
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from rolecast.core.errors import InputError, ModelError, RolecastWarning
from rolecast.formats.files import StrPath

SHIPPED = Path(__file__).parent
MANIFEST = "manifest.json"
CARD = "README.md"
RULE_SUFFIXES = (".py", ".tsv")  # every rule and table in the package is in such a file
_TABLE_LIBRARIES = ("lemminflect", "wordfreq", "babel")  # they supply inflections, frequencies and number formats

Loaded = TypeVar("Loaded")
_LOADING = threading.RLock()  # one model may load another


@dataclass(frozen=True)
class Part:
    """One trained part, whose files have been checked against its manifest."""

    folder: Path
    digest: str  # identifies these weights in signatures and in other parts' manifests
    settings: dict[str, Any]
    format: int

    @property
    def shipped(self) -> bool:
        return self.folder.parent == SHIPPED

    @contextmanager
    def reading(self) -> Iterator[Path]:
        """The folder; whatever a library raises on its content becomes a ModelError."""
        try:
            yield self.folder
        except ModelError:
            raise
        except Exception as error:
            raise _damaged(self.folder, error) from error

    def check(self, value: object, kind: Any, name: str) -> None:
        """Raises unless a value from the model's JSON has this type. A file's hash shows only that it is as written.

        The shipped models are checked by the tests instead, so that no command waits for pydantic to be imported.
        """
        if self.shipped:
            return
        from pydantic import ConfigDict, TypeAdapter, ValidationError

        # Limiting a string's length makes pydantic decode it, and so refuse half a surrogate pair, which JSON can hold.
        config = ConfigDict(allow_inf_nan=False, revalidate_instances="always", str_max_length=sys.maxsize)
        try:
            TypeAdapter(list[kind], config=config).validate_python([value], strict=True)  # a class takes no config
        except ValidationError as error:
            first = error.errors()[0]
            place = "/".join(map(ascii, first["loc"][1:]))
            raise _damaged(self.folder, f"{name} {place}: {first['msg']}") from error


def _damaged(folder: Path, cause: object) -> ModelError:
    return ModelError(f"{folder}: the model is damaged ({cause}); copy, install or train it again")


def _hash(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _folder(name: str, model: StrPath | None) -> Path:
    if model is not None:
        if not any(Path(model).glob(f"*/{MANIFEST}")):
            raise ModelError(f"{model}: not a model folder; give the folder that `rolecast train ... -o` wrote")
        if (Path(model) / name).exists():
            return Path(model) / name
    return SHIPPED / name


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise _damaged(folder, error) from error
    fields = {"format": int, "files": dict, "settings": dict, "trained_against": dict}
    if not isinstance(manifest, dict) or not all(isinstance(manifest.get(k), kind) for k, kind in fields.items()):
        raise _damaged(folder, f"{MANIFEST} needs {', '.join(fields)}")
    return manifest


def holds(path: Path) -> bool:
    """Whether a file is one of some model's."""
    try:
        return path.name in (MANIFEST, *_manifest(path.parent)["files"])
    except ModelError:
        return False


def digest(name: str, model: StrPath | None = None) -> str:
    """A short hash of the weights that `model` supplies for a part."""
    files = _manifest(_folder(name, model))["files"]
    return hashlib.sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:12]


@cache
def rules_digest(*packages: str) -> str:
    """A short hash of the code and tables in these packages of rolecast, or in all; and of the libraries' tables.

    It is kept apart from `digest`, so that an upgrade doesn't make a user's model seem trained against other weights.
    """
    from importlib.metadata import version  # slow to import

    root = SHIPPED.parent
    found = (path for package in packages or [""] for path in (root / package).rglob("[!.]*"))
    names = sorted(path.relative_to(root).as_posix() for path in found if path.suffix in RULE_SUFFIXES)
    hashed = hashlib.sha256(" ".join(map(version, _TABLE_LIBRARIES)).encode())
    for name in names:
        hashed.update(name.encode() + (root / name).read_bytes().replace(b"\r", b""))  # git may add them on Windows
    return hashed.hexdigest()[:12]


def signature(parts: Iterable[str], model: StrPath | None, **settings: object) -> str:
    """What a score depends on: the version, the rules and tables, these parts' weights, and the settings."""
    from importlib.metadata import version  # slow to import

    weights = {part: digest(part, model) for part in parts}
    fields = {"rolecast": version("rolecast"), "rules": rules_digest(), **weights, **settings}
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def open_part(name: str, version: int, model: StrPath | None = None, independent_of: Sequence[str] = ()) -> Part:
    """The part from `model` if that folder has it, or else the shipped one. `version` is its newest format.

    `independent_of` names models that an older format was trained against, and that no longer matter to it.
    """
    folder = _folder(name, model)
    manifest = _manifest(folder)
    if not 1 <= manifest["format"] <= version:
        raise ModelError(f"{folder}: model format {manifest['format']}, but this rolecast reads {version}; upgrade it")
    present = {path.name: path for path in folder.iterdir() if path.is_file()}
    for file, expected in manifest["files"].items():
        if file not in present or _hash(present[file]) != expected:
            raise _damaged(folder, f"{file} is missing or changed")
    for other, expected in manifest["trained_against"].items():
        if other not in independent_of and digest(other, model) != expected:
            message = f"the {name} model was trained against another {other} model; it may be less accurate"
            warnings.warn(message, RolecastWarning, stacklevel=2)
    return Part(folder, digest(name, model), manifest["settings"], manifest["format"])


def load(build: Callable[[StrPath | None], Loaded], model: StrPath | None, *parts: str) -> Loaded:
    """`build(model)`, made once for as long as the weights of `parts` stay the same, however many threads ask."""
    folder = None if model is None else os.fspath(model)
    digests = () if folder is None else tuple(digest(part, folder) for part in parts)
    with _LOADING:
        return cast(Loaded, _recent(build)(folder, digests))


@cache
def _recent(build: Callable[[StrPath | None], object]) -> Callable[[str | None, tuple[str, ...]], object]:
    """Each kind of model keeps its last two, such as the shipped one and a user's."""
    return lru_cache(maxsize=2)(lambda folder, _digests: build(folder))


def place_for(name: str, model: StrPath) -> Path:
    """Where a part will be written, unless something else is there. Call it before long training."""
    target = Path(model) / name
    if target.exists() and not (target / MANIFEST).exists() and {p.name for p in target.iterdir()} - {CARD}:
        raise InputError("exists and is not a rolecast model; choose another output folder", target)
    return target


@contextmanager
def writing_part(
    name: str, version: int, model: StrPath, settings: Mapping[str, Any], against: Mapping[str, str] | None = None
) -> Iterator[Path]:
    """A scratch folder to fill, which then replaces the part whole. A card already there is kept.

    `against` gives the digests of the parts whose scores this one takes as input.
    """
    target = place_for(name, model)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=model, prefix=".") as scratch:
        folder = Path(scratch) / name
        folder.mkdir()
        yield folder
        files = {path.name: _hash(path) for path in sorted(folder.iterdir()) if path.name != CARD}
        manifest = {"format": version, "files": files, "trained_against": dict(against or {}), "settings": settings}
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", "utf-8")
        for file in files:  # safetensors makes its files private
            shutil.copymode(folder / MANIFEST, folder / file)
        if (target / CARD).exists() and not (folder / CARD).exists():
            shutil.copy(target / CARD, folder)
        old = Path(scratch) / "old"
        try:
            if target.exists():
                target.rename(old)
            folder.rename(target)
        finally:
            if old.exists() and not target.exists():  # stopped between the two
                old.rename(target)

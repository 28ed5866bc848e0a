"""A remote folder as a local one, for the length of a job."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rolecast.formats import storage
from rolecast.formats.storage import StrPath


class Mirror:
    """A folder as a `local` one, for code that maps or renames files: itself, or a copy of some of a URI's files."""

    def __init__(self, folder: StrPath, scratch: Path, prefix: str) -> None:
        self.folder, self.local = folder, scratch if storage.is_uri(folder) else Path(folder)
        for name in storage.names(folder, recursive=True) if storage.is_uri(folder) else []:
            if name.startswith(prefix) and ".." not in Path(name).parts:
                storage.download(storage.child(folder, name), scratch / name)
        self._known = self._written()

    def _written(self) -> dict[Path, int]:
        files = self.local.rglob("*") if storage.is_uri(self.folder) else ()
        return {file: file.stat().st_mtime_ns for file in files if file.is_file()}

    def push(self) -> None:
        """Send the files that changed. JSON goes last, as it vouches for the rest."""
        written = self._written()
        changed = [file for file in written if written[file] != self._known.get(file)]
        targets = {file: storage.child(self.folder, file.relative_to(self.local).as_posix()) for file in changed}
        for file in changed:
            if file.suffix == ".json":
                storage.remove(targets[file])
        for file in sorted(changed, key=lambda file: (file.suffix == ".json", written[file])):
            storage.upload(file, targets[file])
        self._known = written


@contextmanager
def mirrored(folder: StrPath, prefix: str = "") -> Iterator[Mirror]:
    """A mirror of the files whose names start with `prefix`, pushed if the block ends well."""
    with tempfile.TemporaryDirectory() as scratch:
        mirror = Mirror(folder, Path(scratch), prefix)
        yield mirror
        mirror.push()

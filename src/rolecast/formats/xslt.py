"""Someone else's XSLT 1.0, run without files or a network, and for a limited time.

lxml can't stop a transform, so each stylesheet runs in a process of its own: this file, as a script.
"""

import faulthandler
import pickle
import subprocess
import sys
import weakref
from contextlib import suppress
from functools import cached_property

from lxml import etree

TIME_LIMIT = 5.0  # seconds for one document


def _compiled(source: bytes) -> etree.XSLT:
    root = etree.fromstring(source)
    if root.xpath("//*[local-name() = 'import' or local-name() = 'include'][@href]"):
        raise etree.XSLTParseError("it imports another file, and transforms have no file access")
    return etree.XSLT(root, access_control=etree.XSLTAccessControl.DENY_ALL)  # type: ignore[attr-defined]


class Stylesheet:
    """Raises `etree.XSLTError` if the stylesheet is faulty, fails or runs too long."""

    def __init__(self, root: etree._Element) -> None:
        self._source = etree.tostring(root)
        _compiled(self._source)

    @cached_property
    def _process(self) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        process = subprocess.Popen([sys.executable, "-P", __file__], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        weakref.finalize(self, _end, process)
        return process

    def __call__(self, document: etree._Element) -> bytes:
        """The result's root element; empty if there is none."""
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump((self._source, etree.tostring(document), TIME_LIMIT), self._process.stdin)
            self._process.stdin.flush()
            result: bytes | str = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            result = f"it ran past the limit of {TIME_LIMIT:g} s, or out of memory"
        if isinstance(result, str):
            raise etree.XSLTApplyError(result)
        return result


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


def _serve() -> None:
    """Answer each request with bytes, or with the text of an error. Ends when the caller does."""
    while True:
        source, document, seconds = pickle.load(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)  # the one watchdog that every platform has
        try:
            root = _compiled(source)(etree.fromstring(document)).getroot()
            result: bytes | str = b"" if root is None else etree.tostring(root)
        except etree.XSLTError as error:
            result = str(error)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()

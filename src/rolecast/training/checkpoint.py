"""Saving and resuming a training run."""

import io
from collections.abc import Mapping
from typing import Any

import torch

from rolecast.core.errors import ModelError
from rolecast.formats import storage
from rolecast.formats.files import StrPath, name_of, replacing

FORMAT = 1


def save(path: StrPath, settings: Mapping[str, Any], **state: Any) -> None:
    content = io.BytesIO()  # torch's own writer would hide a full disk behind a RuntimeError
    torch.save({"format": FORMAT, "settings": dict(settings), **state}, content)
    with replacing(path) as scratch:
        scratch.write_bytes(content.getbuffer())


def load(path: StrPath, settings: Mapping[str, Any]) -> dict[str, Any] | None:
    """The state saved by a run with these settings, or None if there is no checkpoint yet."""
    if storage.size(path) is None:
        return None
    with storage.open_bytes(path) as stream:
        content, shown = io.BytesIO(stream.read()), name_of(path)
    try:
        state: dict[str, Any] = torch.load(content, map_location="cpu", weights_only=True)
        version, saved = state["format"], dict(state["settings"])
    except Exception as error:  # torch documents no narrower type
        raise ModelError(f"{shown}: the checkpoint is damaged; delete it to start again") from error
    if version != FORMAT:
        raise ModelError(f"{shown}: checkpoint format {version}, but this rolecast reads {FORMAT}; upgrade it")
    changed = [name for name, value in settings.items() if saved.get(name) != value]
    if changed:
        raise ModelError(f"{shown} is from a run with another {', '.join(changed)}; delete it or use another folder")
    return state

"""Saving and resuming a training run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from rolecast.core.errors import ModelError
from rolecast.formats.files import replacing

FORMAT = 1


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def save(path: Path, settings: Mapping[str, Any], **state: Any) -> None:
    with replacing(path) as scratch:
        torch.save({"format": FORMAT, "settings": dict(settings), **state}, scratch)


def load(path: Path, settings: Mapping[str, Any]) -> dict[str, Any] | None:
    """The state saved by a run with these settings, or None if there is no checkpoint yet."""
    if not path.exists():
        return None
    try:
        state: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:  # torch documents no narrower type
        raise ModelError(f"{path}: the checkpoint is damaged; delete it to start again") from error
    changed = [name for name, value in settings.items() if state["settings"].get(name) != value]
    if changed:
        raise ModelError(f"{path} is from a run with another {', '.join(changed)}; delete it or use another folder")
    return state

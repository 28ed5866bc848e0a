"""Where training runs, and in what precision."""

import torch


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def narrow(on: torch.device | None = None) -> torch.dtype:
    """bfloat16 where the hardware multiplies in it. Elsewhere it is emulated, several times slower than float32."""
    if (on or device()).type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(has for name, has in torch.cpu.get_capabilities().items() if name.endswith("bf16"))
    return torch.bfloat16 if native else torch.float32


def autocast(wanted: bool = True) -> torch.autocast:
    return torch.autocast(device().type, torch.bfloat16, enabled=wanted and narrow() == torch.bfloat16)

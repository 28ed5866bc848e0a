"""Opening a causal language model, by its name on Hugging Face or its folder. Its own code is never run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.activations import NewGELUActivation
from transformers.pytorch_utils import Conv1D

from rolecast.core.errors import ModelError

RECOMMENDED = "openai-community/gpt2"
_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


def load(name: str) -> tuple[Any, Any]:
    """The tokenizer, and the network in 32-bit floats: with 16, a surprisal can be out by a good part of a bit."""
    if Path(name).is_dir():
        if not (Path(name) / "config.json").is_file():
            raise ModelError(f"{name}: not a Hugging Face model's folder, since it has no config.json")
    elif Path(name).exists():
        raise ModelError(f"{name}: a file; give a model's folder. For ARPA files, see `rolecast train lm --from-arpa`")
    elif not _NAME.fullmatch(name):
        raise ModelError(f"{name!r} is neither a folder nor the name of a model, such as {RECOMMENDED}")
    with _explaining_failure(name):
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        architecture = _causal_architecture(name, config)
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
            raise ModelError(f"{name}: no usable tokenizer; save one with the model, as tokenizer.json")
        network, report = architecture.from_pretrained(
            name,
            dtype=torch.float32,
            weights_only=True,
            # Named here, because a model's configuration could name an implementation to download.
            attn_implementation="sdpa" if architecture._supports_sdpa else "eager",
            output_loading_info=True,
        )
    if missing := report["missing_keys"]:
        raise ModelError(f"{name}: not a whole language model; it has no weights for {min(missing)}")
    _quicken(network)
    return tokenizer, network.eval()


def _causal_architecture(name: str, config: Any) -> Any:
    masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not getattr(config, "is_decoder", False)
    if masked or config.is_encoder_decoder or config.model_type == "xlnet":
        cause = "a masked or encoder-decoder model, which sees the words to the right"
    elif type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        cause = f"a {config.model_type} model, which doesn't predict the next word"
    else:
        return transformers.MODEL_FOR_CAUSAL_LM_MAPPING[type(config)]
    raise ModelError(f"{name}: {cause}; surprisal needs a causal model, such as {RECOMMENDED}")


@contextmanager
def _explaining_failure(name: str) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # Transformers passes on whatever the hub, JSON and safetensors raise
        detail = str(error).strip().partition("\n")[0][:300]
        if "trust_remote_code" in str(error):
            cause = "this model needs code of its own, which rolecast never runs"
        elif isinstance(error, OSError) and not Path(name).is_dir():
            cause = f"no such folder, and it could not be downloaded; check the name and the network ({detail})"
        else:
            cause = f"the model could not be opened ({detail})"
        raise ModelError(f"{name}: {cause}") from error


def _quicken(network: torch.nn.Module) -> None:
    """The same arithmetic in quicker kernels. On AMD's processors oneDNN multiplies half again as fast as MKL."""
    for name, module in list(network.named_modules()):
        if isinstance(module, NewGELUActivation):
            network.set_submodule(name, torch.nn.GELU("tanh"))
        elif isinstance(module, Conv1D):  # GPT-2's linear layer, stored transposed
            linear = torch.nn.Linear(module.weight.shape[0], module.weight.shape[1], device="meta")
            linear.weight, linear.bias = torch.nn.Parameter(module.weight.T.contiguous()), module.bias
            network.set_submodule(name, linear)
    if torch.backends.mkldnn.is_available():  # type: ignore[no-untyped-call]
        for module in network.modules():
            if type(module) is torch.nn.Linear:
                module.forward = partial(_linear_by_onednn, module)  # type: ignore[method-assign]


def _linear_by_onednn(layer: torch.nn.Linear, inputs: torch.Tensor) -> Any:
    """The kernel that torch.compile would choose. Going through `to_mkldnn` costs a fifth of the time in copies."""
    return torch.ops.mkldnn._linear_pointwise(inputs, layer.weight, layer.bias, "none", [], "")

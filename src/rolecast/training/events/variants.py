"""The variants in PyTorch: composition × tasks. `events.network` runs the same weights in NumPy."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from rolecast.events.network import ABSENT, KEY_WIDTH, RESIDUAL, VARIANTS
from rolecast.training.events.settings import Settings
from rolecast.training.rounding import in_8_bits

WORD_TABLES = ("A_e", "W", "A_w", "A_r")


class Network(nn.Module):
    def __init__(self, settings: Settings, words: int) -> None:
        super().__init__()
        self.composition, self.multi_task = VARIANTS[settings.variant]
        self.tied = settings.tied
        k, d, f, roles = settings.k, settings.d, settings.factors, len(settings.roles)
        width = k if self.composition in RESIDUAL else d

        def matrix(rows: int, columns: int) -> Tensor:
            return torch.randn(rows, columns).div_(rows**0.5)

        def gates(columns: int) -> Tensor:
            return 1 + 0.5 * torch.randn(roles, columns)

        weights = {"A_e": 0.1 * torch.randn(words, k), "B_e": gates(k), "C_e": matrix(k, d)}
        weights["slope"] = torch.full((1 if self.composition == "NNRF" else roles, d), 0.25)
        if self.composition == "NNRF":
            weights["b"] = torch.zeros(d)
        if self.composition in RESIDUAL:
            weights["W_h"] = matrix(d, k)
        if self.composition == "AttRoFA":
            weights |= {"A_a": matrix(k, 2 * KEY_WIDTH + k), "W_a": matrix(k // 2, k)}
        if settings.taught:
            weights |= {"P_m": matrix(width, k), "G_m": matrix(width, d), "V_m": matrix(width, d), "W_m": matrix(d, k)}
        weights |= {"C_w": matrix(width, f), "B_w": gates(f)}
        if settings.tied:
            size = 0.2 if settings.taught else 1  # pretrained vectors are long, and the first logits must be small
            weights |= {"W": 0.1 * torch.randn(words, k), "P_w": size * matrix(f, k).T.contiguous()}
        else:
            weights["A_w"] = 0.1 * torch.randn(words, f)
        if settings.learned_bias:
            weights["b_w"] = torch.zeros(words)
        if self.multi_task:
            weights |= {"C_r": matrix(width, f), "B_r": matrix(f, roles), "b_r": torch.zeros(roles)}
            weights |= (
                {"P_r": matrix(k, f), "c_r": torch.full((f,), 0.1)}
                if self.tied
                else {"A_r": 0.1 * torch.randn(words, f)}
            )
        self.w = nn.ParameterDict({name: nn.Parameter(weight) for name, weight in weights.items()})
        # The teacher sets each word's mean logit. This lets the probabilities still follow the corpus.
        self.bias_change = nn.Parameter(torch.zeros(roles, words), settings.taught)

    def clear_gradients(self) -> None:
        for weight in self.parameters():  # look-ups add their sparse gradients to these, which are reused
            if weight.requires_grad:
                weight.grad = torch.zeros_like(weight) if weight.grad is None else weight.grad.zero_()

    def hidden(self, contexts: Tensor) -> Tensor:
        w = self.w
        rows, roles = (contexts != ABSENT).nonzero(as_tuple=True)
        # A word in a role has one vector, however many contexts it is in.
        pairs, which = torch.unique(contexts[rows, roles] * contexts.shape[1] + roles, return_inverse=True)
        pairs = F.pad(pairs, (0, -len(pairs) % 64))  # PyTorch compiles and keeps code for each new shape of a product
        words, roles = pairs // contexts.shape[1], F.one_hot(pairs % contexts.shape[1], contexts.shape[1]).float()
        r = F.embedding(words, w["A_e"], sparse=True) * (roles @ w["B_e"])
        p = r @ w["C_e"]
        if self.composition != "NNRF":
            p = torch.lerp(F.relu(p), p, roles @ w["slope"])  # PReLU
        if self.composition in RESIDUAL:
            p = p @ w["W_h"] + r
        starts = torch.searchsorted(rows.contiguous(), torch.arange(len(contexts), device=rows.device))
        if self.composition == "NNRF":
            return F.prelu(F.embedding_bag(which, p.float(), starts, mode="sum") + w["b"], w["slope"][0])
        mean = F.embedding_bag(which, p.float(), starts, mode="mean")
        if self.composition != "AttRoFA":
            return mean
        added: Tensor = self._interactions(F.embedding(which, p @ w["A_a"]), rows, starts) @ w["W_a"]
        return mean + added

    def _interactions(self, members: Tensor, rows: Tensor, starts: Tensor) -> Tensor:
        """The mean over each context's members, which are padded to one number."""
        places = torch.arange(len(rows), device=rows.device) - starts[rows]
        shape, inner = (len(starts), int(places.max()) + 1 if len(rows) else 1), len(self.w["W_a"])
        present = torch.zeros(shape, dtype=torch.bool, device=rows.device).index_put_((rows, places), rows >= 0)
        padded = members.new_zeros((*shape, members.shape[1])).index_put_((rows, places), members)
        queries, keys, values, gates = torch.split(padded, [KEY_WIDTH, KEY_WIDTH, inner, inner], 2)
        attention = (queries @ keys.transpose(1, 2)).masked_fill(~present[:, None], -1e4).softmax(2)
        return (gates * (attention @ values)).sum(1) / present.sum(1, keepdim=True).clamp(min=1)

    def meaning(self, hidden: Tensor) -> Tensor:
        w = self.w
        vectors: Tensor = hidden @ w["P_m"] + (F.relu(hidden @ w["G_m"]) * (hidden @ w["V_m"])) @ w["W_m"]
        return vectors

    def slots(self, hidden: Tensor, roles: Tensor) -> Tensor:
        w = self.w
        factors: Tensor = (hidden @ w["C_w"]) * (F.one_hot(roles, len(w["B_w"])).float() @ w["B_w"])
        return factors @ w["P_w"].T if self.tied else factors

    @property
    def fillers(self) -> Tensor:
        table: Tensor = self.w["W" if self.tied else "A_w"]
        return table

    def filler_logits(self, slots: Tensor, words: Tensor) -> Tensor:
        """For each slot, the logits of its own row of words."""
        return (F.embedding(words, self.fillers, sparse=True).to(slots.dtype) * slots[:, None]).sum(2).float()

    def role_logits(self, hidden: Tensor, words: Tensor) -> Tensor:
        w = self.w
        word = F.embedding(words, w["W" if self.tied else "A_r"], sparse=True)
        word = word @ w["P_r"] + w["c_r"] if self.tied else word
        factors = hidden @ w["C_r"]
        logits: Tensor = (factors * word.to(factors.dtype)) @ w["B_r"] + w["b_r"]
        return logits

    def arrays(self, rounded: bool = True) -> dict[str, NDArray[np.generic]]:
        """The weights as they are stored: word tables in 8 bits with a scale per row, the rest in 16."""
        arrays: dict[str, NDArray[np.generic]] = {}
        for name, parameter in self.w.items():
            weight = parameter.detach().cpu()
            if rounded and name in WORD_TABLES:
                arrays[name], arrays[f"{name}_scale"] = in_8_bits(weight.numpy())
            else:
                arrays[name] = (weight.half() if rounded else weight).numpy()
        return arrays

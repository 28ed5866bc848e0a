"""A small network that learns the model-labelled ratings, and so can rate every noun in every verb's roles."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_HIDDEN, _STEPS, _BATCH, _RATE, _DECAY = 64, 5000, 256, 8e-3, 0.15


class Grader(nn.Module):
    """Its inputs describe the pair, the noun in its role, and the verb."""

    def __init__(self, inputs: list[Tensor], ratings: Tensor, seed: int) -> None:
        super().__init__()
        means, spreads = [own.mean(0) for own in inputs], [own.std(0).clamp(min=1e-3) for own in inputs]
        scaled = torch.cat([(own - mean) / spread for own, mean, spread in zip(inputs, means, spreads, strict=True)], 1)
        torch.manual_seed(seed)
        self.first, self.last = nn.Linear(scaled.shape[1], _HIDDEN), nn.Linear(_HIDDEN, 1)
        optimizer = torch.optim.AdamW(self.parameters(), weight_decay=_DECAY, fused=True)
        targets = (ratings - ratings.mean()) / ratings.std()
        with torch.enable_grad():
            for step in range(_STEPS):
                optimizer.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
                rows = torch.randint(len(scaled), (_BATCH,))
                torch.autograd.backward(F.mse_loss(self.last(F.relu(self.first(scaled[rows])))[:, 0], targets[rows]))
                optimizer.step()
                optimizer.zero_grad()
        self.requires_grad_(False)
        self.first.weight.div_(torch.cat(spreads))
        self.first.bias.sub_(self.first.weight @ torch.cat(means))
        self._weights = torch.split(self.first.weight.T.contiguous(), [own.shape[1] for own in inputs])

    def prepared(self, nouns: Tensor, verbs: Tensor) -> tuple[Tensor, Tensor]:
        """What `forward` takes for nouns and verbs, which is the same in all their pairs."""
        return nouns @ self._weights[1] + self.first.bias, verbs @ self._weights[2]

    def forward(self, pairs: Tensor, nouns: Tensor, verbs: Tensor) -> Tensor:
        """Ratings, in standard deviations from their mean."""
        return torch.addmm(nouns, pairs, self._weights[0]).add_(verbs).relu_() @ self.last.weight[0] + self.last.bias

"""The Open Deep Network trained end to end, as in the paper."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import nn

from ostensive.learning.deep.backbone import Backbone, torch_device
from ostensive.learning.odn import MOMENTUM, GrowingClassifier, Opening
from ostensive.vectors import Vectors, View


class EndToEndODN(GrowingClassifier):
    """A timm network under the growing layer. Each view is the pixels of one frame; their features are averaged."""

    MOST_IN_BATCH = 4

    def __init__(
        self,
        views: Sequence[View],
        backbone: str = "resnet18.a1_in1k",
        initialisation: str = "emphasis",
        allometry: bool = True,
        alpha: float = 0.5,
        beta: float = 0.5,
        rate: float = 0.01,
        steps: int = 10,
        first_steps: int = 100,
        per_class: int = 100,
        device: str = "cpu",
        seed: int = 0,
    ) -> None:
        super().__init__(Opening(initialisation, allometry, alpha, beta), steps, first_steps, per_class, seed)
        self.rate, self._frames = rate, len(views)
        self._device = torch_device(device)
        self.backbone = Backbone.for_rows(backbone, views[0].width).to(self._device)
        self.weights = torch.zeros(0, self.backbone.width + 1, device=self._device)
        """One row a class; the last column is its bias."""

    def scores(self, vectors: Vectors) -> np.ndarray:
        with torch.no_grad():
            return torch.cat([self._logits(rows) for rows in torch.tensor(vectors).split(16)]).cpu().numpy()

    def _logits(self, rows: torch.Tensor) -> torch.Tensor:
        frames = rows.to(self._device).reshape(len(rows) * self._frames, -1)
        features = self.backbone(frames).unflatten(0, (len(rows), self._frames)).mean(dim=1)
        return nn.functional.linear(features, self.weights[:, :-1], self.weights[:, -1])

    def _start(self, classes: int, random: np.random.Generator) -> None:
        self._set_weights(random.normal(0, 0.01, (classes, self.weights.shape[1])))

    def _open(self, rows: np.ndarray, random: np.random.Generator) -> None:
        weights = self.weights.detach().cpu().numpy()
        self._set_weights(np.vstack([weights, self.opening.predictor(weights, self.scores(rows), random)]))

    def _set_weights(self, weights: np.ndarray) -> None:
        self.weights = torch.tensor(weights, dtype=torch.float32, device=self._device, requires_grad=True)

    def _train(self, steps: int, each: int, rates: np.ndarray | None, random: np.random.Generator) -> None:
        shares = torch.ones(len(self.weights)) if rates is None else torch.from_numpy(rates)
        # The shared layers hold what is known, so they learn at the known classes' rate.
        groups: list[dict[str, Any]] = [
            {"params": [self.weights]},
            {"params": self.backbone.parameters(), "lr": self.rate * float(shares.min())},
        ]
        optimizer = torch.optim.SGD(groups, lr=self.rate, momentum=MOMENTUM)
        # A new class's few clips must not move the batch statistics that all classes rely on.
        self.backbone.train(rates is None)
        for _ in range(steps):
            rows, columns = self._exemplars.balanced(each, random)
            optimizer.zero_grad()
            logits = self._logits(torch.from_numpy(rows))
            nn.functional.cross_entropy(logits, torch.from_numpy(columns).to(self._device)).backward()
            assert self.weights.grad is not None
            self.weights.grad *= shares.to(self._device)[:, None]
            nn.utils.clip_grad_norm_([self.weights, *self.backbone.parameters()], 5.0)
            optimizer.step()
        self.backbone.eval()

"""Plain fine-tuning, and the training step that every gradient method shares."""

from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, linear, pad

from ostensive.errors import InputError
from ostensive.learning.deep.backbone import Backbone, torch_device
from ostensive.learning.labels import LabelColumns
from ostensive.vectors import Vectors, View, weigh

STREAM_BATCH = 10
SCORING_BATCH = 128


@dataclass(eq=False)
class FineTune:
    """Cross-entropy on each batch of the stream, with nothing against forgetting.

    Without a `backbone` it trains a linear head on the vectors. With the name of a timm model, each vector
    is a flattened picture, and that whole network is trained with the head.
    """

    views: Sequence[View]
    _: KW_ONLY
    seed: int = 0
    rate: float = 0.03
    """Adam's learning rate for the head."""
    steps: int = 3
    """Gradient steps on each batch of the stream."""
    backbone: str | None = None
    backbone_rate: float = 1e-3
    device: str = "cpu"

    def __post_init__(self) -> None:
        self._require_counts(steps=self.steps)
        if min(self.rate, self.backbone_rate) < 0:
            raise InputError("a learning rate cannot be negative")
        self._device = torch_device(self.device)
        self._random = np.random.default_rng(self.seed)
        self._columns = LabelColumns()
        width = sum(view.width for view in self.views)
        self._body: nn.Module = nn.Identity()
        if self.backbone:
            self._body = Backbone.for_rows(self.backbone, width).to(self._device)
            width = self._body.width
        self._head = nn.Parameter(torch.zeros(0, width, device=self._device))
        self._optimizer = torch.optim.Adam(
            [
                {"params": [self._head], "lr": self.rate},
                {"params": self._body.parameters(), "lr": self.backbone_rate},
            ],
            fused=True,
        )

    @property
    def labels(self) -> Sequence[str]:
        return self._columns.labels

    def learn(
        self, vectors: Vectors, labels: Sequence[str], episodes: Sequence[Hashable] | None = None
    ) -> None:
        rows, targets = self._rows(vectors), self._columns.of(labels)
        self._grow_head()
        for start in range(0, len(rows), STREAM_BATCH):
            self._train(rows[start : start + STREAM_BATCH], targets[start : start + STREAM_BATCH])

    def scores(self, vectors: Vectors) -> np.ndarray:
        rows = self._rows(vectors)
        batches = np.split(rows, range(SCORING_BATCH, len(rows), SCORING_BATCH))
        with torch.no_grad():
            return torch.cat([self._logits(batch, training=False) for batch in batches]).cpu().numpy()

    def _train(self, rows: np.ndarray, targets: np.ndarray) -> None:
        """Learn one batch of the stream. This is what the methods differ in."""
        for _ in range(self.steps):
            self._step(self._losses(self._logits(rows), targets).mean())

    def _rows(self, vectors: Vectors) -> np.ndarray:
        return vectors if self.backbone else weigh(vectors, self.views)

    def _logits(self, rows: np.ndarray, training: bool = True) -> torch.Tensor:
        # Batch statistics of a single picture are undefined.
        if (training := training and len(rows) > 1) != self._body.training:
            self._body.train(training)
        features = self._body(torch.tensor(rows, dtype=torch.float32, device=self._device))
        # At unit length, one learning rate for the head suits frozen vectors and every backbone.
        return linear(nn.functional.normalize(features), self._head)

    def _losses(self, logits: torch.Tensor, targets: np.ndarray) -> torch.Tensor:
        return cross_entropy(logits, torch.tensor(targets, device=self._device), reduction="none")

    def _step(self, loss: torch.Tensor) -> None:
        loss.backward()
        self._optimizer.step()
        self._optimizer.zero_grad()

    def _grow_head(self) -> None:
        """Give each new label a row of zeros, in the head and in Adam's moments."""
        if not (new := len(self._columns) - len(self._head)):
            return
        moments = self._optimizer.state.pop(self._head, {})
        self._head = nn.Parameter(pad(self._head.detach(), (0, 0, 0, new)))
        self._optimizer.param_groups[0]["params"] = [self._head]
        self._optimizer.state[self._head] = {
            name: pad(moment, (0, 0, 0, new)) if moment.ndim else moment for name, moment in moments.items()
        }

    @staticmethod
    def _require_counts(**settings: int) -> None:
        for name, value in settings.items():
            if not isinstance(value, int) or value < 1:
                raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")

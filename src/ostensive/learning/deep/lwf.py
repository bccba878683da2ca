"""Learning without Forgetting (Li and Hoiem, 2017)."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from ostensive.learning.deep.fine_tune import FineTune

TEMPERATURE = 2.0


@dataclass(eq=False, kw_only=True)
class LwF(FineTune):
    """Cross-entropy, plus distillation from the model as it was before this batch, over its classes."""

    distillation: float = 1.0
    """The weight of the distillation loss."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._old_classes = 0

    def _train(self, rows: np.ndarray, targets: np.ndarray) -> None:
        taught = None
        for _ in range(self.steps):
            logits = self._logits(rows)
            loss = self._losses(logits, targets).mean()
            if self._old_classes:
                softened = logits[:, : self._old_classes] / TEMPERATURE
                # The old model's answers are those of the first step, so no copy of it is needed.
                taught = torch.softmax(softened.detach(), dim=1) if taught is None else taught
                loss = loss + self.distillation * TEMPERATURE**2 * cross_entropy(softened, taught)
            self._step(loss)
        self._old_classes = max(self._old_classes, int(targets.max()) + 1)

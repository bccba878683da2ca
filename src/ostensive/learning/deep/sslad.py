"""The winner of the SSLAD challenge (Graffieti et al., 2022): CWR* with two replay memories."""

from dataclasses import dataclass

import numpy as np
import torch

from ostensive.learning.deep.replay import Replay
from ostensive.learning.memories import TwoMemories


@dataclass(eq=False, kw_only=True)
class SSLAD(Replay):
    """CWR* (Lomonaco et al., 2020) trains a temporary head and blends it into a consolidated one.

    Before a batch, the classes in it or in its replay start from their consolidated weights and the rest
    from zero. After it, their weights less one scalar mean are blended with the past, which weighs
    sqrt(past count / current count).
    """

    rate: float = 0.05

    def __post_init__(self) -> None:
        super().__post_init__()
        self._counts = np.zeros(0)

    def end_macro_experience(self) -> None:
        self._two_memories.end_macro_experience()

    def _make_memory(self) -> TwoMemories:
        self._two_memories = TwoMemories(self.memory, self._random)
        return self._two_memories

    def _train(self, rows: np.ndarray, targets: np.ndarray) -> None:
        old_rows, old_targets = self._recall(rows, targets)
        present, counts = np.unique(np.concatenate([targets, old_targets]), return_counts=True)
        self._counts = np.pad(self._counts, (0, len(self.labels) - len(self._counts)))

        head = self._head.data
        consolidated = head.clone()
        head.zero_()
        head[present] = consolidated[present]
        for _ in range(self.steps):
            self._replay_step(rows, targets, old_rows, old_targets)

        past = torch.tensor(np.sqrt(self._counts[present] / counts)[:, None]).to(head)
        trained = head[present] - head[present].mean()
        consolidated[present] = (past * consolidated[present] + trained) / (past + 1)
        head.copy_(consolidated)
        self._counts[present] += counts
        self._memory.offer(rows, targets)

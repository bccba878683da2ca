"""ExStream (Hayes et al., 2019): rehearsal on a few merged prototypes of each class."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ostensive.learning.deep.fine_tune import FineTune
from ostensive.learning.memories import Prototypes


@dataclass(eq=False, kw_only=True)
class ExStream(FineTune):
    """After each batch of the stream, the model trains for `steps` shuffled passes over all prototypes."""

    steps: int = 1
    memory: int = 1000
    """Prototypes, shared equally among the classes seen so far."""
    replay: int = 16
    """Prototypes in each gradient step."""

    def __post_init__(self) -> None:
        self._require_counts(memory=self.memory, replay=self.replay)
        super().__post_init__()
        self._buffers: dict[int, Prototypes] = defaultdict(Prototypes)

    def _train(self, rows: np.ndarray, targets: np.ndarray) -> None:
        room = max(self.memory // len(self.labels), 2)
        for buffer in self._buffers.values():
            buffer.shrink(room)
        for row, target in zip(rows, targets.tolist(), strict=True):
            self._buffers[target].shrink(room - 1)
            self._buffers[target].add(row)

        prototypes = np.concatenate([buffer.rows for buffer in self._buffers.values()])
        classes = np.repeat(list(self._buffers), [len(buffer.rows) for buffer in self._buffers.values()])
        for _ in range(self.steps):
            order = self._random.permutation(len(classes))
            for batch in np.array_split(order, -(-len(order) // self.replay)):
                self._step(self._losses(self._logits(prototypes[batch]), classes[batch]).mean())

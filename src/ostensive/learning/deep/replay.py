"""Experience replay as Chrysakis and Moens (2020) train it, with each of the four memories they compare."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import torch

from ostensive.learning.deep.fine_tune import FineTune
from ostensive.learning.memories import (
    ClassBalancedMemory,
    GradientMemory,
    Memory,
    RandomMemory,
    Reservoir,
    TwoMemories,
)


@dataclass(eq=False, kw_only=True)
class Replay(FineTune, ABC):
    """Each step joins the stream's batch with a batch from the memory.

    The stream's loss weighs 1 / classes seen and the memory's takes the rest, so that the present counts
    for no more than one class.
    """

    rate: float = 0.02
    steps: int = 20
    memory: int = 1000
    """Samples that the memory holds."""
    replay: int = 100
    """Samples replayed in each step."""

    def __post_init__(self) -> None:
        self._require_counts(memory=self.memory, replay=self.replay)
        super().__post_init__()
        self._memory = self._make_memory()

    @abstractmethod
    def _make_memory(self) -> Memory | TwoMemories: ...

    def _train(self, rows: np.ndarray, targets: np.ndarray) -> None:
        for _ in range(self.steps):
            self._replay_step(rows, targets, *self._recall(rows, targets))
        self._memory.offer(rows, targets)

    def _recall(self, rows: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A batch from the memory. While that is empty, the stream's batch stands in."""
        return self._memory.sample(self.replay) if len(self._memory) else (rows, targets)

    def _replay_step(
        self, rows: np.ndarray, targets: np.ndarray, old_rows: np.ndarray, old_targets: np.ndarray
    ) -> None:
        logits = self._logits(np.concatenate([rows, old_rows]))
        losses = self._losses(logits, np.concatenate([targets, old_targets]))
        share = 1 / len(self.labels)
        self._step(share * losses[: len(rows)].mean() + (1 - share) * losses[len(rows) :].mean())


@dataclass(eq=False, kw_only=True)
class ClassBalancedReplay(Replay):
    def _make_memory(self) -> Memory:
        return ClassBalancedMemory(self.memory, self._random)


@dataclass(eq=False, kw_only=True)
class ReservoirReplay(Replay):
    def _make_memory(self) -> Memory:
        return Reservoir(self.memory, self._random)


@dataclass(eq=False, kw_only=True)
class RandomReplay(Replay):
    def _make_memory(self) -> Memory:
        return RandomMemory(self.memory, self._random)


@dataclass(eq=False, kw_only=True)
class GradientReplay(Replay):
    def _make_memory(self) -> Memory:
        return GradientMemory(self.memory, self._random, self._gradient)

    def _gradient(self, rows: np.ndarray, targets: np.ndarray) -> np.ndarray:
        loss = self._losses(self._logits(rows, training=False), targets).mean()
        parts = torch.autograd.grad(loss, [self._head, *self._body.parameters()], materialize_grads=True)
        return torch.cat([part.flatten() for part in parts]).cpu().numpy()

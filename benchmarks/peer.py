"""Avalanche's StreamingLDA behind Ostensive's learner protocol, so that both run through the same code."""

import numpy as np
import torch
from avalanche.training.supervised import StreamingLDA

from ostensive.learning.labels import LabelColumns

BACKBONE = "resnet18.a1_in1k"


class AvalancheLDA:
    """Calls `fit` and `predict` directly, which spares the peer its data loaders and logging."""

    def __init__(self, width, classes):
        self._columns = LabelColumns()
        self.labels = self._columns.labels
        self._lda = StreamingLDA(
            slda_model=torch.nn.Identity(),
            criterion=torch.nn.CrossEntropyLoss(),
            input_size=width,
            num_classes=classes,
            evaluator=None,
        )

    def learn(self, vectors, labels, episodes=None):
        targets = torch.from_numpy(self._columns.of(labels))
        for vector, target in zip(torch.as_tensor(vectors), targets, strict=True):
            self._lda.fit(vector[None], target[None])

    def scores(self, vectors):
        """Classes not yet seen are masked."""
        return np.asarray(self._lda.predict(torch.as_tensor(vectors))[:, : len(self.labels)])

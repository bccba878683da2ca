"""Labels as column numbers."""

from collections.abc import Sequence

import numpy as np


class LabelColumns:
    """Gives each label the next free column on first sight."""

    def __init__(self, labels: Sequence[str] = ()) -> None:
        self.labels = list(labels)
        self._columns = {label: column for column, label in enumerate(self.labels)}

    def __len__(self) -> int:
        return len(self.labels)

    def of(self, labels: Sequence[str]) -> np.ndarray:
        for label in labels:
            if label not in self._columns:
                self._columns[label] = len(self.labels)
                self.labels.append(label)
        return np.array([self._columns[label] for label in labels], dtype=np.int64)

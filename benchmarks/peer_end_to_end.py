"""Frames a second from files on disk, predicting and then learning in tens: Ostensive beside Avalanche.

    python benchmarks/peer_end_to_end.py DATA ... [--frames 2000]

Both take the same first frames of the plain stream, with all cores. Loading the models is not counted.
"""

import argparse
import time
from functools import partial
from itertools import chain, islice

import numpy as np
import timm
import torch
from peer import BACKBONE, AvalancheLDA
from PIL import Image

from ostensive.cluster import parallel_map
from ostensive.lab.datasets import read_indexed
from ostensive.lab.encoders import EncoderRecipe
from ostensive.lab.streams import experiences, make_stream
from ostensive.learning.protocols import predict
from ostensive.learning.registry import make_learner
from ostensive.media.looks import frames_of
from ostensive.perception.runtime import thread_count

FRAMES = 2000


def ostensive_pipeline(classes):
    """The agent's object encoder and default learner."""
    encoder = EncoderRecipe()()

    def encode_file(path):
        return encoder.encode(encoder.crops(frames_of(path)))

    def encode(batches):
        # As in bulk teaching, the next files are read and encoded while the learner works.
        rows = parallel_map(encode_file, chain(*batches), threads=thread_count())
        return (np.vstack(list(islice(rows, len(paths)))) for paths in batches)

    return encode, make_learner("default", encoder.views)


def avalanche_pipeline(classes):
    """StreamingLDA on a PyTorch ResNet-18 at 224 px, in the memory format that is fastest on a CPU."""
    network = timm.create_model(BACKBONE, pretrained=True, num_classes=0).eval()
    network.to(memory_format=torch.channels_last)
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(network))

    @torch.no_grad()
    def encode_batch(paths):
        batch = torch.stack([transform(Image.open(path).convert("RGB")) for path in paths])
        return network(batch.contiguous(memory_format=torch.channels_last))

    return partial(map, encode_batch), AvalancheLDA(network.num_features, classes)


def compare(folder, frames):
    """For each side, its frames a second and the percentage of frames that it named before learning them."""
    dataset = read_indexed(folder)
    rows = np.concatenate(make_stream(dataset, "plain").macro_experiences)[:frames]
    batches = list(experiences(rows))
    paths = [[dataset.items[row].path for row in batch] for batch in batches]
    results = {}
    for name, pipeline in ("ostensive", ostensive_pipeline), ("avalanche", avalanche_pipeline):
        encode, learner = pipeline(len(dataset.classes))
        list(encode([[dataset.items[row].path for row in dataset.test[:10]]]))
        right = 0
        start = time.perf_counter()
        for batch, vectors in zip(batches, encode(paths), strict=True):
            labels = dataset.labels[batch]
            if learner.labels:
                right += int(np.sum(labels == predict(learner, vectors)))
            learner.learn(vectors, labels.tolist(), dataset.episodes[batch].tolist())
        seconds = time.perf_counter() - start
        results[name] = {"frames_per_second": len(rows) / seconds, "accuracy": 100 * right / len(rows)}
    return results


def print_comparison(folder, frames=FRAMES):
    results = compare(folder, frames)
    for name, result in results.items():
        speed = result["frames_per_second"]
        ratio = speed / results["avalanche"]["frames_per_second"]
        print(f"{folder}  {name:10} {speed:6.1f} frames/s  {ratio:4.2f}x  {result['accuracy']:4.1f}% right")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="+", help="folders with an index.csv")
    parser.add_argument("--frames", type=int, default=FRAMES)
    arguments = parser.parse_args()
    for folder in arguments.data:
        print_comparison(folder, arguments.frames)

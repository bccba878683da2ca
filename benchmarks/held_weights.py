"""Fits the weights in perception/held_boxes.py, on training splits alone, and prints them.

python benchmarks/held_weights.py DATA    (a folder with jhmdb, grocery, faces and formats)
"""

import sys
from pathlib import Path

import cv2
import numpy as np
from held_scenes import as_oval, holding, rooms
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from ostensive.lab.dtmal.scenes import HEIGHT, WIDTH, overlap, with_portrait
from ostensive.media.frames import Frame
from ostensive.media.pictures import read_picture
from ostensive.perception.faces import FaceEncoder
from ostensive.perception.held import scene_patches
from ostensive.perception.held_boxes import all_boxes, cues
from ostensive.perception.held_person import person_in
from ostensive.perception.network import Network

SCENES = 500
RIDGE = 0.3


def cut_out(picture):
    """A hand and what it holds, from a CORe50 close-up."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    cv2.setRNGSeed(0)
    cv2.grabCut(picture.copy(), mask, (12, 8, 108, 112), None, None, 2, cv2.GC_INIT_WITH_RECT)
    left, top, width, height = cv2.boundingRect(mask & 1)
    part = np.s_[top : top + height, left : left + width]
    return (picture[part], (mask & 1)[part]) if (mask & 1).mean() > 0.15 else (picture, None)


def examples(data, random):
    """The cues of every box, and which boxes are right. The last box stands for "nothing is held"."""
    network, faces = Network(), FaceEncoder()
    peopled, empty = rooms(data / "jhmdb", "train", faces)
    patterns = "grocery/train/*/*", "faces/person*/[01].jpg", "formats/core50/frames/*"
    groceries, portraits, hands = (sorted(data.glob(pattern)) for pattern in patterns)

    def one_of(items):
        return items[random.integers(len(items))]

    for number in range(SCENES):
        scene, face = (
            one_of(peopled)
            if number % 3
            else with_portrait(one_of(empty), read_picture(one_of(portraits)), random)
        )
        photo, truth = read_picture(one_of(groceries)), None
        kind = random.choice(["photo", "oval", "hand", "nothing"], p=[0.3, 0.25, 0.25, 0.2])
        if kind != "nothing":
            thing = (
                cut_out(read_picture(one_of(hands)))
                if kind == "hand"
                else as_oval(photo)
                if kind == "oval"
                else (photo, None)
            )
            scene, truth = holding(scene, face, *thing, random)
        patches = scene_patches(network, scene)
        rows, columns = patches.shape[:2]
        measured = cues(patches, person_in(Frame.of(scene), [face]).on_grid(rows, columns))
        boxes = all_boxes(rows, columns) * np.array([[WIDTH / columns], [HEIGHT / rows]] * 2)
        fit = overlap(boxes, truth) if truth else np.zeros(boxes.shape[1])
        values = np.pad(np.array(list(measured.values()), np.float32), ((0, 0), (0, 1)))
        yield list(measured), values, np.append(fit > 0.85 * fit.max(), truth is None)


def main(data):
    names, values, right = zip(*examples(data, np.random.default_rng(0)), strict=True)
    values, right = np.array(values), np.array(right)
    scale = values[:20].std(axis=(0, 2))
    scale[names[0].index("constant")] = 0.1
    values /= scale[:, None]

    def loss(weights):
        scores = weights.astype(np.float32) @ values
        of_right = np.where(right, scores, -np.inf)
        surprise = (logsumexp(scores, axis=1) - logsumexp(of_right, axis=1)).sum(dtype=float)
        slope = (values @ (softmax(scores, axis=1) - softmax(of_right, axis=1))[..., None]).sum(axis=0)[:, 0]
        return surprise + RIDGE * weights @ weights, slope + 2 * RIDGE * weights

    weights = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    print({name: round(float(weight), 2) for name, weight in zip(names[0], weights / scale, strict=True)})


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Scenes for fitting and testing the held-object finder: real rooms and people, with things pasted in."""

from pathlib import Path

import cv2
import numpy as np

from ostensive.lab.datasets import read_indexed
from ostensive.lab.dtmal.scenes import HEIGHT, WIDTH, pasted, place_near
from ostensive.media.frames import Frame, resize
from ostensive.media.looks import frames_of


def rooms(clips: Path, split: str, faces):
    """The first frame of each source video: those with one face in them (and its box), and those with none."""
    paths = {item.group: item.path for item in reversed(read_indexed(clips).items) if item.split == split}
    peopled, empty = [], []
    for path in paths.values():
        room = resize(next(frames_of(path)).pixels, WIDTH, HEIGHT)
        found = faces.find(Frame.of(room))
        if not found:
            empty.append(room)
        elif len(found) == 1 and 44 < found[0].box.right - found[0].box.left < 150:
            peopled.append((room, found[0].box))
    return peopled, empty


def as_oval(picture):
    """The middle of a photo with a rounded outline, so that straight edges do not give it away."""
    height, width = picture.shape[:2]
    middle = picture[height // 6 : -height // 6, width // 6 : -width // 6]
    return middle, cv2.circle(np.zeros((101, 101), np.float32), (50, 50), 50, 1, -1)


def holding(room, face, thing, mask, random):
    """The thing is blurred and dimmed at random, so that sharpness does not give it away either."""
    box = place_near(face, thing, random)
    thing = resize(thing, box.right - box.left, box.bottom - box.top)
    if random.random() < 0.6:
        thing = (cv2.GaussianBlur(thing, (0, 0), 1.2) * random.uniform(0.7, 1)).astype(np.uint8)
    return pasted(room, thing, box, mask), box

"""A drawn figure that acts in front of one fixed camera, a little differently in each take."""

import cv2
import numpy as np

from ostensive.media.frames import Frame
from support import photo

ACTIONS = ("wave", "squat", "kick", "jumping jack", "sit", "stand", "swipe left", "swipe right")


def pose(action, progress, phase):
    """Angles from hanging down of both arms and both legs, and the drop of the hips."""
    swing = 0.5 - 0.5 * np.cos(2 * np.pi * (2.5 * progress + phase))
    return {
        "wave": (0.2, 2.0 + 0.9 * swing, 0.1, 0.1, 0),
        "squat": (0.2, 0.2, 0.1, 0.1, 35 * swing),
        "kick": (0.2, 0.2, 0.1 + 1.2 * swing, 0.1, 0),
        "jumping jack": (0.2 + 2.4 * swing, 0.2 + 2.4 * swing, 0.1 + 0.4 * swing, 0.1 + 0.4 * swing, 0),
        "sit": (0.2, 0.2, 0.1, 0.1, 45 * progress),
        "stand": (0.2, 0.2, 0.1, 0.1, 45 * (1 - progress)),
        "swipe left": (0.2, 1.0 - 2.0 * progress, 0.1, 0.1, 0),
        "swipe right": (0.2, -1.0 + 2.0 * progress, 0.1, 0.1, 0),
    }[action]


def draw(room, x, left_arm, right_arm, left_leg, right_leg, drop):
    picture = room.copy()

    def limb(start, end, colour, width):
        points = [(round(16 * px), round(16 * py)) for px, py in (start, end)]
        cv2.line(picture, *points, colour, width, cv2.LINE_AA, 4)

    hips, shoulders = np.array([x, 140 + drop]), np.array([x, 80 + drop])
    for side, angle in (-1, left_leg), (1, right_leg):
        foot = np.array([x + side * 80 * np.sin(angle), 140 + 80 * np.cos(angle)])
        knee = (hips + foot) / 2 + (side * 0.7 * drop, 0)
        limb(hips, knee, (30, 40, 110), 16)
        limb(knee, foot, (40, 60, 150), 13)
    limb(shoulders, hips, (190, 40, 40), 32)
    limb(shoulders - (0, 32), shoulders - (0, 28), (235, 190, 160), 28)
    for side, angle in (-1, left_arm), (1, right_arm):
        start, reach = shoulders + np.array([side * 16, 0]), np.array([side * np.sin(angle), np.cos(angle)])
        limb(start, start + 30 * reach, (140, 25, 25), 13)
        limb(start + 30 * reach, start + 62 * reach, (235, 190, 160), 11)
    return picture


def act(action, take=0, seconds=2.0, fps=30, x=None):
    random = np.random.default_rng([take, *action.encode()])
    room = cv2.resize(photo("motorcycle"), (320, 240), interpolation=cv2.INTER_AREA) // 2 + 60
    x, phase = x or random.uniform(120, 200), random.uniform()
    noise = random.integers(0, 5, (5, *room.shape), np.uint8)
    count = round(seconds * fps)
    for number in range(count):
        progress = number / count if action in ACTIONS[4:] else number / fps / 2
        yield draw(room, x, *pose(action, progress, phase)) + noise[number % 5]


def timed(pictures, fps=30):
    return (Frame.of(picture, number / fps) for number, picture in enumerate(pictures))

"""Wide scenes made by pasting: a room, a person, and a thing held within the person's reach."""

import cv2
import numpy as np

from ostensive.media.frames import Box, Picture, resize

WIDTH, HEIGHT = 640, 480
_TRIES = 500


def pasted(scene: Picture, picture: Picture, box: Box, mask: np.ndarray | None = None) -> Picture:
    """`mask`, from 0 to 1, is the part of the picture to take."""
    scene = scene.copy()
    size = box.right - box.left, box.bottom - box.top
    opacity = 1.0 if mask is None else resize(mask.astype(np.float32), *size).clip(0, 1)[..., None]
    box.cut(scene)[:] = opacity * resize(picture, *size) + (1 - opacity) * box.cut(scene)
    return scene


def plain_room(random: np.random.Generator) -> Picture:
    """A wall with uneven light and a few blurred blocks for furniture."""
    room = resize(random.uniform(90, 200) + random.normal(0, 14, (3, 4, 3)), WIDTH, HEIGHT)
    for left, top, width, height in random.integers((0, 0, 60, 60), (WIDTH, HEIGHT, 260, 400), (4, 4)):
        room[top : top + height, left : left + width] *= random.uniform(0.6, 1.1) * random.uniform(
            0.9, 1.1, 3
        )
    return cv2.GaussianBlur(room, (0, 0), 3).clip(0, 255).astype(np.uint8)


def with_portrait(room: Picture, portrait: Picture, random: np.random.Generator) -> tuple[Picture, Box]:
    """The room with a head-and-shoulders photo in it, and the box of the photo's middle, where its face is."""
    side = int(random.uniform(200, 300))
    left, top = int(random.integers(WIDTH - side)), int(random.integers((HEIGHT - side) // 2))
    scene = pasted(resize(room, WIDTH, HEIGHT), portrait, Box(left, top, left + side, top + side))
    return scene, Box(left + side // 3, top + side // 4, left + side * 2 // 3, top + side * 3 // 4)


def place_near(face: Box, thing: Picture, random: np.random.Generator) -> Box:
    """A place for the thing beside or below the face, from about as large as the face to three times that."""
    face_side = np.sqrt((face.right - face.left) * (face.bottom - face.top))
    stretch = np.sqrt(np.clip(thing.shape[1] / thing.shape[0], 0.4, 2.5))
    for attempt in range(_TRIES):
        side = np.clip(face_side * random.lognormal(0.45, 0.4), 80, 260)
        width, height = int(side * stretch), int(side / stretch)
        spread = face_side * (1 + attempt / 50)
        left = int((face.left + face.right - width) / 2 + random.normal(0, 2.2) * spread)
        top = int((face.top + face.bottom - height) / 2 + random.normal(1.1, 1.1) * spread)
        box = Box(left, top, left + width, top + height)
        if 0 <= left <= WIDTH - width and 0 <= top <= HEIGHT - height and not overlap(box, face):
            return box
    return Box(0, HEIGHT - 80, 80, HEIGHT)


def overlap(box: Box | np.ndarray, other: Box | np.ndarray) -> np.ndarray:
    """Intersection over union. `box` may hold many boxes, one a column."""
    across = np.minimum(box[2], other[2]) - np.maximum(box[0], other[0])
    down = np.minimum(box[3], other[3]) - np.maximum(box[1], other[1])
    shared = np.maximum(across, 0) * np.maximum(down, 0)
    areas = [(right - left) * (bottom - top) for left, top, right, bottom in (box, other)]
    return np.asarray(shared / (areas[0] + areas[1] - shared))

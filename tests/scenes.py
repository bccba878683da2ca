"""People, things and voices for tests of both tracks at once."""

import av
import numpy as np

from ostensive.lab.dtmal.scenes import overlap, pasted, plain_room
from ostensive.lab.dtmal.voices import MODELS, Voice
from ostensive.media.audio import RATE
from ostensive.media.frames import Box
from ostensive.media.pictures import read_picture
from support import photo

HAND = Box(380, 230, 580, 400)
MAN, WOMAN = Voice(MODELS[0]), Voice(MODELS[1])


def portrait(faces, person, number=0):
    return read_picture(faces / f"person{person:02}" / f"{number}.jpg")


def astronaut():
    return photo("astronaut")[:260, 95:355]


def scene(person=None, thing=None, seed=0, place=HAND):
    """A room with a head-and-shoulders photo on the left, and a thing beside it."""
    room = plain_room(np.random.default_rng(seed))
    if person is not None:
        room = pasted(room, person, Box(60, 60, 340, 340))
    return room if thing is None else pasted(room, thing, place)


def is_on(box, place=HAND):
    return box is not None and overlap(box, place) > 0.55


def triples(facts):
    return [(fact.subject, fact.relation, fact.object) for fact in facts]


def write_sound(path, samples, codec="pcm_s16le", rate=RATE, layout="mono", pictures=()):
    """With `pictures`, a video of 10 frames a second."""
    with av.open(str(path), "w") as container:
        sound = container.add_stream(codec, rate=rate, layout=layout)
        if len(pictures):
            video = container.add_stream("libx264", rate=10, options={"preset": "ultrafast", "crf": "18"})
            video.codec_context.height, video.codec_context.width = pictures[0].shape[:2]
            for picture in pictures:
                container.mux(video.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
            container.mux(video.encode())
        frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
        frame.sample_rate = RATE
        container.mux(sound.encode(frame))
        container.mux(sound.encode())
    return path

"""How long a whole turn takes once the models are loaded: a face, a held object, and a fact stored.

python benchmarks/turns.py    (needs the face models and the extras "demo" and "voices")
"""

import statistics
import tempfile
import time

import numpy as np
from skimage import data

from ostensive import Agent
from ostensive.lab.dtmal.scenes import pasted, plain_room
from ostensive.lab.dtmal.voices import Voice
from ostensive.media.audio import RATE
from ostensive.media.frames import Box
from ostensive.perception.faces import FaceEncoder

RUNS = 9


def main():
    room = pasted(plain_room(np.random.default_rng(0)), data.astronaut()[:260, 95:355], Box(60, 60, 340, 340))
    scene = pasted(room, data.coffee(), Box(380, 230, 580, 400))
    sound = Voice().say("I really like this, and my friend Peter lives in London.")
    turns = {
        "typed, with a close-up photo": {"text": "I like this", "scene": data.coffee()},
        "typed, with a face and a held object": {"text": "I like this", "scene": scene},
        "typed, teaching the held object": {"text": "This is a cup", "scene": scene},
        f"spoken ({len(sound) / RATE:.1f} s), with a face and a held object": {
            "audio": sound,
            "scene": scene,
        },
    }
    print(f"face embedder: {FaceEncoder().embedder}")
    with tempfile.TemporaryDirectory() as memory, Agent(memory) as agent:
        agent.hear("I am Wang. This is a cup.", scene=scene)
        for name, turn in turns.items():
            wall, processor = [], []
            for _ in range(RUNS):
                start = time.perf_counter(), time.process_time()
                reply = agent.hear(**turn)
                wall.append(time.perf_counter() - start[0])
                processor.append(time.process_time() - start[1])
                assert reply.seen == "cup", reply.text
            print(
                f"{name}: {statistics.median(wall):.3f} s ({statistics.median(processor):.3f} s of processor time)"
            )


if __name__ == "__main__":
    main()

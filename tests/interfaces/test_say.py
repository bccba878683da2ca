import json

import numpy as np
from PIL import Image
from scenes import HAND, WOMAN, is_on, scene, write_sound

from support import command, photo, save


def test_say_takes_sound_a_scene_and_depth_and_carries_a_question_to_the_next_command(tmp_path):
    def say(*arguments):
        return command("say", *arguments, "--memory", "memory", "--speaker", "Wang", cwd=tmp_path)

    depth = np.full((480, 640), 3000, np.uint16)
    HAND.cut(depth)[:] = 800
    Image.fromarray(depth).save(tmp_path / "depth.png")
    save(tmp_path / "desk.jpg", scene(thing=photo("coffee")))
    write_sound(tmp_path / "turn.wav", WOMAN.say("I like this."))

    asked = say("--audio", "turn.wav", "--scene", "desk.jpg", "--depth", "depth.png", "--hand", "480,300")
    assert (asked.stderr, asked.stdout) == ("heard: I like this.\n", "I don't recognise this. What is it?\n")
    reply = json.loads(say("a cup", "--json").stdout)
    assert (reply["taught"], reply["found_by"], reply["facts"][0]["object"]) == (["cup"], "depth", "cup")
    assert is_on(reply["box"])
    assert "no words" in say().stderr

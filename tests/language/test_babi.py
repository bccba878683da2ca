import re

import pytest

from ostensive import Agent


@pytest.mark.parametrize("task", [1, 6, 9, 11, 12, 13])
def test_the_first_stories_of_each_task(task, dataset, tmp_path):
    (file,) = (dataset("language") / "babi").glob(f"qa{task}_*.txt")
    for number, story in enumerate(re.split(r"^(?=1 )", file.read_text(), flags=re.MULTILINE)[1:4]):
        with Agent(tmp_path / str(number)) as agent:
            for line in story.splitlines():
                text, *gold = line.partition(" ")[2].split("\t")
                assert agent.hear(text).answers == gold[:1], text

import numpy as np
import pytest

from ostensive import Agent, InputError
from support import answers, changed, pan, photo, save, write_video


@pytest.fixture
def folders(tmp_path):
    root = tmp_path / "things"
    save(root / "café cup" / "one.JPG", photo("coffee"))
    save(root / "café cup" / "two.png", changed(photo("coffee")))
    for number, frame in enumerate(pan(photo("chelsea"), 3)):
        save(root / "cat" / "burst" / f"frame{number}.jpg", frame)
    write_video(root / "cat" / "clip.MP4", pan(photo("chelsea"), 10))
    for clutter in (".DS_Store", "cat/._one.jpg", "cat/Thumbs.db", "cat/notes.txt", "__MACOSX/cat/x.jpg"):
        (root / clutter).parent.mkdir(parents=True, exist_ok=True)
        (root / clutter).write_bytes(b"clutter")
    return root


def episodes(agent):
    return {each.label: each.episodes for each in agent.labels()}


def test_a_folder_per_label(agent, folders):
    report = agent.teach_all(folders)
    assert (report.taught, report.problems) == (4, [])
    assert episodes(agent) == {"café cup": 2, "cat": 2}
    assert len(agent.undo()) == 4
    assert episodes(agent) == {}


def test_an_interrupted_run_resumes_and_learns_nothing_twice(agent, folders):
    def interrupt(report, done):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        agent.teach_all(folders, progress=interrupt)
    agent.rename("café cup", "cup")
    report = agent.teach_all(folders.rename(folders.with_name("moved")))
    assert (report.taught, report.already_known) == (2, 2)
    assert episodes(agent) == {"cup": 2, "cat": 2}


def test_broken_files_are_named_and_the_rest_is_learned(agent, folders):
    whole = (folders / "café cup" / "one.JPG").read_bytes()
    (folders / "café cup" / "cut.jpg").write_bytes(whole[:3000])
    (folders / "cat" / "burst" / "frame9.jpg").write_bytes(whole[:3000])
    report = agent.teach_all(folders)
    assert report.taught == 4
    assert ["cut.jpg" in report.problems[0], "frame9.jpg" in report.problems[1]] == [True, True]


def test_an_index_with_groups_boxes_and_splits(agent, tmp_path):
    save(tmp_path / "scene.png", np.hstack([photo("coffee")[:300], photo("chelsea")]))
    (index := tmp_path / "index.csv").write_text(
        "path,label,group,left,top,right,bottom,split\n"
        "scene.png,cup,a,0,0,600,300,train\n"
        "scene.png,cup,a,50,20,550,300,train\n"
        "scene.png,cat,,600,0,1051,300,train\n"
        "gone.png,cat,,,,,,train\n"
        "scene.png,both,,,,,,test\n"
    )
    report = agent.teach_all(index, split="train")
    assert episodes(agent) == {"cat": 1, "cup": 1}
    assert len(report.problems) == 1
    assert "line 5" in report.problems[0]
    assert agent.recognize(photo("chelsea")).label == "cat"


def test_recognize_all_goes_on_past_a_broken_item(taught):
    cup, broken, cat = taught.recognize_all([photo("coffee"), "missing.jpg", photo("chelsea")])
    assert (cup.label, type(broken), cat.label) == ("cup", InputError, "cat")


def test_a_cluster_gives_the_local_results(agent, folders, scheduler, tmp_path):
    probes = [
        save(tmp_path / f"{name}.png", changed(photo(name), 4)) for name in ("coffee", "chelsea", "rocket")
    ]
    with Agent(tmp_path / "remote") as remote:
        assert remote.teach_all(folders, cluster=scheduler) == agent.teach_all(folders)
        assert list(remote.recognize_all(probes, cluster=scheduler)) == answers(agent, probes)

import io
import json
import subprocess
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import numpy as np
import pytest
from PIL import Image

from serving import jpeg
from support import changed, pan, photo, write_video


def show(client, path, *pictures, **fields):
    return client.post(path, data=fields, files=[("media", ("look.jpg", jpeg(each))) for each in pictures])


def labels(client):
    return {report["label"]: report["episodes"] for report in client.get("/labels").json()}


def test_a_recognition_is_the_agents_own(client, agent):
    taught = show(client, "/teach", photo("coffee"), changed(photo("coffee"), 1), label="cup").json()
    assert (taught["label"], taught["frames"]) == ("cup", 2)
    view = changed(photo("coffee"))
    seen = show(client, "/recognize", view, explain=True).json()
    assert seen["label"] == "cup"
    assert seen == json.loads(json.dumps(asdict(agent.recognize(jpeg(view), explain=True))))
    assert show(client, "/recognize", photo("rocket")).json()["label"] is None


def test_a_box_says_where_to_look(client, taught):
    both = np.hstack([photo("coffee")[:300], photo("chelsea")])
    assert show(client, "/recognize", both, box="0,0,600,300").json()["label"] == "cup"
    assert show(client, "/recognize", both, box="600,0,1051,300").json()["label"] == "cat"


def test_actions_and_faces(client, tmp_path):
    clip = {"media": write_video(tmp_path / "pan.mp4", pan(photo("coffee"))).read_bytes()}
    client.post("/teach", data={"label": "panning", "kind": "action"}, files=clip).raise_for_status()
    assert client.post("/recognize", data={"kind": "action"}, files=clip).json()["label"] == "panning"
    show(client, "/teach", photo("astronaut"), label="Eileen", kind="face").raise_for_status()
    assert show(client, "/recognize", changed(photo("astronaut")), kind="face").json()["label"] == "Eileen"


def test_a_question_is_answered_and_the_answer_undone(client, taught):
    show(client, "/recognize", photo("rocket"), keep=True)
    (question,) = client.get("/questions").json()
    assert Image.open(io.BytesIO(client.get(f"/pictures/{question['pictures'][0]}").content)).format == "JPEG"
    answered = client.post("/answer", json={"question": question["id"], "label": "rocket"}).json()
    assert show(client, "/recognize", changed(photo("rocket"))).json()["label"] == "rocket"
    client.post("/undo", json={"lesson": answered["lesson"]}).raise_for_status()
    assert client.get("/questions").json() == [question]


def test_correcting_renaming_and_merging(client, taught):
    show(client, "/correct", photo("coffee"), label="cup", negated=True).raise_for_status()
    assert show(client, "/recognize", photo("coffee")).json()["label"] is None
    client.post("/undo", json={}).raise_for_status()
    (example,) = client.get("/examples", params={"label": "cup"}).json()
    client.post(f"/episodes/{example['episode']}/correct", json={"label": "a/b?c"}).raise_for_status()
    client.post("/rename", json={"old": "cat", "new": "Chelsea"}).raise_for_status()
    assert labels(client) == {"a/b?c": 1, "Chelsea": 1}
    client.post("/merge", json={"label": "a/b?c", "into": "Chelsea"}).raise_for_status()
    assert labels(client) == {"Chelsea": 2}
    assert client.get("/lessons", params={"count": 1}).json()[0]["verb"] == "merge"


def test_a_misspelt_field_changes_nothing(client, taught):
    assert client.post("/undo", json={"leson": 1}).status_code == 422
    assert client.post("/forget", json={"name": "cup", "knid": "face"}).status_code == 422
    assert labels(client) == {"cat": 1, "cup": 1}


def test_a_forgotten_picture_is_neither_served_nor_cached(client, taught):
    path = f"/pictures/{taught.examples('cup')[0].picture}"
    assert client.get(path).headers["cache-control"] == "no-store"
    assert client.post("/forget", json={"name": "cup"}).json()["episodes"] == 1
    assert client.get(path).status_code == 404


def test_telling_asking_and_searching(client, taught):
    scene = {"scene": jpeg(changed(photo("coffee")))}
    client.post("/hear", data={"text": "This is mine", "speaker": "Wang"}, files=scene).raise_for_status()
    assert client.post("/hear", data={"text": "Whose cup is this?"}, files=scene).json()["answers"] == [
        "Wang"
    ]
    for city in ("Rome", "Oslo"):
        client.post("/hear", data={"text": f"I live in {city}", "speaker": "Li"}).raise_for_status()
    history = client.get("/facts", params={"subject": "Li", "history": True}).json()
    assert [(fact["object"], fact["believed"]) for fact in history] == [("Rome", False), ("Oslo", True)]
    (found,) = client.get("/search", params={"words": "OSLO li"}).json()
    assert found["overruled"][0]["object"] == "Rome"
    assert client.get("/search", params={"count": 1}).json() == [found]


def test_the_revision_moves_with_every_change_and_only_then(client, taught):
    changes = [
        lambda: taught.recognize(photo("rocket"), keep=True),
        lambda: taught.answer(taught.questions()[0], dismiss=True),
        lambda: taught.hear("Li likes tea"),
        lambda: taught.undo(),
        lambda: taught.rename("cup", "mug"),
        lambda: taught.forget("mug"),
    ]
    revisions = [client.get("/revision").json()]
    for change in changes:
        change()
        revisions.append(client.get("/revision").json())
    assert len(set(revisions)) == len(revisions)
    taught.recognize(photo("chelsea"))
    taught.hear("Who likes tea?")
    assert client.get("/revision").json() == revisions[-1]


def test_an_export_can_be_imported_and_leaves_no_copy(client, taught, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    archive = client.get("/export").content
    assert zipfile.is_zipfile(io.BytesIO(archive))
    client.post("/undo", json={}).raise_for_status()
    assert client.post("/import", files={"archive": archive}).json()["episodes"] == 1
    assert labels(client) == {"cat": 1, "cup": 1}
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("fields", "content", "status", "cause"),
    [
        ({"label": "cup"}, b"", 400, "look.jpg is empty"),
        ({"label": "cup"}, b"no picture", 400, "look.jpg is damaged"),
        ({"label": " "}, None, 400, "the label is empty"),
        ({"label": "x" * 201}, None, 413, "200 characters"),
        ({"label": "cup", "box": "1,2"}, None, 400, "a box is four numbers"),
        ({"label": "cup", "kind": "smell"}, None, 422, "kind: "),
        ({"label": "cup", "kind": "face"}, None, 400, "no face"),
        ({}, None, 422, "label: Field required"),
    ],
)
def test_bad_input_gets_one_line(client, fields, content, status, cause):
    media = jpeg(photo("brick")) if content is None else content
    response = client.post("/teach", data=fields, files={"media": ("look.jpg", media)})
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert labels(client) == {}


def test_broken_unicode_is_an_error_like_any_other(client):
    response = client.post(
        "/forget", content=rb'{"name": "\ud800"}', headers={"content-type": "application/json"}
    )
    assert response.status_code in (400, 422)


def test_json_is_not_mistaken_for_silence(client):
    assert "not JSON" in client.post("/hear", json={"text": "Li likes tea"}).json()["detail"]


def test_speech(client, tmp_path):
    subprocess.run(["espeak-ng", "-s", "140", "-w", tmp_path / "said.wav", "I like coffee."], check=True)
    reply = client.post(
        "/hear", data={"speaker": "Li"}, files={"audio": (tmp_path / "said.wav").read_bytes()}
    )
    assert "coffee" in reply.json()["transcript"].lower()


def test_eight_clients_at_once_lose_nothing(client):
    names = ["coffee", "chelsea", "astronaut", "rocket", "camera", "coins", "brick", "motorcycle"]

    def work(name):
        seen = []
        for seed in range(2):
            show(client, "/teach", changed(photo(name), seed), label=name).raise_for_status()
            seen.append(
                show(client, "/recognize", changed(photo(name), seed)).raise_for_status().json()["label"]
            )
            client.post(
                "/hear", data={"text": f"I like {('tea', 'milk')[seed]}", "speaker": name}
            ).raise_for_status()
            client.get("/labels").raise_for_status()
        return seen

    with ThreadPoolExecutor(len(names)) as pool:
        assert list(pool.map(work, names)) == [[name, name] for name in names]
    assert labels(client) == dict.fromkeys(names, 2)
    assert len(client.get("/facts").json()) == 2 * len(names)

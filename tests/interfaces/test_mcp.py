"""The official client, against the real command over stdio."""

import base64
import io
import os
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from cameras import Camera
from mcp import Client, StdioServerParameters
from PIL import Image

from ostensive import InputError, limits
from ostensive.interfaces.mcp.access import Access, decoded
from ostensive.media.pictures import to_jpeg
from support import changed, pan, photo, write_video

PASSWORD = "s3cr3tw0rd"


class Session:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def raw(self, tool, **arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def call(self, tool, **arguments):
        result = self.raw(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content.get("result", result.structured_content)

    def refusal(self, tool, **arguments):
        result = self.raw(tool, **arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def serve(memory, *options):
    arguments = ["-m", "ostensive", "mcp", "--memory", str(memory), *map(str, options)]
    command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(command)) as client:
        yield Session(portal, client)


def encoded(picture):
    return base64.b64encode(to_jpeg(picture)).decode()


def pictures_in(result):
    return [
        Image.open(io.BytesIO(base64.b64decode(part.data))) for part in result.content if part.type == "image"
    ]


def save(path, name):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(to_jpeg(photo(name)))
    return path


@pytest.fixture(scope="module")
def allowed(tmp_path_factory):
    root = tmp_path_factory.mktemp("mcp")
    allowed, private = root / "pictures", save(root / "pictures-private" / "hidden.jpg", "grass")
    save(allowed / "course" / "cat" / "1.jpg", "chelsea")
    (allowed / "alias.jpg").symlink_to(allowed / "course" / "cat" / "1.jpg")
    (allowed / "link.jpg").symlink_to(private)
    (allowed / "door").symlink_to(private.parent)
    (allowed / "loop").symlink_to("loop")
    (save(allowed / "frames" / "label" / "1.jpg", "brick").parent / "2.jpg").symlink_to(private)
    (allowed / "linked").mkdir()
    (allowed / "linked" / "label").symlink_to(private.parent)
    (allowed / "index.csv").write_text(f"path,label\n{private},grass\n")
    return allowed


@pytest.fixture(scope="module")
def session(allowed):
    login = f"admin:{PASSWORD}"
    with (
        Camera([next(pan(photo("motorcycle")))], "mjpeg", login=login) as camera,
        serve(allowed.parent / "memory", "--allow", allowed, "--camera", camera.address(login)) as session,
    ):
        yield session


def test_tools_are_described_and_destructive_ones_marked(session):
    tools = {tool.name: tool for tool in session.portal.call(session.client.list_tools).tools}

    def marked(hint):
        return {name for name, tool in tools.items() if getattr(tool.annotations, hint)}

    assert marked("destructive_hint") == {"forget", "undo", "merge", "rename"}
    assert marked("read_only_hint") == {
        "recognize",
        "labels",
        "examples",
        "picture",
        "questions",
        "facts",
        "lessons",
    }
    assert all(tool.description for tool in tools.values())
    assert "novelty" in tools["recognize"].output_schema["properties"]
    assert PASSWORD not in session.client.instructions


def test_teach_recognize_explain_rename_and_forget(session):
    taught = session.call("teach", label="cup", images=[encoded(photo("coffee"))])
    look = [f"data:image/jpeg;base64,{encoded(changed(photo('coffee')))}"]
    explained = session.raw("recognize", images=look, explain=True)
    assert explained.structured_content["label"] == "cup"
    assert explained.structured_content["nearest"][0]["lesson"] == taught["lesson"]
    assert pictures_in(explained)
    assert len(pictures_in(session.raw("examples", label="cup"))) == 1

    session.call("rename", old="cup", new="mug")
    assert session.call("correct", label="beaker", episode=taught["episode"])["label"] == "beaker"
    session.call("undo")
    (mug,) = [label for label in session.call("labels") if label["label"] == "mug"]
    assert len(pictures_in(session.raw("picture", picture=mug["picture"]))) == 1
    assert session.call("forget", name="mug")["episodes"] == 1
    assert session.call("recognize", images=look)["label"] is None


def test_facts_are_told_and_asked(session):
    assert session.call("hear", text="I live in Rome", speaker="Wang")["facts"][0]["subject"] == "Wang"
    session.call("hear", text="I live in Oslo", speaker="Wang")
    assert session.call("hear", text="Where does Wang live?")["answers"] == ["Oslo"]
    assert [fact["overruled"][0]["object"] for fact in session.call("facts", subject="Wang")] == ["Rome"]
    assert session.call("lessons", count=1)[0]["verb"] == "hear"


def test_a_video_is_watched_and_its_unknown_answered(session, allowed):
    write_video(allowed / "launch.mp4", pan(photo("rocket"), 40))
    assert [event["type"] for event in session.call("watch", path="launch.mp4")["events"]] == ["unknown"]
    asked = session.raw("questions")
    assert len(pictures_in(asked)) == 1
    session.call("answer", question=asked.structured_content["questions"][0]["id"], label="rocket")
    assert session.call("recognize", paths=[str(allowed / "launch.mp4")])["label"] == "rocket"


def test_it_sees_through_the_camera(session):
    session.call("teach", label="bike", camera=True)
    watched = session.raw("watch", keep=False)
    assert [sighting["label"] for sighting in watched.structured_content["in_view"]] == ["bike"]
    assert [picture.size for picture in pictures_in(watched)] == [(320, 240)]


def test_allowed_folders_and_links_inside_them_are_read(session):
    assert session.call("teach_all", path="course")["taught"] == 1
    assert session.call("recognize", paths=["alias.jpg"])["label"] == "cat"
    assert session.call("recognize", paths=["course/cat"])["label"] == "cat"


@pytest.mark.parametrize(
    "path",
    [
        "../pictures-private/hidden.jpg",
        "../absent.jpg",
        "link.jpg",
        "door",
        "door/hidden.jpg",
        "loop/../link.jpg",
    ],
)
def test_nothing_outside_the_allowed_folders_is_read(session, allowed, path):
    for tool, arguments in [
        ("recognize", {"paths": [path]}),
        ("teach", {"label": "leak", "paths": [f"{allowed}/{path}"]}),
        ("correct", {"label": "leak", "paths": [path]}),
        ("hear", {"text": "This is a leak", "paths": [path]}),
        ("hear", {"audio_path": path}),
        ("watch", {"path": path}),
        ("teach_all", {"path": path}),
    ]:
        assert "outside the allowed folders" in session.refusal(tool, **arguments)


def test_a_folder_or_an_index_cannot_lead_outside(session):
    refusals = [session.refusal("teach_all", path=path) for path in ("frames", "linked", "index.csv")]
    refusals += [
        session.refusal("recognize", paths=["frames/label"]),
        session.refusal("watch", path="frames/label"),
    ]
    assert all("outside the allowed folders" in text and "hidden" not in text for text in refusals)


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("recognize", {}, "nothing to look at"),
        ("recognize", {"images": ["not base64!"]}, "not base64"),
        ("recognize", {"images": ["aGVsbG8="]}, "image 1 is damaged"),
        ("recognize", {"paths": ["absent.jpg"]}, "No such file"),
        ("recognize", {"paths": ["a\0b"]}, "not a path"),
        ("recognize", {"paths": ["x" * 5000]}, "too long"),
        ("teach_all", {"path": "x" * 5000}, "too long"),
        ("watch", {"path": "0"}, "No such file"),
        ("teach", {"label": " ", "paths": ["alias.jpg"]}, "empty"),
        ("forget", {"name": "nobody"}, "nobody"),
        ("picture", {"picture": 10**30}, "less than"),
        ("undo", {"id": 1}, "Extra inputs"),
    ],
)
def test_mistakes_are_clear_tool_errors(session, tool, arguments, cause):
    assert cause in session.refusal(tool, **arguments)


def test_by_default_there_are_no_files_and_no_camera(tmp_path):
    with serve(tmp_path / "memory") as session:
        assert "--allow" in session.refusal("recognize", paths=[str(save(tmp_path / "cat.jpg", "chelsea"))])
        assert "--camera" in session.refusal("watch")


def test_settings_and_sizes_are_checked(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="not a folder"):
        Access([tmp_path / "absent"])
    with pytest.raises(InputError, match="webcam"):
        Access(camera=str(tmp_path))
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 30)
    with pytest.raises(InputError, match="limit"):
        decoded("A" * 44, "image 1")

import os
import re
import subprocess
import sys
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from serving import jpeg
from support import photo

EXAMPLES = os.environ.get("OSTENSIVE_TEST_EXAMPLES", "8")


def test_schemathesis_finds_no_server_error_and_no_answer_that_the_description_lacks(url, taught, tmp_path):
    taught.hear("Li likes tea")
    taught.recognize(jpeg(photo("rocket")), keep=True)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = ["--checks", checks, "--phases", "coverage,fuzzing", "--max-examples", EXAMPLES, "--seed", "1"]
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json", *options]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"(\d+) generated", run.stdout)[1]) > 100


def test_the_manual_lists_every_route(client):
    manual = (Path(__file__).parents[3] / "docs" / "http.md").read_text()
    paths = client.get("/openapi.json").json()["paths"]
    described = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"^\| `(GET|POST) (/\S*)`", manual, re.MULTILINE)) == described


NUMBER = st.one_of(st.integers(-50, 150), st.floats(), st.sampled_from([10**30, -(10**30)])).map(str)
FIELDS = {
    "label": st.text(max_size=12),
    "text": st.sampled_from(["This is my mug", "What is this?", "I am Li", "This is waving"])
    | st.text(max_size=30),
    "kind": st.sampled_from(["object", "action", "face"]),
}
OPTIONAL_FIELDS = {
    "box": st.lists(NUMBER, min_size=3, max_size=4).map(",".join),
    "hand": st.lists(NUMBER, min_size=1, max_size=3).map(",".join),
    "speaker": st.text(max_size=12),
    **dict.fromkeys(["explain", "keep", "negated"], st.booleans()),
}


@settings(max_examples=int(EXAMPLES) * 8)
@given(
    path=st.sampled_from(["/teach", "/recognize", "/correct", "/hear"]),
    fields=st.fixed_dictionaries(FIELDS, optional=OPTIONAL_FIELDS),
    name=st.text(min_size=1, max_size=8),
    sides=st.lists(st.tuples(st.integers(1, 100), st.integers(1, 100)), min_size=1, max_size=2),
)
def test_odd_fields_beside_real_pictures_give_no_server_error(client, path, fields, name, sides):
    """Schemathesis uploads only noise, which is refused before the other fields matter."""
    pictures = [jpeg(photo("coffee")[:height, :width]) for width, height in sides]
    files = [("scene" if path == "/hear" else "media", (name, picture)) for picture in pictures]
    assert client.post(path, data=fields, files=files).status_code < 500

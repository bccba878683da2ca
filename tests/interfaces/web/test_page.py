import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from ostensive.interfaces.http.access import Access
from serving import TOKEN, jpeg
from support import changed, photo

MARKUP = "<img src=x onerror=alert(1)>"
VIEWS = ("Live", "Questions", "Memory", "Knowledge")


def visit(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def start_camera(page):
    press(page, "Start the camera")
    expect(page.get_by_role("button", name="Look closely")).to_be_visible()


def hold(page, name, seconds):
    page.get_by_role("button", name=name).hover()
    page.mouse.down()
    expect(page.locator(".held")).to_be_visible()
    page.wait_for_timeout(seconds * 1000)
    page.mouse.up()


def say(page, words):
    """Gives the reply's element."""
    page.get_by_label("Say or ask something").fill(words)
    page.keyboard.press("Enter")
    expect(page.locator(".pending")).to_have_count(0)
    return page.locator("#feed > :last-child")


def open_file(page, picture, name="photo.jpg"):
    page.locator("#file").set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": jpeg(picture)})


def in_view(page):
    return page.get_by_role("list", name="In view")


def expect_picture(locator):
    expect(locator).not_to_have_js_property("naturalWidth", 0)


def test_teach_recognise_speak_ask_answer_and_forget(page, agent, point_camera_at):
    point_camera_at("coffee")
    start_camera(page)
    expect(in_view(page)).to_have_text("Unknown")
    page.get_by_label("Name to teach").fill("cup")
    hold(page, "Hold to teach", 1)
    expect(page.get_by_role("log")).to_contain_text("Learned cup")
    expect(in_view(page)).to_have_text("cup")

    press(page, "Close the camera or file")
    page.get_by_label("Your name").fill("Ada")
    hold(page, "Hold to talk", 2.5)
    expect(page.locator(".bubble.own")).to_contain_text("like coffee")
    if "Did you say" in page.get_by_role("log").inner_text():
        say(page, "Yes")
    expect(say(page, "Who likes coffee?")).to_contain_text("Ada")

    point_camera_at("chelsea")
    start_camera(page)
    expect(page.locator("#waiting")).to_be_visible()
    visit(page, "Questions")
    question = page.locator(".question").first
    expect_picture(question.locator("img").first)
    question.get_by_label("Its name").fill("cat")
    press(question, "Teach")
    expect(page.locator("#toasts")).to_contain_text("Learned cat")
    visit(page, "Live")
    expect(in_view(page)).to_have_text("cat")

    visit(page, "Memory")
    page.locator(".label", has_text="cup").click()
    press(page, "Forget")
    press(page, "Forget for good")
    expect(page.locator(".label strong")).to_have_text(["cat"])
    assert [report.label for report in agent.labels()] == ["cat"]
    visit(page, "Live")
    expect(page.locator("#feed > *")).to_have_count(0)


def test_a_face_and_an_action_are_taught_by_keyboard(page, agent, point_camera_at):
    point_camera_at("astronaut")
    page.get_by_role("button", name="Start the camera").press("Enter")
    expect(page.get_by_label("Name to teach")).to_be_focused()
    for key in ["Shift+Tab", "ArrowRight", "ArrowRight", "Tab", *"Eileen", "Tab"]:
        page.keyboard.press(key)

    page.keyboard.down("Space")
    expect(page.locator(".held")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.up("Space")
    expect(page.locator(".held")).to_have_count(0)

    page.keyboard.press("Space", delay=600)
    expect(page.locator(".region", has_text="Eileen")).to_be_visible()
    for key in ["Shift+Tab", "Shift+Tab", "ArrowLeft", "Tab", *"swaying", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("Learned swaying")
    taught = {(report.label, report.kind, report.episodes) for report in agent.labels()}
    assert taught == {("Eileen", "face", 1), ("swaying", "action", 1)}


def test_files_stand_in_for_a_camera(page, taught):
    open_file(page, changed(photo("coffee")))
    expect(page.get_by_role("log")).to_contain_text("Recognised cup")
    expect_picture(page.locator(".alike img").first)
    press(page, "It’s not that")  # noqa: RUF001
    expect(in_view(page)).to_have_text("Unknown")
    page.get_by_role("button", name="Undo").click()
    expect(in_view(page)).to_have_text("cup")

    dropped = page.evaluate_handle(
        """bytes => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], "two.jpg"));
            return data;
        }""",
        list(jpeg(np.hstack([photo("rocket")[:400:2, ::2], photo("coffee")[::2, ::2]]))),
    )
    page.dispatch_event("#stage", "drop", {"dataTransfer": dropped})
    expect(page.locator("#feed .card")).to_have_count(2)
    frame = page.locator("#frame").bounding_box()
    page.mouse.move(frame["x"] + 2, frame["y"] + 2)
    page.mouse.down()
    page.mouse.move(frame["x"] + frame["width"] / 2, frame["y"] + frame["height"])
    page.mouse.up()
    page.get_by_label("Name to teach").fill("rocket")
    press(page, "Teach this")
    expect(page.get_by_role("log")).to_contain_text("Learned rocket")
    assert taught.recognize(photo("rocket")).label == "rocket"
    assert taught.recognize(photo("coffee")).label == "cup"


def test_another_process_shows_up_and_mistakes_are_put_right(page, taught, tmp_path):
    visit(page, "Memory")
    names = page.locator(".label strong")
    (tmp_path / "rocket.jpg").write_bytes(jpeg(photo("rocket")))
    command = ["teach", "rokcet", tmp_path / "rocket.jpg", "--memory", taught.folder]
    subprocess.run([sys.executable, "-m", "ostensive", *command], check=True)
    expect(names).to_have_text(["cat", "cup", "rokcet"])

    for label, verb, word, result in [
        ("rokcet", "Rename", "rocket", ["cat", "cup", "rocket"]),
        ("cat", "Relabel", "Chelsea", ["Chelsea", "cup", "rocket"]),
        ("cup", "Merge", "rocket", ["Chelsea", "rocket"]),
    ]:
        page.locator(".label", has_text=label).click()
        press(page, verb)
        page.get_by_role("dialog").get_by_label("Name").fill(word)
        page.keyboard.press("Enter")
        expect(names).to_have_text(result)
    page.locator("#history").get_by_role("button", name="Undo").first.click()
    expect(names).to_have_text(["Chelsea", "cup", "rocket"])


def test_a_fact_shows_who_said_it_and_what_it_overruled(page, taught):
    for speaker, words in [("Wang", "Li lives in Rome"), ("Li", "I live in Oslo"), ("Wang", "I like cats")]:
        taught.hear(words, speaker=speaker)
    visit(page, "Knowledge")
    expect(page.locator(".node")).to_have_count(4)
    expect(page.get_by_role("button", name="cat").locator("image")).to_have_count(1)
    page.get_by_role("button", name="Wang").press("Enter")
    expect(page.locator(".fact summary")).to_contain_text(["Wang likes cats."])
    page.get_by_label("Search the facts").fill("oslo")
    expect(page.locator(".node")).to_have_count(2)
    page.locator(".fact summary").click()
    expect(page.locator(".fact blockquote")).to_contain_text("I live in OsloLi")
    expect(page.locator(".overruled")).to_contain_text("Li lives in Rome.Wang")


def test_markup_shows_as_text_and_every_view_fits_a_phone(page, agent):
    page.set_viewport_size({"width": 360, "height": 700})
    for view in VIEWS[1:]:
        visit(page, view)
        expect(page.locator(".empty:visible a")).to_have_attribute("href", "#live")

    label = MARKUP + "W" * 150
    agent.teach(label, photo("coffee"))
    agent.hear("I like tea", speaker=label)
    agent.recognize(photo("rocket"), keep=True)
    open_file(page, photo("coffee"), MARKUP)
    for view in VIEWS:
        visit(page, view)
        expect(page.locator(f"#{view.lower()}-view")).to_contain_text(label)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
    assert page.locator("[onerror]").count() == 0


@pytest.mark.parametrize("access", [Access("0.0.0.0", TOKEN)])
def test_the_token_opens_the_page_its_pictures_and_its_stream(page, taught, point_camera_at):
    page.get_by_label("Token", exact=True).fill("wrong")
    press(page, "Open")
    expect(page.get_by_role("alert")).to_contain_text("wrong")
    page.get_by_label("Token", exact=True).fill(TOKEN)
    press(page, "Open")
    point_camera_at("coffee")
    start_camera(page)
    expect(in_view(page)).to_have_text("cup")
    visit(page, "Memory")
    page.reload()
    expect_picture(page.locator(".label img").first)
    assert TOKEN not in str(page.context.storage_state()) + page.url


def test_only_a_local_voice_reads_replies(page):
    # Headless Chromium has no voices, so these are stand-ins.
    page.add_init_script(
        """window.voices = [{lang: "en-US", name: "remote", localService: false, default: true}];
        window.spoken = [];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
        speechSynthesis.getVoices = () => voices;
        speechSynthesis.speak = ({text, voice}) => spoken.push([voice.name, text]);"""
    )
    page.reload()
    say(page, "Li likes tea")
    expect(page.get_by_label("Read replies aloud")).to_be_hidden()
    page.evaluate(
        """voices.push({lang: "en-GB", name: "local", localService: true});
        speechSynthesis.dispatchEvent(new Event("voiceschanged"))"""
    )
    press(page, "Read replies aloud")
    reply = say(page, "Who likes tea?").inner_text()
    assert page.evaluate("spoken") == [["local", reply]]

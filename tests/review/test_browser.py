"""The page in real Chromium, served by the real command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
if not os.environ.get("CI"):
    pytest.importorskip("playwright")
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH", allow_module_level=True)

from playwright.sync_api import expect, sync_playwright  # noqa: E402

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "CI needs Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def serve():
    """Starts the command, and gives its process with the page's `address`."""
    processes = []

    def start(*arguments, port=0):
        command = [sys.executable, "-m", "teochew_frontend", "review", "--no-browser", f"--port={port}", *arguments]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        processes.append(process)
        process.address = process.stdout.readline().strip()
        assert process.address, process.stderr.read()
        return process

    yield start
    for process in processes:
        process.kill()
        assert len(process.communicate()[1].splitlines()) <= 1, "nothing is logged after the greeting"


@pytest.fixture
def visit(browser):
    """Opens a tab, which must meet no script error and ask no other server for anything."""
    faults = []

    def open_tab(server, **options):
        page = browser.new_page(**{"locale": "en", "permissions": ["clipboard-read", "clipboard-write"]} | options)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith((server.address, "data:")) or faults.append(sent.url))
        page.goto(server.address)
        expect(page.locator("body")).to_have_attribute("aria-busy", "false")
        return page

    yield open_tab
    for context in browser.contexts:
        context.close()
    assert faults == []


def readings(page):
    return page.locator("main:visible rt")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_pasted_text_is_read_switched_corrected_and_copied(serve, visit):
    page = visit(serve())
    page.keyboard.insert_text("潮州食茶")
    expect(readings(page)).to_have_text(["diê5", "ziu1", "ziah8", "dê5"])
    page.get_by_label("Accent").select_option("shantou")
    page.get_by_label("Tones as spoken").check()
    expect(readings(page)).to_have_text(["dio7", "ziu1", "ziah4", "dê5"])
    page.get_by_label("Tones as spoken").uncheck()

    page.locator(".cell", has_text="食").click()
    page.locator(".candidate", has_text="sig8").get_by_text("Here only").click()
    expect(page.locator("#reading")).to_have_text("dio5 ziu1 sig8 dê5")
    press(page, "u")
    expect(page.locator("#reading")).to_have_text("dio5 ziu1 ziah8 dê5")

    page.get_by_label("The text is Mandarin").check()
    page.get_by_label("Notation").select_option("ipa")
    page.get_by_label("Accent").select_option("chaozhou")
    page.locator("#text").fill("他们")
    expect(readings(page)).to_have_text(["i˧˧", "naŋ˥˥"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "i˧˧ naŋ˥˥"


def test_one_character_of_pasted_text_can_be_changed_again_and_again(serve, visit):
    page = visit(serve())
    page.keyboard.insert_text("伊行")
    page.locator(".cell", has_text="行").click()
    for reading, key in ("hang5", "Enter"), ("gian5", "Shift+Enter"), ("hêng6", "Enter"), ("hang5", "Enter"):
        page.locator("#typed").fill(reading)
        page.keyboard.press(key)
        expect(page.locator("#reading")).to_have_text(f"i1 {reading}")
    press(page, "u")
    expect(page.locator("#reading")).to_have_text("i1 hêng6")


def test_a_manifest_is_reviewed_by_keyboard_alone(serve, visit, manifest):
    page = visit(serve(manifest))
    expect(page.locator("#sentence .unknown[aria-current]")).to_contain_text("😀")
    press(page, "Space")
    expect(page.locator("#audio")).to_have_js_property("paused", False)
    expect(page.locator("#audio")).to_have_js_property("duration", 5)

    press(page, "Enter")
    expect(page.locator("#typed")).to_be_focused()
    page.keyboard.type("wrong\n")
    expect(page.locator("#message")).to_contain_text("tone number")
    page.locator("#typed").clear()
    page.keyboard.type("dee5\n\n")
    expect(page.locator("#counts")).to_have_text("1 of 5 rows accepted")

    page.keyboard.type("/伊行\n")
    expect(readings(page)).to_have_text(["i1", "gian5", "ke3"])
    while "行" not in page.locator("#sentence [aria-current]").inner_text():
        press(page, "ArrowRight")
        expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    second = page.locator("#candidates li").nth(1)
    expect(second).to_contain_text("Every lone 行 · changes 1 other row")
    reading = second.locator("b").inner_text()
    press(page, "Shift+Digit2")
    expect(readings(page)).to_have_text(["i1", reading, "ke3"])
    assert f"行\t{reading}\talone" in Path("clips.tsv.lexicon.tsv").read_text("utf-8")

    press(page, "u", "u")
    expect(page.locator("#counts")).to_have_text("0 of 5 rows accepted")
    expect(readings(page)).to_have_text(["ziah8", "dê5"])


def test_fast_keys_accept_each_row_once_across_pages(serve, visit, write_manifest):
    page = visit(serve(write_manifest(["食茶"] * 43)))
    press(page, "ArrowDown", *["Enter"] * 42)
    expect(page.locator("#counts")).to_have_text("42 of 43 rows accepted")
    expect(page.locator("#row-facts")).to_have_text("0.wav · Chaozhou")
    press(page, "Enter")
    expect(page.get_by_text("Every row has been checked")).to_be_visible()


def test_two_tabs_follow_each_other_and_outlive_a_kill(serve, visit, manifest):
    server = serve(manifest)
    first, second = visit(server), visit(server)
    first.keyboard.type("tdê5\n")
    expect(readings(second)).to_have_text(["ziah8", "dê5"])

    server.kill()
    server.wait()
    expect(second.locator("#message")).to_contain_text("nothing can be saved")
    serve(manifest, port=server.address.strip("/").rpartition(":")[2])
    second.reload()
    second.locator("#list li", has_text="😀").click()
    expect(readings(second)).to_have_text(["ziah8", "dê5"])
    second.get_by_role("button", name="Undo").click()
    expect(readings(first)).to_have_text(["ziah8", "?"])


def test_a_narrow_chinese_page_shows_any_text_as_text(serve, visit):
    markup = "<img src=x onerror=alert(1)>"
    Path("clips.tsv").write_text(f"id\ttext\n{markup}\t𠀾𫩯𡛂{markup}{'long' * 40}\n", "utf-8")
    page = visit(serve("clips.tsv"), locale="zh-CN", color_scheme="dark", viewport={"width": 360, "height": 700})
    expect(page.locator("#row-facts")).to_contain_text(markup)
    expect(page.locator("#list")).to_contain_text("𠀾𫩯𡛂")
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    expect(page.locator("#accept")).to_contain_text("这句正确")
    page.get_by_role("button", name="English").click()
    page.reload()
    expect(page.locator("#accept")).to_contain_text("This row is right")

    english, chinese = page.evaluate("""async () => {
        const keys = (table) => Object.entries(table).map(([key, part]) => [key, part.trim ? [] : keys(part)]);
        return Object.values((await import("/static/strings.js")).LANGUAGES).map(keys);
    }""")
    assert english == chinese

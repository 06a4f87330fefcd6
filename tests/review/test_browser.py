"""The page in real Chromium."""

import os
import shutil
import subprocess
import sys
import threading
import wave
from pathlib import Path

import pytest

from teochew_frontend import Frontend
from teochew_frontend.corpus.manifests import Decision, Decisions
from teochew_frontend.corpus.manifests.problems import MESSAGES
from teochew_frontend.results import Correction
from teochew_frontend.review.server import open_server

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
LAPTOP = {"width": 1366, "height": 650}
GLANCE_MILLISECONDS = 400
PARAGRAPH = "伊今日去银行，行了30分钟，然后转来内食饭。" * 12
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "CI needs Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def serve(open_page):
    """Starts a server in this process, and gives it with the page's `address` and a `reviewer` of the same files."""
    servers = []

    def start(*arguments, port=0, **options):
        reviewer = open_page(*arguments, **options)
        servers.append(server := open_server(reviewer.store, reviewer.worklist, port))
        server.address, server.reviewer = f"http://{server.host}:{server.port}/", reviewer
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()


@pytest.fixture
def visit(browser):
    """Opens a tab, which must meet no script error and ask no other server for anything."""
    faults = []

    def open_tab(address, **options):
        address = getattr(address, "address", address)
        usual = {"locale": "en", "viewport": LAPTOP, "permissions": ["clipboard-read", "clipboard-write"]}
        page = browser.new_page(**usual | options)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith((address, "data:")) or faults.append(sent.url))
        page.goto(address)
        return idle(page)

    yield open_tab
    for context in browser.contexts:
        context.close()
    assert faults == []


def idle(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    return page


def look(page):
    """Take as long as a reviewer must before deciding about a row."""
    idle(page).wait_for_timeout(GLANCE_MILLISECONDS)


def readings(page):
    return page.locator("main:visible rt")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    idle(page)


def select(page, text, nth=0):
    page.locator("main:visible .cell", has_text=text).nth(nth).click()
    idle(page)


def candidate(page, reading):
    return page.locator("#candidates li", has=page.get_by_text(reading, exact=True))


def test_the_command_serves_a_review_by_keyboard_alone(visit, manifest, labels):
    command = [sys.executable, "-m", "teochew_frontend", "review", "--no-browser", "--port=0", manifest]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            page = visit(process.stdout.readline().strip())
            expect(page.locator("#sentence .unknown[aria-current]")).to_contain_text("😀")
            press(page, "Enter")
            expect(page.locator("#typed")).to_be_focused()
            page.keyboard.type("dee\n")
            expect(page.locator("#message")).to_contain_text("dee needs one of the tone numbers")
            page.locator("#typed").clear()
            look(page)
            page.keyboard.type("dee5\n\n")
            expect(page.locator("#counts")).to_have_text("1 of 5 rows checked")

            page.keyboard.type("/伊行\n")
            expect(readings(page)).to_have_text(["i1", "gian5", "ke3"])
            while "行" not in idle(page).locator("#sentence [aria-current]").inner_text():
                press(page, "ArrowRight")
            expect(candidate(page, "hêng6")).to_contain_text("changes 1 other row")
            press(page, f"Shift+Digit{candidate(page, 'hêng6').locator('kbd').inner_text()}")
        finally:
            process.kill()
        assert len(process.stderr.read().splitlines()) == 1, "nothing is logged after the greeting"
    assert [labels()[name] for name in ("u2", "u4")] == ["le2 hêng6 ke3", "ziah8 dê5"]


def test_a_row_is_edited_excluded_and_taken_back(serve, visit, write_manifest, exported):
    written = Path(write_manifest(["[笑]伊行去", "N/A", "食茶"])).read_bytes()
    page = visit(serve("clips.csv"))
    expect(readings(page)).to_have_text(["i1", "gian5", "ke3"])
    press(page, "Enter")
    expect(page.locator("#message")).to_contain_text("Not speech: '[笑]'")
    select(page, "行")
    candidate(page, "hêng6").get_by_text("Here only").click()
    press(page, "e")
    expect(page.locator("#answer")).to_have_value("[笑]伊行去")
    page.locator("#answer").fill("伊人行去")
    press(page, "Enter")
    expect(readings(page)).to_have_text(["i1", "nang5", "hêng6", "ke3"])
    expect(page.locator("#row-notes")).to_have_text("The file's text: [笑]伊行去")
    look(page)
    page.keyboard.type("\nxno sound\n")
    expect(page.locator("#counts")).to_have_text("2 of 3 rows checked")
    assert exported() == {"u0": "i1 nang5 hêng6 ke3", "u2": "ziah8 dê5"}

    page.locator("#show").get_by_text("Excluded").click()
    expect(page.locator("#list li")).to_have_text(["✕N/A"])
    expect(page.locator("#sentence")).to_contain_text("Excluded: no sound")
    page.locator("#show").get_by_text("Accepted").click()
    look(page)
    press(page, "r")
    expect(page.locator("#counts")).to_have_text("1 of 3 rows checked")
    press(page, "u", "u", "u", "u")
    expect(page.locator("#message")).to_have_text("Undone: Edited u0")
    expect(readings(page)).to_have_text(["i1", "hêng6", "ke3"])
    assert Path("clips.csv").read_bytes() == written


def test_a_row_plays_its_own_stretch_and_the_keys_go_on(serve, visit, write_manifest):
    with wave.open("long.wav", "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(16_000 * 60))
    rows = ["long.wav,40,40.6,茶😀", "long.wav,100,160,饭😀", "long.wav,70,71,水😀"]
    page = visit(serve(write_manifest(rows, "audio,start,end,text")))
    played = "() => audio.paused && audio.played.length && [audio.played.start(0), audio.played.end(0)]"
    page.locator("#play").click()
    while not (stretch := page.evaluate(played)):
        page.wait_for_timeout(50)
    assert stretch[0] == 40
    assert 40.5 < stretch[1] < 45

    press(page, "ArrowDown", "Space")  # a file that has been cut already
    expect(page.locator("#audio")).to_have_js_property("paused", False)
    assert page.evaluate("audio.currentTime") < 40
    press(page, "ArrowDown")
    expect(page.locator("#no-audio")).to_have_text("The row reaches 71 s, but its recording lasts 60.0 s")


def test_a_speaker_chooses_by_characters_and_sets_a_boundary(serve, visit, write_manifest, exported):
    page = visit(serve(write_manifest(["伊行去食茶"])), locale="zh-CN")
    select(page, "行")
    expect(candidate(page, "hêng6").locator(".like")).to_contain_text("音同幸")
    page.locator("#typed").fill("幸")
    expect(page.locator("#candidates b").first).to_have_text("hêng6")
    press(page, "Enter")
    page.get_by_label("连读变调").check()
    select(page, "食")
    expect(page.locator("#why")).to_contain_text("本调")
    expect(readings(page).nth(3)).to_have_text("ziah4")
    press(page, "b")
    expect(page.locator(".cell[aria-current] + .boundary")).to_have_count(1)
    expect(readings(page).nth(3)).to_have_text("ziah8")
    assert exported(settings={"sandhi": True}) == {"u0": " ".join(readings(page).all_inner_texts())}
    assert "hêng6" in exported()["u0"]


def test_search_counts_ids_and_accepted_rows_and_heard_rows_come_first(serve, visit, manifest):
    heard = Decision(corrections=(Correction(0, 1, "sig8", reason="heard"),))
    Decisions("clips.csv.heard.jsonl", Frontend()).decide(("u0", "食茶"), heard)
    server = serve(manifest)
    server.reviewer.decide(3, "accept")
    page = visit(server)
    expect(page.locator(".cell.heard[aria-current]")).to_contain_text("sig8")
    page.keyboard.type("/行\n")
    expect(page.locator("#counts")).to_have_text("3 rows found")
    expect(page.locator("#list .accepted")).to_have_text("✓银行")
    page.keyboard.type("/u2\n")
    expect(page.locator("#list li")).to_have_text(["汝行去"])


def test_a_faulty_label_is_explained_in_chinese_and_mended(serve, visit, write_manifest, exported):
    page = visit(serve(write_manifest(["伊来了,i1 lai lo7"], "text,pengim")), locale="zh-CN")
    expect(page.locator(".problem")).to_contain_text("原有标注未采用：“lai”的声调数字应为")
    select(page, "了")
    page.keyboard.type("tlx7\n")
    expect(page.locator("#message")).to_contain_text("“lx7”不是一个音节")
    page.locator("#typed").fill("lo7")
    press(page, "Enter", "Enter")
    expect(page.get_by_text("全部校对完毕")).to_be_visible()
    assert exported() == exported(readings="ignore") == {"u0": "i1 lai5 lo7"}


def test_words_hold_where_they_should_after_a_restart(serve, visit):
    page = visit(serve())
    page.keyboard.insert_text("有三个人来\n买5本\n长平\n看书")
    page.get_by_label("The text is Mandarin").check()
    expect(page.locator("#lines")).to_contain_text("睇")
    for text, typed in ("人", "ring5"), ("五", "ngou2"), ("长", "diê2"), ("睇", "toi2"):
        select(page, text)
        page.locator("#typed").fill(typed)
        press(page, "Shift+Enter")
    page = visit(serve())
    page.get_by_label("The text is Mandarin").check()
    page.locator("#text").fill("有三个人来，看书，5本，35.5，5:30，市长平时")
    expect(page.locator("#lines .decided")).to_have_text(["人ring5", "睇toi2", "书ze1", "5ngou2"])


def test_a_double_click_or_enter_decides_once(serve, visit, write_manifest):
    page = visit(serve(write_manifest(["伊行去"] * 4)))
    select(page, "行")
    candidate(page, "hêng6").get_by_text("Every lone 行").dblclick(delay=80)
    look(page)
    page.locator("#accept").dblclick(delay=80)
    look(page)
    press(page, "Enter", "Enter")
    expect(page.locator("#counts")).to_have_text("2 of 4 rows checked")
    press(page, "u", "u")
    expect(readings(page)).to_have_text(["i1", "hêng6", "ke3"])
    press(page, "u")
    expect(page.locator("#undo")).to_be_disabled()


def test_the_list_goes_on_across_pages_and_skipped_rows_come_round(serve, visit, write_manifest):
    page = visit(serve(write_manifest(["食茶"] * 42)))
    page.locator("#list li").nth(39).click()
    for name in "u40", "u41", "u0":
        press(page, "ArrowDown")
        expect(page.locator("#row-facts")).to_have_text(f"{name} · Chaozhou")


def test_a_tab_misses_no_change_from_another(serve, visit, manifest):
    server = serve(manifest)
    page = visit(server)
    server.reviewer.decide(1, "exclude")
    page.keyboard.type("tdê5\n")
    expect(page.locator("#list .excluded")).to_have_text("✕伊行去")
    server.reviewer.decide(4, "choose", "bung7", 1)
    expect(readings(page)).to_have_text(["ziah8", "bung7"])


def test_a_tab_outlives_its_server_and_an_edited_manifest(serve, visit, manifest, write_manifest):
    page = visit(server := serve(manifest))
    server.shutdown()
    select(page, "食")
    expect(page.locator("#trouble")).to_contain_text("nothing can be saved")
    expect(page.locator("#chooser")).to_be_hidden()
    press(page, "Digit1", "b")
    serve(write_manifest(["饭"]), port=server.port)
    expect(page.locator("#list li")).to_have_text(["饭"])
    expect(page.locator("#player")).to_be_hidden()
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_typo_in_the_lexicon_is_named_until_it_is_mended(serve, visit, manifest):
    server, lexicon = serve(manifest), Path("clips.csv.lexicon.tsv")
    lexicon.write_text("word\tpengim\n食\tsig\n", "utf-8")
    page = visit(server, locale="zh-CN")
    expect(page.locator("#trouble")).to_contain_text("clips.csv.lexicon.tsv 第 2 行有误")
    lexicon.write_text("word\tpengim\n食\tsig8\n", "utf-8")
    expect(readings(page)).to_have_text(["sig8", "?"])
    expect(page.locator("#trouble")).to_be_hidden()


def test_pasted_text_is_switched_and_copied(serve, visit):
    page = visit(serve())
    press(page, "Escape", "c")
    expect(page.locator("#message")).to_be_empty()
    page.locator("#text").fill("潮州食茶")
    page.get_by_label("Accent").select_option("shantou")
    page.get_by_label("Tones as spoken").check()
    expect(readings(page)).to_have_text(["dio7", "ziu1", "ziah4", "dê5"])
    page.get_by_label("Tones as spoken").uncheck()
    page.get_by_label("The text is Mandarin").check()
    page.get_by_label("Notation").select_option("ipa")
    page.locator("#text").fill("他们")
    press(page, "Escape", "c")
    expect(page.locator("#message")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "i˧˧ naŋ˥˥"
    page.get_by_role("button", name="Example").click()
    assert page.locator("#text").input_value().startswith("他们\n他们在哪里")


def test_pasted_choices_keep_their_own_place_through_edits_and_a_reload(serve, visit):
    page = visit(serve())
    page.keyboard.insert_text("伊行\n伊行")
    select(page, "行", 1)
    page.keyboard.type("thêng6\n")
    expect(readings(page)).to_have_text(["i1", "gian5", "i1", "hêng6"])
    page.locator("#text").press("Control+Home")
    page.keyboard.insert_text("😀伊行\n")
    page.locator("#text").press("Control+End")
    page.keyboard.insert_text("\n伊行")
    expected = ["?", "i1", "gian5", "i1", "gian5", "i1", "hêng6", "i1", "gian5"]
    expect(readings(page)).to_have_text(expected)
    page.reload()
    expect(readings(page)).to_have_text(expected)

    for nth, key in (0, "hang5"), (1, "hêng5"):
        select(page, "行", nth)
        candidate(page, key).get_by_text("Every lone 行").click()
    expect(readings(page)).to_have_text([each.replace("gian5", "hêng5") for each in expected])


def test_ctrl_z_takes_back_a_paste_and_no_earlier_word(serve, visit):
    server = serve()
    server.reviewer.pasted("decide", "茶", kind="everywhere", value="ta5")
    page = visit(server)
    page.keyboard.insert_text("茶")
    expect(readings(page)).to_have_text(["ta5"])
    press(page, "Escape", "Control+z", "Control+z")
    expect(page.locator("#text")).to_have_value("")
    expect(page.locator("#undo")).to_contain_text("Every 茶 ta5")
    assert "ta5" in Path("lexicon.tsv").read_text("utf-8")


@pytest.mark.parametrize("locale", ["en", "zh-CN"])
def test_a_paragraph_and_its_candidates_fit_a_laptop(serve, visit, write_manifest, locale):
    page = visit(serve(write_manifest([PARAGRAPH])), locale=locale)
    for view in "rows", "paste":
        page.locator(f"#tab-{view}").click()
        if view == "paste":
            page.locator("#text").fill(PARAGRAPH)
            assert page.locator("#text").bounding_box()["height"] > 120
        select(page, "行", -1)
        for part in ".cell[aria-current]:visible", "#candidates li >> nth=1", "#typed":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
        assert page.evaluate("document.documentElement.scrollHeight") == LAPTOP["height"]


LOWEST_CONTRAST = """() => {
    const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
    const behind = (element) => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour.endsWith(", 0)") ? behind(element.parentElement) : colour;
    };
    const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
    const shown = [...document.querySelectorAll("body *")].filter((each) => each.checkVisibility() && hasText(each));
    return Math.min(...shown.filter((element) => !element.closest(":disabled")).map((element) => {
        const { color, opacity } = getComputedStyle(element);
        const pair = [luminance(color), luminance(behind(element))];
        return opacity < 1 ? 0 : Math.max(...pair) / Math.min(...pair);
    }));
}"""


def test_all_text_has_the_contrast_that_wcag_asks_for(serve, visit, manifest):
    page = visit(serve(manifest))
    select(page, "食")
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5


def test_hokkien_is_reviewed_in_its_own_spelling(serve, visit, write_manifest, labels):
    page = visit(serve(write_manifest(["伊食茶"]), {"language": "hokkien"}))
    expect(page).to_have_title("Hokkien readings")
    select(page, "食")
    candidate(page, "sit8").get_by_role("button", name="Every").click()
    expect(readings(page)).to_have_text(["i1", "sit8", "te5"])
    assert labels(settings={"language": "hokkien"}) == {"u0": "i1 sit8 te5"}
    select(page, "茶")
    page.keyboard.press("t")
    page.keyboard.type("tâ")
    page.keyboard.press("Enter")
    expect(readings(page)).to_have_text(["i1", "sit8", "ta5"])
    page.locator("#tab-paste").click()
    page.get_by_role("button", name="Example").click()
    page.get_by_label("Notation").select_option("tailo")
    expect(page.locator("#reading")).to_contain_text("tsin hó")


def test_a_narrow_chinese_page_shows_any_text_as_text(serve, visit):
    markup = "<img src=x onerror=alert(1)>"
    Path("clips.tsv").write_text(f"id\ttext\n{markup}\t𠀾𫩯𡛂{markup}{'long' * 40}\n", "utf-8")
    page = visit(serve("clips.tsv"), locale="zh-CN", viewport={"width": 360, "height": 700})
    page.keyboard.type(f"x{markup}\n")
    page.locator("#show").get_by_text("已排除").click()
    for part in "#row-facts", "#list", ".problem", "#undo":
        expect(page.locator(part)).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_role("button", name="English").click()
    page.reload()
    expect(page.locator("#undo")).to_contain_text("Undo")


def test_the_chinese_page_has_words_for_everything(serve, visit):
    script = """async (name) => {
        const keys = (table) => Object.entries(table).map(([key, part]) => [key, part.trim ? [] : keys(part)]);
        return keys((await import(`/static/${name}.js`)).default);
    }"""
    page = visit(serve())
    english, chinese = (dict(page.evaluate(script, name)) for name in ("english", "chinese"))
    of_broken_rows = {"quote", "fields", "no-id", "json", "no-text", "supervisions", "column"}
    assert {*dict(english.pop("causes")), *MESSAGES} - of_broken_rows <= {*dict(chinese.pop("causes"))}
    assert english == chinese

"""The saved player, in a real browser where it must ask the network for nothing."""

import io
from importlib.resources import files

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import aisearch as ai
from aisearch.cli import main
from aisearch.export.web import fragment
from tests.export.test_files import NAMES, chain
from tests.lab import BROWSERS, browser_page

pytestmark = pytest.mark.browser
SAME_MARKUP = """([screen, html]) => {
    const expected = Object.assign(document.createElement("div"), {innerHTML: html});
    return screen.innerHTML === expected.innerHTML;
}"""


SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".screen text")]
    .filter(text => text.checkVisibility())
    .map(text => text.getAttribute("font-size") * text.getScreenCTM().a))"""


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    with browser_page(browser=request.param) as first:
        yield first.context.browser


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport={"width": 1366, "height": 768}), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture(scope="module")
def romania():
    return ai.trace(ai.astar, ai.problems.Romania())


def opened(page, trace, folder, **options):
    trace.save(folder / "run.html", **options)
    page.goto((folder / "run.html").as_uri())


def shows(page, trace, step, view=None):
    frame = trace.frame(step, view)
    markup = frame._replace(sentence="").html()
    return page.get_by_role("status").text_content() == frame.sentence and page.evaluate(
        SAME_MARKUP, [page.query_selector(".screen"), markup]
    )


def test_any_step_in_any_order_is_the_frame_that_the_notebook_shows(page, tmp_path):
    trace = ai.trace(ai.breadth_first, ai.problems.Grid(["S.....", *["......"] * 4, ".....G"]))
    opened(page, trace, tmp_path, view="space")
    for step in [len(trace) - 1, 0, 128, 127, 64, 63, 65, 1]:
        page.get_by_role("slider").fill(str(step))
        assert shows(page, trace, step)


def test_keys_and_buttons(page, romania, tmp_path):
    opened(page, romania, tmp_path)
    for key, step in [
        ("ArrowRight", 1),
        ("PageDown", 2),
        ("End", -1),
        ("ArrowLeft", -2),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        assert shows(page, romania, step)
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab", "ArrowRight"):  # Next, then the slider
        page.keyboard.press(key)
    assert shows(page, romania, 2)
    page.get_by_role("button", name="tree").click()
    assert shows(page, romania, 2, "tree")
    page.get_by_role("button", name="Play").click()
    page.get_by_text("Step 4 of").wait_for()


def test_on_a_phone_nothing_overflows_or_jumps(page, romania, tmp_path):
    page.set_viewport_size({"width": 360, "height": 740})
    opened(page, romania, tmp_path)
    tops = set()
    for _ in range(len(romania)):
        tops.add(page.locator(".screen").bounding_box()["y"])
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.keyboard.press("ArrowRight")
    assert len(tops) == 1


@pytest.mark.parametrize(
    "playable",
    [
        lambda: ai.trace(ai.astar, ai.problems.Romania()),
        lambda: ai.compare([ai.greedy, ai.astar], ai.problems.Romania()),
        lambda: ai.trace(ai.alpha_beta, ai.GameTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])),
    ],
)
def test_on_a_phone_a_picture_scrolls_rather_than_shrink_its_type(page, tmp_path, playable):
    page.set_viewport_size({"width": 390, "height": 740})
    opened(page, playable(), tmp_path, steps=3)
    page.keyboard.press("End")
    assert page.evaluate(SMALLEST_TYPE) >= 9
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("[data-size]").evaluate("box => box.scrollWidth > box.clientWidth")


@pytest.mark.parametrize(
    ("search", "game"),
    [
        (ai.alpha_beta, ai.games.ConnectFour()),
        (ai.expectiminimax, ai.games.Backgammon(("23:2", "2:2"))),
    ],
)
def test_on_a_laptop_a_tree_of_boards_with_small_type_is_whole(page, tmp_path, search, game):
    opened(page, ai.trace(search, game, depth=2), tmp_path, steps=3)
    page.keyboard.press("End")
    assert page.locator("[data-size]").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_map_is_zoomed_followed_and_dragged(page, tmp_path):
    streets = nx.grid_2d_graph(30, 30)
    nx.set_node_attributes(streets, {corner: corner for corner in streets}, "pos")
    trace = ai.trace(ai.breadth_first, ai.GraphProblem(streets, (15, 15), (29, 29)))
    steps = trace.milestones()[100:400:100]
    opened(page, trace, tmp_path, steps=steps)
    picture, names = page.locator("[data-size] svg"), page.locator("svg .names text")
    part = lambda: [float(number) for number in picture.get_attribute("viewBox").split()]
    whole = part()
    assert names.count() == 0
    page.get_by_role("button", name="Zoom in").click(click_count=3)
    for step in steps:
        assert trace.name(trace.steps[step].node.state) in names.all_text_contents()
        page.keyboard.press("ArrowRight")
    left, top, width, height = part()
    assert (width, height) == (whole[2] / 8, whole[3] / 8)

    box = picture.bounding_box()
    page.mouse.move(box["x"] + 300, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 200, box["y"] + 100, steps=2)
    page.mouse.up()
    assert part()[:2] == pytest.approx([left + 100 * width / box["width"], top], abs=0.5)
    page.keyboard.press("Home")
    assert part()[1] == top  # it has stopped following
    page.get_by_role("button", name="Follow").click()
    assert trace.name(trace.steps[steps[0]].node.state) in names.all_text_contents()
    before = part()
    page.keyboard.press("Shift+ArrowDown")
    assert part()[1] == pytest.approx(before[1] + height / 5)
    page.get_by_role("button", name="Zoom out").click(click_count=3)
    assert part() == whole and names.count() == 0


def test_predict_asks_and_answers_as_the_notebook_does(page, romania, tmp_path):
    opened(page, romania, tmp_path, predict=True)
    live, choices = romania.widget(predict=True), page.locator(".question button")
    while asked := live.predictor.asked:
        page.keyboard.press("End")  # which stops at the question
        live.predictor.onward.click()
        assert choices.all_text_contents() == list(asked.choices)
        markup = live.frame()._replace(sentence="").html()
        assert page.evaluate(SAME_MARKUP, [page.query_selector(".screen"), markup])
        page.wait_for_timeout(500)
        choices.first.dblclick()
        live.predictor.pick(0)
        assert page.locator(".sentence p").first.text_content() == live.frame().sentence
    assert "2 of 5 correct" in page.locator(".question").text_content()
    page.get_by_role("checkbox", name="Predict").uncheck()
    page.keyboard.press("End")
    assert shows(page, romania, -1)


def test_axe_finds_no_fault(page, romania, tmp_path):
    axe = files(pytest.importorskip("axe_playwright_python")) / "axe.min.js"
    opened(page, romania, tmp_path, predict=True)
    page.keyboard.press("End")
    page.add_script_tag(content=axe.read_text("utf-8"))
    assert page.evaluate("axe.run()")["violations"] == []


def test_names_stay_text(page, tmp_path):
    trace = chain([*NAMES, "<!--<script>", "{js}"])
    opened(page, trace, tmp_path, title="<b>A & B")
    page.keyboard.press("End")
    assert shows(page, trace, -1)
    assert page.title() == "<b>A & B"
    assert page.locator("b").count() == 0


def test_players_in_one_page_keep_apart(page, romania):
    page.set_content(fragment(romania, steps=3) + fragment(romania, steps=[4, 5], step=5))
    page.get_by_role("slider").first.press("End")
    assert page.get_by_role("status").all_text_contents() == [romania.say(-1), romania.say(5)]


def test_a_map_of_pixels_looks_the_same_when_patched(page, tmp_path):
    trace = ai.trace(
        ai.breadth_first, ai.problems.Grid(["." * 60] * 50, start=(9, 9), goal=(22, 9))
    )
    opened(page, trace, tmp_path, steps=4, view="space")
    page.keyboard.press("End")
    screen = page.locator(".screen")
    patched = screen.screenshot()
    markup = trace.frame(-1)._replace(sentence="").html()
    screen.evaluate("(screen, html) => screen.innerHTML = html", markup)
    one, other = (
        np.asarray(Image.open(io.BytesIO(png)), int) for png in (patched, screen.screenshot())
    )
    assert (abs(one - other).max(axis=2) > 40).mean() < 0.003  # only along the patches' edges


@pytest.mark.parametrize(
    ("file", "start", "goal", "cost"),
    [
        ("graphs/uk_roadmap.dot", "london", "edinburgh", "436"),
        ("movingai/arena.map", "1,7", "47,46", "62.154"),
    ],
)
def test_from_a_lecturers_file_to_a_page(page, reference_data, tmp_path, file, start, goal, cost):
    saved = tmp_path / "run.html"
    ends = ["--start", start, "--goal", goal]
    assert main(["solve", str(reference_data / file), *ends, "--save", str(saved)]) == 0
    page.goto(saved.as_uri())
    slider = page.get_by_role("slider").bounding_box()
    page.mouse.move(slider["x"] + 5, middle := slider["y"] + slider["height"] / 2)
    page.mouse.down()
    page.mouse.move(slider["x"] + slider["width"], middle, steps=10)
    assert f"at cost {cost}." in page.get_by_role("status").text_content()

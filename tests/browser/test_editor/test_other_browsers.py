"""Maths, dark figures, an explorer, search and an exercise, in the system's Firefox and WebKit.

Playwright drives only its own builds of these, so each has its maker's driver.
"""

import io
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from xml.etree import ElementTree

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from extensions.maths import convert

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK runs on Linux"),
    # The drivers leave sockets unclosed, and make deprecated calls of their own.
    pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning"),
]


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"Install {names[0]}.")


class Tab:
    """The little that the tests need of either driver."""

    def __init__(self, go, run, picture):
        self.go, self.run, self.picture = go, run, picture

    def wait_for(self, expression):
        waiting = WebDriverWait(self, 180, poll_frequency=0.1)
        return waiting.until(lambda _: self.run(f"return {expression}"), expression)

    def open(self, url):
        self.go(url)
        self.wait_for(
            "document.fonts.status == 'loaded' && !document.querySelector('.awaiting-fonts')"
        )

    def look(self):
        """The window in greys, once it has been painted."""
        self.run("""window.painted = false;
            requestAnimationFrame(() => requestAnimationFrame(() => (window.painted = true)));""")
        self.wait_for("window.painted")
        return Image.open(io.BytesIO(self.picture())).convert("L")


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    binary = program("firefox-esr", "firefox")
    log = str(folder / "firefox.log")  # the driver deletes this path first, so never os.devnull
    driver = Marionette(bin=binary, headless=True, port=0, gecko_log=log)
    try:
        driver.start_session()
        yield Tab(
            driver.navigate,
            lambda script, *values: driver.execute_script(script, values, sandbox=None),
            lambda: driver.screenshot(format="binary", full=False),
        )
    finally:
        driver.cleanup()


@contextmanager
def webkit(_):
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(service=service) as driver:
                yield Tab(driver.get, driver.execute_script, driver.get_screenshot_as_png)
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("logs")) as opened:
        yield opened


def show(tab, site_url, tex):
    """Put one formula alone on the page, at 100 px to the em."""
    tab.open(site_url + "index.html")
    tab.run(
        """document.documentElement.dataset.theme = "light";
        document.body.style = "font-size: 100px; padding: 60px";
        document.body.innerHTML = arguments[0];""",
        ElementTree.tostring(convert(tex, display=False), encoding="unicode"),
    )


@pytest.mark.parametrize("tex", ["8^8", "8_8", r"\text{x}_\text{x}"])
def test_digits_and_words_shrink_in_scripts(tab, site_url, tex):
    show(tab, site_url, tex)
    base, script = tab.run(
        "return [...document.querySelectorAll('mn, mtext')]"
        ".map(e => e.getBoundingClientRect().width)"
    )
    assert 0.6 < script / base < 0.85


@pytest.mark.parametrize("tex", [r"\hat\theta", r"\bar x"])
def test_an_accent_sits_just_above_its_letter(tab, site_url, tex):
    show(tab, site_url, tex)
    ink = tab.look().crop((0, 0, 300, 350)).point(lambda grey: grey < 128)
    rows = "".join(map(str, ink.getprojection()[1])).strip("0")
    assert 2 <= rows.count("0") <= 20


def test_a_root_does_not_crowd_what_follows(tab, site_url):
    show(tab, site_url, r"\sqrt{n}x")
    letter, following = tab.run(
        "return [...document.querySelectorAll('mi')].map(e => e.getBoundingClientRect().toJSON())"
    )
    assert following["left"] >= letter["right"] - 1


def test_a_dark_figure_is_light_on_dark(tab, site_url, page_with):
    tab.open(site_url + page_with("section > figure:not(.explorer) > img.plot"))
    box = tab.run("""document.documentElement.dataset.theme = "dark";
        const image = document.querySelector("section > figure:not(.explorer) img.plot");
        image.scrollIntoView({block: "center"});
        const {left, top, right, bottom} = image.getBoundingClientRect();
        return [left, top, right, bottom];""")
    greys = tab.look().crop(box).histogram()
    assert sum(greys[:60]) > sum(greys) / 2
    assert sum(greys[170:]) > 200


def test_an_explorer_draws_and_moves(tab, site_url, page_with):
    tab.open(site_url + page_with("section > figure.explorer"))
    figure = "document.querySelector('section > figure.explorer')"
    tab.wait_for(f"{figure}.querySelector('.explorer-canvas text')")
    first, last = tab.run(f"""const slider = {figure}.querySelector("input");
        return [0, slider.max].map((value) => {{
            slider.value = value;
            slider.dispatchEvent(new Event("input", {{bubbles: true}}));
            const parts = ["[role=status]", ".explorer-canvas"];
            return parts.map(part => {figure}.querySelector(part).innerHTML);
        }});""")
    assert first[0] != last[0]
    assert first[1] != last[1]


def test_search_leads_to_a_marked_phrase_in_a_copy_opened_as_a_file(tab, file_url):
    tab.open(file_url + "search.html?q=p-value")
    tab.open(tab.wait_for("document.querySelector('ul.search a')?.href"))
    assert "p-value" in tab.wait_for("document.querySelector('mark')?.textContent").lower()


def test_an_exercise_passes(tab, site_url, pages, exercise, mirror):
    tab.open(site_url + pages[exercise.id])
    box = f"document.querySelector('.exercise[data-exercise=\"{exercise.id}\"]')"
    tab.wait_for(f"{box}.querySelector('textarea')")
    address = tab.run(
        "bothways.addresses.pyodide = arguments[0]; return bothways.address('pyodide')", mirror.url
    )
    assert address == mirror.url
    tab.run(
        f"""const area = {box}.querySelector("textarea");
        area.value = arguments[0];
        area.dispatchEvent(new Event("input", {{bubbles: true}}));
        [...{box}.querySelectorAll("button")].find(b => b.textContent.includes("Run")).click();""",
        exercise.solution,
    )
    tab.wait_for(f"{box}.querySelector('.editor-result').dataset.kind == 'passed'")

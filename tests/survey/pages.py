"""The pages, used as people use them."""

import http.server
import os
import shutil
import threading
import wave

from browser import Browser
from harness import *

NEXT = ".verdict button"
NEXT_IS_OPEN = f"!document.querySelector('{NEXT}').disabled"
PICTURES = "[...document.querySelectorAll('canvas')].map((canvas) => canvas.toDataURL())"


def start_proxy(server):
    """Serves the site under /lab/, taking that off before it passes a request on."""

    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if not self.path.startswith("/lab/"):
                return self.send_error(404)
            try:
                response = server.request(self.command, self.path.removeprefix("/lab"), body, dict(self.headers))
            except (OSError, http.client.HTTPException):
                return self.send_error(502)
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    proxy = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{proxy.server_port}/lab/"


def agree(browser):
    browser.click(".agree input")
    browser.click("form button")


def rate_by_keyboard():
    study = write_study(pairs=2, watch=0.5, completion_code="C0DE", completion_link="https://example.org/done?cc=1")
    with Server(write_plays(10), study) as server, Browser() as browser:
        browser.open(start_proxy(server) + "?PROLIFIC_PID=5f3a")
        browser.wait_for("About you")
        browser.keys("tab", "space", "tab", "4", "1", "tab", "space", "tab", "down", "tab", "space", "tab", "space")
        browser.keys("tab", "down", "down", "down", "tab")
        browser.screenshot("form")
        browser.keys("enter")
        browser.wait_for("Pair 1 of 2")
        assert not browser.evaluate(NEXT_IS_OPEN)
        still = browser.evaluate(PICTURES)
        browser.keys("tab", "enter")
        browser.wait_until(NEXT_IS_OPEN)
        same([before != after for before, after in zip(still, browser.evaluate(PICTURES))], [True, True])
        browser.keys("tab", "tab", "tab", "tab", "tab", "down")
        browser.screenshot("pair")
        browser.keys("tab", "enter")
        browser.wait_for("Pair 2 of 2")

        browser.keys("tab", "enter")
        browser.wait_until(NEXT_IS_OPEN)
        browser.reload()
        browser.wait_for("Pair 2 of 2")
        assert browser.evaluate(NEXT_IS_OPEN)  # what was watched before the reload still counts
        server.kill()
        browser.click("[value=neither]")
        browser.click(NEXT)
        browser.wait_for("No connection")
        server.start()
        browser.wait_for("C0DE")
        browser.reload()
        browser.wait_for("C0DE")
        same(browser.evaluate("document.querySelector('a').href"), "https://example.org/done?cc=1")
    answers = report("export")
    same([answer["choice"] for answer in answers], ["b", "neither"])
    assert all(0.5 <= float(answer[column]) for answer in answers for column in ("time", "watched_a", "watched_b"))
    columns = "finished participant age gender plays_games skill platformers mario group".split()
    same([[rater[column] for column in columns] for rater in report("raters")],
         ["1 5f3a 41 female monthly novice never expert expert".split()])


def write_short_level():
    """Holding right takes the three coins and reaches the flag, whatever else is pressed and when."""
    rows = ["XXXXXXXXXXXXXXXXXXXXXXXX", ".S.....o..o..o.......G..", "XXXXXXXXXXXXXXXXXXXXXXXX"]
    level = {"id": "short", "game": "platformer", "level": "/".join(rows), "rule_time_limit": 600}
    return write_table("levels.tsv", [level])


def begin_level(browser, url):
    browser.open(url)
    agree(browser)
    browser.wait_for("Practice")
    browser.screenshot("practice")
    browser.click("main > button")
    browser.wait_for("Level 1 of 1")


def replayed():
    (kept,) = records("ranksurvey plays study.db | simmatch --player replay | featurize")
    same((kept["play"], kept["won"], kept["x_coins"]), ("short-person1-1", "1", "3"))
    return kept


def play_by_keyboard():
    with Server(write_short_level()) as server, Browser(640, 480) as browser:
        url = start_proxy(server) + "play"
        begin_level(browser, url)
        browser.keys("space")  # far shorter than a tick
        browser.keys("p")
        browser.wait_for("Paused")
        server.kill()
        browser.keys("+shift", "+right")
        browser.wait_for("You made it!")
        browser.keys("-right", "-shift")
        browser.wait_for("No connection")
        sent = browser.evaluate("Object.entries(localStorage).find(([name]) => name.endsWith('unsent'))[1]")
        browser.open("about:blank")
        server.start()
        browser.open(url)
        browser.wait_for("You have played every level")
    # The server keeps a play only where its own replay ends with the browser's checksum.
    kept = replayed()
    same((kept["inputs"], kept["x_jumps"], kept["x_run_presses"]), (json.loads(sent)["inputs"], "1", "1"))


def play_by_touch(browser):
    with Server(write_short_level()) as server:
        begin_level(browser, server.url)
        assert browser.fits_width()
        browser.touch(".pad .run")
        browser.touch()
        browser.touch(".pad .right", ".pad .jump")
        browser.wait_for("You made it!")
        browser.touch()
        browser.click(".banner button")
        browser.wait_for("You have played every level")
    assert "RSJ" in replayed()["inputs"]


def write_media():
    for name in "one", "two":
        shutil.copy(os.path.join(os.environ["FIXTURES"], "survey/square.webm"), name + ".webm")
        with wave.open(name + ".wav", "wb") as sound:
            sound.setparams((1, 1, 8000, 0, "NONE", ""))
            sound.writeframes(b"\x80" * 4000)
        with open(name + ".svg", "w") as picture:
            picture.write('<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2 4 4"><circle r="1"/></svg>')
        with open(name + ".mp4", "w") as broken:
            broken.write("no video")
    kinds = "webm", "wav", "svg", "mp4"
    rows = [{"media": f"{name}.{kind}", "kind": kind} for kind in kinds for name in ("one", "two")]
    return write_table("clips.tsv", rows)


def rate_media(browser):
    markup = "<img src=x onerror=alert(1)> \"'&amp;"
    question = {"name": "note", "text": markup}
    study = write_study(title=markup, consent=markup, question=markup, thanks=markup, words={"a": markup},
                        demographics=[question], pairs=4, pair_within="kind", watch=0.3)
    with Server(write_media(), study) as server:
        browser.open(server.url + "?participant=" + urllib.parse.quote(markup))
        browser.click("[type=text]")
        same((browser.text().count(markup), browser.fits_width()), (3, True))
        browser.keys(*"=1+1<b>")
        agree(browser)
        for number in 1, 2, 3, 4:
            browser.wait_for(f"Pair {number} of 4")
            media = "[...document.querySelectorAll('video, audio, img')]"
            browser.wait_until(media + ".every((one) => one.readyState || one.error || one.complete)")
            same((browser.text().count(markup), browser.fits_width()), (3, True))
            if browser.evaluate(media + ".some((one) => one.error)"):
                browser.click(".trouble:not([hidden]) button:last-child")
                continue
            if browser.evaluate(media + "[0].paused"):
                assert not browser.evaluate(NEXT_IS_OPEN)
                for side in 0, 1:
                    browser.click(f"figure:nth-child({side + 1}) .frame")
                    browser.wait_until(f"{media}[{side}].ended")
            browser.wait_until(NEXT_IS_OPEN)
            browser.screenshot(f"media{number}")
            browser.click("[value=both]")
            browser.click(NEXT)
        browser.wait_for("Thank you")
        same(browser.evaluate("document.images.length"), 0)
        browser.open(server.url + "?new&participant=" + urllib.parse.quote(markup))
        browser.wait_for("About you")
    same(sorted(answer["a"][4:] for answer in report("export")), ["svg", "wav", "webm"])
    (rater,) = report("raters")
    same((rater["note"], rater["participant"], rater["skipped"]), ("=1+1<b>", markup, "1"))


def on_a_phone():
    """Starting a browser costs more than either part, so they share one."""
    with Browser(360, 640, touch=True) as browser:
        play_by_touch(browser)
        os.remove("study.db")
        rate_media(browser)


run_scenario(globals())

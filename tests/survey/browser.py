"""Headless Chromium, driven through chromedriver's WebDriver protocol."""

import base64
import os
import re
import shutil
import tempfile

from harness import *

KEYS = {"tab": "\ue004", "enter": "\ue007", "shift": "\ue008", "space": "\ue00d", "right": "\ue014", "down": "\ue015"}
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--mute-audio",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",  # so that it ends when the driver does
]


class Browser:
    def __init__(self, width=900, height=700, touch=False, density=1):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # a socket's path must be short
        self.driver = subprocess.Popen(
            ["chromedriver", "--port=0"],
            env=os.environ | {"HOME": self.folder.name, "TMPDIR": self.folder.name},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
            preexec_fn=die_with_parent,
        )
        found = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
        self.port = int(next(filter(None, found))[1])
        device = {"width": width, "height": height, "pixelRatio": density, "touch": touch, "mobile": touch}
        options = {
            "binary": shutil.which("chromium"),
            "args": FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []),
            "mobileEmulation": {"deviceMetrics": device},
        }
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self.session = "/session"
        self.session += "/" + self.command("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def __enter__(self):
        return self

    def __exit__(self, fault, *_):
        try:
            log = self.command("/se/log", type="browser")
            errors = [entry["message"] for entry in log if entry["source"] != "network"]
            if fault:
                print("the page says:", self.text(), errors, file=sys.stderr)
            self.command("", "DELETE")
        finally:
            os.killpg(self.driver.pid, signal.SIGKILL)
            self.driver.wait()
            self.folder.cleanup()
        same(errors, [])

    def command(self, path, method="POST", **fields):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, self.session + path, json.dumps(fields) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value["message"]
        return value

    def open(self, url):
        self.command("/url", url=url)

    def reload(self):
        self.command("/refresh")

    def evaluate(self, expression):
        return self.command("/execute/sync", script="return " + expression, args=[])

    def text(self):
        return self.evaluate("document.body.innerText")

    def wait_for(self, text):
        until(lambda: text in self.text(), repr(text))

    def wait_until(self, expression):
        until(lambda: self.evaluate(expression), expression)

    def element(self, selector):
        self.wait_until(f"document.querySelector({selector!r}) !== null")
        return self.command("/element", using="css selector", value=selector)

    def click(self, selector):
        (name,) = self.element(selector).values()
        self.evaluate(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        self.command(f"/element/{name}/click")

    def keys(self, *steps):
        """Each is a key to tap, or "+key" or "-key" to press or release one."""
        actions = []
        for step in steps:
            sign, key = (step[0], step[1:]) if step[0] in "+-" and step[1:] else ("", step)
            kinds = {"+": ["keyDown"], "-": ["keyUp"], "": ["keyDown", "keyUp"]}[sign]
            actions += [{"type": kind, "value": KEYS.get(key, key)} for kind in kinds]
        self.command("/actions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def touch(self, *selectors):
        """Leaves a finger on each of these elements, or with none, lifts them all."""
        points = []
        for number, selector in enumerate(selectors):
            box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
            points.append({"id": number, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2})
        event = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
        self.command("/goog/cdp/execute", cmd="Input.dispatchTouchEvent", params=event)

    def fits_width(self):
        return self.evaluate("document.documentElement.scrollWidth <= screen.width")

    def screenshot(self, name):
        """Saves one where $PROXYPLAY_SCREENSHOTS names a folder."""
        if folder := os.environ.get("PROXYPLAY_SCREENSHOTS"):
            with open(os.path.join(folder, name + ".png"), "wb") as file:
                file.write(base64.b64decode(self.command("/screenshot", "GET")))

import base64
import json
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
needs_browser = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")


class ChromiumTab:
    def __init__(self, page):
        self._page = page

    def open(self, path, width):
        self._page.set_viewport_size({"width": width, "height": 800})
        self._page.goto(path.as_uri())

    def value(self, expression):
        return self._page.evaluate(expression)

    def back(self):
        self._page.go_back()

    def picture(self):
        return self._page.screenshot()

    def pdf(self):
        return self._page.pdf(format="A4")


class FirefoxTab:
    """By WebDriver BiDi, since Playwright drives only a build of its own."""

    def __init__(self, socket):
        self._socket = socket
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def _command(self, name, **params):
        return self._call(f"browsingContext.{name}", context=self._tab, **params)

    def open(self, path, width):
        self._command("setViewport", viewport={"width": width, "height": 800})
        self._command("navigate", url=path.as_uri(), wait="complete")

    def value(self, expression):
        code = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        target = {"context": self._tab}
        found = self._call("script.evaluate", expression=code, target=target, awaitPromise=True)
        return json.loads(found["result"]["value"])

    def back(self):
        self._command("traverseHistory", delta=-1)

    def picture(self):
        return base64.b64decode(self._command("captureScreenshot")["data"])

    def pdf(self):
        return base64.b64decode(self._command("print")["data"])


@contextmanager
def firefox_tab(profile):
    from websockets.sync.client import connect

    command = [FIREFOX, "--headless", "--offline", "--profile", profile]
    command += ["--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{address[0]}/session", max_size=None, proxy=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.kill()

"""Drives a headless Chromium through the DevTools protocol, on a pair of pipes."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
import unittest

CHROMIUM = os.environ.get("RULEGEN_CHROMIUM") or shutil.which("chromium")
needs_browser = unittest.skipUnless(CHROMIUM, "Chromium is not installed")

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
]
PATIENCE_SECONDS = 180


class Browser:
    """One tab. After `open`, `problems` holds console errors, exceptions and dialogs, and `requests` what was fetched.

    with Browser() as browser:
        browser.open(folder / "report.html")
        browser.click("circle")
        heading = browser.evaluate("document.querySelector('h1').innerText")
    """

    def __init__(self):
        self.problems, self.requests = [], []
        self._profile = tempfile.TemporaryDirectory(prefix="rulegen-browser-", ignore_cleanup_errors=True)
        self._unread, self._last_id, self._session, self._page, self._loaded = b"", 0, None, None, False
        self._start()
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def _start(self):
        commands, self._commands = os.pipe()
        self._replies, replies = os.pipe()

        def as_descriptors_3_and_4():
            for number, copy in enumerate([fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (commands, replies)], 3):
                os.dup2(copy, number)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self._process = subprocess.Popen(
            [CHROMIUM, *FLAGS, *as_root, f"--user-data-dir={self._profile.name}"],
            preexec_fn=as_descriptors_3_and_4,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(commands)
        os.close(replies)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._process.terminate()
        self._process.wait(PATIENCE_SECONDS)
        os.close(self._commands)
        os.close(self._replies)
        self._profile.cleanup()

    def call(self, method, **parameters):
        own_id = self._send(method, parameters)
        while (message := self._receive()).get("id") != own_id:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def _send(self, method, parameters):
        self._last_id += 1
        session = {"sessionId": self._session} if self._session else {}
        message = {"id": self._last_id, "method": method, "params": parameters, **session}
        os.write(self._commands, json.dumps(message).encode() + b"\0")
        return self._last_id

    def _receive(self):
        while b"\0" not in self._unread:
            ready = select.select([self._replies], [], [], PATIENCE_SECONDS)[0]
            if not ready or not (more := os.read(self._replies, 1 << 20)):
                raise RuntimeError("Chromium does not answer")
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        self._notice(message.get("method"), message.get("params"))
        return message

    def _notice(self, event, details):
        if event == "Page.loadEventFired":
            self._loaded = True
        elif event == "Network.requestWillBeSent":
            url = details["request"]["url"]
            if url != self._page and not url.startswith("data:"):
                self.requests.append(url)
        elif event == "Page.javascriptDialogOpening":
            self.problems.append(details)
            self._send("Page.handleJavaScriptDialog", {"accept": False})
        elif event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.problems.append(details)

    def open(self, path, width=1200, height=900, theme="light", media="screen"):
        self.call(
            "Emulation.setEmulatedMedia", media=media, features=[{"name": "prefers-color-scheme", "value": theme}]
        )
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.problems, self.requests, self._page, self._loaded = [], [], path.resolve().as_uri(), False
        self.call("Page.navigate", url=self._page)
        while not self._loaded:
            self._receive()

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def texts(self, selector):
        """The text of each visible element that matches."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            ".filter(element => element.checkVisibility()).map(element => element.innerText ?? element.textContent)"
        )

    def click(self, selector):
        """With the mouse, so that an element that is hidden or covered does not get it."""
        element = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"{element}.scrollIntoView({{block: 'center'}})")
        box = self.evaluate(f"{element}.getBoundingClientRect().toJSON()")
        centre = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for step in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=step, button="left", clickCount=1, **centre)

    def press(self, key):
        """A key by its name, such as "ArrowRight" or " "."""
        for step in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=step, key=key)

    def type(self, selector, text):
        self.click(selector)
        self.call("Input.insertText", text=text)

    def cut_off(self, selector):
        """The text of each visible match that reaches beyond the window's right edge, or is clipped."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].filter(element => element.checkVisibility() && "
            "(element.getBoundingClientRect().right > document.documentElement.clientWidth"
            " || element.scrollWidth > element.clientWidth + 1)).map(element => element.innerText)"
        )

    def overflows(self):
        """Whether the page is wider than the window."""
        return self.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")

    def screenshot(self):
        """The whole page, as the bytes of a PNG."""
        return base64.b64decode(self.call("Page.captureScreenshot", captureBeyondViewport=True)["data"])

    def pdf(self):
        return base64.b64decode(self.call("Page.printToPDF")["data"])

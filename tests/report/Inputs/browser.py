"""Drives headless Chromium through its DevTools pipe."""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-extensions",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe"]


class Page:
    def __init__(self, process):
        self.process = process
        self.session = {}
        self.events = []
        self.unread = b""
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")
        self.resize(1280, 900)

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            assert more, "Chromium has ended"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        message = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (reply := self.receive()):
            pass
        assert "result" in reply, reply
        return reply["result"]

    def seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def open(self, path):
        self.events = []
        self.call("Page.navigate", url=Path(path).resolve().as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()
        self.settle()

    def value(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                          awaitPromise=True)
        assert "exceptionDetails" not in reply, (reply, self.errors())
        return reply["result"].get("value")

    def settle(self):
        self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")

    def focus(self, selector):
        self.value(f"document.querySelector({selector!r}).focus()")

    def press(self, key):
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key)

    def choose(self, selector, index):
        self.value(f"""{{const e = document.querySelector({selector!r});
            e.selectedIndex = {index}; e.dispatchEvent(new Event("change"))}}""")

    def type(self, selector, text):
        self.focus(selector)
        self.value("document.activeElement.select()")
        self.call("Input.insertText", text=text)

    def click(self, selector):
        element = f"document.querySelector({selector!r})"
        self.value(f"{element}.scrollIntoView({{block: 'nearest'}})")
        # Scrolling replaces a table's rows.
        self.settle()
        x, y = self.value(f"{{const r = {element}.getBoundingClientRect();"
                          "[r.x + r.width / 2, r.y + r.height / 2]}")
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def errors(self):
        return self.seen("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")

    def requests(self):
        return [event["request"]["url"] for event in self.seen("Network.requestWillBeSent")]


@contextlib.contextmanager
def start():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        flags = [*FLAGS, f"--user-data-dir={home}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        # Chromium reads descriptor 3 and writes to 4, and ends when the first is closed.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh", *flags]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              env={**os.environ, "HOME": home}) as process:
            yield Page(process)

"""Drives headless Chromium through its DevTools pipe, which needs no port and no other package."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

CHROMIUM = os.environ.get("SIMT_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars "
         "--remote-debugging-pipe").split()
TIMEOUT_SECONDS = 120
COMMAND_DESCRIPTOR, REPLY_DESCRIPTOR = 3, 4  # as Chromium expects them


class Browser:
    """One tab. `problems` gathers its exceptions and console messages, and `requests` all that it loads."""

    def __init__(self, width: int = 1280, height: int = 800) -> None:
        self.problems: list[str] = []
        self.requests: list[str] = []
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.received = b""
        self.last_id = 0
        self.has_loaded = False
        self.session: dict[str, str] = {}
        self.start()
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(width, height)

    def start(self) -> None:
        their_commands, self.commands = os.pipe()
        self.replies, their_replies = os.pipe()

        def place_pipes() -> None:
            spare = [fcntl.fcntl(end, fcntl.F_DUPFD, REPLY_DESCRIPTOR + 1) for end in (their_commands, their_replies)]
            os.dup2(spare[0], COMMAND_DESCRIPTOR)
            os.dup2(spare[1], REPLY_DESCRIPTOR)

        # Chromium refuses to run as root inside its sandbox.
        flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0) + [f"--user-data-dir={self.profile.name}"]
        self.process = subprocess.Popen([str(CHROMIUM), *flags], preexec_fn=place_pipes, close_fds=False,
                                        stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(their_commands)
        os.close(their_replies)

    def close(self) -> None:
        self.process.terminate()
        self.process.wait(TIMEOUT_SECONDS)
        os.close(self.commands)
        os.close(self.replies)
        self.profile.cleanup()

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.received:
            is_ready = select.select([self.replies], [], [], TIMEOUT_SECONDS)[0]
            chunk = os.read(self.replies, 1 << 20) if is_ready else b""
            if not chunk:
                raise RuntimeError("Chromium does not answer")
            self.received += chunk
        text, _, self.received = self.received.partition(b"\0")
        message: dict[str, Any] = json.loads(text)
        method = message.get("method")
        if method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.problems.append(json.dumps(message["params"])[:1500])
        elif method == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        elif method == "Page.loadEventFired":
            self.has_loaded = True
        return message

    def call(self, method: str, **parameters: Any) -> Any:
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": parameters, **self.session}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def open(self, path: Path) -> None:
        self.has_loaded = False
        self.call("Page.navigate", url=path.resolve().as_uri())
        while not self.has_loaded:
            self.receive()

    def evaluate(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["result"].get("description"))
        return reply["result"].get("value")

    def press(self, key: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

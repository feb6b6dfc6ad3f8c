"""The person's Chromium, for real-apps and side-by-side."""

from __future__ import annotations

import ctypes
import fcntl
import json
import os
import queue
import shutil
import socket
import struct
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Failure(Exception):
    """The browser does not do as it is told."""


def isolate() -> None:
    """Moves this process into a network namespace with loopback alone."""
    clone_newnet, set_flags, running_up = 0x40000000, 0x8914, 0x41
    if ctypes.CDLL(None).unshare(clone_newnet):
        raise SystemExit("no right to make a network namespace: run as root")
    with socket.socket() as sock:
        fcntl.ioctl(sock, set_flags, struct.pack("16sH14x", b"lo", running_up))


class Browser:
    """The host attaches at `address`; the person acts over a pipe."""

    def __init__(self, proxy_port: int) -> None:
        self.profile = Path(tempfile.mkdtemp(prefix="rig-profile-"))
        flags = (
            "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync "
            "--disable-component-update --ignore-certificate-errors --window-size=1280,900 --remote-debugging-pipe "
            f"--remote-debugging-port=0 --proxy-server=127.0.0.1:{proxy_port} --proxy-bypass-list=<-loopback>"
        ).split() + ["--no-sandbox"] * (os.geteuid() == 0)
        command = [os.environ.get("CHROMIUM", "chromium"), *flags, f"--user-data-dir={self.profile}", "about:blank"]
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.replies: queue.Queue[Json] = queue.Queue()
        self.last_id = 0
        threading.Thread(target=self._read, daemon=True).start()
        self.send("Browser.getVersion", timeout=60)
        port_file = self.profile / "DevToolsActivePort"
        while not (port_file.exists() and port_file.read_text()):
            time.sleep(0.02)
        self.address = f"http://127.0.0.1:{port_file.read_text().split()[0]}"

    def _read(self) -> None:
        assert self.process.stdout
        rest = b""
        while chunk := self.process.stdout.read(1 << 20):
            *messages, rest = (rest + chunk).split(b"\0")
            for message in map(json.loads, messages):
                if "id" in message:
                    self.replies.put(message)

    def send(self, method: str, session: str = "", timeout: float = 10, **params: Any) -> Json:
        assert self.process.stdin
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params} | ({"sessionId": session} if session else {})
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        try:
            while (reply := self.replies.get(timeout=timeout))["id"] != self.last_id:
                pass
        except queue.Empty:
            raise Failure(f"the browser does not answer {method}: is a dialog or a request left hanging?") from None
        result: Json = reply.get("result", {})
        return result

    def tabs(self) -> list[Json]:
        return [target for target in self.send("Target.getTargets")["targetInfos"] if target["type"] == "page"]

    def reset(self) -> None:
        """Leaves one new, empty tab."""
        fresh = self.send("Target.createTarget", url="about:blank")["targetId"]
        closed: set[str] = set()
        deadline = time.monotonic() + 10
        while old := {tab["targetId"] for tab in self.tabs()} - {fresh}:
            if time.monotonic() > deadline:
                raise Failure("an earlier tab does not close")
            for target in old - closed:
                self.send("Target.closeTarget", targetId=target)
            closed |= old
            time.sleep(0.02)

    def in_tab(self, method: str, **params: Any) -> Json:
        """Sends one command to the only tab."""
        session = self.send("Target.attachToTarget", targetId=self.tabs()[0]["targetId"], flatten=True).get("sessionId")
        if not session:
            raise Failure("the person's tab is gone")
        reply = self.send(method, session, **params)
        self.send("Target.detachFromTarget", sessionId=session)
        return reply

    def open(self, url: str) -> None:
        self.in_tab("Page.navigate", url=url)
        deadline = time.monotonic() + 10
        while self.evaluate("document.readyState") != "complete" and time.monotonic() < deadline:
            time.sleep(0.02)

    def evaluate(self, script: str) -> Any:
        """Runs JavaScript in the only tab. A script that throws gives None."""
        reply = self.in_tab("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        return None if "exceptionDetails" in reply else reply.get("result", {}).get("value")

    def close(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(5)
        except subprocess.TimeoutExpired:
            self.process.kill()
        shutil.rmtree(self.profile, ignore_errors=True)

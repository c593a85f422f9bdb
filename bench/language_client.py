"""The least of an editor that can time `sheen lsp`. A client library's own work would be timed too."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any


def position_at(text: str, offset: int) -> Json:
    return {"line": text.count("\n", 0, offset), "character": offset - text.rfind("\n", 0, offset) - 1}


def read_source(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


class LanguageClient:
    """Has one file open at a time, and keeps its text."""

    def __init__(self, sheen: Path, root: Path, arguments: list[str]) -> None:
        self.process = subprocess.Popen([sheen, "lsp", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.last_id = 0
        self.version = 0
        self.uri = ""
        self.text = ""
        self.diagnostics: list[Json] = []
        self.status: Json = {}
        capabilities = {"general": {"positionEncodings": ["utf-32"]}, "experimental": {"sheenStatus": True}}
        self.capabilities = self.ask("initialize", {"rootUri": root.as_uri(), "capabilities": capabilities})

    def send(self, *messages: Json) -> None:
        assert self.process.stdin
        bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%b" % (len(body), body) for body in bodies))
        self.process.stdin.flush()

    def receive(self) -> Json:
        assert self.process.stdout
        header = self.process.stdout.readline()
        if not header:
            raise SystemExit(f"the server ended with {self.process.wait()} on {self.uri}:\n{self.text[-300:]}")
        self.process.stdout.readline()
        message = json.loads(self.process.stdout.read(int(header.split()[1])))
        if "error" in message or message.get("method", "").startswith("window/"):
            raise SystemExit(f"{self.uri}: {message}")
        if message.get("method") == "textDocument/publishDiagnostics" and message["params"]["uri"] == self.uri:
            self.diagnostics = message["params"]["diagnostics"]
        if message.get("method") == "sheen/status":
            self.status = message["params"]
        return message

    def receive_until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            self.receive()

    def ask(self, method: str, params: Json) -> Json:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params})
        while (message := self.receive()).get("id") != self.last_id:
            pass
        return message["result"]

    def ask_at(self, method: str, offset: int) -> Json:
        params = {"textDocument": {"uri": self.uri}, "position": position_at(self.text, offset)}
        return self.ask(f"textDocument/{method}", params)

    def open(self, path: Path, text: str) -> None:
        if self.uri:
            self.send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": self.uri}}})
        self.uri, self.text, self.version = path.as_uri(), text, self.version + 1
        item = {"uri": self.uri, "languageId": "hlsl", "version": self.version, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": item}})

    def insert(self, offset: int, text: str) -> None:
        at = position_at(self.text, offset)
        self.text, self.version = self.text[:offset] + text + self.text[offset:], self.version + 1
        params = {
            "textDocument": {"uri": self.uri, "version": self.version},
            "contentChanges": [{"range": {"start": at, "end": at}, "text": text}],
        }
        self.send({"method": "textDocument/didChange", "params": params})

    def wait_for_diagnostics(self, *, of_builds: bool = False) -> list[Json]:
        self.receive_until(
            lambda: self.status.get("version") == self.version and not (of_builds and self.status["isChecking"])
        )
        return self.diagnostics

    def show_as(self, shader: str) -> None:
        """In that shader's first permutation."""
        choices = self.ask("sheen/permutations", {"textDocument": {"uri": self.uri}})
        choice = next(each for each in choices if Path(each["source"]).name == shader)
        arguments = [self.uri, choice["source"], choice["label"]]
        self.ask("workspace/executeCommand", {"command": "sheen.showPermutation", "arguments": arguments})

    def resident_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def close(self) -> None:
        self.ask("shutdown", None)
        self.send({"method": "exit"})
        self.process.wait()

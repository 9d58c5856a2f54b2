"""A small client for the Language Server Protocol: what an editor does with clangd."""

import json
import subprocess
from pathlib import Path

CAPABILITIES = {
    "general": {"positionEncodings": ["utf-32"]},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "codeDescriptionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
}


class Editor:
    """One server with one open file. `diagnostics` always belongs to `text`."""

    def __init__(self, command, file):
        self.server = subprocess.Popen(
            [*command, "--log=error", "--background-index=false"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.requests = 0
        self.version = 1
        self.uri = Path(file).absolute().as_uri()
        self.text = Path(file).read_bytes().decode("utf-8-sig")
        self.request("initialize", capabilities=CAPABILITIES, rootUri=Path.cwd().as_uri())
        self.notify("initialized")
        document = {"uri": self.uri, "languageId": "cpp", "version": self.version, "text": self.text}
        self.notify("textDocument/didOpen", textDocument=document)
        self.await_diagnostics()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.request("shutdown")
        self.notify("exit")
        self.server.communicate()
        if self.server.returncode:
            raise RuntimeError(f"the server ended with status {self.server.returncode}")

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = self.server.stdout.readline()
        if not header:
            raise RuntimeError("the server ended")
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(header.split(b":")[1])))

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def request(self, method, **params):
        return self.reply_to(method, **params)["result"]

    def reply_to(self, method, **params):
        self.requests += 1
        self.send(id=self.requests, method=method, params=params)
        while (reply := self.receive()).get("id") != self.requests or "method" in reply:
            pass
        return reply

    def await_diagnostics(self):
        while True:
            params = self.receive().get("params", {})
            if "diagnostics" in params and (params["uri"], params.get("version")) == (self.uri, self.version):
                self.diagnostics = params["diagnostics"]
                return

    def await_idle(self):
        """Until the headers are indexed too. The server refuses after a minute, so it is asked again."""
        while "error" in self.reply_to("sync"):
            pass

    def edit(self, text):
        self.text = text
        self.version += 1
        self.notify(
            "textDocument/didChange",
            textDocument={"uri": self.uri, "version": self.version},
            contentChanges=[{"text": text}],
            wantDiagnostics=True,
        )
        self.await_diagnostics()

    def actions(self, diagnostic):
        return self.request(
            "textDocument/codeAction",
            textDocument={"uri": self.uri},
            range=diagnostic["range"],
            context={"diagnostics": [diagnostic]},
        )

    def apply(self, action):
        lines = self.text.splitlines(keepends=True)

        def offset(position):
            return sum(map(len, lines[: position["line"]])) + position["character"]

        text = self.text
        edits = sorted(action["edit"]["changes"][self.uri], key=lambda each: offset(each["range"]["start"]))
        for each in reversed(edits):
            text = text[: offset(each["range"]["start"])] + each["newText"] + text[offset(each["range"]["end"]) :]
        self.edit(text)

"""The least of an editor: it speaks the protocol to a real `quality-gate lsp`, and keeps what it is sent."""

import itertools
import json
import queue
import subprocess
import sys
import threading

SECONDS_TO_WAIT = 180


class Editor:
    def __init__(self, *folders, capabilities=None, command=(sys.executable, "-P", "-m", "quality_gate", "lsp")):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.versions = {}
        self._inbox, self._ids = queue.SimpleQueue(), itertools.count(1)
        threading.Thread(target=self._listen, daemon=True).start()
        workspace = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
        self.request("initialize", processId=None, capabilities=capabilities or {}, workspaceFolders=workspace)
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            if self.process.poll() is None:
                self.request("shutdown")
                self.notify("exit")

    def open(self, path, text=None):
        self.versions[path] = 1
        text = path.read_bytes().decode() if text is None else text
        item = {"uri": path.as_uri(), "languageId": "", "version": 1, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)
        return self.diagnostics(path)

    def edit(self, path, text):
        self.versions[path] += 1
        item = {"uri": path.as_uri(), "version": self.versions[path]}
        self.notify("textDocument/didChange", textDocument=item, contentChanges=[{"text": text}])
        return self.diagnostics(path)

    def diagnostics(self, path, such_that=lambda found: True):
        """The next ones for its latest version."""
        while True:
            sent = self._next(lambda message: "diagnostics" in (message.get("params") or ()))["params"]
            if (sent["uri"], sent["version"]) == (path.as_uri(), self.versions[path]) and such_that(
                sent["diagnostics"]
            ):
                return sent["diagnostics"]

    def about(self, path, method, **params):
        return self.request(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, **params)

    def tell(self, path, method):
        self.notify(f"textDocument/{method}", textDocument={"uri": path.as_uri()})

    def request(self, method, **params):
        self._send(id=(number := next(self._ids)), method=method, params=params or None)
        return self._next(lambda message: message.get("id") == number and "method" not in message)["result"]

    def notify(self, method, **params):
        self._send(method=method, params=None if method == "exit" else params)

    def _next(self, is_wanted):
        while not is_wanted(message := self._inbox.get(timeout=SECONDS_TO_WAIT)):
            pass
        return message

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0"} | {key: value for key, value in message.items() if value is not None})
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.process.stdin.flush()

    def _listen(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self._inbox.put(json.loads(self.process.stdout.read(int(header.split()[1]))))

"""Runs the real `life3d serve` on this machine's loopback, and speaks to it as a page does."""

import json
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self):
        """It keeps its port when it is started again."""
        options = "--host=127.0.0.1", f"--port={self.port}", "--until-input-ends"
        self.process = subprocess.Popen(
            [sys.executable, "-m", "life3d", "serve", str(self.folder), *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.link = self.process.stdout.readline().strip()
        self.port = urllib.parse.urlsplit(self.link).port
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()


def fetch(link, path, data=None, **headers):
    """Return the status and the body."""
    request = urllib.request.Request(link.partition("#")[0] + path, data, headers)
    try:
        with _DIRECT.open(request, timeout=60) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as refusal:
        with refusal:
            return refusal.code, refusal.read()


def ask(link, kind, **fields):
    """Return the reply, or the word for why it was refused."""
    fields = {"secret": link.partition("#class=")[2]} | fields
    status, body = fetch(link, f"api/{kind}", json.dumps(fields).encode())
    return json.loads(body) if status == 200 else body.decode()

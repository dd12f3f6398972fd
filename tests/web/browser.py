"""Uses the real page in Chromium, by touch. Python is only asked where things are."""

import contextlib
import functools
import http.server
import json
import shutil
import threading
import time

TABLET, UPRIGHT, PHONE = (1180, 820), (820, 1180), (390, 760)
PATIENCE = 90  # seconds
FLAGS = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"]
FLAGS += ["--host-resolver-rules=MAP laptop.test 127.0.0.1", "--no-proxy-server"]
_COUNTING = """
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        window.sentCount = message.number;
        post.call(this, message);
    };
"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


class Host(http.server.SimpleHTTPRequestHandler):
    """A plain host of static files, which knows no media type but those of HTML and scripts."""

    def guess_type(self, path):
        known = {"html": "text/html", "js": "text/javascript"}
        return known.get(path.rpartition(".")[2], "application/octet-stream")

    def log_message(self, *_words):
        pass


@contextlib.contextmanager
def hosting(folder, handler=Host):
    """Yield the address at which `folder` is served."""
    handler = functools.partial(handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.handle_error = lambda *_request: None  # a browser may hang up at any time
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def device(browser, size=TABLET, locale="en-GB", **options):
    viewport = {"width": size[0], "height": size[1]}
    options = {"has_touch": True, "is_mobile": True, "service_workers": "block"} | options
    context = browser.new_context(viewport=viewport, locale=locale, **options)
    context.set_default_timeout(PATIENCE * 1000)
    return context


class Tab:
    def __init__(self, context):
        self.page = context.new_page()
        self.page.add_init_script(_COUNTING)
        self.errors = []
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self._screen = context.new_cdp_session(self.page)

    def open(self, address):
        self.page.goto(address)
        return self.wait_for_start()

    def reload(self):
        self.page.reload()
        return self.wait_for_start()

    def wait_for_start(self):
        self.page.wait_for_selector("html[data-generation], #again:visible", state="attached")
        assert self.page.locator("#cover").is_hidden(), self.errors
        self.settle()
        return self

    @property
    def worker(self):
        return next(worker for worker in self.page.workers if "worker-" in worker.url)

    def ask(self, expression):
        """Read a value from the page's Python, as JSON."""
        code = (
            "import js, json, numpy as np; session = js.session; app = session.app; "
            f"game, viewer = app.game, app.viewer; json.dumps({expression})"
        )
        return json.loads(self.worker.evaluate("code => pyodide.runPython(code)", code))

    def until(self, is_so):
        deadline = time.monotonic() + PATIENCE
        while not is_so():
            assert time.monotonic() < deadline, (self.errors, self.words())
            self.page.wait_for_timeout(15)

    def next_frame(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def settle(self):
        def is_at_rest():
            self.next_frame()
            sent = self.page.frames[-1].evaluate("sentCount")
            return self.ask(f"session.handled >= {sent} and session.is_at_rest")

        self.until(is_at_rest)
        self.next_frame()

    def links_to(self, fragment):
        """Follow a link within the open page."""
        self.page.evaluate("fragment => { location.hash = fragment }", fragment)
        self.settle()

    @property
    def counts(self):
        counts = self.page.evaluate("({...document.documentElement.dataset})")
        return int(counts["generation"]), int(counts["population"])

    @property
    def cells(self):
        return {tuple(cell) for cell in self.ask("game.world.cells().xyz[:, :2].tolist()")}

    def words(self, within="#layout"):
        return self.page.locator(within).inner_text()

    def button(self, name, within="#layout"):
        return self.page.locator(within).get_by_role("button", name=name, exact=True).first

    def push(self, *names, within="#layout", settle=True):
        for name in names:
            button = self.button(name, within)
            button.evaluate("button => button.scrollIntoView({ block: 'center' })")
            button.tap(force=True)
            if settle:
                self.settle()

    def pixels(self, points):
        """Find points, counted in cells from the present's layer, on the screen."""
        places = f"viewer.view.place(np.array({[list(point) for point in points]}, float))"
        return self.ask(f"viewer.projection.project({places}).tolist()")

    def pixel(self, x, y, z=0):
        return self.pixels([(x + 0.5, y + 0.5, z)])[0]

    def tap(self, *cells):
        for pixel in self.pixels([(x + 0.5, y + 0.5, *(z or [0])) for x, y, *z in cells]):
            self.page.touchscreen.tap(*pixel)
        self.settle()

    def touch(self, act, *pixels):
        """`act` is Start, Move or End, with a pixel for each finger that is then down."""
        points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(pixels)]
        self._screen.send(
            "Input.dispatchTouchEvent", {"type": f"touch{act}", "touchPoints": points}
        )

    def drag(self, *fingers, settle=True):
        """Each finger goes from one pixel to another."""
        for step in range(7):
            now = [[a + (b - a) * step / 6 for a, b in zip(*way, strict=True)] for way in fingers]
            self.touch("Move" if step else "Start", *now)
        self.touch("End")
        if settle:
            self.settle()

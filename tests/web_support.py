"""Real servers on this machine's loopback, and a player's hands on the page."""

import re
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright
from support import program

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    path = shutil.which("chromium") or pytest.skip("chromium is not installed")
    quiet = ["--disable-component-update", "--disable-quic", "--no-proxy-server"]
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*quiet, offline])


@contextmanager
def board_server(*arguments, port=0, **keywords):
    command = [program("oneply"), "play", "--no-browser", "--port", str(port), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **keywords) as process:
        try:
            yield re.search(r"http://[^/]+/", process.stdout.readline())[0]
        finally:
            process.terminate()


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def file_server(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


# The page waits before a net's reply so that people can follow it. Tests need not.
_HURRY = "{ const wait = setTimeout; window.setTimeout = (f, ms) => wait(f, ms <= 300 ? 0 : ms); }"


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.faults, self.addresses = [], []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", lambda request: self.addresses.append(request.url))
        self.page.set_default_timeout(30_000)
        self.page.add_init_script(_HURRY)
        self.page.goto(address)
        self.settle()

    def settle(self):
        self.page.wait_for_selector("#table[aria-busy=false]")
        assert not self.faults

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def square(self, name):
        return self.page.locator(f'[data-square="{name}"]')

    def on(self, name):
        return self.square(name).get_attribute("aria-label").partition(", ")[2]

    def click(self, *squares):
        for name in squares:
            self.square(name).click(force=True)
        self.settle()

    def new_game(self, seat=None, pasted=None, **choices):
        self.page.click("#new")
        self.page.wait_for_selector("#setup")
        if seat:
            self.page.get_by_role("radio", name=seat).check()
        for name, value in choices.items():
            self.page.select_option(f'#setup [name$="{name}"]', str(value))
        if pasted:
            if not self.page.is_visible("#pasted"):
                self.page.click("#pasting summary")
            self.page.fill("#pasted", pasted)
        self.page.get_by_role("button", name="Start").click()
        self.page.wait_for_selector("#setup", state="hidden")
        if seat != "Watch":
            self.settle()

    @property
    def status(self):
        return self.page.text_content("#status")

    @property
    def moves(self):
        return self.page.locator("#moves button").all_text_contents()

    def _active(self):
        script = "squares => squares.map(square => square.dataset.square)"
        return self.page.eval_on_selector_all(".square.active", script)

    def play_out(self, chance):
        """Click on whatever the page offers, until the game is over."""
        while not re.search("win|Draw", self.status):
            if not (offered := self._active()):
                self.press("Pass")
                continue
            self.click(chance.choice(offered))
            if self.page.locator("[aria-pressed]").count():
                self.click(chance.choice([x for x in self._active() if x not in offered]))
            if self.page.is_visible("#promotion"):
                self.page.locator("#promotion button").first.click()
                self.settle()

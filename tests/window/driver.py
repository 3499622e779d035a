# SPDX-License-Identifier: GPL-3.0-or-later
"""Drives Halation's window from outside: by accessibility, its actions, the keys and the mouse."""

import contextlib
import math
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from desktop import PATIENCE, Desktop, wait_for
from gi.repository import Gio, GLib
from PIL import Image, ImageGrab
from tree import Item, Tree
from widget import Widget, find_program

T = TypeVar("T")
Name = str | re.Pattern[str]
Point = tuple[int, int]

APP_ID = "org.halation.Halation"
APP_PATH = "/org/halation/Halation"
WINDOW_PATH = f"{APP_PATH}/window/1"
FRAME_SECONDS = 1 / 50

COMPLAINT = re.compile("WARNING|CRITICAL|ERROR: AddressSanitizer|CHECK failed|runtime error")
GTK_VERSION = subprocess.check_output(["pkg-config", "--modversion", "gtk4"], text=True)
# libadwaita's message dialog draws these warnings by itself: with GTK 4.18 whenever it opens, and
# with 4.8, where it chooses its row of buttons during the allocation, for a frame now and then.
EXCUSED = {
    "4.8": "WARNING .* Trying to snapshot GtkButton .* without a current allocation",
    "4.18": "WARNING .* Trying to measure GtkLabel",
}.get(GTK_VERSION.rpartition(".")[0], "^$")
# GTK's file dialog leaks, so only a leak with our own code near the top of its stack counts.
OWN_LEAK = re.compile(r"^Direct leak .*\bsrc/[\w/]+/hl-", re.DOTALL)
# The OpenCL compiler swaps the signal stack for one of its own.
SANITIZERS = {
    "ASAN_OPTIONS": "use_sigaltstack=0:malloc_context_size=7",
    "LSAN_OPTIONS": "exitcode=0",
}
# Only this unwinder follows a stack through GLib. It makes the program three times as slow.
TRACE_LEAKS = {"ASAN_OPTIONS": "fast_unwind_on_malloc=0"}


def make_environment(more: Mapping[str, str]) -> dict[str, str]:
    environment = {
        **os.environ,
        "G_DEBUG": "fatal-criticals",
        "G_MESSAGES_DEBUG": "Halation",
        "HALATION_KERNEL_SECONDS": str(PATIENCE),
        **more,
    }
    for name, options in SANITIZERS.items():
        environment[name] = ":".join([os.environ.get(name, ""), options, more.get(name, "")])
    return environment


def is_called(text: str, name: Name | None) -> bool:
    return name is None or bool(text == name if isinstance(name, str) else name.search(text))


class Window:
    """One run of the program. A name is a whole accessible name, or a pattern to search for."""

    def __init__(
        self,
        desktop: Desktop,
        program: str,
        *arguments: object,
        env: Mapping[str, str] = {},
        asking: str | None = None,
    ) -> None:
        """`asking` is the title of a question that the program will start with."""
        self.desktop = desktop
        handle, log = tempfile.mkstemp(".log", dir=desktop.home)
        self.log = Path(log)
        self.process = subprocess.Popen(
            [program, *map(str, arguments)],
            env=make_environment(env),
            stdout=handle,
            stderr=handle,
        )
        os.close(handle)
        self._toasts_seen = 0
        self._checked = 0
        self._canvas: Widget | None = None
        try:
            self.root = self.wait(
                lambda: find_program(desktop.a11y_bus, self.process.pid), "the accessible tree"
            )
            self.frame = self.root.child(0)
            self._tree = Tree(self.root)
            self.wait_until_active(asking)
            self.id = desktop.xdotool("getactivewindow")
            if asking:
                words = [
                    "--all",
                    "--onlyvisible",
                    "--pid",
                    self.process.pid,
                    "--name",
                    "^Halation$",
                ]
                self.id = desktop.xdotool("search", *words)
        except BaseException:
            self.kill()
            raise

    def wait(self, probe: Callable[[], T | None], what: str = "a state") -> T:
        """Waits for a true result, but not for a program that has died."""

        def checked() -> T | None:
            assert self.process.poll() is None, f"the program ended:\n{self.output()}"
            return probe()

        return wait_for(checked, what)

    def wait_until_active(self, title: str | None = None) -> None:
        """Waits until the main window has the keyboard, or else the dialog with this title."""

        def probe() -> bool:
            words = ["getwindowfocus", "getwindowpid", "getwindowfocus", "getwindowname"]
            pid, _, name = self.desktop.xdotool(*words, check=False).partition("\n")
            return pid == str(self.process.pid) and name == (title or self.title)

        self.wait(probe, f"{title or 'the window'} to have the keyboard")

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    @property
    def title(self) -> str:
        return self.frame.name

    def _search(
        self, name: Name | None, role: str | None, dialog: str | None = None, limit: int | None = 1
    ) -> list[Item]:
        def wanted(window: Item, item: Item) -> bool:
            is_right = is_called(item.name, name) and (role or "") in item.role
            return is_right and is_called(window.name, dialog)

        return self._tree.search(wanted, limit)

    def find_all(self, name: Name | None = None, role: str | None = None) -> list[Widget]:
        return [self.root.at(item.path) for item in self._search(name, role, limit=None)]

    def find(
        self, name: Name | None = None, role: str | None = None, dialog: str | None = None
    ) -> Widget:
        """Waits for a widget: anywhere, or only in the `dialog` with this title. For a toast, which
        may be gone by now, there is `toast`."""
        items = self.wait(
            lambda: self._search(name, role, dialog), f"{role or 'a widget'} named {name!r}"
        )
        return self.root.at(items[0].path)

    def gone(self, name: Name | None = None, role: str | None = None) -> None:
        self.wait(lambda: not self._search(name, role), f"{name!r} to go")

    def labels(self) -> list[str]:
        return [item.name for item in self._search(None, "label", limit=None)]

    def _list_toasts(self) -> list[str]:
        return re.findall(r"Halation-DEBUG: \S+ toast: (.*)", self.output())

    def toast(self, text: Name) -> None:
        """Waits until there has been such a toast, after the last one that was waited for."""

        def search() -> int | None:
            unseen = list(enumerate(self._list_toasts(), 1))[self._toasts_seen :]
            return next((count for count, toast in unseen if is_called(toast, text)), None)

        self._toasts_seen = self.wait(search, f"a toast that says {text!r}")

    def forget_toasts(self) -> None:
        self._toasts_seen = len(self._list_toasts())

    def press(self, name: Name, role: str = "button", dialog: str | None = None) -> None:
        self.find(name, role, dialog).activate()

    def dismiss(self, title: str) -> None:
        """Closes the dialog with this title."""
        self.wait_until_active(title)
        self.keys("Escape")
        self.wait_until_active()

    def value(self, slider: Name) -> float:
        return self.find(slider, "slider").value

    def slide(self, slider: Name, value: float) -> None:
        self.find(slider, "slider").set_value(value)

    def _call_actions(self, path: str, method: str, *arguments: GLib.Variant) -> tuple[Any, ...]:
        return self.desktop.session_bus.call(APP_ID, path, f"org.gtk.Actions.{method}", *arguments)

    def _describe(self, name: str) -> tuple[Any, ...]:
        return tuple(self._call_actions(WINDOW_PATH, "Describe", GLib.Variant("s", name))[0])

    def _activate(self, path: str, name: str, target: GLib.Variant | None = None) -> None:
        targets = GLib.Variant("av", [] if target is None else [target])
        self._call_actions(
            path, "Activate", GLib.Variant("s", name), targets, GLib.Variant("a{sv}", {})
        )

    def act(self, detailed: str) -> None:
        """Activates a "win." action, written as "undo", "path::textbook" or "turn(1)"."""
        _, name, target = Gio.Action.parse_detailed_name(detailed)
        assert self._describe(name)[0], f"{name} is disabled"
        self._activate(WINDOW_PATH, name, target)

    def act_on_application(self, name: str) -> None:
        """Activates an "app." action as the desktop does, whatever dialog is open."""
        self._activate(APP_PATH, name)

    def state(self, action: str) -> object:
        """A "win." action's state or, if it has none, whether it is enabled."""
        enabled, _, state = self._describe(action)
        return state[0] if state else enabled

    def _wait_for_idle(self) -> None:
        """The main thread sleeps once it has handled all that has reached it. It also sleeps while
        it waits for the X server, but then it does not answer."""
        stat = Path(f"/proc/{self.process.pid}/stat")
        deadline = time.monotonic() + 5  # an animation may leave it no rest
        while self.process.poll() is None and time.monotonic() < deadline:
            if stat.read_text().rpartition(") ")[2][0] == "S":
                break
            time.sleep(0.004)
        with contextlib.suppress(GLib.Error):  # it may be ending
            self._call_actions(APP_PATH, "List")

    def catch_up(self) -> None:
        """Waits until the program has handled the input so far, and laid out what that changed."""
        self._wait_for_idle()
        time.sleep(FRAME_SECONDS)
        self._wait_for_idle()

    def _send(self, *words: object) -> None:
        """Input and actions travel apart, so this keeps either from overtaking the other."""
        self.catch_up()
        self.desktop.xdotool(*words)
        self._wait_for_idle()

    def keys(self, *keys: str) -> None:
        self._send("key", *keys)

    def type(self, text: str) -> None:
        self._send("type", "--delay", 1, "--", text)

    def enter(self, field: Name, text: str) -> None:
        """Types over what the field holds, and presses Enter."""

        def focus() -> bool:
            widget = self.find(field, "text")
            self.click(self.point(widget, 0.25))
            self.catch_up()
            return widget.has_state("focused")

        # GTK 4.8 may ignore the first click after a menu has closed.
        self.wait(focus, f"{field!r} to take the focus")
        self.keys("ctrl+a", "BackSpace")
        self.type(text)
        self.keys("Return")

    def box(self, node: Widget) -> tuple[int, int, int, int]:
        """Left, top, right and bottom on the screen, of a widget in the main window or in the
        dialog that has the keyboard."""
        self.catch_up()
        top = node
        while (parent := top.parent) != self.root:
            top = parent
        which = [self.id] if top == self.frame else []
        shell = self.desktop.xdotool("getactivewindow", "getwindowgeometry", "--shell", *which)
        outer = {key: int(value) for key, value in re.findall(r"(\w+)=(-?\d+)", shell)}
        inner_x, inner_y, inner_width, inner_height = top.extents
        x, y, width, height = node.extents
        # Newer GTKs put a window at minus its border, and then leave that out of its widgets too.
        if node != top:
            x, y = x - inner_x, y - inner_y
        left = outer["X"] + (outer["WIDTH"] - inner_width) // 2 + x - inner_x
        upper = outer["Y"] + (outer["HEIGHT"] - inner_height) // 2 + y - inner_y
        return left, upper, left + width, upper + height

    def point(self, node: Widget, x: float = 0.5, y: float = 0.5) -> Point:
        """The point on the screen at these fractions of the widget."""
        left, top, right, bottom = self.box(node)
        return round(left + x * (right - left)), round(top + y * (bottom - top))

    def click(self, point: Point, button: int = 1) -> None:
        self._send("mousemove", *point, "click", "--delay", 0, button)

    def drag(self, start: Point, end: Point, release: bool = True) -> None:
        words: list[object] = ["mousemove", *start, "mousedown", 1]
        for step in range(1, 9):
            point = [a + (b - a) * step // 8 for a, b in zip(start, end, strict=True)]
            words += ["sleep", 0.01, "mousemove", *point]
        self._send(*words, *(["mouseup", 1] if release else []))

    @property
    def canvas(self) -> Widget:
        self._canvas = self._canvas or self.find("Picture", "image")
        return self._canvas

    def settle(self) -> None:
        """Waits until the exact picture is painted."""
        self.catch_up()
        self.wait(lambda: not self.canvas.has_state("busy"), "the picture")

    def screenshot(self, node: Widget | None = None) -> Image.Image:
        return ImageGrab.grab(self.box(node or self.frame), xdisplay=os.environ["DISPLAY"])

    def choose(self, title: str, path: Path | None = None, then: str | None = None) -> None:
        """Answers the file dialog with this title, by default with what it proposes. It may `then`
        come back under another title."""
        self.wait_until_active(title)
        if path:
            self.keys("ctrl+l", "ctrl+a")
            self.type(str(path))
            # Completion races with typing this fast, and can leave its guess behind the cursor.
            self.keys("shift+End", "Delete")
        dialog = self.desktop.xdotool("getwindowfocus")
        pressed = -math.inf

        # GTK's dialog ignores the key while it is still looking the name up.
        def accept() -> bool:
            nonlocal pressed
            if self.desktop.xdotool("getwindowfocus", check=False) != dialog:
                return True
            if self.desktop.xdotool("getwindowname", dialog, check=False) == then:
                return True
            if time.monotonic() > pressed + 3:
                pressed = time.monotonic()
                self.keys("Return")
            return False

        wait_for(accept, "the file dialog to close")

    def pick(self, caption: str, further: int) -> None:
        """In the drop-down after this caption, chooses an entry so much further down."""
        drop_down = self.find(caption, "label").parent.child(1)
        # xdotool puts a dialog too low by the title bar that the window manager gave it.
        self.click(self.point(drop_down, y=0.3))
        self.keys(*["Down"] * further, "Return")

    def dialogs(self) -> set[str]:
        """The titles of all windows but the main one."""
        tops = self._tree.search(lambda window, item: item == window)
        return {top.name for top in tops if top.path != self.frame.path}

    def open(self, path: Path) -> None:
        """Opens a picture in place of one with another name, and drops unsaved changes."""
        modified = self.title.startswith("•")
        self.act(f"open-uri::{path.as_uri()}")
        if modified:
            self.press("Don’t Save")
        name = os.fsencode(path.name).decode(errors="replace")
        self.wait(lambda: self.title == name, f"{name} to open")
        self.wait_until_active()
        self.settle()

    def check_output(self) -> None:
        """Fails if the program has complained since the last check."""
        output = self.output()
        fresh, self._checked = re.sub(EXCUSED, "", output[self._checked :]), len(output)
        complaint = COMPLAINT.search(fresh)
        assert not complaint, fresh[max(complaint.start() - 500, 0) : complaint.end() + 4000]

    def close(self) -> None:
        """Closes the window, dropping unsaved changes, and checks that all went cleanly."""
        if self.process.poll() is None:
            modified = self.title.startswith("•")
            self.wait_until_active()
            self.keys("ctrl+q")
            if modified:
                self.press("Don’t Save")
        status = self.wait_for_exit()
        self.check_output()
        assert status == 0, f"{self.output()[-2000:]}\nthe program ended with status {status}"
        leaks = [leak for leak in self.output().split("\n\n") if OWN_LEAK.search(leak)]
        assert not leaks, "\n\n".join(leaks)

    def wait_for_exit(self) -> int:
        return self.process.wait(PATIENCE)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

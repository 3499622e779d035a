# SPDX-License-Identifier: GPL-3.0-or-later
"""A private desktop: Xvfb, a session bus with accessibility, and a window manager."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from gi.repository import Gio, GLib

T = TypeVar("T")

# It starts nothing but the accessibility bus, so that no portal takes the file dialogs over.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <servicedir>{folder}</servicedir>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"""
A11Y_SERVICE = Path("/usr/share/dbus-1/services/org.a11y.Bus.service")
# With a binding for a mouse button, Openbox would hold each click back, and keys could overtake it.
OPENBOX_CONFIG = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/><mouse/>
</openbox_config>"""

# Seconds. Only a test that fails waits this long, so it is ample for a very busy machine.
PATIENCE = 90


def wait_for(probe: Callable[[], T | None], what: str = "a state", seconds: float = PATIENCE) -> T:
    """The first true result of `probe`, which may ask for a widget that has just gone."""
    deadline = time.monotonic() + seconds
    pause = 0.02
    while True:
        began, failure = time.monotonic(), None
        try:
            if result := probe():
                return result
        except GLib.Error as error:
            failure = error
        if began > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}") from failure
        # The program answers most probes itself, and needs time for its work too.
        time.sleep(max(pause, min(2 * (time.monotonic() - began), 0.5)))
        pause = min(1.5 * pause, 0.3)


class Bus:
    def __init__(self, address: str) -> None:
        flags = Gio.DBusConnectionFlags
        self._connection = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
        )

    def ask(self, name: str, path: str, method: str, *arguments: GLib.Variant) -> GLib.Variant:
        interface, _, member = method.rpartition(".")
        parameters = GLib.Variant.new_tuple(*arguments)
        limit = 1000 * PATIENCE
        return self._connection.call_sync(name, path, interface, member, parameters, None, 0, limit)

    def call(self, name: str, path: str, method: str, *arguments: GLib.Variant) -> tuple[Any, ...]:
        return tuple(self.ask(name, path, method, *arguments).unpack())

    def get_pid(self, name: str) -> int:
        daemon = "org.freedesktop.DBus"
        method = f"{daemon}.GetConnectionUnixProcessID"
        return int(self.call(daemon, "/", method, GLib.Variant("s", name))[0])


class Desktop:
    """Points this process's environment at itself, so there can be only one in a process."""

    def __init__(self, size: str = "1280x900") -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="halation-", ignore_cleanup_errors=True)
        self._servers: list[subprocess.Popen[str]] = []
        self.home = Path(self._folder.name)
        self.snapshots = self.home / "state/halation/unsaved"
        try:
            self._start(size)
        except BaseException:
            self.close()
            raise

    def _serve(self, *command: str, read: bool = True) -> str:
        server = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self._servers.append(server)
        assert server.stdout is not None
        return server.stdout.readline().strip() if read else ""

    def _start(self, size: str) -> None:
        for name in ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "GTK_A11Y", "GTK_THEME", "LANGUAGE"):
            os.environ.pop(name, None)
        # The cache folder stays the user's, since it holds the compiled kernels.
        os.environ.update(
            XDG_CONFIG_HOME=str(self.home / "config"),
            XDG_DATA_HOME=str(self.home / "data"),
            XDG_STATE_HOME=str(self.home / "state"),
            XDG_RUNTIME_DIR=str(self.home),
            GDK_BACKEND="x11",
            GDK_DEBUG="gl-disable",
            GDK_DISABLE="gl,vulkan",
            GIO_USE_VFS="local",
            GSK_RENDERER="cairo",
            GSETTINGS_BACKEND="memory",
            GTK_IM_MODULE="simple",
            ADW_DISABLE_PORTAL="1",
            LC_ALL="C.UTF-8",
        )
        settings = self.home / "config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text(
            "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n"
            "gtk-font-name=Cantarell 11\ngtk-decoration-layout=:close\n"
        )

        screen = ["-screen", "0", f"{size}x24", "-dpi", "96", "-nolisten", "tcp", "-noreset"]
        # Keys do not repeat (-r), or one would whenever its release is late.
        os.environ["DISPLAY"] = ":" + self._serve("Xvfb", "-displayfd", "1", "-r", *screen)

        (self.home / A11Y_SERVICE.name).symlink_to(A11Y_SERVICE)
        config = self.home / "bus.conf"
        config.write_text(BUS_CONFIG.format(folder=self.home))
        address = self._serve("dbus-daemon", f"--config-file={config}", "--print-address")
        os.environ["DBUS_SESSION_BUS_ADDRESS"] = address
        self.session_bus = Bus(address)
        (address,) = self.session_bus.call(
            "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress"
        )
        os.environ["AT_SPI_BUS_ADDRESS"] = address
        self.a11y_bus = Bus(address)

        config = self.home / "openbox.xml"
        config.write_text(OPENBOX_CONFIG)
        self._serve("openbox", "--sm-disable", "--config-file", str(config), read=False)
        wait_for(lambda: self.xdotool("get_desktop", check=False), "the window manager")

    def xdotool(self, *words: object, check: bool = True) -> str:
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, capture_output=True, text=True, check=check)
        return done.stdout.strip()

    def read_clipboard(self, kind: str = "UTF8_STRING") -> bytes:
        command = ["xclip", "-selection", "clipboard", "-target", kind, "-out"]
        return subprocess.run(command, capture_output=True, timeout=PATIENCE).stdout

    def write_clipboard(self, content: bytes, kind: str) -> None:
        # xclip stays behind as the owner, until another takes over or the X server ends.
        command = ["xclip", "-selection", "clipboard", "-target", kind]
        quiet = subprocess.DEVNULL
        subprocess.run(command, input=content, stdout=quiet, stderr=quiet, check=True)
        wait_for(lambda: self.read_clipboard(kind) == content, "the clipboard")

    def close(self) -> None:
        for server in reversed(self._servers):
            server.terminate()
            server.wait()
        self._folder.cleanup()

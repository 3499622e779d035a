# SPDX-License-Identifier: GPL-3.0-or-later
"""One widget of a running program, as the accessibility bus shows it.

libatspi gives only the names of roles and states. Its own objects follow GTK's signals, and with
GTK 4.8 they can take a window that hides for the end of the whole program.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import gi
from desktop import Bus

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

ROOT = "/org/a11y/atspi/accessible/root"
SWITCH = 130


def name_role(role: int) -> str:
    """A switch, whose role is newer than this AT-SPI may be, is a check box, as in GTK 4.8."""
    return "check box" if role == SWITCH else str(Atspi.role_get_name(Atspi.Role(role)))


def holds_state(words: list[int], state: str) -> bool:
    word, bit = divmod(getattr(Atspi.StateType, state.upper()), 32)
    return bool(words[word] >> bit & 1)


def without_mnemonic(name: str) -> str:
    """GTK 4.8 calls a button with a mnemonic "_Open Open"."""
    marked, plain = name[: len(name) // 2], name[len(name) // 2 + 1 :]
    return plain if "_" in marked and marked.replace("_", "", 1) == plain else name


@dataclass(frozen=True)
class Widget:
    """Each question goes to the program, and raises GLib.Error if the widget has gone."""

    bus: Bus
    address: str
    path: str = ROOT

    def _call(self, method: str, *arguments: GLib.Variant) -> Any:
        return self.bus.call(self.address, self.path, f"org.a11y.atspi.{method}", *arguments)[0]

    def _access(self, method: str, name: str, *value: GLib.Variant) -> tuple[Any, ...]:
        words = (GLib.Variant("s", word) for word in f"org.a11y.atspi.{name}".rsplit(".", 1))
        method = f"org.freedesktop.DBus.Properties.{method}"
        return self.bus.call(self.address, self.path, method, *words, *value)

    def _get(self, name: str) -> Any:
        return self._access("Get", name)[0]

    def at(self, path: str) -> "Widget":
        """Another widget of the same program."""
        return replace(self, path=path)

    @property
    def name(self) -> str:
        return without_mnemonic(self._get("Accessible.Name"))

    @property
    def description(self) -> str:
        return str(self._get("Accessible.Description"))

    @property
    def role(self) -> str:
        return name_role(self._call("Accessible.GetRole"))

    def has_state(self, state: str) -> bool:
        return holds_state(self._call("Accessible.GetState"), state)

    @property
    def parent(self) -> "Widget":
        return self.at(self._get("Accessible.Parent")[1])

    def child(self, index: int) -> "Widget":
        return self.at(self._call("Accessible.GetChildAtIndex", GLib.Variant("i", index))[1])

    def list_children(self) -> list["Widget"]:
        """In one call, which with GTK 4.8 skips a stack's pages."""
        return [Widget(self.bus, *child) for child in self._call("Accessible.GetChildren")]

    def ask_for_children(self) -> list["Widget"]:
        """All of them, one by one."""
        children: list[Widget] = []
        with contextlib.suppress(GLib.Error):
            while True:
                children.append(self.child(len(children)))
        return children

    def walk(self) -> Iterator["Widget"]:
        """Itself and all that is shown in it."""
        if self.has_state("visible"):
            yield self
            for child in self.ask_for_children():
                yield from child.walk()

    @property
    def extents(self) -> tuple[int, int, int, int]:
        """Left, top, width and height within its window."""
        space = GLib.Variant("u", Atspi.CoordType.WINDOW)
        left, top, width, height = self._call("Component.GetExtents", space)
        return left, top, width, height

    def activate(self) -> None:
        self._call("Action.DoAction", GLib.Variant("i", 0))

    def select_child(self, index: int) -> None:
        self._call("Selection.SelectChild", GLib.Variant("i", index))

    @property
    def value(self) -> float:
        return float(self._get("Value.CurrentValue"))

    def set_value(self, value: float) -> None:
        self._access("Set", "Value.CurrentValue", GLib.Variant("v", GLib.Variant("d", value)))

    @property
    def range(self) -> tuple[float, float]:
        return self._get("Value.MinimumValue"), self._get("Value.MaximumValue")

    @property
    def text(self) -> str:
        ends = (GLib.Variant("i", end) for end in (0, self._get("Text.CharacterCount")))
        return str(self._call("Text.GetText", *ends))

    def set_text(self, text: str) -> None:
        self._call("EditableText.SetTextContents", GLib.Variant("s", text))

    @property
    def caret(self) -> int:
        return int(self._get("Text.CaretOffset"))

    @property
    def has_selection(self) -> bool:
        return bool(self._call("Text.GetNSelections"))


def find_program(bus: Bus, pid: int) -> Widget | None:
    """The root of a process's widgets, once it has a window."""
    for root in Widget(bus, "org.a11y.atspi.Registry").list_children():
        with contextlib.suppress(GLib.Error):  # the registry may still list one that has ended
            if bus.get_pid(root.address) == pid and root.list_children():
                return root
    return None

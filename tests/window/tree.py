# SPDX-License-Identifier: GPL-3.0-or-later
"""What a program shows, read from its accessibility cache in one call. Asking widget by widget
takes a thousand calls, during which the widgets change."""

import contextlib
import functools
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gi.repository import GLib
from widget import Widget, holds_state, name_role, without_mnemonic

ITEM = GLib.VariantType("((so)(so)(so)iiassusau)")
DOUBT_SECONDS = 2


class Item(NamedTuple):
    path: str
    parent: str
    n_children: int
    name: str
    role: str
    is_visible: bool


@functools.cache
def parse(content: bytes) -> tuple[int, Item]:
    """An item and its place among its siblings. Unpacking is slow, and few items ever change."""
    fields = GLib.Variant.new_from_bytes(ITEM, GLib.Bytes(content), True).unpack()
    (_, path), _, (_, parent), place, n_children, _, name, role, _, states = fields
    name, is_visible = without_mnemonic(name), holds_state(states, "visible")
    return place, Item(path, parent, n_children, name, name_role(role), is_visible)


class Tree:
    """GTK 4.8's cache has every widget that was ever asked for, and does not tell which of them are
    hidden. The number of a parent's children mostly gives that away, but not if one has made way
    for a new one. So each find is confirmed, and so is all else when nothing is found for long."""

    def __init__(self, root: Widget) -> None:
        self._root = root
        self._items: dict[str, Item] = {}
        self._children: dict[str, list[str]] = {}
        self._places: dict[str, tuple[str, int]] = {}  # the parent, and the index in it
        self._confirmed_at = time.monotonic()

    def search(self, wanted: Callable[[Item, Item], bool], limit: int | None = None) -> list[Item]:
        """The items that are shown and `wanted(window, item)`, in order."""
        while True:
            shown = [(items[0], item) for items in self._read() for item in items]
            found = [item for window, item in shown if wanted(window, item)][:limit]
            if not found and time.monotonic() < self._confirmed_at + DOUBT_SECONDS:
                return []
            if self._confirm(found or [item for _, item in shown]):
                return found

    def _confirm(self, items: list[Item]) -> bool:
        """Whether each is where the cache has it."""
        confirmed: set[str] = set()
        self._confirmed_at = time.monotonic()
        for path in (item.path for item in items):
            while path not in confirmed and self._places[path][0] != self._root.path:
                parent, index = self._places[path]
                if self._ask_for_child(parent, index) != path:
                    self._ask_for_children(parent)
                    return False
                confirmed.add(path)
                path = parent
        return True

    def _read(self) -> list[list[Item]]:
        """For each window, itself and then all that is in it."""
        asked: set[str] = set()
        while True:
            tops = [top.path for top in self._root.list_children()]
            self._read_cache()
            unread: list[str] = []
            windows = []
            for index, top in enumerate(tops):
                self._places[top] = (self._root.path, index)
                if items := list(self._walk(top, unread)):
                    windows.append(items)
            if asked.issuperset(unread):
                return windows
            # GTK puts a widget in the cache only once it has been asked for.
            while unread:
                asked.add(path := unread.pop())
                unread += self._ask_for_children(path)

    def _ask_for_child(self, path: str, index: int) -> str | None:
        with contextlib.suppress(GLib.Error):
            return self._root.at(path).child(index).path
        return None

    def _ask_for_children(self, path: str) -> list[str]:
        return [child.path for child in self._root.at(path).ask_for_children()]

    def _list_children(self, path: str) -> list[str]:
        """In one call, if the cache bears the answer out."""
        with contextlib.suppress(GLib.Error):
            children = [child.path for child in self._root.at(path).list_children()]
            if len(children) == self._items[path].n_children and self._are_own(path, children):
                return children
        return self._ask_for_children(path)

    def _are_own(self, path: str, children: list[str]) -> bool:
        return all(child in self._items and self._items[child].parent == path for child in children)

    def _read_cache(self) -> None:
        method = "org.a11y.atspi.Cache.GetItems"
        reply = self._root.bus.ask(self._root.address, "/org/a11y/atspi/cache", method)
        packed = reply.get_child_value(0)
        parts = (packed.get_child_value(i) for i in range(packed.n_children()))
        items = [item for _, item in sorted(parse(p.get_data_as_bytes().get_data()) for p in parts)]
        self._items = {item.path: item for item in items}
        self._children = defaultdict(list)
        for item in items:
            if item.is_visible:
                self._children[item.parent].append(item.path)

    def _walk(self, path: str, unread: list[str]) -> Iterator[Item]:
        item = self._items.get(path)
        if item is None:
            unread.append(path)
        elif item.is_visible:
            yield item
            children = self._children[path]
            if len(children) != item.n_children:
                children = self._list_children(path)
            for index, child in enumerate(children):
                self._places[child] = (path, index)
                yield from self._walk(child, unread)

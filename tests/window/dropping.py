# SPDX-License-Identifier: GPL-3.0-or-later
"""Gives the window files or a folder. Pasted files take the same way as dropped ones."""

NOTHING_YET = "There is no picture on the clipboard"


def drop(window, *paths):
    """Pastes again only if the window had not yet heard of the clipboard, since a second paste
    would start the work anew."""
    uris = "".join(f"{path.as_uri()}\r\n" for path in paths)
    window.desktop.write_clipboard(uris.encode(), "text/uri-list")

    def paste():
        misses = window.output().count(NOTHING_YET)
        window.catch_up()
        window.act("paste")
        return window.output().count(NOTHING_YET) == misses

    window.wait(paste, "the clipboard")

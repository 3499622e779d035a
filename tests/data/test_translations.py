# SPDX-License-Identifier: GPL-3.0-or-later

import gettext
import re
from pathlib import Path

import pytest

LANGUAGES = (Path(__file__).resolve().parents[2] / "po/LINGUAS").read_text().split()


def test_template_is_current(source, run, tmp_path):
    """If this fails, run build-aux/update-translations."""
    run(source / "build-aux/update-translations", tmp_path)
    templates = source / "po/halation.pot", tmp_path / "halation.pot"
    assert run("msgcomm", "--unique", *templates) == ""


@pytest.mark.parametrize("language", LANGUAGES)
def test_catalogue_is_complete(source, run, language):
    run("msgcmp", source / f"po/{language}.po", source / "po/halation.pot")
    run("msgfmt", "--check", "--output-file=/dev/null", source / f"po/{language}.po")


@pytest.mark.parametrize("language", LANGUAGES)
def test_translations_keep_options_and_markup(prefix, language):
    catalogue = gettext.translation("halation", prefix / "share/locale", [language])._catalog
    fixed = re.compile(r"--[a-z][a-z-]+|</?[a-z]+>|\b[A-Z]+_[A-Z_]+\b")
    for english, translated in catalogue.items():
        english = english if isinstance(english, str) else english[0]
        assert sorted(fixed.findall(translated)) == sorted(fixed.findall(english)), english

# SPDX-License-Identifier: GPL-3.0-or-later

# build-aux/update-translations keeps the template and the catalogues current.
i18n.gettext(meson.project_name())

localedir = meson.current_build_dir()
meson.add_devenv({'HALATION_LOCALEDIR': localedir})

# SPDX-License-Identifier: GPL-3.0-or-later

project(
  'halation',
  'c',
  version: '1.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.halation.Halation'

config = configuration_data()
config.set_quoted('HL_APP_ID', app_id)
config.set_quoted('HL_VERSION', meson.project_version())
config.set_quoted('HL_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Halation"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DCL_TARGET_OPENCL_VERSION=120',
  cc.get_supported_arguments(
    # GLib's callbacks fix their signatures, and parameter structs leave defaults out.
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

includes = include_directories('.', 'src', 'build-aux/precompiled')
precompiled_gio = meson.current_source_dir() / 'build-aux/precompiled/hl-precompiled-gio.h'
precompiled_adwaita = meson.current_source_dir() / 'build-aux/precompiled/hl-precompiled-adwaita.h'

subdir('po')
subdir('data')
subdir('kernels')
subdir('src')
if get_option('tests')
  subdir('tests')
  subdir('bench')
endif

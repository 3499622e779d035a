# SPDX-License-Identifier: GPL-3.0-or-later

core_deps = [
  dependency('gio-2.0', version: '>= 2.74'),
  dependency('lcms2'),
  cc.find_library('m', required: false),
]

core_dep = declare_dependency(
  link_with: static_library(
    'hl-core',
    'hl-colour-space.c',
    'hl-colour.c',
    'hl-error.c',
    'hl-image.c',
    'hl-locale.c',
    'hl-notes.c',
    'hl-remarks.c',
    'hl-stats.c',
    'hl-streams.c',
    'hl-text.c',
    include_directories: includes,
    dependencies: core_deps,
  ),
  include_directories: includes,
  dependencies: core_deps,
)

# SPDX-License-Identifier: GPL-3.0-or-later

support_includes = include_directories('..')

support_dep = declare_dependency(
  link_with: static_library(
    'hl-test-support',
    'test-images.c',
    include_directories: support_includes,
    dependencies: core_dep,
  ),
  include_directories: support_includes,
  dependencies: core_dep,
)

engine_support_dep = declare_dependency(
  link_with: static_library(
    'hl-test-engine',
    'test-engine.c',
    dependencies: [support_dep, engine_dep],
  ),
  dependencies: [support_dep, engine_dep],
)

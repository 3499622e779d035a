# SPDX-License-Identifier: GPL-3.0-or-later

support_dep = declare_dependency(
  link_with: static_library('hl-test-support', 'test-images.c', dependencies: core_dep),
  include_directories: include_directories('..'),
  dependencies: core_dep,
)

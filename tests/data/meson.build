# SPDX-License-Identifier: GPL-3.0-or-later

test(
  'data',
  python,
  args: [pytest, meson.current_source_dir()],
  suite: 'data',
  protocol: 'tap',
  timeout: 60,
  env: {
    'HALATION_BUILD': meson.project_build_root(),
    'HALATION_PREFIX': get_option('prefix'),
    'LC_ALL': 'C.UTF-8',
  },
)

# SPDX-License-Identifier: GPL-3.0-or-later

foreach name : ['codecs', 'files']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support_dep, io_dep]),
    suite: 'io',
    protocol: 'tap',
    env: test_env,
  )
endforeach

# Compiled without their libraries' macros, these descriptors take the place of the build's own.
test(
  'missing',
  executable(
    'test-missing',
    'test-missing.c',
    optional_descriptors,
    dependencies: [support_dep, io_dep],
  ),
  suite: 'io',
  protocol: 'tap',
  env: test_env,
)

sampled += {
  'io': {
    'env': {'HALATION_CLI': cli.full_path(), 'G_DEBUG': 'fatal-warnings', 'LC_ALL': 'C.UTF-8'},
    'depends': cli,
    'timeout': 120,
    'priority': 5,
  },
}
test(
  'formats',
  python,
  args: [pytest, meson.current_source_dir()],
  suite: ['io', 'slow'],
  protocol: 'tap',
  kwargs: sampled['io'],
)

# SPDX-License-Identifier: GPL-3.0-or-later

examine_env = test_env
examine_env.set('G_TEST_SRCDIR', meson.current_source_dir())
examine_env.set('HALATION_CLI', cli.full_path())

foreach name : ['findings', 'observer']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [lab_dep, engine_support_dep]),
    suite: 'examine',
    protocol: 'tap',
    env: examine_env,
    timeout: 180,
    priority: 1,
  )
endforeach

test(
  'examine',
  python,
  args: [pytest, meson.current_source_dir()],
  env: examine_env,
  depends: cli,
  suite: 'examine',
  protocol: 'tap',
  timeout: 120,
)

# SPDX-License-Identifier: GPL-3.0-or-later

engine_tests = {}
foreach name : [
  'parity',
  'conversions',
  'cube',
  'finishing',
  'photo',
  'pipeline',
  'recipe',
  'schedule',
  'steps',
  'values',
  'worker',
]
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: engine_support_dep)
  engine_tests += {name: program}
  # The first to run compiles most kernels for the others.
  test(
    name,
    program,
    suite: 'engine',
    protocol: 'tap',
    env: test_env,
    timeout: 120,
    priority: name == 'parity' ? 10 : 0,
  )
endforeach

test(
  'devices',
  executable(
    'test-devices',
    'test-devices.c',
    dependencies: engine_support_dep,
    link_args: [
      '-Wl,--wrap=clGetDeviceIDs',
      '-Wl,--wrap=clGetDeviceInfo',
      '-Wl,--wrap=clGetEventProfilingInfo',
      '-Wl,--wrap=clGetPlatformInfo',
    ],
  ),
  suite: 'engine',
  protocol: 'tap',
  env: test_env,
  timeout: 120,
)

test(
  'oclgrind',
  python,
  args: [pytest, files('test_oclgrind.py')],
  suite: 'oclgrind',
  protocol: 'tap',
  env: {'TEST_PARITY': engine_tests['parity'].full_path()},
  depends: engine_tests['parity'],
  timeout: 120,
)

# SPDX-License-Identifier: GPL-3.0-or-later

test(
  'signature',
  executable('test-signature', 'test-signature.c', dependencies: steps_dep),
  suite: 'kernel',
  protocol: 'tap',
  env: test_env,
)

cuda_env = test_env
cuda_env.set('G_TEST_SRCDIR', meson.current_source_dir())

test(
  'cuda',
  executable('test-cuda', 'test-cuda.c', dependencies: steps_dep),
  suite: 'kernel',
  protocol: 'tap',
  env: cuda_env,
  timeout: 120,
)

kernel_env = test_env
kernel_env.set('HALATION_CLI', cli.full_path())

foreach name : ['cuda_pictures', 'depth', 'examples', 'faults', 'passes', 'pictures', 'values']
  test(
    'kernel_' + name,
    python,
    args: [pytest, files('test_@0@.py'.format(name))],
    suite: 'kernel',
    protocol: 'tap',
    env: kernel_env,
    depends: cli,
    timeout: 180,
    priority: 1,
  )
endforeach

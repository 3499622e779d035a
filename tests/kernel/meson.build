# SPDX-License-Identifier: GPL-3.0-or-later

test(
  'signature',
  executable('test-signature', 'test-signature.c', dependencies: steps_dep),
  suite: 'kernel',
  protocol: 'tap',
  env: test_env,
)

kernel_env = test_env
kernel_env.set('HALATION_CLI', cli.full_path())

test(
  'kernel',
  python,
  args: [pytest, files('test_kernel.py')],
  env: kernel_env,
  depends: cli,
  suite: 'kernel',
  protocol: 'tap',
  timeout: 90,
)

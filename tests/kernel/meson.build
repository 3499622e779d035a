# SPDX-License-Identifier: GPL-3.0-or-later

test(
  'signature',
  executable('test-signature', 'test-signature.c', dependencies: steps_dep),
  suite: 'kernel',
  protocol: 'tap',
  env: test_env,
)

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

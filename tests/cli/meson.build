# SPDX-License-Identifier: GPL-3.0-or-later

cli_env = test_env
cli_env.set('HALATION_CLI', cli.full_path())

foreach name : ['commands', 'kernel_cache', 'sweep', 'host_code']
  test(
    name,
    python,
    args: [pytest, files('test_@0@.py'.format(name))],
    suite: name == 'kernel_cache' ? ['cli', 'slow'] : 'cli',
    protocol: 'tap',
    env: cli_env,
    depends: cli,
    timeout: 180,
  )
endforeach

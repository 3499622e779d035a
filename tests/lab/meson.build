# SPDX-License-Identifier: GPL-3.0-or-later

test(
  'benchmark',
  executable('test-benchmark', 'test-benchmark.c', dependencies: [lab_dep, support_dep]),
  suite: 'lab',
  protocol: 'tap',
  env: test_env,
  timeout: 60,
)

test(
  'sweep',
  executable('test-sweep', 'test-sweep.c', dependencies: lab_dep),
  suite: 'lab',
  protocol: 'tap',
  env: test_env,
)

test(
  'lesson',
  executable('test-lesson', 'test-lesson.c', dependencies: [lab_dep, support_dep]),
  suite: 'lab',
  protocol: 'tap',
  env: test_env,
)

lab_env = test_env
lab_env.set('HALATION_CLI', cli.full_path())

sampled += {'lab': {'env': lab_env, 'depends': cli, 'timeout': 90, 'priority': 5}}
test(
  'coursework',
  python,
  args: [pytest, meson.current_source_dir()],
  suite: ['lab', 'slow'],
  protocol: 'tap',
  kwargs: sampled['lab'],
)

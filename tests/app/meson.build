# SPDX-License-Identifier: GPL-3.0-or-later

# The parts of the window that need no display: the source of each, and what it builds on.
app_tests = {
  'document': ['model/hl-document.c', [lab_dep]],
  'preview-state': ['model/hl-preview-state.c', []],
  'viewport': ['canvas/hl-viewport.c', [engine_dep, dependency('graphene-1.0')]],
}

foreach name, part : app_tests
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      meson.project_source_root() / 'src/app' / part[0],
      dependencies: [core_dep, part[1]],
    ),
    suite: 'app',
    protocol: 'tap',
    env: test_env,
  )
endforeach

test(
  'looks',
  executable(
    'test-looks',
    'test-looks.c',
    '../../src/app/model/hl-document.c',
    '../../src/app/model/hl-watch.c',
    '../../src/app/photo/hl-folder-job.c',
    dependencies: lab_dep,
  ),
  suite: 'app',
  protocol: 'tap',
  env: test_env,
)

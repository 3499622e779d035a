# SPDX-License-Identifier: GPL-3.0-or-later

# A kernel's time limit includes compiling it, which takes long on a busy machine.
test_env = environment(
  {'G_DEBUG': 'fatal-criticals', 'LC_ALL': 'C.UTF-8', 'HALATION_KERNEL_SECONDS': '120'},
)

# The distribution's packages install their modules for its own Python, which may not be first in
# PATH. Use as: test(NAME, python, args: [pytest, files(…)], …).
python = find_program('/usr/bin/python3', 'python3')
pytest = ['-B', '-m', 'pytest', '--tap']

# build-aux/test runs the suite "slow" only on the sanitized build. In its place the plain build
# gets the suite "sample", from each folder that enters its options for test() here.
sampled = {}

# build-aux/test runs these two side by side, with the linters, so they get more time.
# Meson would have every allocation filled, which slows the OpenCL compiler by an eighth.
add_test_setup('plain', timeout_multiplier: 8, env: {'MALLOC_PERTURB_': '0'})
add_test_setup(
  'sanitized',
  timeout_multiplier: 10,
  exclude_suites: ['data', 'fuzz', 'oclgrind', 'sample'],
  env: {
    'ASAN_OPTIONS': ':'.join(
      'detect_leaks=1',
      'allocator_may_return_null=1',
      'exitcode=86',
      'quarantine_size_mb=32',
      # An OpenCL driver's LLVM installs a signal stack of its own, which ASan would try to free.
      'use_sigaltstack=0',
      # ASan misjudges the thread-local storage of libraries loaded late, and crashes at exit.
      'intercept_tls_get_addr=0',
    ),
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
      meson.current_source_dir() / 'leaks.supp',
    ),
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1:exitcode=86',
    'MALLOC_PERTURB_': '0',
    'G_SLICE': 'always-malloc',
    'PYTEST_ADDOPTS': '-m "not plain_only"',
    # Other drivers leak as soon as they are loaded, as Mesa does.
    'OCL_ICD_VENDORS': 'pocl.icd',
  },
)

subdir('support')
subdir('core')
subdir('engine')
subdir('cli')
subdir('io')
if get_option('gui')
  subdir('app')
  subdir('window')
  subdir('data')
endif
subdir('examine')
subdir('fuzz')
subdir('kernel')
subdir('lab')

foreach folder, options : sampled
  test(
    folder,
    python,
    args: [pytest, meson.current_source_dir() / folder, '-m', 'plain_only or both_builds'],
    suite: 'sample',
    protocol: 'tap',
    kwargs: options,
  )
endforeach

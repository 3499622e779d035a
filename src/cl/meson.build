# SPDX-License-Identifier: GPL-3.0-or-later

cl_deps = [core_dep, dependency('OpenCL')]

cl_dep = declare_dependency(
  link_with: static_library(
    'hl-cl',
    'hl-bandwidth.c',
    'hl-compiled-file.c',
    'hl-device-info.c',
    'hl-device.c',
    'hl-devices.c',
    'hl-kernel-cache.c',
    'hl-launch-plan.c',
    'hl-launch.c',
    'hl-opencl.c',
    'hl-plan-runner.c',
    'hl-plan.c',
    'hl-pool.c',
    'hl-program.c',
    'hl-recording.c',
    'hl-report.c',
    'hl-run.c',
    'hl-self-test.c',
    'hl-surface.c',
    'hl-transfer.c',
    c_pch: precompiled_gio,
    dependencies: cl_deps,
  ),
  dependencies: [cl_deps, kernels_dep],
)

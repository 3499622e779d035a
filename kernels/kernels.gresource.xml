<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/org/halation/Halation/kernels">
    <file>copy.cl</file>
    <file>examples/cuda.cu</file>
    <file>examples/edges.cl</file>
    <file>examples/emboss.cl</file>
    <file>examples/swirl.cl</file>
    <file>examples/template.cl</file>
    <file>examples/vignette.cl</file>
    <file>host/host.c.in</file>
    <file>probe.cl</file>
    <file>observer/builtins.cl</file>
    <file alias="sequential/hl-glow.c">photo/hl-glow.c</file>
    <file alias="sequential/hl-loops.c">loops/hl-loops.c</file>
    <file alias="sequential/hl-taps.c">course/hl-taps.c</file>
    <file>textbook/bloom.cl</file>
    <file>textbook/blur.cl</file>
    <file>textbook/channel.cl</file>
    <file>textbook/enlarge.cl</file>
    <file>textbook/flip.cl</file>
    <file>textbook/grey.cl</file>
    <file>textbook/prelude.cl</file>
    <file>textbook/premultiply.cl</file>
    <file>textbook/resize.cl</file>
    <file>textbook/rotate.cl</file>
    <file>textbook/soft-bloom.cl</file>
    <file>tuned/cpu/bilinear.cl</file>
    <file>tuned/cpu/channel.cl</file>
    <file>tuned/cpu/enlarge.cl</file>
    <file>tuned/cpu/flip.cl</file>
    <file>tuned/cpu/gaussian.cl</file>
    <file>tuned/cpu/grey.cl</file>
    <file>tuned/cpu/pairs.cl</file>
    <file>tuned/cpu/prelude.cl</file>
    <file>tuned/cpu/resample.cl</file>
    <file>tuned/cpu/resize-narrow.cl</file>
    <file>tuned/cpu/resize.cl</file>
    <file>tuned/cpu/rotate.cl</file>
    <file>tuned/cpu/soft-bloom.cl</file>
    <file>tuned/gpu/channel.cl</file>
    <file>tuned/gpu/enlarge.cl</file>
    <file>tuned/gpu/flip.cl</file>
    <file>tuned/gpu/gaussian-wide.cl</file>
    <file>tuned/gpu/gaussian.cl</file>
    <file>tuned/gpu/grey.cl</file>
    <file>tuned/gpu/prelude.cl</file>
    <file>tuned/gpu/resize.cl</file>
    <file>tuned/gpu/rotate.cl</file>
    <file>user/cuda.cl</file>
    <file>user/guard.cl</file>
    <file>user/stand-in.cl</file>
  </gresource>
</gresources>

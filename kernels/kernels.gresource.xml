<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/org/halation/Halation/kernels">
    <file>copy.cl</file>
    <file>either/prelude.cl</file>
    <file>either/rays.cl</file>
    <file>examples/cuda.cu</file>
    <file>examples/edges.cl</file>
    <file>examples/emboss.cl</file>
    <file>examples/swirl.cl</file>
    <file>examples/template.cl</file>
    <file>examples/vignette.cl</file>
    <file>host/host.c.in</file>
    <file>lessons/bloom.lesson</file>
    <file>lessons/blur-fused.cl</file>
    <file>lessons/blur-pass.cl</file>
    <file>lessons/blur-strided.cl</file>
    <file>lessons/blur-tile.cl</file>
    <file>lessons/blur-window.cl</file>
    <file>lessons/bug-barrier.cl</file>
    <file>lessons/bug-guard.cl</file>
    <file>lessons/bug-shared.cl</file>
    <file>lessons/channels.cl</file>
    <file>lessons/faster-blur.lesson</file>
    <file>lessons/find-the-bug.lesson</file>
    <file>lessons/flip-tile.cl</file>
    <file>lessons/gather-and-scatter.lesson</file>
    <file>lessons/grey.cl</file>
    <file>lessons/grey.cu</file>
    <file>lessons/groups.cl</file>
    <file>lessons/hits.cl</file>
    <file>lessons/loop-to-kernel.lesson</file>
    <file>lessons/normalised.cl</file>
    <file>lessons/sampler.cl</file>
    <file>lessons/samplers.lesson</file>
    <file>lessons/small-bloom.cl</file>
    <file>lessons/stride.cl</file>
    <file>probe.cl</file>
    <file>observer/builtins.cl</file>
    <file alias="sequential/hl-adjust.c">photo/hl-adjust.c</file>
    <file alias="sequential/hl-crop.c">photo/hl-crop.c</file>
    <file alias="sequential/hl-grain.c">photo/hl-grain.c</file>
    <file alias="sequential/hl-halation.c">photo/hl-halation.c</file>
    <file alias="sequential/hl-lut.c">photo/hl-lut.c</file>
    <file alias="sequential/hl-shader.c">photo/hl-shader.c</file>
    <file alias="sequential/hl-soft-bloom.c">photo/hl-soft-bloom.c</file>
    <file alias="sequential/hl-streaks.c">photo/hl-streaks.c</file>
    <file alias="sequential/hl-vignette.c">photo/hl-vignette.c</file>
    <file alias="sequential/hl-loops.c">loops/hl-loops.c</file>
    <file alias="sequential/hl-sharpen.c">photo/hl-sharpen.c</file>
    <file alias="sequential/hl-taps.c">course/hl-taps.c</file>
    <file>textbook/bloom.cl</file>
    <file>textbook/blur.cl</file>
    <file>textbook/channel.cl</file>
    <file>textbook/convert.cl</file>
    <file>textbook/crop.cl</file>
    <file>textbook/deep.cl</file>
    <file>textbook/enlarge.cl</file>
    <file>textbook/flip.cl</file>
    <file>textbook/grey.cl</file>
    <file>textbook/photo/adjust.cl</file>
    <file>textbook/photo/glow.cl</file>
    <file>textbook/photo/grain.cl</file>
    <file>textbook/photo/halation.cl</file>
    <file>textbook/photo/lut.cl</file>
    <file>textbook/photo/prelude.cl</file>
    <file>textbook/photo/soft-bloom.cl</file>
    <file>textbook/photo/streaks.cl</file>
    <file>textbook/photo/vignette.cl</file>
    <file>textbook/prelude.cl</file>
    <file>textbook/premultiply.cl</file>
    <file>textbook/pyramid.cl</file>
    <file>textbook/resize.cl</file>
    <file>textbook/rotate.cl</file>
    <file>textbook/sharpen.cl</file>
    <file>tuned/cpu/bilinear.cl</file>
    <file>tuned/cpu/channel.cl</file>
    <file>tuned/cpu/convert.cl</file>
    <file>tuned/cpu/crop.cl</file>
    <file>tuned/cpu/enlarge.cl</file>
    <file>tuned/cpu/flip.cl</file>
    <file>tuned/cpu/gaussian-deep.cl</file>
    <file>tuned/cpu/gaussian.cl</file>
    <file>tuned/cpu/grey.cl</file>
    <file>tuned/cpu/pairs.cl</file>
    <file>tuned/cpu/photo.cl</file>
    <file>tuned/cpu/prelude.cl</file>
    <file>tuned/cpu/quads.cl</file>
    <file>tuned/cpu/pyramid.cl</file>
    <file>tuned/cpu/reals.cl</file>
    <file>tuned/cpu/resample.cl</file>
    <file>tuned/cpu/resize-narrow.cl</file>
    <file>tuned/cpu/resize.cl</file>
    <file>tuned/cpu/rotate-floats.cl</file>
    <file>tuned/cpu/rotate.cl</file>
    <file>tuned/cpu/sharpen.cl</file>
    <file>tuned/cpu/tiles.cl</file>
    <file>tuned/cpu/weigh.cl</file>
    <file>tuned/gpu/channel.cl</file>
    <file>tuned/gpu/enlarge.cl</file>
    <file>tuned/gpu/flip.cl</file>
    <file>tuned/gpu/gaussian-wide.cl</file>
    <file>tuned/gpu/gaussian.cl</file>
    <file>tuned/gpu/grey.cl</file>
    <file>tuned/gpu/nvidia.cl</file>
    <file>tuned/gpu/photo.cl</file>
    <file>tuned/gpu/prelude.cl</file>
    <file>tuned/gpu/pyramid.cl</file>
    <file>tuned/gpu/resize.cl</file>
    <file>tuned/gpu/rotate.cl</file>
    <file>user/cuda.cl</file>
    <file>user/guard.cl</file>
    <file>user/stand-in.cl</file>
  </gresource>
</gresources>

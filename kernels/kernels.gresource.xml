<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/org/halation/Halation/kernels">
    <file>examples/edges.cl</file>
    <file>examples/emboss.cl</file>
    <file>examples/swirl.cl</file>
    <file>examples/template.cl</file>
    <file>examples/vignette.cl</file>
    <file>probe.cl</file>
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
    <file>tuned/channel.cl</file>
    <file>tuned/enlarge.cl</file>
    <file>tuned/flip.cl</file>
    <file>tuned/gaussian.cl</file>
    <file>tuned/grey.cl</file>
    <file>tuned/pairs.cl</file>
    <file>tuned/prelude.cl</file>
    <file>tuned/resample.cl</file>
    <file>tuned/resize.cl</file>
    <file>tuned/rotate.cl</file>
    <file>tuned/soft-bloom.cl</file>
    <file>tuned/vectors.cl</file>
  </gresource>
</gresources>

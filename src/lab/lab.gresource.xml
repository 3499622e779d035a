<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/org/halation/Halation/lab">
    <file>classic.assignment</file>
    <file alias="feedback.css">mark/feedback.css</file>
    <file>looks/cinema.recipe</file>
    <file>looks/dream.recipe</file>
    <file>looks/faded.recipe</file>
    <file>looks/golden.recipe</file>
    <file>looks/neon.recipe</file>
    <file>looks/silver.recipe</file>
  </gresource>
</gresources>

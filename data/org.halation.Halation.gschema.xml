<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<schemalist>
  <schema id="org.halation.Halation" path="/org/halation/Halation/">
    <key name="window-size" type="(ii)">
      <default>(1240, 820)</default>
      <summary>The window’s width and height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="sidebar" type="b">
      <default>true</default>
      <summary>Whether the steps are shown</summary>
    </key>
    <key name="timings" type="b">
      <default>true</default>
      <summary>Whether the timings are shown</summary>
    </key>
    <key name="device" type="s">
      <default>''</default>
      <summary>The OpenCL device</summary>
      <description>Its name, then its platform in brackets. If this is empty or the device is gone, the best one is taken.</description>
    </key>
    <key name="last-folder" type="s">
      <default>''</default>
      <summary>The URI of the folder that file dialogs start in</summary>
    </key>
  </schema>
</schemalist>

<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/org/halation/Halation">
    <file preprocess="xml-stripblanks">coursework.ui</file>
    <file preprocess="xml-stripblanks">help.ui</file>
    <file preprocess="xml-stripblanks">hl-captions.ui</file>
    <file preprocess="xml-stripblanks">hl-check-panel.ui</file>
    <file preprocess="xml-stripblanks">hl-code-view.ui</file>
    <file preprocess="xml-stripblanks">hl-editor.ui</file>
    <file preprocess="xml-stripblanks">hl-inspector.ui</file>
    <file preprocess="xml-stripblanks">hl-local-size.ui</file>
    <file preprocess="xml-stripblanks">hl-param-row.ui</file>
    <file preprocess="xml-stripblanks">hl-presentation.ui</file>
    <file preprocess="xml-stripblanks">hl-profile-page.ui</file>
    <file preprocess="xml-stripblanks">hl-scoreboard.ui</file>
    <file preprocess="xml-stripblanks">hl-sidebar.ui</file>
    <file preprocess="xml-stripblanks">hl-source-view.ui</file>
    <file preprocess="xml-stripblanks">hl-stage-tile.ui</file>
    <file preprocess="xml-stripblanks">hl-stages.ui</file>
    <file preprocess="xml-stripblanks">hl-starter-list.ui</file>
    <file preprocess="xml-stripblanks">hl-step-card.ui</file>
    <file preprocess="xml-stripblanks">hl-timing-bar.ui</file>
    <file preprocess="xml-stripblanks">hl-timings.ui</file>
    <file preprocess="xml-stripblanks">hl-verdict-row.ui</file>
    <file preprocess="xml-stripblanks">hl-window.ui</file>
    <file preprocess="xml-stripblanks" alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>style.css</file>
    <file>sample.jpg</file>
  </gresource>
  <gresource prefix="/org/halation/Halation/icons/scalable">
    <file alias="apps/org.halation.Halation.svg">icons/hicolor/scalable/apps/org.halation.Halation.svg</file>
    <file alias="actions/hl-chart-symbolic.svg">icons/hl-chart-symbolic.svg</file>
    <file alias="actions/hl-reset-symbolic.svg">icons/hl-reset-symbolic.svg</file>
    <file alias="actions/hl-split-symbolic.svg">icons/hl-split-symbolic.svg</file>
    <file alias="actions/hl-tools-symbolic.svg">icons/hl-tools-symbolic.svg</file>
  </gresource>
</gresources>

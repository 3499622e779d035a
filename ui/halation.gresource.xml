<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-3.0-or-later -->
<gresources>
  <gresource prefix="/org/halation/Halation">
    <file preprocess="xml-stripblanks">course/hl-coursework-dialog.ui</file>
    <file preprocess="xml-stripblanks">help.ui</file>
    <file preprocess="xml-stripblanks">canvas/hl-captions.ui</file>
    <file preprocess="xml-stripblanks">crop/hl-crop-bar.ui</file>
    <file preprocess="xml-stripblanks">marking/hl-check-panel.ui</file>
    <file preprocess="xml-stripblanks">marking/hl-class-page.ui</file>
    <file preprocess="xml-stripblanks">marking/hl-grade-view.ui</file>
    <file preprocess="xml-stripblanks">widgets/hl-code-view.ui</file>
    <file preprocess="xml-stripblanks">editor/hl-editor.ui</file>
    <file preprocess="xml-stripblanks">host/hl-host-page.ui</file>
    <file preprocess="xml-stripblanks">host/hl-timeline.ui</file>
    <file preprocess="xml-stripblanks">examine/hl-compare-panel.ui</file>
    <file preprocess="xml-stripblanks">examine/hl-comparison-view.ui</file>
    <file preprocess="xml-stripblanks">examine/hl-examine-panel.ui</file>
    <file preprocess="xml-stripblanks">inspect/hl-inspector.ui</file>
    <file preprocess="xml-stripblanks">inspect/hl-local-size.ui</file>
    <file preprocess="xml-stripblanks">photo/hl-browser.ui</file>
    <file preprocess="xml-stripblanks">photo/hl-look-panel.ui</file>
    <file preprocess="xml-stripblanks">photo/hl-look-tile.ui</file>
    <file preprocess="xml-stripblanks">sidebar/hl-binding-row.ui</file>
    <file preprocess="xml-stripblanks">sidebar/hl-kernel-chooser.ui</file>
    <file preprocess="xml-stripblanks">sidebar/hl-kernel-panel.ui</file>
    <file preprocess="xml-stripblanks">sidebar/hl-param-row.ui</file>
    <file preprocess="xml-stripblanks">course/hl-profile-page.ui</file>
    <file preprocess="xml-stripblanks">course/hl-sweep-form.ui</file>
    <file preprocess="xml-stripblanks">course/hl-benchmark-view.ui</file>
    <file preprocess="xml-stripblanks">sidebar/hl-sidebar.ui</file>
    <file preprocess="xml-stripblanks">inspect/hl-source-view.ui</file>
    <file preprocess="xml-stripblanks">inspect/hl-stage-tile.ui</file>
    <file preprocess="xml-stripblanks">inspect/hl-stages.ui</file>
    <file preprocess="xml-stripblanks">present/hl-scene-dialog.ui</file>
    <file preprocess="xml-stripblanks">present/hl-presentation-bar.ui</file>
    <file preprocess="xml-stripblanks">present/hl-slider-list.ui</file>
    <file preprocess="xml-stripblanks">editor/hl-starter-list.ui</file>
    <file preprocess="xml-stripblanks">sidebar/hl-step-card.ui</file>
    <file preprocess="xml-stripblanks">timings/hl-timing-bar.ui</file>
    <file preprocess="xml-stripblanks">timings/hl-timings.ui</file>
    <file preprocess="xml-stripblanks">marking/hl-verdict-row.ui</file>
    <file preprocess="xml-stripblanks">hl-window.ui</file>
    <file preprocess="xml-stripblanks" alias="gtk/help-overlay.ui">help-overlay.ui</file>
    <file>style.css</file>
    <file>sample.jpg</file>
  </gresource>
  <gresource prefix="/org/halation/Halation/icons/scalable">
    <file alias="apps/org.halation.Halation.svg">icons/hicolor/scalable/apps/org.halation.Halation.svg</file>
    <file alias="actions/hl-chart-symbolic.svg">icons/hl-chart-symbolic.svg</file>
    <file alias="actions/hl-crop-symbolic.svg">icons/hl-crop-symbolic.svg</file>
    <file alias="actions/hl-reset-symbolic.svg">icons/hl-reset-symbolic.svg</file>
    <file alias="actions/hl-split-symbolic.svg">icons/hl-split-symbolic.svg</file>
    <file alias="actions/hl-swap-symbolic.svg">icons/hl-swap-symbolic.svg</file>
    <file alias="actions/hl-tools-symbolic.svg">icons/hl-tools-symbolic.svg</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.oscilla.Oscilla</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Oscilla</name>
  <summary>Watch, analyse, control and fit dynamical systems</summary>
  <description>
    <p>
      Oscilla animates coupled oscillators and other dynamical systems above live charts. Drag sliders and
      masses, and compare thirty-one integrators side by side. Type a model as equations, a Lagrangian or a
      network of springs, then linearise it, control it, sweep it and fit it to lab data.
    </p>
  </description>
  <launchable type="desktop-id">org.oscilla.Oscilla.desktop</launchable>
  <provides>
    <binary>oscilla</binary>
    <mediatype>application/x-oscilla-experiment</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-oscilla-experiment">
    <comment>Oscilla experiment</comment>
    <sub-class-of type="text/plain"/>
    <icon name="oscilla"/>
    <glob pattern="*.oscilla"/>
  </mime-type>
</mime-info>

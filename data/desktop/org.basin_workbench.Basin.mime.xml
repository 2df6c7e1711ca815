<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-basin-model">
    <comment>Basin model</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.basin_workbench.Basin"/>
    <glob pattern="*.basin"/>
  </mime-type>
  <mime-type type="application/x-basin-workspace">
    <comment>Basin workspace</comment>
    <sub-class-of type="application/zip"/>
    <icon name="org.basin_workbench.Basin"/>
    <glob pattern="*.basinz"/>
  </mime-type>
  <mime-type type="application/x-basin-lesson">
    <comment>Basin lesson</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.basin_workbench.Basin"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>

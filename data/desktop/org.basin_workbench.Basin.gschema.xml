<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="basin">
  <!-- The values are AdwColorScheme's. -->
  <enum id="org.basin_workbench.Basin.ColorScheme">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="org.basin_workbench.Basin" path="/org/basin_workbench/Basin/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>720</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>true</default>
      <summary>Whether the window fills the screen</summary>
    </key>
    <key name="show-patterns" type="b">
      <default>true</default>
      <summary>Whether the list of patterns is shown</summary>
    </key>
    <key name="show-pane" type="b">
      <default>true</default>
      <summary>Whether the side pane is shown</summary>
    </key>
    <key name="color-scheme" enum="org.basin_workbench.Basin.ColorScheme">
      <default>"system"</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="text-scale" type="d">
      <range min="0.75" max="2"/>
      <default>1</default>
      <summary>Size of the text in drawings</summary>
    </key>
    <key name="play-speed" type="d">
      <range min="1" max="60"/>
      <default>8</default>
      <summary>Steps per second while playing</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The files last opened or saved, as URIs</summary>
    </key>
  </schema>
</schemalist>

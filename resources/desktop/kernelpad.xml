<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kernelpad+toml">
    <comment>Kernelpad pad</comment>
    <sub-class-of type="text/plain"/>
    <icon name="kernelpad"/>
    <glob pattern="*.pad.toml" weight="60"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.kernelpad.Kernelpad</id>
  <name>Kernelpad</name>
  <summary>Run, inspect, debug and tune OpenCL kernels</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Paste an OpenCL kernel, press Run, and see its buffers and pictures, with no host program to write. Kernelpad
      finds bad accesses and races, compares versions and devices, and lists the properties of every device.
    </p>
  </description>
  <launchable type="desktop-id">kernelpad.desktop</launchable>
  <provides>
    <binary>kernelpad</binary>
    <mediatype>text/x-opencl-src</mediatype>
    <mediatype>application/x-kernelpad+toml</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

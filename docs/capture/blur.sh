#!/bin/sh
# Blurs two frames of ffmpeg's test picture with OpenCL, and prints a checksum of the result.
exec ffmpeg -v error -init_hw_device opencl -f lavfi -i testsrc2=s=1280x720 -frames 2 \
    -vf format=gray,hwupload,avgblur_opencl=8,hwdownload,format=gray -f md5 -

# What is installed beside the programs, and the two Debian packages.
set(data ${CMAKE_INSTALL_DATADIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/kernels DESTINATION ${data}/kernelpad COMPONENT program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data}/doc/kernelpad COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md desktop/copyright
        DESTINATION ${data}/doc/kernelpad COMPONENT program)
install(FILES icons/kernelpad.svg DESTINATION ${data}/icons/hicolor/scalable/apps COMPONENT program)
install(FILES desktop/kernelpad.desktop DESTINATION ${data}/applications COMPONENT program)
install(FILES desktop/kernelpad.xml DESTINATION ${data}/mime/packages COMPONENT program)
install(FILES desktop/kernelpad.metainfo.xml DESTINATION ${data}/metainfo RENAME org.kernelpad.Kernelpad.metainfo.xml
        COMPONENT program)
install(FILES desktop/kernelpad.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT engine)
install(FILES desktop/copyright DESTINATION ${data}/doc/kernelpad-engine COMPONENT engine)
install(FILES desktop/kernelpad.bash DESTINATION ${data}/bash-completion/completions RENAME kernelpad COMPONENT engine)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME kernelpad)
set(CPACK_PACKAGE_CONTACT "The Kernelpad project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "playground for OpenCL kernels, and device explorer")
set(CPACK_PACKAGE_DESCRIPTION "Runs, inspects, debugs and tunes OpenCL kernels without a host program.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENT_PROGRAM_GROUP whole)
set(CPACK_COMPONENT_LIBRARY_GROUP whole)

# The dependencies that are named here are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_ENGINE_PACKAGE_NAME kernelpad-engine)
set(CPACK_DEBIAN_ENGINE_DESCRIPTION "The command line and the engine, which lend a machine's devices over ssh.")
set(CPACK_DEBIAN_ENGINE_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, qt6-image-formats-plugins")
set(CPACK_DEBIAN_ENGINE_PACKAGE_REPLACES "kernelpad (<< 0.2)")
set(CPACK_DEBIAN_ENGINE_PACKAGE_BREAKS "kernelpad (<< 0.2)")

string(REGEX MATCH "llvm-([0-9]+)" llvm_folder "${LIBCLANG_INCLUDE_DIR}")
set(CPACK_DEBIAN_WHOLE_PACKAGE_NAME kernelpad)
set(CPACK_DEBIAN_WHOLE_PACKAGE_DEPENDS "kernelpad-engine (= ${PROJECT_VERSION}), qt6-qpa-plugins, qt6-wayland, \
qt6-image-formats-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.5), fonts-dejavu-core, \
libclang-common-${CMAKE_MATCH_1}-dev")
set(CPACK_DEBIAN_WHOLE_PACKAGE_RECOMMENDS "binutils, openssh-client")
set(CPACK_DEBIAN_WHOLE_PACKAGE_SUGGESTS
    "clang-format, ffmpeg, opencl-clhpp-headers, ocl-icd-opencl-dev, python3-pyopencl, intel-opencl-icd, rocm-device-libs, clang")
include(CPack)

# What is installed beside the programs, and the Debian package.
set(data ${CMAKE_INSTALL_DATADIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/kernels DESTINATION ${data}/kernelpad COMPONENT program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data}/doc/kernelpad COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/README.md desktop/copyright DESTINATION ${data}/doc/kernelpad COMPONENT program)
install(FILES icons/kernelpad.svg DESTINATION ${data}/icons/hicolor/scalable/apps COMPONENT program)
install(FILES desktop/kernelpad.desktop DESTINATION ${data}/applications COMPONENT program)
install(FILES desktop/kernelpad.xml DESTINATION ${data}/mime/packages COMPONENT program)
install(FILES desktop/kernelpad.metainfo.xml DESTINATION ${data}/metainfo RENAME org.kernelpad.Kernelpad.metainfo.xml
        COMPONENT program)
install(FILES desktop/kernelpad.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES desktop/kernelpad.bash DESTINATION ${data}/bash-completion/completions RENAME kernelpad COMPONENT program)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME kernelpad)
set(CPACK_PACKAGE_CONTACT "The Kernelpad project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "playground for OpenCL kernels, and device explorer")
set(CPACK_PACKAGE_DESCRIPTION "Runs, inspects, debugs and tunes OpenCL kernels without a host program.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see: Qt's plugins, a font and clang's OpenCL headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-image-formats-plugins, libqt6svg6, fonts-dejavu-core, libclang-common-15-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, oclgrind, binutils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-format, opencl-clhpp-headers, ocl-icd-opencl-dev, python3-pyopencl")
include(CPack)

find_package(OpenCL REQUIRED)

add_library(kernelpad_opencl context.cpp devices.cpp event.cpp image.cpp names.cpp program.cpp properties.cpp
                             property_table.cpp)
add_library(Kernelpad::opencl ALIAS kernelpad_opencl)
set_target_properties(kernelpad_opencl PROPERTIES EXPORT_NAME opencl)
target_compile_features(kernelpad_opencl PUBLIC cxx_std_20)
target_include_directories(kernelpad_opencl PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(kernelpad_opencl PUBLIC OpenCL::OpenCL)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Kernelpad)
write_basic_package_version_file(KernelpadConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS kernelpad_opencl EXPORT KernelpadTargets COMPONENT library)
install(DIRECTORY include/kernelpad TYPE INCLUDE COMPONENT library)
install(EXPORT KernelpadTargets NAMESPACE Kernelpad:: DESTINATION ${package_dir} COMPONENT library)
install(FILES KernelpadConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/KernelpadConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT library)

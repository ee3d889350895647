# The layer lives in other people's programs. It has no Qt, brings its own C++ library, and exports only its entries.
add_library(kernelpad_capture MODULE
    Kernels.cpp Launches.cpp Layer.cpp Memories.cpp Programs.cpp Queues.cpp Replacements.cpp Session.cpp Snapshots.cpp)
target_include_directories(kernelpad_capture PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(kernelpad_capture PRIVATE -fno-sanitize=all -fvisibility=hidden)
target_link_options(kernelpad_capture PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc -Wl,-z,nodelete
                    -Wl,--no-undefined -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(kernelpad_capture PROPERTIES PREFIX "" OUTPUT_NAME capture
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/kernelpad)
install(TARGETS kernelpad_capture DESTINATION lib/kernelpad COMPONENT engine)

# A layer of the program: one folder, one target. Headers are included as "core/data/Array.h".
function(kernelpad_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(kernelpad_${name} ${layer_SOURCES})
    target_include_directories(kernelpad_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(kernelpad_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
    if(name STREQUAL "data")
        target_precompile_headers(kernelpad_data PRIVATE
            <QDir> <QHash> <QMap> <QRegularExpression> <QStringList> <algorithm> <cmath> <functional> <map> <memory>
            <optional> <set> <span> <variant> <vector>)
    elseif(NOT BUILD_SHARED_LIBS) # each of those has a definition of its own on the command line
        target_precompile_headers(kernelpad_${name} REUSE_FROM kernelpad_data)
    endif()
endfunction()

add_subdirectory(opencl)
add_subdirectory(capture)
add_subdirectory(data)
add_subdirectory(pad)
add_subdirectory(protocol)
add_subdirectory(engine)
add_subdirectory(analyzer)
add_subdirectory(client)
add_subdirectory(jobs)

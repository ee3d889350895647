# Debian keeps each LLVM in a folder of its own. The oldest that will do is the one that the package list names.
file(GLOB llvm_roots /usr/lib/llvm-1[5-9] /usr/lib/llvm-[2-9][0-9])
find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_roots} PATH_SUFFIXES include REQUIRED)
find_library(LIBCLANG_LIBRARY clang HINTS ${LIBCLANG_INCLUDE_DIR}/../lib REQUIRED)
file(GLOB clang_versions ${LIBCLANG_INCLUDE_DIR}/../lib*/clang/*)
find_path(CLANG_HEADER_DIR opencl-c-base.h HINTS ${clang_versions} PATH_SUFFIXES include REQUIRED)
find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${LIBCLANG_INCLUDE_DIR}/../lib REQUIRED)
find_library(LLVM_LIBRARY LLVM HINTS ${LIBCLANG_INCLUDE_DIR}/../lib REQUIRED)

add_subdirectory(instrument)

kernelpad_layer(analyzer
    SOURCES
        Analyzer.cpp BuiltInNotes.cpp BuiltIns.cpp Completions.cpp Declarations.cpp Explanations.cpp
        Renaming.cpp TranslationUnit.cpp TypeLayouts.cpp
    PUBLIC kernelpad_protocol
    PRIVATE kernelpad_instrument ${LIBCLANG_LIBRARY})
target_include_directories(kernelpad_analyzer SYSTEM PRIVATE ${LIBCLANG_INCLUDE_DIR})

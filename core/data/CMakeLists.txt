kernelpad_layer(data
    SOURCES
        Array.cpp Comparison.cpp Coverage.cpp ElementType.cpp Files.cpp ImageFormat.cpp InputError.cpp Number.cpp
        Phrase.cpp Random.cpp Scalar.cpp Scan.cpp Search.cpp Series.cpp Statistics.cpp
        formats/DataFile.cpp formats/ForeignFormats.cpp formats/NpyFile.cpp formats/Picture.cpp formats/RawFile.cpp
        formats/StoredArray.cpp formats/TextCells.cpp formats/TextFile.cpp formats/TextTable.cpp
    PUBLIC Qt6::Core)

# The loops that whole buffers pass through.
set_source_files_properties(Comparison.cpp Scan.cpp Series.cpp Statistics.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON)

# These formats need dozens of libraries, so they are modules that are loaded for their first file. They lie at the same
# path from the programs in the build folder as when installed.
find_package(JPEG REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(TIFF REQUIRED)
add_library(kernelpad_pictures MODULE
    pictures/ExrFile.cpp pictures/Module.cpp pictures/Orientation.cpp pictures/PictureFaults.cpp
    pictures/PnmFile.cpp pictures/QtPictureFile.cpp pictures/TiffFile.cpp)
target_link_libraries(kernelpad_pictures PRIVATE kernelpad_data Qt6::Gui JPEG::JPEG OpenEXR::OpenEXR TIFF::TIFF)

pkg_check_modules(Containers REQUIRED IMPORTED_TARGET libzip sndfile zlib)
find_path(NIFTI_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI_LIBRARY nifti2 REQUIRED)
add_library(kernelpad_containers MODULE
    containers/MatrixMarketFile.cpp containers/Module.cpp containers/NiftiFile.cpp containers/NpzFile.cpp
    containers/NrrdFile.cpp containers/SoundFile.cpp containers/Streams.cpp)
target_include_directories(kernelpad_containers SYSTEM PRIVATE ${NIFTI_INCLUDE_DIR})
target_link_libraries(kernelpad_containers PRIVATE kernelpad_data PkgConfig::Containers ${NIFTI_LIBRARY})

foreach(module pictures containers)
    set_target_properties(kernelpad_${module} PROPERTIES PREFIX "" OUTPUT_NAME ${module}
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/kernelpad)
endforeach()
install(TARGETS kernelpad_pictures kernelpad_containers DESTINATION lib/kernelpad COMPONENT engine)

kernelpad_layer(data
    SOURCES
        Array.cpp Comparison.cpp Coverage.cpp ElementType.cpp Files.cpp ImageFormat.cpp InputError.cpp Number.cpp
        Phrase.cpp Random.cpp Scalar.cpp Scan.cpp Search.cpp Series.cpp Statistics.cpp
        formats/DataFile.cpp formats/NpyFile.cpp formats/Picture.cpp formats/RawFile.cpp formats/TextCells.cpp
        formats/TextFile.cpp formats/TextTable.cpp
    PUBLIC Qt6::Core)

# The loops that whole buffers pass through.
set_source_files_properties(Comparison.cpp Scan.cpp Series.cpp Statistics.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON)

# The picture formats need some 40 libraries, so they are a module that is loaded for the first picture. It lies at the
# same path from the programs in the build folder as when installed.
find_package(JPEG REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(TIFF REQUIRED)
add_library(kernelpad_pictures MODULE
    pictures/ExrFile.cpp pictures/Module.cpp pictures/Orientation.cpp pictures/PictureFaults.cpp
    pictures/PnmFile.cpp pictures/QtPictureFile.cpp pictures/TiffFile.cpp)
target_link_libraries(kernelpad_pictures PRIVATE kernelpad_data Qt6::Gui JPEG::JPEG OpenEXR::OpenEXR TIFF::TIFF)
set_target_properties(kernelpad_pictures PROPERTIES PREFIX "" OUTPUT_NAME pictures
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/kernelpad)
install(TARGETS kernelpad_pictures DESTINATION lib/kernelpad COMPONENT engine)

find_package(OpenEXR 3 REQUIRED)
find_package(TIFF REQUIRED)

kernelpad_layer(data
    SOURCES
        Array.cpp Comparison.cpp Coverage.cpp ElementType.cpp Files.cpp ImageFormat.cpp InputError.cpp Number.cpp
        Phrase.cpp Random.cpp Scalar.cpp Scan.cpp Search.cpp Series.cpp Statistics.cpp
        formats/DataFile.cpp formats/ExrFile.cpp formats/NpyFile.cpp formats/Picture.cpp formats/PnmFile.cpp
        formats/QtPictureFile.cpp formats/RawFile.cpp formats/TextFile.cpp formats/TiffFile.cpp
    PUBLIC Qt6::Core Qt6::Gui
    PRIVATE OpenEXR::OpenEXR TIFF::TIFF)

# The loops that whole buffers pass through.
set_source_files_properties(Comparison.cpp Scan.cpp Series.cpp Statistics.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-fopenmp-simd;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON)

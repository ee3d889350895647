find_package(OpenEXR 3 REQUIRED)
find_package(TIFF REQUIRED)

kernelpad_layer(data
    SOURCES
        Array.cpp Comparison.cpp ElementType.cpp Files.cpp ImageFormat.cpp InputError.cpp Number.cpp Phrase.cpp
        Random.cpp Scalar.cpp Statistics.cpp
        formats/DataFile.cpp formats/ExrFile.cpp formats/NpyFile.cpp formats/Picture.cpp formats/PnmFile.cpp
        formats/QtPictureFile.cpp formats/RawFile.cpp formats/TextFile.cpp formats/TiffFile.cpp
    PUBLIC Qt6::Core Qt6::Gui
    PRIVATE OpenEXR::OpenEXR TIFF::TIFF)

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

kernelpad_layer(protocol
    SOURCES
        CheckTable.cpp DeviceList.cpp Devices.cpp DriverQuirks.cpp MemoryModel.cpp PartialResult.cpp Profile.cpp
        Program.cpp RunResult.cpp Server.cpp Status.cpp Wire.cpp
        system/Blob.cpp system/Channel.cpp system/ChildProcess.cpp system/Descriptor.cpp system/Loading.cpp
        system/SharedMemory.cpp
    PUBLIC kernelpad_pad)
target_include_directories(kernelpad_protocol SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

# The protocol's version is the release and a hash of the files that define the messages, so it cannot be forgotten.
set(message_files
    CheckTable.h DeviceList.h Devices.h FarMessages.h Finding.h Messages.h Profile.h Program.h RunOptions.h RunResult.h
    Trace.h Wire.cpp ../pad/guess/LaunchGuess.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${message_files})
foreach(name IN LISTS message_files)
    file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/${name} file_hash)
    string(SHA1 messages_hash "${messages_hash}${file_hash}")
endforeach()
string(SUBSTRING ${messages_hash} 0 8 messages_hash)
set_source_files_properties(Wire.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS KERNELPAD_PROTOCOL="${PROJECT_VERSION}+${messages_hash}")

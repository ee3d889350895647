kernelpad_layer(protocol
    SOURCES Devices.cpp Server.cpp Status.cpp System.cpp Wire.cpp
    PUBLIC kernelpad_pad)

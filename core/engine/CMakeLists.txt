kernelpad_layer(engine
    SOURCES
        AddressNotes.cpp Allocation.cpp Checks.cpp Engine.cpp EventLog.cpp Guards.cpp HostCommands.cpp ImageSupport.cpp
        LaunchLimits.cpp Launcher.cpp Measure.cpp PadRun.cpp Probe.cpp ProgramCache.cpp Recorder.cpp RunMemory.cpp
        Transcript.cpp
    PUBLIC kernelpad_protocol
    PRIVATE Kernelpad::opencl)

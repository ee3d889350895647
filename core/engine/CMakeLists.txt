kernelpad_layer(engine
    SOURCES
        Allocation.cpp Checks.cpp Engine.cpp EventLog.cpp Guards.cpp HostCommands.cpp ImageSupport.cpp LaunchLimits.cpp
        Launcher.cpp Measure.cpp PadRun.cpp Probe.cpp ProgramCache.cpp RunMemory.cpp Transcript.cpp
        instruments/Checker.cpp instruments/FaultLog.cpp instruments/GroupModel.cpp instruments/GroupSample.cpp
        instruments/Instrument.cpp instruments/Profiler.cpp instruments/Recorder.cpp instruments/ShadowMemory.cpp
        instruments/Tracer.cpp instruments/WriterSearch.cpp
    PUBLIC kernelpad_protocol
    PRIVATE Kernelpad::opencl)

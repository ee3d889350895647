kernelpad_layer(client
    SOURCES
        BuildLog.cpp CodeAssistant.cpp DeviceList.cpp Drivers.cpp EnginePool.cpp Helper.cpp InitialContents.cpp
        JobThread.cpp Outcome.cpp ProgramAssembly.cpp Runner.cpp SourceMirror.cpp TypeResolver.cpp
    PUBLIC kernelpad_protocol)

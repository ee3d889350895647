kernelpad_layer(client
    SOURCES
        BuildLog.cpp CodeAssistant.cpp CompilerOptions.cpp Drivers.cpp EnginePool.cpp FeatureAdvice.cpp Helper.cpp
        IncludeScan.cpp InitialContents.cpp JobThread.cpp Logging.cpp Outcome.cpp ProgramAssembler.cpp
        ProgramBuilder.cpp ResultCheck.cpp Runner.cpp RunWarnings.cpp Snapshot.cpp
        SourceMirror.cpp TypeResolver.cpp Variation.cpp
        checks/FaultWords.cpp checks/Findings.cpp checks/InstrumentedBuilder.cpp
        host/HostPrograms.cpp host/HostTokens.cpp
        remote/BlobCache.cpp remote/Link.cpp remote/Relay.cpp remote/Ssh.cpp
        remote/SshTransport.cpp
        trace/Inspection.cpp trace/Recording.cpp trace/Stepping.cpp trace/TracedValue.cpp
    PUBLIC kernelpad_protocol)

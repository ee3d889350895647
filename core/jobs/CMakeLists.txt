kernelpad_layer(jobs
    SOURCES
        DeviceReport.cpp DeviceSummary.cpp ExtensionNotes.cpp Json.cpp OpenPad.cpp PadEdits.cpp PeakStore.cpp RunReport.cpp
        TestSuite.cpp
        debug/Compiled.cpp debug/OclgrindReports.cpp debug/Sanitize.cpp debug/Unwritten.cpp
        export/Export.cpp export/HostProgram.cpp
        measure/Bench.cpp measure/Compare.cpp measure/LineChanges.cpp measure/MeasureReports.cpp measure/OutputDifference.cpp
        measure/Sampler.cpp measure/Timing.cpp measure/Tune.cpp measure/TuneSpace.cpp
    PUBLIC kernelpad_client)

file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/export/*.in)
qt_add_resources(kernelpad_jobs templates BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${templates})

kernelpad_layer(jobs
    SOURCES
        DeviceReport.cpp DeviceSummary.cpp ExtensionNotes.cpp Json.cpp OpenPad.cpp PadEdits.cpp PeakStore.cpp RunReport.cpp
        TestSuite.cpp
    PUBLIC kernelpad_client)

find_package(nlohmann_json 3.11 REQUIRED)

kernelpad_layer(jobs
    SOURCES
        capture/ArgumentValues.cpp capture/BufferShape.cpp capture/Capture.cpp capture/CapturedProcess.cpp
        capture/EditedPrograms.cpp capture/InterceptFolder.cpp capture/LaunchList.cpp capture/LayerEnvironment.cpp
        capture/PadFolder.cpp capture/PadMemories.cpp capture/PadWriter.cpp capture/ProgramFiles.cpp
        capture/RecordedLaunch.cpp capture/RecordedPad.cpp capture/SharedFolder.cpp
        compiled/Compiled.cpp compiled/ExternalTool.cpp compiled/Listing.cpp compiled/OfflineCompilers.cpp
        debug/Checked.cpp debug/Debug.cpp debug/Unwritten.cpp
        devices/PeakStore.cpp
        export/Export.cpp export/HostProgram.cpp
        frames/FrameWriter.cpp frames/RecordFrames.cpp
        measure/Bench.cpp measure/Compare.cpp measure/LineChanges.cpp measure/OutputDifference.cpp measure/Sampler.cpp
        measure/SearchOrder.cpp measure/TimeModel.cpp measure/Timing.cpp measure/Tune.cpp measure/TuneSpace.cpp
        pads/Guesses.cpp pads/Knobs.cpp pads/NearbyFiles.cpp pads/OpenPad.cpp pads/PadEdits.cpp pads/Pipeline.cpp
        pads/ProgramGaps.cpp pads/TiedSizes.cpp
        profile/Hints.cpp profile/LaunchCosts.cpp profile/ProfileChange.cpp profile/ProfileReport.cpp
        profile/Profiling.cpp
        reports/CaptureReports.cpp reports/CompiledReport.cpp reports/DebugReport.cpp
        reports/DeviceReport.cpp reports/DeviceReportFile.cpp reports/DeviceSummary.cpp reports/ExtensionNotes.cpp
        reports/Json.cpp reports/JunitReport.cpp reports/MeasureReports.cpp reports/ProfileReports.cpp
        reports/RunReport.cpp
        test/TestSuite.cpp
    PUBLIC kernelpad_client nlohmann_json::nlohmann_json)

file(GLOB templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/export/*.in)
qt_add_resources(kernelpad_jobs templates BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${templates})

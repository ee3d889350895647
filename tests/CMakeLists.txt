find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(OpenEXR 3 REQUIRED)
find_package(TIFF REQUIRED)

# Few executables, as each costs a link. Every *Test.cpp in them is one class and one CTest entry.
function(kernelpad_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${tests_SOURCES} support/FarMachine.cpp support/Suite.cpp)
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE Qt6::Test kernelpad_jobs ${tests_LIBRARIES})
    target_compile_definitions(${name} PRIVATE KERNELPAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_compile_options(${name} PRIVATE -O0) # the tests' own code is never what takes the time
    add_dependencies(${name} kernelpad)
    list(FILTER tests_SOURCES INCLUDE REGEX "Test.cpp$") # a benchmark is run by its name
    foreach(source IN LISTS tests_SOURCES)
        cmake_path(GET source STEM class)
        add_test(NAME ${class} COMMAND ${name} ${class})
        set_tests_properties(${class} PROPERTIES TIMEOUT 600 LABELS ${name})
    endforeach()
endfunction()

kernelpad_tests(core_tests
    SOURCES
        app/CaptureTest.cpp app/CommandLineTest.cpp app/LimitsTest.cpp app/ManualTest.cpp
        core/FuzzTest.cpp core/client/BuildLogTest.cpp core/client/DriversTest.cpp core/client/ReportsTest.cpp
        core/client/HostCodeTest.cpp core/client/RemoteTest.cpp core/client/SnapshotTest.cpp
        core/engine/WarmEngineTest.cpp
        core/checks/CheckedKernelsTest.cpp core/checks/CheckedRunTest.cpp core/checks/CorpusTest.cpp
        core/checks/PlantedFaultTest.cpp
        core/data/DataFileTest.cpp core/data/NumbersTest.cpp core/data/PictureFileTest.cpp
        core/data/ContainerFileTest.cpp core/data/TextFileTest.cpp
        core/engine/ArgumentsTest.cpp core/engine/PipelineTest.cpp core/engine/RunTest.cpp
        core/jobs/CompiledTest.cpp core/jobs/DebugTest.cpp core/jobs/ExportTest.cpp core/jobs/MeasureTest.cpp
        core/jobs/KnobsTest.cpp core/jobs/ProfileTest.cpp core/jobs/SteppingTest.cpp
        core/opencl/LibraryTest.cpp
        core/pad/FormulaTest.cpp
        core/pad/GuessTest.cpp core/pad/PadEditorTest.cpp core/pad/PadTest.cpp core/pad/ProgramGapsTest.cpp
        bench/CaptureBench.cpp bench/CheckBench.cpp bench/ProfileBench.cpp bench/SearchBench.cpp
    LIBRARIES Kernelpad::opencl Qt6::Gui OpenEXR::OpenEXR TIFF::TIFF)
target_precompile_headers(core_tests PRIVATE <QTest> <QProcess> <QJsonObject> <random> <stop_token> <variant>)

kernelpad_tests(window_tests
    SOURCES
        ui/CheckingTest.cpp ui/EditorTest.cpp ui/EnduranceTest.cpp ui/ExplorerTest.cpp ui/FormTest.cpp ui/GalleryTest.cpp
        ui/LiveTest.cpp ui/LostWorkTest.cpp ui/MainLoopTest.cpp ui/RemoteWindowTest.cpp ui/SchedulerTest.cpp
        ui/CaptureWindowTest.cpp ui/DebuggerTest.cpp ui/ProfilingTest.cpp ui/ToolsTest.cpp ui/ViewerTest.cpp
        ui/FormToolsTest.cpp ui/KeepingTest.cpp ui/LayoutTest.cpp ui/PlayingTest.cpp ui/TypingTest.cpp
        bench/DebuggerBench.cpp bench/ManualFigures.cpp bench/PeerBench.cpp bench/ToolsBench.cpp bench/ViewerBench.cpp
    LIBRARIES kernelpad_ui)
target_precompile_headers(window_tests PRIVATE <QTest> <QtWidgets> <thread> <variant>)

find_package(OpenCL REQUIRED)
add_executable(bench_floor bench/Floor.cpp)
target_compile_definitions(bench_floor PRIVATE CL_HPP_ENABLE_EXCEPTIONS CL_HPP_TARGET_OPENCL_VERSION=120
                                               CL_HPP_MINIMUM_OPENCL_VERSION=120)
target_link_libraries(bench_floor PRIVATE OpenCL::OpenCL)
add_executable(bench_window bench/EmptyWindow.cpp)
target_link_libraries(bench_window PRIVATE Qt6::Widgets)

add_test(NAME InstalledPackage
         COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DSOURCE=${PROJECT_SOURCE_DIR}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/core/opencl/InstalledPackage.cmake)

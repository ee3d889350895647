add_executable(kernelpad-engine EngineMain.cpp)
target_link_libraries(kernelpad-engine PRIVATE kernelpad_engine)

add_executable(kernelpad-analyzer AnalyzerMain.cpp)
target_link_libraries(kernelpad-analyzer PRIVATE kernelpad_analyzer)

add_executable(kernelpad-window WindowMain.cpp)
target_link_libraries(kernelpad-window PRIVATE kernelpad_ui)

add_executable(kernelpad
    Invocation.cpp Main.cpp RunOutputs.cpp
    commands/Bench.cpp commands/Build.cpp commands/Capture.cpp commands/Compare.cpp commands/Debug.cpp
    commands/Devices.cpp commands/Export.cpp commands/Init.cpp commands/Profile.cpp commands/Run.cpp
    commands/Sanitize.cpp commands/Serve.cpp commands/Test.cpp commands/Tune.cpp)
target_link_libraries(kernelpad PRIVATE kernelpad_jobs)
target_precompile_headers(kernelpad PRIVATE <QCommandLineParser> <QDir> <functional> <nlohmann/json.hpp> <variant>)
add_dependencies(kernelpad kernelpad-engine kernelpad-analyzer kernelpad-window kernelpad_capture kernelpad_containers
                 kernelpad_pictures)

foreach(program kernelpad kernelpad-window)
    target_compile_definitions(${program} PRIVATE KERNELPAD_VERSION="${PROJECT_VERSION}")
endforeach()

install(TARGETS kernelpad kernelpad-engine COMPONENT engine)
install(TARGETS kernelpad-analyzer kernelpad-window COMPONENT program)

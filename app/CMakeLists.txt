add_executable(kernelpad-engine EngineMain.cpp)
target_link_libraries(kernelpad-engine PRIVATE kernelpad_engine)

add_executable(kernelpad-analyzer AnalyzerMain.cpp)
target_link_libraries(kernelpad-analyzer PRIVATE kernelpad_analyzer)

add_executable(kernelpad
    Invocation.cpp Main.cpp RunOutputs.cpp
    commands/Bench.cpp commands/Build.cpp commands/Compare.cpp commands/Devices.cpp commands/Export.cpp
    commands/Init.cpp commands/Run.cpp commands/Sanitize.cpp commands/Test.cpp commands/Tune.cpp)
target_link_libraries(kernelpad PRIVATE kernelpad_jobs kernelpad_ui)
target_compile_definitions(kernelpad PRIVATE KERNELPAD_VERSION="${PROJECT_VERSION}")
add_dependencies(kernelpad kernelpad-engine kernelpad-analyzer)
kernelpad_use_core_headers(kernelpad)

install(TARGETS kernelpad kernelpad-engine kernelpad-analyzer COMPONENT program)

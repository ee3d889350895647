find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h PATH_SUFFIXES qt6 REQUIRED)
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)

find_package(Qt6 REQUIRED COMPONENTS PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

add_library(kernelpad_ui
    Alerts.cpp Application.cpp CommandPalette.cpp Docks.cpp FileDialogs.cpp MainMenus.cpp MainTools.cpp MainWindow.cpp
    NoticeBar.cpp Plot.cpp ProblemList.cpp StatusLine.cpp Theme.cpp Widgets.cpp
    assist/Assistance.cpp assist/CompletionList.cpp assist/PadHelp.cpp assist/ProblemMarks.cpp assist/RenameBar.cpp
    assist/SignatureTip.cpp
    capture/CaptureForm.cpp capture/CaptureTables.cpp capture/CaptureWindow.cpp
    checks/ChecksPane.cpp
    compiled/CompiledPane.cpp compiled/ListingView.cpp
    data/ArrayTable.cpp data/Contents.cpp data/DataExport.cpp data/DataPanel.cpp data/FullScreen.cpp data/ImageView.cpp
    data/PicturePage.cpp data/Pixels.cpp data/PlayBar.cpp data/PlotPage.cpp data/PointCloud.cpp data/PointsPage.cpp
    data/PointsView.cpp data/RangeBar.cpp data/Refinement.cpp
    data/StatisticsPage.cpp data/TablePage.cpp data/Viewer.cpp data/ViewerPage.h
    debug/CheckBadge.cpp debug/Checking.cpp debug/DebugTools.cpp debug/FindingsPane.cpp
    debug/WatchBar.cpp
    devices/DeviceChooser.cpp devices/DeviceExplorer.cpp devices/DevicePanel.cpp devices/DeviceTree.cpp
    devices/FormatTable.cpp devices/MachineDialog.cpp devices/PropertyTree.cpp
    editor/Brackets.cpp editor/CodeEditor.cpp editor/Document.cpp editor/EditorArea.cpp editor/EditorTabs.cpp
    editor/FindBar.cpp editor/Indentation.cpp editor/Lexers.cpp editor/SplitView.cpp editor/TextCommands.cpp
    form/CheckRows.cpp form/Fields.cpp form/GuessMarks.cpp form/KnobActions.cpp form/LaunchFlows.cpp form/LaunchForm.cpp
    form/MemoryRows.cpp form/PadModel.cpp form/ParamRows.cpp form/PipelineRows.cpp form/ProgramRows.cpp form/ValueRows.cpp
    gallery/Gallery.cpp
    help/Diagnostics.cpp help/ManualWindow.cpp
    log/BuildLogPane.cpp log/OutputPane.cpp
    measure/BenchPane.cpp measure/ComparePane.cpp measure/History.cpp measure/HistoryChart.cpp measure/HistoryFile.cpp
    measure/HistoryPane.cpp measure/ToolPane.cpp measure/TunePane.cpp measure/TunePlot.cpp
    profile/AccessPane.cpp profile/HeatMargin.cpp profile/ProfilePane.cpp profile/ProfileTree.cpp
    profile/RequestPicture.cpp profile/TouchMap.cpp
    session/ActivePad.cpp session/Animator.cpp session/Devices.cpp session/FileActions.cpp session/FileWatcher.cpp
    session/GuessFollower.cpp session/Saver.cpp session/Scheduler.cpp session/SessionStore.cpp
    session/ShownResults.cpp session/StaleNote.cpp session/Workbench.cpp
    step/Breakpoints.cpp step/Debugger.cpp step/LineNotes.cpp step/LocalMemoryPane.cpp step/StepBar.cpp
    step/StepMarks.cpp step/StepPane.cpp step/Stepper.cpp step/VariableTree.cpp
    timeline/EventsPane.cpp timeline/TimelineChart.cpp)
set_target_properties(kernelpad_ui PROPERTIES AUTOMOC ON)
target_include_directories(kernelpad_ui SYSTEM PUBLIC ${QSCINTILLA_INCLUDE_DIR})
target_link_libraries(kernelpad_ui PUBLIC kernelpad_jobs Qt6::Widgets Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6
                                          ${QSCINTILLA_LIBRARY})
set_source_files_properties(data/Pixels.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(kernelpad_ui PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDir> <QFormLayout> <QHeaderView> <QLabel> <QLineEdit> <QPainter>
    <QPushButton> <QStackedWidget> <QToolButton> <QTreeWidget> <QtEvents> <Qsci/qsciscintilla.h> <qcustomplot.h> <condition_variable>
    <functional> <map> <optional> <thread> <variant>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg
     ${PROJECT_SOURCE_DIR}/resources/thumbnails/*.jpg ${PROJECT_SOURCE_DIR}/kernels/*)
qt_add_resources(kernelpad_ui resources BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${resources})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md
     ${PROJECT_SOURCE_DIR}/docs/pictures/*.png)
qt_add_resources(kernelpad_ui manual BASE ${PROJECT_SOURCE_DIR} PREFIX /manual FILES ${manual})
file(GLOB bugs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/bugs/*)
qt_add_resources(kernelpad_ui bugs BASE ${PROJECT_SOURCE_DIR}/docs PREFIX /kernels FILES ${bugs})

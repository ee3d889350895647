# The files that need Clang's C++ headers, which take long to compile.
add_library(kernelpad_instrument
    Accesses.cpp Arithmetic.cpp BarrierLoops.cpp Barriers.cpp BlockMap.cpp BreakpointCalls.cpp BuiltInCalls.cpp
    CheckContext.cpp Gaps.cpp
    ClangArguments.cpp ClangRun.cpp CountedLoop.cpp Counting.cpp ImageCalls.cpp Inclusions.cpp Instrumenter.cpp
    LoopProofs.cpp Pointers.cpp ProgramFacts.cpp Reach.cpp Rewriter.cpp RunawayLoops.cpp StepMap.cpp Steps.cpp
    StoreRecords.cpp Tokens.cpp Tree.cpp Uniformity.cpp ValueLayout.cpp ValueUses.cpp WatchPoint.cpp WatchedLoops.cpp
    Workloads.cpp
    model/LoweredCalls.cpp model/LoweredExpressions.cpp model/LoweredStatements.cpp model/Lowering.cpp
    model/ModelledGuess.cpp)
file(GLOB helpers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/device/*.cl)
qt_add_resources(kernelpad_instrument helpers BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${helpers})
target_link_libraries(kernelpad_instrument PUBLIC kernelpad_protocol PRIVATE ${CLANG_CPP_LIBRARY} ${LLVM_LIBRARY})
target_include_directories(kernelpad_instrument SYSTEM PRIVATE ${LIBCLANG_INCLUDE_DIR})
target_compile_definitions(kernelpad_instrument PRIVATE QT_NO_KEYWORDS KERNELPAD_CLANG_HEADERS="${CLANG_HEADER_DIR}")
# GCC finds fault with Clang's inline functions when it optimises them, and Clang's parser takes the time here anyway.
target_compile_options(kernelpad_instrument PRIVATE -O0)
target_precompile_headers(kernelpad_instrument PRIVATE
    <QRegularExpression> <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/Expr.h> <clang/AST/ParentMap.h>
    <clang/AST/RecordLayout.h> <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendActions.h>
    <clang/Lex/Preprocessor.h>)

# The C++ build of Lua, whose errors unwind the stack.
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
find_package(tomlplusplus 3.3 REQUIRED)

kernelpad_layer(pad
    SOURCES
        Assignment.cpp Overrides.cpp Pad.cpp PadEditor.cpp PadKeys.cpp PadReader.cpp Resource.cpp Scope.cpp
        Signature.cpp SliderRange.cpp Template.cpp TomlOutline.cpp TomlValues.cpp Value.cpp
        formula/BlockArithmetic.cpp formula/BlockFill.cpp formula/BlockProgram.cpp formula/FormulaTree.cpp
        guess/Alternatives.cpp
        guess/DataRoles.cpp guess/FactFinder.cpp guess/GroupSize.cpp guess/Guess.cpp guess/GuessedPad.cpp
        guess/GuessPlan.cpp guess/GuessSubject.cpp guess/IndexTerms.cpp guess/KernelFacts.cpp guess/LaunchSizes.cpp
        guess/NameHints.cpp guess/Polynomial.cpp guess/Rehearsal.cpp guess/RelatedSizes.cpp guess/Shapes.cpp
        guess/SizeTexts.cpp guess/SymbolicValues.cpp guess/Values.cpp guess/Wording.cpp
        lua/Interpreter.cpp lua/LuaFunctions.cpp lua/LuaText.cpp lua/LuaValues.cpp
    PUBLIC kernelpad_data
    PRIVATE PkgConfig::Lua tomlplusplus::tomlplusplus)

# The loops that whole buffers pass through.
set_source_files_properties(formula/BlockArithmetic.cpp formula/BlockFill.cpp PROPERTIES
                            COMPILE_OPTIONS "-O3;-fno-trapping-math;-fno-math-errno" SKIP_PRECOMPILE_HEADERS ON)

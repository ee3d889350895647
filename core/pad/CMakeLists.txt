# The C++ build of Lua, whose errors unwind the stack.
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
find_package(tomlplusplus 3.3 REQUIRED)

kernelpad_layer(pad
    SOURCES
        Assignment.cpp Overrides.cpp Pad.cpp PadEditor.cpp PadReader.cpp Resource.cpp Scope.cpp Signature.cpp
        SliderRange.cpp Template.cpp TomlOutline.cpp TomlValues.cpp Value.cpp
        guess/Guess.cpp guess/GuessedPad.cpp guess/IndexBound.cpp guess/KernelSketch.cpp guess/LaunchFit.cpp
        guess/LaunchShape.cpp guess/ScalarGuess.cpp
        lua/Interpreter.cpp lua/LuaFunctions.cpp lua/LuaText.cpp lua/LuaValues.cpp
    PUBLIC kernelpad_data
    PRIVATE PkgConfig::Lua tomlplusplus::tomlplusplus)

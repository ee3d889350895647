#pragma once

// What the files of this folder share. Nothing outside it sees Lua.

#include "core/pad/Scope.h"
#include "core/pad/lua/Interpreter.h"

// Not lua.hpp, which asks for C linkage: this Lua is built as C++, so that its errors unwind the stack.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

namespace kp {

struct LuaState {
    Scope& scope;
    lua_State* lua = nullptr; ///< the thread in use
    int depth = 0;            ///< of evaluations within evaluations
    std::size_t usedBytes = 0;
    std::uint64_t instructions = 0;
    /// The exception behind the error that Lua is passing up, which would otherwise swallow it.
    std::exception_ptr pending;
    QByteArray pendingMessage;
    const Value* extraNames = nullptr;
    const ScriptHost* host = nullptr;
    int scriptLine = 0;
    std::uint64_t wrappedNumbers = 0;
    int functions = 0; ///< registry key of the table of built-in functions

    static LuaState& of(lua_State* lua) { return **static_cast<LuaState**>(lua_getextraspace(lua)); }
};

/// A function for Lua to call that may throw.
template <int (*Function)(lua_State*)>
int guarded(lua_State* lua)
{
    LuaState& state = LuaState::of(lua);
    try {
        return Function(lua);
    } catch (const std::exception& error) {
        state.pending = std::current_exception();
        state.pendingMessage = error.what();
    }
    lua_pushstring(lua, state.pendingMessage.constData());
    return lua_error(lua);
}

// LuaValues.cpp: numbers, vectors, buffers and elements, in both directions.
void registerValueTypes(lua_State* lua);
void pushNumber(lua_State* lua, const Number& number);
void pushValue(lua_State* lua, const Value& value);
Value valueAt(lua_State* lua, int index);
/// The keys of the pad's table or the fields of the struct at that index; none for anything else.
QStringList namesAt(lua_State* lua, int index);
/// The contents of the buffer or image at that index, if it is one.
std::optional<Array> arrayAt(lua_State* lua, int index);

// LuaFunctions.cpp: adds to the table on top of the stack.
void addExpressionFunctions(lua_State* lua);
void addScriptFunctions(lua_State* lua);

} // namespace kp

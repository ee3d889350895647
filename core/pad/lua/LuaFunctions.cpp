#include "core/pad/lua/LuaState.h"

#include <cmath>

namespace kp {
namespace {

/// An integer where the float is one that fits.
int pushWhole(lua_State* lua, double value)
{
    if (std::abs(value) < 0x1p63)
        lua_pushinteger(lua, static_cast<lua_Integer>(value));
    else
        lua_pushnumber(lua, value);
    return 1;
}

int luaLog2(lua_State* lua)
{
    lua_pushnumber(lua, std::log2(luaL_checknumber(lua, 1)));
    return 1;
}

int luaRound(lua_State* lua)
{
    lua_settop(lua, 1);
    return lua_isinteger(lua, 1) ? 1 : pushWhole(lua, std::round(luaL_checknumber(lua, 1)));
}

int luaClamp(lua_State* lua)
{
    for (int argument = 1; argument <= 3; ++argument)
        luaL_checknumber(lua, argument);
    lua_pushvalue(lua, lua_compare(lua, 1, 2, LUA_OPLT) ? 2 : lua_compare(lua, 3, 1, LUA_OPLT) ? 3 : 1);
    return 1;
}

int luaCeilDiv(lua_State* lua)
{
    const double dividend = luaL_checknumber(lua, 1);
    const double divisor = luaL_checknumber(lua, 2);
    luaL_argcheck(lua, divisor != 0, 2, "division by zero");
    if (!lua_isinteger(lua, 1) || !lua_isinteger(lua, 2))
        return pushWhole(lua, std::ceil(dividend / divisor));
    lua_pushvalue(lua, 1); // -(-a // b)
    lua_arith(lua, LUA_OPUNM);
    lua_pushvalue(lua, 2);
    lua_arith(lua, LUA_OPIDIV);
    lua_arith(lua, LUA_OPUNM);
    return 1;
}

int luaRoundUp(lua_State* lua)
{
    luaCeilDiv(lua);
    lua_pushvalue(lua, 2);
    lua_arith(lua, LUA_OPMUL);
    return 1;
}

Array arrayArgument(lua_State* lua, const char* function)
{
    const auto array = arrayAt(lua, 1);
    if (!array)
        throw InputError(phrase("%1() takes a buffer or an image", function));
    return *array;
}

template <class Use>
void forEachNumber(const Array& array, Use use)
{
    for (std::uint64_t index = 0; index < array.count(); ++index) {
        for (std::size_t leaf = 0; leaf < array.type().leaves.size(); ++leaf)
            use(array.at(index, leaf));
    }
}

struct Total {
    WideInteger integers = 0;
    long double reals = 0;
    bool hasReals = false;

    explicit Total(const Array& array)
    {
        forEachNumber(array, [&](const Number& number) {
            hasReals |= number.isReal();
            if (number.isReal())
                reals += number.toDouble();
            else
                integers += *number.toInteger();
        });
    }
    double toDouble() const { return static_cast<double>(reals + static_cast<long double>(integers)); }
};

int luaSum(lua_State* lua)
{
    const Total total(arrayArgument(lua, "sum"));
    const auto whole = static_cast<std::int64_t>(total.integers);
    if (!total.hasReals && whole != total.integers)
        ++LuaState::of(lua).wrappedNumbers;
    pushNumber(lua, total.hasReals ? Number(total.toDouble()) : Number(whole));
    return 1;
}

int luaMean(lua_State* lua)
{
    const Array array = arrayArgument(lua, "mean");
    lua_pushnumber(lua, Total(array).toDouble() / static_cast<double>(array.count() * array.type().leaves.size()));
    return 1;
}

/// Of a buffer, a NaN anywhere gives NaN, so that `max(b) < 1` cannot pass with one.
template <bool IsMax>
int luaExtreme(lua_State* lua)
{
    if (const auto array = arrayAt(lua, 1)) {
        luaL_argcheck(lua, lua_gettop(lua) == 1, 2, "a buffer must be the only argument");
        Number best = array->at(0);
        forEachNumber(*array, [&](const Number& number) {
            const Number& low = IsMax ? best : number;
            const Number& high = IsMax ? number : best;
            const bool isBetter =
                low.isReal() || high.isReal() ? low.toDouble() < high.toDouble() : low.toInteger() < high.toInteger();
            if (isBetter || std::isnan(number.toDouble()))
                best = number;
        });
        pushNumber(lua, best);
        return 1;
    }
    int best = 1;
    for (int argument = 1; argument <= std::max(1, lua_gettop(lua)); ++argument) {
        luaL_checknumber(lua, argument);
        if (lua_compare(lua, IsMax ? best : argument, IsMax ? argument : best, LUA_OPLT))
            best = argument;
    }
    lua_pushvalue(lua, best);
    return 1;
}

int luaPrint(lua_State* lua)
{
    QByteArray line;
    for (int argument = 1, count = lua_gettop(lua); argument <= count; ++argument) {
        const bool isOurs = lua_type(lua, argument) == LUA_TUSERDATA;
        line += argument > 1 ? "\t" : "";
        line += isOurs ? toToml(valueAt(lua, argument)).toUtf8() : QByteArray(luaL_tolstring(lua, argument, nullptr));
        lua_settop(lua, count);
    }
    if (const ScriptHost* host = LuaState::of(lua).host)
        host->print(line + '\n');
    return 0;
}

int nextFromZero(lua_State* lua)
{
    const lua_Integer index = luaL_checkinteger(lua, 2);
    if (index >= luaL_len(lua, 1) - 1)
        return 0;
    lua_pushinteger(lua, index + 1);
    lua_geti(lua, 1, index + 1);
    return 2;
}

/// `ipairs` and `pairs`, which for buffers, vectors and the pad's lists count from 0. Lua's own is the upvalue.
int luaPairs(lua_State* lua)
{
    lua_settop(lua, 1);
    if (const QStringList names = namesAt(lua, 1); !names.isEmpty()) {
        lua_newtable(lua);
        for (const QString& name : names) {
            lua_getfield(lua, 1, qUtf8Printable(name));
            lua_setfield(lua, 2, qUtf8Printable(name));
        }
        lua_remove(lua, 1);
    }
    if (lua_type(lua, 1) == LUA_TUSERDATA) {
        lua_pushcfunction(lua, nextFromZero);
        lua_insert(lua, 1);
        lua_pushinteger(lua, -1);
    } else {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
    }
    return 3;
}

int luaCommand(lua_State* lua)
{
    std::vector<Value> arguments;
    for (int argument = 1; argument <= lua_gettop(lua); ++argument)
        arguments.push_back(valueAt(lua, argument));
    const ScriptHost* host = LuaState::of(lua).host;
    if (!host) // a finaliser
        throw InputError("the script has ended");
    host->commands.at(lua_tostring(lua, lua_upvalueindex(1)))(arguments);
    return 0;
}

/// Opens one of Lua's libraries without some of its entries, and leaves it on the stack.
void openLibrary(lua_State* lua, const char* name, lua_CFunction open, std::initializer_list<const char*> without)
{
    luaL_requiref(lua, name, open, 0);
    for (const char* entry : without) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, entry);
    }
}

/// Copies the entries of the table on top into the one below it.
void copyEntriesDown(lua_State* lua)
{
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -5);
    }
}

} // namespace

void addExpressionFunctions(lua_State* lua)
{
    openLibrary(lua, "math", luaopen_math, {"random", "randomseed"});
    copyEntriesDown(lua);
    lua_setfield(lua, -2, "math");
    const std::array<luaL_Reg, 10> functions{{
        {"log2", luaLog2},
        {"round", luaRound},
        {"clamp", luaClamp},
        {"ceil_div", luaCeilDiv},
        {"round_up", luaRoundUp},
        {"sum", guarded<luaSum>},
        {"mean", guarded<luaMean>},
        {"min", guarded<luaExtreme<false>>},
        {"max", guarded<luaExtreme<true>>},
        {nullptr, nullptr},
    }};
    luaL_setfuncs(lua, functions.data(), 0);
    lua_pushnumber(lua, INFINITY);
    lua_setfield(lua, -2, "inf");
    lua_pushnumber(lua, NAN);
    lua_setfield(lua, -2, "nan");
}

void addScriptFunctions(lua_State* lua)
{
    openLibrary(lua, "_G", luaopen_base, {"dofile", "loadfile", "load", "collectgarbage", "print", "warn", "_G"});
    copyEntriesDown(lua);
    lua_pop(lua, 1);
    for (const char* name : {"ipairs", "pairs"}) {
        lua_getfield(lua, -1, name);
        lua_pushcclosure(lua, guarded<luaPairs>, 1);
        lua_setfield(lua, -2, name);
    }
    openLibrary(lua, "string", luaopen_string, {"dump"});
    lua_setfield(lua, -2, "string");
    openLibrary(lua, "table", luaopen_table, {});
    lua_setfield(lua, -2, "table");
    lua_pushcfunction(lua, guarded<luaPrint>);
    lua_setfield(lua, -2, "print");
    for (const auto& [name, command] : LuaState::of(lua).host->commands) {
        lua_pushstring(lua, qPrintable(name));
        lua_pushcclosure(lua, guarded<luaCommand>, 1);
        lua_setfield(lua, -2, qPrintable(name));
    }
}

} // namespace kp

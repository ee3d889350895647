#include "core/pad/lua/Interpreter.h"

#include "core/data/Scan.h"
#include "core/pad/formula/BlockFill.h"
#include "core/pad/lua/LuaState.h"
#include "core/pad/lua/LuaText.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QScopedValueRollback>

#include <cmath>

namespace kp {
namespace {

constexpr std::size_t maxLuaBytes = 256 << 20;
constexpr int instructionsPerHook = 10'000;
constexpr std::uint64_t maxInstructions = 50'000'000;
/// Put before a name that is called, so that a param `max` does not hide the function.
constexpr QLatin1String functionMark("_function_");

void* allocateCapped(void* data, void* block, std::size_t oldSize, std::size_t newSize)
{
    auto& state = *static_cast<LuaState*>(data);
    const std::size_t others = state.usedBytes - (block ? oldSize : 0);
    if (newSize == 0) {
        std::free(block);
        state.usedBytes = others;
        return nullptr;
    }
    void* resized = newSize <= maxLuaBytes - others ? std::realloc(block, newSize) : nullptr;
    if (resized)
        state.usedBytes = others + newSize;
    return resized;
}

void countInstructions(lua_State* lua, lua_Debug*)
{
    LuaState::of(lua).instructions += instructionsPerHook;
    if (LuaState::of(lua).instructions > maxInstructions)
        luaL_error(lua, "this takes too long to evaluate");
}

/// Only running out of memory between two protected calls gets here.
int throwOnPanic(lua_State*)
{
    throw InputError(phrase("expressions and the script may use at most %1 of memory", bytesText(maxLuaBytes)));
}

[[noreturn]] void refuseName(lua_State* lua, const QString& name)
{
    const LuaState& state = LuaState::of(lua);
    if (positionNames().contains(name) && !state.host)
        throw InputError(phrase("'%1' is known only in 'fill' and 'equals'", name));
    if (QStringList{"io", "os", "debug", "require", "package", "load", "loadfile", "dofile"}.contains(name))
        throw InputError(phrase("'%1' is not available: a pad cannot reach files, programs or other code", name));
    QStringList known = state.scope.knownNames() + (state.extraNames ? state.extraNames->keys : QStringList());
    lua_rawgeti(lua, LUA_REGISTRYINDEX, state.functions);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        known.append(lua_tostring(lua, -2));
    throw InputError(phrase("unknown name '%1'%2", name, suggestion(name, known)));
}

/// __index of the pad's names. What it finds is kept in the table, so each name comes here once.
int findName(lua_State* lua)
{
    LuaState& state = LuaState::of(lua);
    QString name = luaL_checkstring(lua, 2);
    const bool isCalled = name.startsWith(functionMark);
    name.remove(0, isCalled ? functionMark.size() : 0);
    if (const Value value = isCalled ? Value() : state.scope.lookup(name)) {
        pushValue(lua, value);
    } else {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, state.functions);
        if (lua_getfield(lua, -1, qPrintable(name)) == LUA_TNIL)
            refuseName(lua, name);
    }
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

/// __index of a launch's names: those from `run`, then the pad's, which are the upvalue.
int findExtraName(lua_State* lua)
{
    const Value* extra = LuaState::of(lua).extraNames;
    if (extra && (*extra)[luaL_checkstring(lua, 2)])
        pushValue(lua, (*extra)[lua_tostring(lua, 2)]);
    else
        lua_gettable(lua, lua_upvalueindex(1));
    return 1;
}

/// Replaces the value on top by an empty table that has it as __index.
void makeEnvironment(lua_State* lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_rotate(lua, -3, -1);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

int noteScriptLine(lua_State* lua)
{
    lua_Debug frame{};
    for (int level = 0; lua_getstack(lua, level, &frame) && lua_getinfo(lua, "Sl", &frame); ++level) {
        if (frame.source == std::string_view("=script")) {
            LuaState::of(lua).scriptLine = frame.currentline;
            break;
        }
    }
    return 1;
}

/// Throws the error on top of the stack.
[[noreturn]] void throwLuaError(LuaState& state, int status)
{
    const QByteArray message = lua_isstring(state.lua, -1) ? lua_tostring(state.lua, -1) : "an error without a message";
    lua_pop(state.lua, 1);
    if (const auto pending = std::exchange(state.pending, nullptr); pending && message == state.pendingMessage)
        std::rethrow_exception(pending);
    if (status == LUA_ERRMEM)
        throwOnPanic(state.lua);
    static const QRegularExpression position(R"(^(script|expression):(\d+): )");
    QString text = QString::fromUtf8(message);
    if (const auto match = position.match(text); match.captured(1) == "script")
        state.scriptLine = match.captured(2).toInt();
    // The bracket is the one put around each expression.
    throw InputError(text.remove(position)
                         .remove(functionMark)
                         .replace("')' expected near", "it goes wrong near")
                         .replace("(field 'integer index')", "(the elements are scalars)"));
}

void check(LuaState& state, int status)
{
    if (status != LUA_OK)
        throwLuaError(state, status);
}

QByteArray withMarkedCalls(QString code, const std::function<bool(const QString&)>& isHidden)
{
    const std::vector<NameUse> uses = namesIn(code);
    for (auto use = uses.rbegin(); use != uses.rend(); ++use) { // NOLINT(modernize-loop-convert)
        if (use->isCalled && isHidden(use->name))
            code.insert(use->position, functionMark);
    }
    return code.toUtf8();
}

auto restoreStack(lua_State* lua)
{
    lua_checkstack(lua, LUA_MINSTACK);
    return qScopeGuard([lua, top = lua_gettop(lua)] { lua_settop(lua, top); });
}

/// Lua allows a thread 200 nested calls through C, and a param that names another takes two. So every few levels of
/// a chain go on in a new thread, which counts from nothing. The scope limits the length of the chain.
class NestedEvaluation {
public:
    explicit NestedEvaluation(LuaState& state) : m_state(state), m_outer(state.lua), m_top(lua_gettop(m_outer))
    {
        constexpr int levelsPerThread = 16;
        lua_checkstack(m_outer, LUA_MINSTACK);
        if ((m_state.depth + 1) % levelsPerThread == 0)
            m_state.lua = lua_newthread(m_outer);
        ++m_state.depth;
    }
    NestedEvaluation(const NestedEvaluation&) = delete;
    ~NestedEvaluation()
    {
        --m_state.depth;
        m_state.lua = m_outer;
        lua_settop(m_outer, m_top);
    }

private:
    LuaState& m_state;
    lua_State* m_outer;
    int m_top;
};

/// A formula's result for one number: a vector gives the component of that lane.
Number numberForLane(const Value& value, const Leaf& leaf, const ElementType& type)
{
    const bool isLaneWise =
        value.isList() && type.shape == ElementType::Shape::Vector && value.items.size() == type.leaves.size();
    return (isLaneWise ? value.items[leaf.lane] : value).toNumber();
}

} // namespace

Interpreter::Interpreter(Scope& scope) : m_state(std::make_unique<LuaState>(LuaState{scope}))
{
    lua_State* lua = m_state->lua = lua_newstate(allocateCapped, m_state.get());
    *static_cast<LuaState**>(lua_getextraspace(lua)) = m_state.get();
    lua_atpanic(lua, throwOnPanic);
    if (scope.inputs().limitsInstructions)
        lua_sethook(lua, countInstructions, LUA_MASKCOUNT, instructionsPerHook);
    registerValueTypes(lua);
    lua_newtable(lua);
    addExpressionFunctions(lua);
    m_state->functions = luaL_ref(lua, LUA_REGISTRYINDEX);

    lua_pushcfunction(lua, guarded<findName>);
    makeEnvironment(lua);
    lua_pushvalue(lua, -1);
    m_names = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushcclosure(lua, guarded<findExtraName>, 1);
    makeEnvironment(lua);
    m_extraNames = luaL_ref(lua, LUA_REGISTRYINDEX);
}

Interpreter::~Interpreter()
{
    lua_close(m_state->lua);
}

void Interpreter::pushCompiled(const QString& expression, bool isFormula)
{
    lua_State* lua = m_state->lua;
    const QString head =
        isFormula ? "local _ENV, " + positionNames().join(", ") + " = ... return " : "local _ENV = ... return ";
    const QString code = head + expression;
    if (const auto known = m_compiled.find(code); known != m_compiled.end()) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, known->second);
        return;
    }
    // The brackets make "1, 2" a syntax error, not a 1.
    const QByteArray text =
        head.toUtf8() + '(' + withMarkedCalls(expression, [](const QString&) { return true; }) + "\n)";
    static const QRegularExpression habitOfC(R"(!|\?|&&|\|\||\df\b|(?<![=~<>])=(?!=))");
    const char* advice = expression.contains(habitOfC)
                             ? " of Lua, which has ==, ~=, and, or, not, 'c and a or b', and no f after a number"
                             : "";
    blame({}, phrase("\"%1\" is not an expression%2", expression.left(80), advice),
          [&] { check(*m_state, luaL_loadbufferx(lua, text.constData(), text.size(), "=expression", "t")); });
    lua_pushvalue(lua, -1);
    m_compiled[code] = luaL_ref(lua, LUA_REGISTRYINDEX);
}

Value Interpreter::evaluate(const QString& expression, const Value& extra)
{
    const NestedEvaluation nesting(*m_state);
    lua_State* lua = m_state->lua;
    const QScopedValueRollback names(m_state->extraNames, &extra);
    pushCompiled(expression, false);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, extra.keys.isEmpty() ? m_names : m_extraNames);
    check(*m_state, lua_pcall(lua, 1, 1, 0));
    Value value = valueAt(lua, -1);
    if (!value)
        throw InputError(phrase("\"%1\" gives nil, not a value", expression.left(80)));
    return value;
}

void Interpreter::fill(Array& array, const Leaf& leaf, const Value& formula, const Extent& whole, std::uint64_t first)
{
    const NestedEvaluation nesting(*m_state);
    lua_State* lua = m_state->lua;
    const auto store = [&](std::uint64_t index, Number number) {
        // A formula saturates as write_imagef does, but a constant out of range is a mistake, such as 255 for white.
        if (leaf.scalar.isNormalized() && formula.isText())
            number = std::clamp(number.toDouble(), leaf.scalar.encoding == Scalar::Encoding::Snorm ? -1.0 : 0.0, 1.0);
        leaf.scalar.store(array.element(index) + leaf.offset, number);
    };
    if (!formula.isText()) {
        const Number number = numberForLane(formula, leaf, array.type());
        for (std::uint64_t index = 0; index < array.count(); ++index)
            store(index, number);
        return;
    }

    pushCompiled(formula.text, true);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, m_names);
    const int top = lua_gettop(lua);
    // Only Lua counts its instructions.
    const auto leftToLua = array.count() >= scanBlock && !m_state->scope.inputs().limitsInstructions
                               ? fillBlocks(m_state->scope, array, leaf, formula.text, whole, first)
                               : std::nullopt;
    std::uint64_t index = 0;
    const auto fillUpTo = [&](std::uint64_t end) {
        for (; index < end; ++index) {
            const std::uint64_t position = first + index;
            const std::uint64_t row = position / whole.width();
            lua_pushvalue(lua, top - 1);
            lua_pushvalue(lua, top);
            for (const std::uint64_t value : {position, position % whole.width(), row % whole.height(),
                                              row / whole.height(), std::uint64_t(leaf.lane)})
                lua_pushinteger(lua, static_cast<lua_Integer>(value));
            check(*m_state, lua_pcall(lua, 6, 1, 0));
            if (lua_isinteger(lua, -1))
                store(index, Number(Number::Kind::Wrapping, lua_tointeger(lua, -1)));
            else
                store(index, lua_type(lua, -1) == LUA_TNUMBER ? Number(lua_tonumber(lua, -1))
                                                              : numberForLane(valueAt(lua, -1), leaf, array.type()));
            lua_settop(lua, top);
        }
    };
    try {
        for (const std::uint64_t start : leftToLua.value_or(std::vector<std::uint64_t>{0})) {
            index = start;
            fillUpTo(leftToLua ? std::min(start + scanBlock, array.count()) : array.count());
        }
    } catch (const InputError& error) {
        if (error.place().isKnown())
            throw;
        throw InputError(phrase("%1 (in \"%2\", at i = %3)", error.message(), formula.text.left(80), first + index));
    }
}

void Interpreter::pushScript(const EmbeddedText& script)
{
    // Empty lines in front make the lines in Lua's own messages those of the file.
    const QByteArray text =
        QByteArray(script.start.line - 1, '\n') +
        withMarkedCalls(script.text, [&](const QString& name) { return m_state->scope.declares(name); });
    check(*m_state, luaL_loadbufferx(m_state->lua, text.constData(), text.size(), "=script", "t"));
}

std::uint64_t Interpreter::wrappedNumbers() const
{
    return m_state->wrappedNumbers;
}

void Interpreter::checkScript(const EmbeddedText& script)
{
    const auto restore = restoreStack(m_state->lua);
    try {
        pushScript(script);
    } catch (const InputError& error) {
        throw InputError(error.message(), script.placeOf(std::max(1, m_state->scriptLine - script.start.line + 1), 0));
    }
}

void Interpreter::runScript(const EmbeddedText& script, const ScriptHost& host)
{
    lua_State* lua = m_state->lua;
    const auto restore = restoreStack(lua);
    const QScopedValueRollback hosting(m_state->host, &host);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, m_state->functions);
    addScriptFunctions(lua);

    const int linesBefore = script.start.line - 1;
    m_state->scriptLine = 0;
    try {
        lua_pushcfunction(lua, noteScriptLine);
        pushScript(script);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, m_names);
        makeEnvironment(lua); // the script's own globals stay out of the pad's expressions
        lua_setupvalue(lua, -2, 1);
        check(*m_state, lua_pcall(lua, 0, 0, -2));
    } catch (const InputError& error) {
        const Place line = script.placeOf(std::max(1, m_state->scriptLine - linesBefore), 0);
        if (error.place().isKnown())
            throw InputError(phrase("%1 (run from line %2 of the script)", error.message(), line.line), error.place());
        throw InputError(error.message(), line);
    }
}

} // namespace kp

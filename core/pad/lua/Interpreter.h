#pragma once

#include "core/data/Array.h"
#include "core/pad/Pad.h"

#include <functional>

namespace kp {

class Scope;
struct LuaState;

/// What a host script can do besides computing.
struct ScriptHost {
    std::map<QString, std::function<void(const std::vector<Value>& arguments)>> commands;
    std::function<void(const QByteArray& line)> print;
};

/// Confined Lua over a scope's names. It reaches no file or process, and its memory is capped.
/// Lua's errors come out as InputError; an exception from a command comes out as itself.
class Interpreter {
public:
    explicit Interpreter(Scope& scope);
    ~Interpreter();

    Value evaluate(const QString& expression, const Value& extra);
    /// Sets one leaf of every element from a formula, or from a value that is already evaluated.
    void fill(Array& array, const Leaf& leaf, const Value& formula, const Extent& whole, std::uint64_t first);
    void runScript(const EmbeddedText& script, const ScriptHost& host);
    /// Compiles the script without running it.
    void checkScript(const EmbeddedText& script);
    /// How often it has been given an integer that does not fit in Lua's 64 bits with a sign.
    std::uint64_t wrappedNumbers() const;

private:
    /// Pushes the function that evaluates the expression.
    void pushCompiled(const QString& expression, bool isFormula);
    void pushScript(const EmbeddedText& script);

    std::unique_ptr<LuaState> m_state;
    std::map<QString, int> m_compiled;
    int m_names = 0; // registry keys of the environments
    int m_extraNames = 0;
};

} // namespace kp

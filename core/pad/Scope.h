#pragma once

#include "core/pad/Resource.h"
#include "core/pad/Signature.h"

#include <functional>

namespace kp {

class Interpreter;
struct ReadOptions;

struct Animation {
    std::int64_t frame = 0;
    double timeSeconds = 0;
    double mouseX = 0;
    double mouseY = 0;
    bool isMouseDown = false;
};

/// Initial contents from earlier runs, so that editing a kernel makes no new data. One entry per name.
struct ContentsCache {
    struct Entry {
        QByteArray key;
        Array array;
    };
    std::map<QString, Entry> entries;
};

/// Where a pad's data files come from. Both functions throw InputError.
class DataSource {
public:
    virtual ~DataSource() = default;
    /// Equal keys mean equal bytes.
    virtual QByteArray keyOf(const QString& path) const = 0;
    virtual Array read(const QString& path, const ReadOptions& options) const = 0;
};

/// What a pad's expressions see besides the pad.
struct ScopeInputs {
    Value device = Value::emptyTable(); ///< its properties, in lower case and without CL_DEVICE_
    /// Before the build there are no kernels, and a buffer without a `type` has that of its data.
    bool isBuilt = false;
    std::vector<KernelSignature> kernels;
    TypeTable types;
    Animation animation;
    const DataSource* data = nullptr; ///< needed if the pad names a data file
    ContentsCache* cache = nullptr;
    /// Ends endless expressions, in processes that Stop cannot kill.
    bool limitsInstructions = true;
};

/// The names of one run of a pad. Each is worked out when it is first needed, so their order does not matter.
/// Everything here throws InputError.
class Scope {
public:
    /// The pad must outlive the scope.
    Scope(const Pad& pad, ScopeInputs inputs);
    ~Scope();

    const Pad& pad() const { return m_pad; }
    const ScopeInputs& inputs() const { return m_inputs; }
    Interpreter& interpreter() { return *m_interpreter; }

    /// Evaluates every expression in the value. `extra` is a table of names that hide the pad's.
    Value evaluate(const Value& value, const Value& extra = {});
    /// The evaluated value as a whole number from 0 up, or as one to three of them. `what` starts the error.
    std::uint64_t count(const Value& value, const QString& what, const Value& extra = {});
    Extent extent(const Value& value, const QString& what, const Value& extra = {});
    double real(const Value& value, const QString& what, double ifAbsent, const Value& extra = {});

    /// What the name `group` stands for in a launch with that local size.
    static Value groupValue(const Extent& local);
    /// What the name stands for; absent if it is unknown, or a function.
    Value lookup(const QString& name);
    bool declares(const QString& name) const;
    QStringList knownNames() const;
    /// Null if there is no such buffer or image.
    Resource* resource(const QString& name);

    /// Fills the array as `fill` does. Its first element has the index `first` in something of the size `whole`.
    void fill(Array& array, const Value& formula, const Extent& whole, std::uint64_t first = 0);
    /// The elements that a `values` list gives.
    Array fromValues(const Value& values, const TypePtr& type);
    /// Changes whenever the result of evaluating the value could.
    QByteArray fingerprint(const Value& value);

    /// Marks something as being worked out, to report a cycle instead of following it.
    class Step {
    public:
        Step(Scope& scope, const QString& what, const Place& place);
        Step(const Step&) = delete;
        ~Step() { m_steps.removeLast(); }

    private:
        QStringList& m_steps;
    };

private:
    QByteArray contentKeysIn(const Value& evaluated);
    Value builtInValue(const QString& name) const;
    Value firstGroup();

    const Pad& m_pad;
    ScopeInputs m_inputs;
    std::map<QString, Value> m_params;
    std::map<QString, Resource> m_resources;
    QStringList m_steps;
    std::unique_ptr<Interpreter> m_interpreter;
};

} // namespace kp

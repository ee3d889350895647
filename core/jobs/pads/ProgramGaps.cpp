#include "core/jobs/pads/ProgramGaps.h"

#include "core/jobs/pads/NearbyFiles.h"
#include "core/jobs/pads/PadEdits.h"
#include "core/pad/guess/GuessedPad.h"
#include "core/pad/guess/NameHints.h"
#include "core/pad/lua/LuaText.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kp {
namespace {

constexpr int mostAttempts = 600;
constexpr auto longestSearch = std::chrono::seconds(20);

/// One addition to the program.
struct Filling {
    enum class Kind { Macro, Switch, Source, Folder, NoHeader };

    Kind kind = Kind::Macro;
    QString name; ///< that is missing; with its arguments for a macro that has some
    QString text; ///< a macro's, or a path
};

/// The ways to fill one gap, of which one is chosen.
struct Choice {
    std::vector<Filling> ways;
    std::size_t chosen = 0;
};

void addToList(PadEditor& pad, const char* key, const QString& text, const QString& reason)
{
    const KeyPath path{"program", key};
    const Value before = pad.value(path);
    Value list = before.isList() ? before : Value::ofList(before ? std::vector{before} : std::vector<Value>());
    list.items.insert(list.items.begin(), Value::ofText(text));
    const QString earlier = guessNotesIn(pad.text())[path].reason;
    pad.set(path, list, {earlier.isEmpty() || earlier == reason ? reason : earlier + "; " + reason, true});
}

void addMacro(PadEditor& pad, const Filling& macro)
{
    const KeyPath define{"program", "defines", macro.name};
    const auto number = Number::parse(macro.text);
    const GuessNote note{macro.kind == Filling::Kind::Switch ? "the program needs one of its #if choices"
                                                             : "the host program defines this macro",
                         true};
    if (!number || padNameFor(macro.name) != macro.name || positionNames().contains(macro.name) ||
        !sectionDeclaring(pad.value({}), macro.name).isEmpty())
        return pad.set(define, Value::ofText(macro.text), note);
    pad.set(define, Value::ofText(phrase(number->isReal() ? "{%1:f}" : "{%1}", macro.name)), {"from the param"});
    pad.set({"params", macro.name}, Value::ofNumber(*number), note);
}

void addFilling(PadEditor& pad, const QString& padPath, const Filling& filling)
{
    switch (filling.kind) {
    case Filling::Kind::Macro:
    case Filling::Kind::Switch:
        return addMacro(pad, filling);
    case Filling::Kind::Source:
        return addToList(pad, "sources", pathForPad(filling.text, padPath),
                         phrase("%1 defines %2", QFileInfo(filling.text).fileName(), filling.name));
    case Filling::Kind::Folder:
        return addToList(pad, "include", pathForPad(filling.text, padPath), phrase("it has a %1", filling.name));
    case Filling::Kind::NoHeader:
        return addToList(pad, "without", filling.name, "not found, and the program builds without it");
    }
}

bool isInCapitals(const QString& name)
{
    return name == name.toUpper();
}

/// The names of OpenCL and of compilers, which no host program defines.
bool isReserved(const QString& name)
{
    static const QRegularExpression reserved("^(CLK?_|cl_|__|M_)");
    return name.contains(reserved);
}

std::vector<Filling> macrosWithArguments(const Gap& call)
{
    const QStringList names = QStringList{"a", "b", "c", "d", "e", "f"}.mid(0, call.arguments);
    const QString head = phrase("%1(%2)", call.name, names.join(", "));
    std::vector<Filling> ways;
    if (call.name.contains("convert", Qt::CaseInsensitive) && names.size() == 1) {
        for (const char* text : {"(a)", "convert_float4(a)", "convert_int4(a)"})
            ways.push_back({Filling::Kind::Macro, head, text});
    } else if (isInCapitals(call.name) && !names.isEmpty()) {
        ways.push_back({Filling::Kind::Macro, head, names.size() == 2 ? "((a) + (b))" : "(a)"});
    }
    return ways;
}

class GapSearch {
public:
    GapSearch(Runner& runner, const Task& task, const GapFilling& filling, const JobControl& control)
        : m_runner(runner), m_task(task), m_filling(filling), m_control(control),
          m_device(runner.deviceFor(task, control).description), m_sources(task.pad.read().program.sources),
          m_state(parse({}))
    {
    }

    std::optional<QString> find()
    {
        while (flaws(m_state) > 0 && !isSpent() &&
               (settleHeader() || throwSwitch(true) || supplyName() || reconsider() || throwSwitch(false) ||
                reconsiderPairs())) {
        }
        if (flaws(m_state) > 0)
            return std::nullopt;
        dropWhatIsNotNeeded();
        return padWith(m_choices);
    }

private:
    QString padWith(const std::vector<Choice>& choices) const
    {
        PadEditor pad(m_task.pad.text);
        for (const Choice& choice : choices)
            addFilling(pad, m_task.pad.path, choice.ways[choice.chosen]);
        return pad.text();
    }

    GapsReply parse(const std::vector<Choice>& choices)
    {
        ++m_attempts;
        Task task = m_task;
        task.pad.text = padWith(choices);
        const GapsRequest request{m_runner.assemble(task, m_control).text, m_device};
        return m_runner.askAnalyzer(request, m_control.limitedTo(10)).take<GapsReply>();
    }

    bool isSpent() const { return m_attempts > mostAttempts || m_end.hasExpired() || m_control.deadline.hasExpired(); }

    int flaws(const GapsReply& state) const
    {
        const bool hasKernel =
            m_filling.kernel.isEmpty() ? !state.kernels.isEmpty() : state.kernels.contains(m_filling.kernel);
        return state.errors + (hasKernel ? 0 : 10000);
    }

    static bool lacks(const GapsReply& state, const QString& name)
    {
        return std::ranges::any_of(state.gaps,
                                   [&](const Gap& gap) { return gap.name == name && gap.kind != Gap::Kind::Switch; });
    }

    bool hasFilled(const QString& name) const
    {
        return std::ranges::any_of(m_choices, [&](const Choice& choice) { return choice.ways.front().name == name; });
    }

    void adopt(const Choice& choice)
    {
        m_choices.push_back(choice);
        m_state = parse(m_choices);
    }

    bool adoptIfBetter(const std::vector<Choice>& choices)
    {
        const GapsReply state = parse(choices);
        if (flaws(state) >= flaws(m_state) || std::ranges::count(state.gaps, Gap::Kind::Header, &Gap::kind) > 0)
            return false;
        m_choices = choices;
        m_state = state;
        return true;
    }

    /// Of the ways that pass the test, chooses the first that makes the flaws fewer, or else the best. Gives its flaws.
    std::optional<int> chooseWay(Choice& choice, const std::function<bool(const GapsReply&)>& passes)
    {
        std::optional<int> fewest;
        std::vector<Choice> choices = m_choices;
        choices.push_back(choice);
        for (std::size_t way = 0; way < choice.ways.size() && !isSpent() && !(fewest && fewest < flaws(m_state));
             ++way) {
            choices.back().chosen = way;
            if (const GapsReply state = parse(choices); passes(state) && (!fewest || flaws(state) < fewest)) {
                fewest = flaws(state);
                choice.chosen = way;
            }
        }
        return fewest;
    }

    /// A missing header ends the parse, so nothing else can be told before it is settled.
    bool settleHeader()
    {
        const auto header = std::ranges::find(m_state.gaps, Gap::Kind::Header, &Gap::kind);
        if (header == m_state.gaps.end())
            return false;
        if (!m_filling.settlesHeaders || m_sources.empty() || hasFilled(header->name)) {
            m_attempts = mostAttempts + 1;
            return true;
        }
        const QString folder = nearbyFolderWith(header->name, m_sources.back().text);
        Choice choice{{{Filling::Kind::NoHeader, header->name}}};
        if (!folder.isEmpty())
            choice.ways.insert(choice.ways.begin(), {Filling::Kind::Folder, header->name, folder});
        adopt(choice);
        return true;
    }

    /// Defines the tested macro that helps most. Before names are made up, it is asked once, and must define one.
    bool throwSwitch(bool isBeforeNames)
    {
        if (isBeforeNames && m_hasTriedSwitches)
            return false;
        std::optional<std::pair<int, Choice>> best;
        for (const Gap& gap : std::vector(m_state.gaps)) {
            if (gap.kind != Gap::Kind::Switch || isReserved(gap.name) || hasFilled(gap.name) ||
                lacks(m_state, gap.name))
                continue;
            Choice choice;
            for (const QString& value : gap.values.isEmpty() ? QStringList{"1"} : gap.values)
                choice.ways.push_back({Filling::Kind::Switch, gap.name, value});
            // Single precision runs on every device.
            const auto isDouble = [](const Filling& way) {
                return way.text == "64" || (way.name + way.text).contains("double", Qt::CaseInsensitive);
            };
            std::ranges::stable_sort(choice.ways, [&](const Filling& a, const Filling& b) {
                return std::pair(a.text != "32", isDouble(a)) < std::pair(b.text != "32", isDouble(b));
            });
            const auto left = chooseWay(choice, [&](const GapsReply& state) { return flaws(state) < flaws(m_state); });
            const int rank = left.value_or(0) * 2 + (isDouble(choice.ways[choice.chosen]) ? 1 : 0);
            if (left && (!best || rank < best->first))
                best = {rank, choice};
        }
        m_hasTriedSwitches |= !best;
        if (!best)
            return false;
        // The tests within the branch that it opens may want another value.
        for (const char* value : {"1", "2", "3"})
            best->second.ways.push_back({Filling::Kind::Switch, best->second.ways.front().name, value});
        adopt(best->second);
        return true;
    }

    /// A name in small letters is more often a slip, unless the program is known to take macros.
    bool mayBeMacro(const Gap& gap) const
    {
        const bool isTested = std::ranges::count(m_state.gaps, gap.name, &Gap::name) > 1;
        const bool takesMacros =
            std::ranges::any_of(m_state.gaps,
                                [](const Gap& other) { return other.kind == Gap::Kind::Type && !other.mayBeTypo; }) ||
            std::ranges::any_of(m_choices, [](const Choice& choice) {
                return choice.ways[choice.chosen].kind <= Filling::Kind::Switch;
            });
        return !isReserved(gap.name) && (isTested || (!gap.mayBeTypo && (isInCapitals(gap.name) || takesMacros)));
    }

    std::vector<Filling> waysToSupply(const Gap& gap) const
    {
        std::vector<Filling> ways;
        for (const QString& file :
             m_sources.empty() ? QStringList() : siblingsDefining(gap.name, m_sources.back().text))
            ways.push_back({Filling::Kind::Source, gap.name, file});
        if (!mayBeMacro(gap))
            return ways;
        if (gap.kind == Gap::Kind::Call) {
            std::ranges::copy(macrosWithArguments(gap), std::back_inserter(ways));
            return ways;
        }
        const QStringList numbers =
            gap.kind == Gap::Kind::Type ? QStringList() : numbersForMacro(gap.name, gap.isArraySize);
        const QStringList types = gap.isArraySize ? QStringList() : typesForMacro(gap.name);
        for (const QString& text : numbers.mid(0, 2) + types + numbers.mid(2))
            ways.push_back({Filling::Kind::Macro, gap.name, text});
        return ways;
    }

    /// It may bring more errors to light, which are the next ones' to settle.
    bool supplyName()
    {
        for (const Gap& gap : std::vector(m_state.gaps)) {
            if (gap.kind == Gap::Kind::Switch || hasFilled(gap.name))
                continue;
            Choice choice{waysToSupply(gap)};
            if (chooseWay(choice, [&](const GapsReply& state) { return !lacks(state, gap.name); })) {
                adopt(choice);
                return true;
            }
        }
        return false;
    }

    /// Takes another way for an earlier gap, if that makes the flaws fewer.
    bool reconsider()
    {
        const int before = flaws(m_state);
        for (std::size_t index = 0; index < m_choices.size(); ++index) {
            std::vector<Choice> choices = m_choices;
            for (std::size_t way = 0; way < choices[index].ways.size() && !isSpent() && flaws(m_state) > 0; ++way) {
                choices[index].chosen = way;
                if (way != m_choices[index].chosen)
                    adoptIfBetter(choices);
            }
        }
        return flaws(m_state) < before;
    }

    /// As for a kernel within `#if A == 3 && B == 2`.
    bool reconsiderPairs()
    {
        std::vector<std::pair<std::size_t, std::size_t>> changes; // choices with their ways
        for (std::size_t index = 0; index < m_choices.size(); ++index) {
            for (std::size_t way = 0; way < m_choices[index].ways.size(); ++way) {
                if (way != m_choices[index].chosen && m_choices[index].ways[way].kind == Filling::Kind::Switch)
                    changes.emplace_back(index, way);
            }
        }
        for (const auto& first : changes) {
            for (const auto& second : changes) {
                std::vector<Choice> choices = m_choices;
                choices[first.first].chosen = first.second;
                choices[second.first].chosen = second.second;
                if (first.first < second.first && !isSpent() && adoptIfBetter(choices))
                    return true;
            }
        }
        return false;
    }

    /// A switch may have been thrown only to put code out of the way, and a later file may define an earlier name.
    void dropWhatIsNotNeeded()
    {
        for (auto index = std::ssize(m_choices) - 2; index >= 0 && !isSpent(); --index) {
            std::vector<Choice> fewer = m_choices;
            fewer.erase(fewer.begin() + index);
            if (flaws(parse(fewer)) == 0)
                m_choices = fewer;
        }
    }

    Runner& m_runner;
    const Task& m_task;
    const GapFilling& m_filling;
    const JobControl& m_control;
    DeviceDescription m_device;
    std::vector<Value> m_sources;
    QDeadlineTimer m_end{longestSearch};
    int m_attempts = 0;
    bool m_hasTriedSwitches = false;
    std::vector<Choice> m_choices;
    GapsReply m_state; // with those
};

} // namespace

std::optional<QString> fillGaps(Runner& runner, const Task& task, const GapFilling& filling, const JobControl& control)
{
    control.announce("looking for what the program lacks");
    std::optional<QString> filled;
    Outcome outcome;
    recordFailure(outcome, [&] { filled = GapSearch(runner, task, filling, control).find(); });
    if (outcome.status == Status::Stopped)
        throw Failure{outcome.status, outcome.message};
    return filled;
}

QString withoutFilledGaps(const QString& padText)
{
    PadEditor pad(padText);
    const QMap<KeyPath, GuessNote> notes = guessNotesIn(padText);
    const QStringList params = macroParamsOf(pad.value({}));
    for (const KeyPath& path : notes.keys()) {
        if (path.front() != "program")
            continue;
        const Value value = pad.value(path);
        pad.set(path, path.back() == "sources" && !value.items.empty() ? Value::ofList({value.items.back()}) : Value());
        if (path.size() == 3 && params.contains(path.back()))
            pad.remove({"params", path.back()});
    }
    return pad.text();
}

} // namespace kp

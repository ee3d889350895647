#include "core/jobs/profile/ProfileChange.h"

#include "core/jobs/measure/LineChanges.h"

#include <QFileInfo>

namespace kp {
namespace {

/// The same file, or one of the same name, or else the one in the same position.
QString earlierFile(const QString& file, const ProfileReport& before, const ProfileReport& now)
{
    const auto named = std::ranges::find(before.files, QFileInfo(file).fileName(),
                                         [](const QString& path) { return QFileInfo(path).fileName(); });
    return before.files.contains(file)   ? file
           : named != before.files.end() ? *named
                                         : before.files.value(now.files.indexOf(file));
}

/// Beyond what sampling does to a figure.
bool differs(double before, double now, double error = 0)
{
    return std::abs(now - before) > std::max(0.02, 3 * error) * std::max(before, now);
}

double totalOf(const ProfileReport& report, double ProfiledLaunch::*figure)
{
    double total = 0;
    for (const ProfiledLaunch& launch : report.launches)
        total += launch.*figure;
    return total;
}

QStringList totalsChanged(const ProfileReport& before, const ProfileReport& now)
{
    double error = 0;
    for (const ProfileReport* report : {&before, &now}) {
        for (const ProfiledLaunch& launch : report->launches)
            error = std::max(error, launch.counted.error);
    }
    QStringList sentences;
    if (differs(before.cost(), now.cost(), error) && before.cost() > 0)
        sentences.append(phrase("the model's cost is %1 of the baseline's", percentText(now.cost() / before.cost())));
    for (const auto& [figure, title] : {std::pair(&ProfiledLaunch::bytesRead, "read"),
                                        {&ProfiledLaunch::bytesWritten, "written"},
                                        {&ProfiledLaunch::flops, "flops"}}) {
        const auto text = [isFlops = figure == &ProfiledLaunch::flops](double amount) {
            return isFlops ? amountText(amount) : bytesText(std::llround(amount));
        };
        if (const double old = totalOf(before, figure), total = totalOf(now, figure); differs(old, total, error))
            sentences.append(phrase("%1: %2 → %3", title, text(old), text(total)));
    }
    return sentences;
}

/// Those of `hints` that `others` has no match of the same kind for. Their lines move with each edit.
std::vector<Hint> unmatched(const std::vector<Hint>& hints, std::vector<Hint> others)
{
    std::vector<Hint> left;
    for (const Hint& hint : hints) {
        if (const auto match = std::ranges::find(others, hint.kind, &Hint::kind); match != others.end())
            others.erase(match);
        else
            left.push_back(hint);
    }
    return left;
}

} // namespace

ProfileChange::ProfileChange(ProfileReport baseline, const ProfileReport& now)
    : before(std::move(baseline)), goneHints(unmatched(before.hints, now.hints)),
      newHints(unmatched(now.hints, before.hints)), sentences(totalsChanged(before, now))
{
    QMap<QString, std::vector<int>> earlier;
    for (const QString& file : now.files)
        earlier[file] = earlierLines(before.texts.value(earlierFile(file, before, now)), now.texts[file]);
    const auto earlierPlace = [&](const Place& place) {
        const std::vector<int>& numbers = earlier[place.file];
        return Place{earlierFile(place.file, before, now), place.line < std::ssize(numbers) ? numbers[place.line] : 0};
    };
    for (const ProfiledLine& line : now.lines) {
        const auto found = std::ranges::find(before.lines, earlierPlace(line.place), &ProfiledLine::place);
        lines.push_back(found != before.lines.end() ? std::optional(*found) : std::nullopt);
    }

    // First those that have stayed on their line, and then the others in their order.
    std::vector<ProfiledAccess> left = before.accesses;
    accesses.resize(now.accesses.size());
    for (const bool needsSameLine : {true, false}) {
        for (std::size_t index = 0; index < accesses.size(); ++index) {
            const ProfiledAccess& access = now.accesses[index];
            const auto match = std::ranges::find_if(left, [&](const ProfiledAccess& old) {
                return old.title() == access.title() &&
                       (!needsSameLine || Place{old.place.file, old.place.line} == earlierPlace(access.place));
            });
            if (!accesses[index] && match != left.end()) {
                accesses[index] = *match;
                left.erase(match);
            }
        }
    }
    for (std::size_t index = 0; index < accesses.size(); ++index) {
        const ProfiledAccess& access = now.accesses[index];
        const ProfiledAccess old = accesses[index].value_or(access);
        const auto tell = [&](double was, double is, const char* unit) {
            if (differs(was, is))
                sentences.append(phrase("the %1 in line %2: %3 → %4 %5", access.title(), access.place.line,
                                        amountText(was), amountText(is), unit));
        };
        tell(old.sectors(), access.sectors(), "sectors per request");
        tell(old.bankWays(), access.bankWays(), "bank ways");
    }
    for (const auto& [hints, verb] : {std::pair(&goneHints, "gone"), {&newHints, "new"}}) {
        for (const Hint& hint : *hints)
            sentences.append(phrase("a hint is %1: %2", verb, hint.kindName().replace('_', ' ')));
    }
    if (sentences.isEmpty())
        sentences.append("the totals, the accesses and the hints are as before");
}

} // namespace kp

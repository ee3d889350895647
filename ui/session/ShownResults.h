#pragma once

#include "core/client/Outcome.h"

#include <QObject>
#include <QPointer>

#include <deque>

namespace kp {

/// The active pad's last program and results, which the panels show, and whether they are those of the present text.
/// Those of the other open pads are set aside until their turn comes again.
class ShownResults : public QObject {
    Q_OBJECT

public:
    using ResultPtr = std::shared_ptr<const RunResult>;

    // Null if there is none.
    const std::shared_ptr<const ProgramInfo>& program() const { return m_shown.program; }
    const ResultPtr& result() const { return m_shown.result; }
    const ResultPtr& previousResult() const { return m_previous; }
    const QString& printed() const { return m_shown.printed; }

    /// Names the present state of what would run. No other state, of any pad, has the same number.
    std::uint64_t edits() const { return m_shown.edits; }
    /// Whether the last outcome is that of the present text.
    bool isOutcomeCurrent() const { return m_shown.editsOfOutcome == m_shown.edits; }
    /// The same for the last run that gave a result.
    bool isResultCurrent() const { return m_shown.editsOfResult == m_shown.edits; }

    void noteEdit();
    void markStale() { emit resultStale(); }
    /// Gives a value that changes with the pad's text, the device and those files.
    using Fingerprint = std::function<QByteArray(const QObject& pad, const QStringList& files)>;
    /// Sets the shown ones aside, and shows what that pad has had. It may be null.
    void switchTo(const QObject* pad, const Fingerprint& fingerprint);
    /// Takes the outcome of work on the text as it was at `edits`.
    void receive(const Outcome& outcome, std::uint64_t edits, bool wasOnlyBuilt, bool wasRun);
    /// Shows a result that a tool has kept, with another one to compare it with.
    void show(ResultPtr result, ResultPtr previous);
    /// If `partial` is still shown, replaces it by the same with more of its contents, or without some watches.
    void complete(const ResultPtr& partial, const ResultPtr& fuller);
    /// Lets go of huge results before a run.
    void makeRoom(bool mayDropResult);

signals:
    void programChanged();
    void resultChanged();
    void printedChanged();
    /// The result is no longer that of the present text.
    void resultStale();
    /// Before the `resultChanged` of `complete`.
    void resultCompleted(const kp::ShownResults::ResultPtr& partial, const kp::ShownResults::ResultPtr& fuller);

private:
    struct OfPad {
        QPointer<const QObject> pad;
        std::shared_ptr<const ProgramInfo> program;
        ResultPtr result;
        QString printed;
        QStringList files;
        QByteArray fingerprint; ///< when it was set aside
        std::uint64_t edits = 1;
        std::uint64_t editsOfOutcome = 0;
        std::uint64_t editsOfResult = 0;
    };

    bool isKnown(const ProgramInfo& program) const;
    void trimSetAside();

    OfPad m_shown;
    ResultPtr m_previous;
    std::deque<OfPad> m_setAside; // the newest first
    std::uint64_t m_lastEdit = 1;
};

} // namespace kp

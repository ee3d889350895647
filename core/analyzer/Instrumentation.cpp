#include "core/analyzer/Instrumentation.h"

#include "core/analyzer/TypeLayouts.h"
#include "core/analyzer/WatchSite.h"
#include "core/data/Files.h"
#include "core/data/Phrase.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QSet>

namespace kp {
namespace {

// %1 is the type. Its layout in the buffer is the one that the engine's Recorder reads.
constexpr const char* noteHead = "%1 kernelpad_note(global char *recording, %1 value)";
constexpr const char* noteBody = R"({
    if (recording) {
        size_t item = 0, items = 1;
        for (uint axis = 0; axis < get_work_dim(); axis++) {
            item += (get_global_id(axis) - get_global_offset(axis)) * items;
            items *= get_global_size(axis);
        }
        global int *count = (global int *)recording + (items * sizeof(%1) + 3) / 4 + item;
        if (*count <= 0) ((global %1 *)recording)[item] = value;
        if (*count < INT_MAX) ++*count;
    }
    return value;
})";

QSet<QString> calledBy(CXCursor function)
{
    QSet<QString> names;
    const auto collect = [](CXCursor node, CXCursor, CXClientData set) {
        if (node.kind == CXCursor_CallExpr)
            static_cast<QSet<QString>*>(set)->insert(nameOf(node));
        return CXChildVisit_Recurse;
    };
    clang_visitChildren(function, collect, &names);
    return names;
}

class Rewriter {
public:
    explicit Rewriter(const TranslationUnit& unit) : m_unit(unit) {}

    void recordAt(const WatchSite& site, const QString& type)
    {
        const Span body = Span::of(childrenOf(site.function).back());
        const QString call = phrase("kernelpad_note(%1, (", Recording::argument);
        const QString note = call + QString::fromUtf8(site.text) + "))";
        if (m_unit.textOf(body.file).mid(body.start, 1) != "{")
            throw madeByMacro(site.function);
        // Declared here and defined at the end, where all types are known.
        insert(body.file, body.start + 1,
               phrase(noteHead, type) + ';' + (site.way == WatchSite::Way::OnEntry ? note + ';' : ""));
        m_ending = '\n' + phrase(noteHead, type) + phrase(noteBody, type);
        if (site.way == WatchSite::Way::OnEntry)
            return;
        insert(site.host.file, site.host.start,
               site.way == WatchSite::Way::Around   ? call
               : site.way == WatchSite::Way::Before ? '(' + note + ", "
                                                    : "(");
        insert(site.host.file, site.host.end,
               site.way == WatchSite::Way::Around   ? "))"
               : site.way == WatchSite::Way::Before ? ")"
                                                    : ", " + note + ')');
    }

    void passRecordingDownTo(const QString& target)
    {
        std::vector<std::pair<CXCursor, QSet<QString>>> functions;
        QSet<QString> called;
        for (const CXCursor& cursor : childrenOf(m_unit.root())) {
            if (cursor.kind == CXCursor_FunctionDecl)
                called += functions.emplace_back(cursor, calledBy(cursor)).second;
        }
        QSet<QString> reaching{target};
        for (qsizetype known = 0; std::exchange(known, reaching.size()) != reaching.size();) {
            for (const auto& [function, callees] : functions) {
                if (callees.intersects(reaching))
                    reaching.insert(nameOf(function));
            }
        }
        for (const auto& [function, callees] : functions) {
            if (reaching.contains(nameOf(function)))
                addParameter(function, called.contains(nameOf(function)));
        }
    }

    QByteArray finish(QByteArray source)
    {
        QCryptographicHash headers(QCryptographicHash::Sha1);
        for (auto& [name, edits] : m_edits) {
            QByteArray text = m_unit.textOf(clang_getFile(m_unit.get(), qUtf8Printable(name)));
            std::ranges::stable_sort(edits, {}, &Edit::offset);
            for (; !edits.empty(); edits.pop_back())
                text.replace(edits.back().offset, edits.back().removed, edits.back().text.toUtf8());
            if (name == mainFileName) {
                source = text;
            } else {
                writeScratchFile(name, text);
                headers.addData(text);
            }
        }
        return m_macros.toUtf8() + source + m_ending.toUtf8() + "\n// " + headers.result().toHex();
    }

private:
    struct Edit {
        qsizetype offset;
        qsizetype removed;
        QString text;
    };

    static InputError madeByMacro(CXCursor function)
    {
        return InputError(
            phrase("the function '%1' is written by a macro, so nothing can be watched through it", nameOf(function)));
    }

    void insert(CXFile file, qsizetype offset, const QString& text, qsizetype removed = 0)
    {
        // Any other name leads out of the mirror, to a file of the user's.
        static const QRegularExpression mirrored(R"(\A(\./)*header\d+_[\w.]*\z)");
        const QString name = takeText(clang_getFileName(file));
        if (name != mainFileName && !name.contains(mirrored))
            throw InputError("a file that is included through a macro cannot be watched");
        m_edits[name].push_back({offset, removed, text});
    }

    /// Calls get their argument from a macro, which also reaches those inside other macros. Parentheses around the name
    /// keep it from the declarations.
    void addParameter(CXCursor function, bool isCalled)
    {
        const QString name = nameOf(function);
        CXFile file = nullptr;
        unsigned offset = 0;
        clang_getFileLocation(clang_getCursorLocation(function), &file, nullptr, nullptr, &offset);
        static const QRegularExpression head(R"(\w+\s*(\((?:/\*.*?\*/|//[^\n]*|(?1)|[^()])*+\)))",
                                             QRegularExpression::DotMatchesEverythingOption);
        const auto match = head.match(QString::fromLatin1(m_unit.textOf(file)), offset, QRegularExpression::NormalMatch,
                                      QRegularExpression::AnchorAtOffsetMatchOption);
        if (!match.hasMatch() || !match.captured().startsWith(name))
            throw madeByMacro(function);
        const int count = clang_Cursor_getNumArguments(function);
        const QString parameter = phrase("global char *%1", Recording::argument);
        if (count == 0)
            insert(file, match.capturedStart(1) + 1, parameter, match.capturedLength(1) - 2);
        else
            insert(file, match.capturedEnd(1) - 1, ", " + parameter);
        if (!isCalled)
            return;
        insert(file, offset, '(' + name + ')', name.size());
        QStringList arguments;
        for (int index = 0; index < count; ++index)
            arguments.append(phrase("kernelpad_%1", index));
        m_macros += phrase("#undef %1\n#define %1(%2) %1(%3)\n", name, arguments.join(", "),
                           (arguments + QStringList{Recording::argument}).join(", "));
    }

    const TranslationUnit& m_unit;
    std::map<QString, std::vector<Edit>> m_edits;
    QString m_macros;
    QString m_ending;
};

} // namespace

CodeReply instrument(const CodeRequest& request)
{
    const TranslationUnit unit(request.program, request.device, 0);
    Span selection;
    clang_getFileLocation(unit.locationOf(request.place), &selection.file, nullptr, nullptr, &selection.start);
    selection.end = selection.start + request.lengthBytes;
    const WatchSite site = findWatchSite(unit, selection);
    const QString name = QString::fromUtf8(site.text).simplified();
    const TypePtr type = blame({}, phrase("'%1' cannot be watched", name), [&] {
        const TypePtr layout = clang_getCanonicalType(site.type).kind == CXType_Void ? nullptr : layoutOf(site.type);
        if (!layout || layout->leaves.empty())
            throw InputError("it has no value that is made of numbers");
        return layout;
    });

    Rewriter rewriter(unit);
    rewriter.recordAt(site, type->name);
    rewriter.passRecordingDownTo(nameOf(site.function));
    return {.instrumented = {rewriter.finish(request.program.source), request.program.options},
            .recording = Recording{name, type}};
}

} // namespace kp

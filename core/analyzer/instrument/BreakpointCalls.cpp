#include "core/analyzer/instrument/BreakpointCalls.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <clang/Lex/Lexer.h>

namespace kp {

using namespace clang;

namespace {

/// Where a call can go before a statement, and the text around it.
struct Opening {
    SourceLocation location;
    int line = 0;
    const char* form = "";
};

bool isSameFile(const QString& first, const QString& second)
{
    return QFileInfo(first).fileName() == QFileInfo(second).fileName();
}

/// Invalid for a node that begins in the middle of a macro.
SourceLocation writtenStartOf(const Stmt& node, const ASTContext& context)
{
    SourceLocation start = node.getBeginLoc();
    const bool isWritten = start.isFileID() || Lexer::isAtStartOfMacroExpansion(start, context.getSourceManager(),
                                                                                context.getLangOpts(), &start);
    return isWritten ? start : SourceLocation();
}

/// On one line, the first is the one to take.
void addOpenings(const Stmt* statement, bool isInBlock, const ASTContext& context, std::vector<Opening>& all)
{
    if (!statement || isa<NullStmt>(statement))
        return;
    const auto add = [&](const Stmt* node, const char* form) {
        if (const SourceLocation start = node ? writtenStartOf(*node, context) : SourceLocation(); start.isValid())
            all.push_back({start, placeOf(context.getSourceManager(), start).line, form});
    };
    const char* before = isInBlock ? "%1; " : "if (%1) {} else ";
    const Expr* condition = isa<Expr>(statement) ? nullptr : conditionOf(*statement);
    if (isLoop(*statement)) {
        const auto* counting = dyn_cast<ForStmt>(statement);
        add(condition, "%1, "); // so that it is met in each pass
        if (statement->getBeginLoc().isMacroID() || (counting && counting->getInit()))
            add(statement, before);
        addOpenings(bodyOf(*statement), false, context, all);
        add(counting ? counting->getInc() : nullptr, "%1, ");
    } else if (isa<CompoundStmt, IfStmt, SwitchStmt, SwitchCase, LabelStmt, AttributedStmt>(statement)) {
        const Stmt* value = isa<CaseStmt>(statement) ? cast<CaseStmt>(statement)->getLHS() : nullptr;
        if (condition || (statement->getBeginLoc().isMacroID() && isa<CompoundStmt>(statement)))
            add(statement, before);
        for (const Stmt* child : statement->children())
            addOpenings(child == condition || child == value ? nullptr : child, isa<CompoundStmt>(statement), context,
                        all);
    } else {
        add(statement, before);
    }
}

/// That of the first statement that begins on the line, or else on the next line of the function that has one.
std::optional<Opening> openingFor(const Place& place, const ASTContext& context)
{
    const SourceManager& sources = context.getSourceManager();
    for (const FunctionDecl* function : definedFunctions(context)) {
        const Place start = placeOf(sources, function->getBeginLoc());
        if (!isSameFile(start.file, place.file) || place.line < start.line ||
            place.line > placeOf(sources, function->getEndLoc()).line || function->getBody()->getBeginLoc().isMacroID())
            continue;
        std::vector<Opening> openings;
        addOpenings(function->getBody(), false, context, openings);
        std::erase_if(openings, [&](const Opening& each) { return each.line < place.line; });
        if (!openings.empty())
            return std::ranges::min(openings, {}, &Opening::line);
    }
    return std::nullopt;
}

} // namespace

bool isBreakpointCall(const Stmt& node)
{
    return builtInCallee(node) == "kpx_breakpoint";
}

void BreakpointCalls::locate(const std::vector<Breakpoint>& breakpoints, const ASTContext& context)
{
    const SourceManager& sources = context.getSourceManager();
    for (std::size_t index = 0; index < breakpoints.size(); ++index) {
        const Breakpoint& breakpoint = breakpoints[index];
        const std::optional<Opening> opening = openingFor(breakpoint.place, context);
        if (!opening)
            throw InputError("this breakpoint has no statement: put it on a line of a function that is compiled",
                             breakpoint.place);
        const QString condition = breakpoint.condition.section("//", 0, 0).simplified();
        const QString call =
            phrase("kpx_breakpoint(%1, (%2))", Trace::FirstBreakpoint + index, condition.isEmpty() ? "1" : condition);
        m_insertions.push_back({placeOf(sources, opening->location), sources.getFileOffset(opening->location),
                                phrase(opening->form, call).toUtf8()});
    }
    std::ranges::stable_sort(m_insertions, {}, &Insertion::offset);
}

Program BreakpointCalls::insertedInto(Program program) const
{
    for (const Insertion& insertion : llvm::reverse(m_insertions)) {
        if (isSameFile(insertion.place.file, mainFileName))
            program.source.insert(insertion.offset, insertion.text);
        for (const QString& name : program.headers.keys()) {
            if (isSameFile(insertion.place.file, name))
                program.headers[name].insert(insertion.offset, insertion.text);
        }
    }
    return program;
}

int BreakpointCalls::originalColumn(const Place& place, int column) const
{
    for (const Insertion& insertion : m_insertions) {
        if (insertion.place.file == place.file && insertion.place.line == place.line && column > insertion.place.column)
            column = std::max(column - static_cast<int>(insertion.text.size()), insertion.place.column);
    }
    return column;
}

void BreakpointCalls::blameCondition(const QString& error) const
{
    for (const Insertion& insertion : m_insertions) {
        if (error.startsWith(phrase("%1:%2:", insertion.place.file, insertion.place.line)))
            throw InputError("the breakpoint's condition is wrong: " + error.section("error: ", 1),
                             {insertion.place.file, insertion.place.line});
    }
}

} // namespace kp

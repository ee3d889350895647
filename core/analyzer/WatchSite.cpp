#include "core/analyzer/WatchSite.h"

#include "core/data/Phrase.h"

#include <QRegularExpression>

namespace kp {
namespace {

/// From a function down to one of its nodes.
using NodePath = std::vector<CXCursor>;

/// libclang gives no name to implicit conversions or to swizzles. Only the latter take room in the text.
bool isImplicit(CXCursor node)
{
    const std::vector<CXCursor> children = node.kind == CXCursor_UnexposedExpr ? childrenOf(node) : NodePath();
    return children.size() == 1 && Span::of(children.front()).contains(Span::of(node));
}

bool isAddress(CXCursor node)
{
    const CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(node)).kind;
    return kind == CXType_Pointer || kind == CXType_ConstantArray || kind == CXType_FunctionProto ||
           kind == CXType_FunctionNoProto;
}

class SiteFinder {
public:
    SiteFinder(const TranslationUnit& unit, const Span& selection)
        : m_selection(selection), m_text(unit.textOf(selection.file))
    {
        for (const CXCursor& cursor : childrenOf(unit.root())) {
            if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) &&
                Span::of(cursor).contains(selection)) {
                NodePath path{cursor};
                search(path);
            }
        }
        if (m_path.empty())
            throw InputError("select a variable or an expression inside a function to watch it");
        // The name of an array or a function stands for the element or the call.
        while (isAddress(m_path.back()) && clang_isExpression(m_path[m_path.size() - 2].kind))
            m_path.pop_back();
    }

    WatchSite site() const
    {
        const CXCursor node = m_path.back();
        WatchSite site{.host = Span::of(node), .type = clang_getCursorType(node), .function = m_path.front()};
        site.text = clang_isDeclaration(node.kind) ? nameOf(node).toUtf8() : textOf(site.host);
        if (isAddress(node))
            throw InputError(phrase("'%1' is a pointer or an array; watch one of its elements", QString(site.text)));
        if (node.kind == CXCursor_ParmDecl)
            site.way = WatchSite::Way::OnEntry;
        else if (node.kind == CXCursor_VarDecl)
            site.host = initialiserOf(node);
        else
            respectAssignment(site);
        return site;
    }

private:
    QByteArray textOf(const Span& span) const { return m_text.mid(span.start, span.size()); }

    void search(NodePath& path)
    {
        for (const CXCursor& node : childrenOf(path.back())) {
            path.push_back(node);
            const Span span = Span::of(node);
            const bool hasValue =
                clang_isExpression(node.kind) || node.kind == CXCursor_VarDecl || node.kind == CXCursor_ParmDecl;
            // All that a macro expands to has one span. Its value is the outermost, and an argument's is the variable.
            if (hasValue && span.contains(m_selection) && !isImplicit(node) &&
                (m_path.empty() || span.size() < Span::of(m_path.back()).size() ||
                 (node.kind == CXCursor_DeclRefExpr && span.size() == Span::of(m_path.back()).size() &&
                  nameOf(node) == textOf(span))))
                m_path = path;
            search(path);
            path.pop_back();
        }
    }

    static Span initialiserOf(CXCursor variable)
    {
        const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(variable);
        if (clang_Cursor_isNull(initialiser) || initialiser.kind == CXCursor_InitListExpr)
            throw InputError(
                phrase("'%1' gets no single value here; watch it where it is assigned or used", nameOf(variable)));
        return Span::of(initialiser);
    }

    /// The result of a call cannot be assigned to, and has no address.
    void respectAssignment(WatchSite& site) const
    {
        std::size_t depth = m_path.size() - 1;
        const auto isPartOf = [](CXCursor whole, CXCursor part) {
            return whole.kind == CXCursor_ParenExpr || whole.kind == CXCursor_MemberRefExpr ||
                   (whole.kind == CXCursor_UnexposedExpr && (!isImplicit(whole) || isAddress(part))) ||
                   (whole.kind == CXCursor_ArraySubscriptExpr && clang_equalCursors(childrenOf(whole).front(), part));
        };
        while (isPartOf(m_path[depth - 1], m_path[depth]))
            --depth;
        const CXCursor user = m_path[depth - 1];
        const Span target = Span::of(m_path[depth]);
        const Span whole = Span::of(user);
        const QByteArray after = m_text.mid(target.end, whole.end - target.end).trimmed();
        const QByteArray before = m_text.mid(whole.start, target.start - whole.start).trimmed();
        const bool isAssigned =
            before.isEmpty() &&
            (user.kind == CXCursor_CompoundAssignOperator ||
             (user.kind == CXCursor_BinaryOperator && after.startsWith('=') && !after.startsWith("==")));
        const bool isStepped =
            user.kind == CXCursor_UnaryOperator && QByteArrayList{"++", "--"}.contains(before + after);
        if (!isAssigned && !isStepped && !(user.kind == CXCursor_UnaryOperator && before == "&"))
            return;

        const bool isAll = clang_equalTypes(site.type, clang_getCursorType(m_path[depth]));
        site.host = whole;
        if (isAssigned && isAll)
            return;
        static const QRegularExpression effect(R"(\+\+|--|[^=!<>]=[^=]|\b(?!get_)\w+\s*\()");
        if (QString::fromUtf8(site.text).contains(effect))
            throw InputError(
                phrase("'%1' would have to be evaluated twice; watch it on another line", QString(site.text)));
        const CXCursorKind outer = m_path[depth - 2].kind;
        const bool isStatement = clang_isStatement(outer) && outer != CXCursor_ForStmt &&
                                 outer != CXCursor_ReturnStmt && m_text.mid(whole.end, 100).trimmed().startsWith(';');
        site.way = isStatement ? WatchSite::Way::After : WatchSite::Way::Before;
    }

    Span m_selection;
    QByteArray m_text;
    NodePath m_path;
};

} // namespace

WatchSite findWatchSite(const TranslationUnit& unit, const Span& selection)
{
    return SiteFinder(unit, selection).site();
}

} // namespace kp

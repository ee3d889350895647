#include "core/analyzer/instrument/CheckContext.h"

#include "core/analyzer/instrument/StoreRecords.h"

namespace kp {

using namespace clang;

namespace {

constexpr std::uint64_t largestFollowedBytes = 4096;

} // namespace

QString CheckContext::site(const Stmt& node, Finding::Access access, const QString& detail, const Place& related)
{
    if (table.sites.size() == CheckTable::mostSites)
        throw InputError(phrase("it has more than %1 places to check", CheckTable::mostSites));
    table.sites.push_back({rewriter.placeOf(node), access, detail, related});
    return phrase("kpx, %1", table.sites.size());
}

void CheckContext::noteGap(const QString& text)
{
    if (!table.gaps.contains(text))
        table.gaps.append(text);
}

void CheckContext::beginFunction()
{
    m_setFlags.clear();
    std::uint64_t cells = 0;
    forEachNode(sanitizes() ? rewriter.function().getBody() : nullptr, [&](const Stmt& node) {
        const auto* declarations = dyn_cast<DeclStmt>(&node);
        if (!declarations)
            return;
        for (const Decl* declaration : declarations->decls()) {
            const auto* variable = dyn_cast<VarDecl>(declaration);
            if (!variable || variable->hasInit())
                continue;
            const QualType type = variable->getType();
            const std::uint64_t size = sizeOf(type, ast());
            if (type.getAddressSpace() == LangAS::opencl_local) {
                m_firstCells[variable] = cells;
                cells += size / std::min(facts.finestBytes, finestBytesIn(type, ast()));
            } else if (size > largestFollowedBytes) {
                noteGap(phrase("reads of '%1' before it is set are not looked for, as it is larger than %2",
                               toText(variable->getName()), bytesText(largestFollowedBytes)));
            } else if (variable->hasLocalStorage() && !isOpaque(ast().getBaseElementType(type))) {
                m_setFlags[variable] = rewriter.freshName();
                rewriter.addAtTop(phrase("uchar %1[%2] = {0};", m_setFlags[variable], size));
            }
        }
    });
    if (rewriter.isEntry())
        table.localCells[toText(rewriter.function().getName())] = cells;
}

bool CheckContext::isFollowed(const VarDecl& variable) const
{
    return m_setFlags.contains(&variable) || m_firstCells.contains(&variable);
}

QString CheckContext::forgetting(const DeclStmt& declarations) const
{
    QString statements;
    for (const Decl* declaration : declarations.decls()) {
        if (const auto flags = m_setFlags.find(dyn_cast<VarDecl>(declaration)); flags != m_setFlags.end())
            statements += phrase(" kpx_forget(%1, sizeof %1);", flags->second);
    }
    return statements;
}

int CheckContext::objectFor(const VarDecl& variable)
{
    if (!m_objects.contains(&variable)) {
        CheckedObject object{toText(variable.getName()), sizeOf(ast().getBaseElementType(variable.getType()), ast())};
        for (const auto* array = ast().getAsConstantArrayType(variable.getType()); array;
             array = ast().getAsConstantArrayType(array->getElementType()))
            object.dimensions.push_back(array->getSize().getZExtValue());
        object.space = spaceOf(variable.getType());
        object.variable = records ? records->map().indexOf(variable) : -1;
        m_objects[&variable] = table.addObject(object);
    }
    return m_objects[&variable];
}

QString CheckContext::boundsOf(const VarDecl& variable, bool withAddress)
{
    const QString name = toText(variable.getName());
    const QString plain = phrase("kpx_bounds_of(%1, %2, %3)", withAddress ? "(size_t)&" + name : "0",
                                 sizeOf(variable.getType(), ast()), objectFor(variable));
    if (m_setFlags.contains(&variable))
        return phrase("kpx_with_set_flags(%1, %2)", plain, m_setFlags[&variable]);
    if (!m_firstCells.contains(&variable))
        return plain;
    return phrase("kpx_with_local_cells(kpx, %1, %2, %3)", plain, m_firstCells[&variable],
                  std::countr_zero(std::min(facts.finestBytes, finestBytesIn(variable.getType(), ast()))));
}

} // namespace kp

#include "core/analyzer/instrument/Accesses.h"

#include "core/analyzer/instrument/Counting.h"
#include "core/analyzer/instrument/StoreRecords.h"

#include <clang/AST/RecordLayout.h>

namespace kp {

using namespace clang;

namespace {

using Access = Finding::Access;

/// 0 where it is not known. A struct's last array of one element traditionally goes on beyond it.
std::uint64_t lengthOf(const Expr& whole, const ASTContext& context)
{
    if (const auto* vector = whole.getType()->getAs<VectorType>())
        return vector->getNumElements();
    const auto* array = context.getAsConstantArrayType(whole.getType());
    const std::uint64_t length = array ? array->getSize().getZExtValue() : 0;
    return length == 1 && isa<MemberExpr>(whole) ? 0 : length;
}

Accesses::Pieces piecesWith(const ValueUses::Uses& uses, ValueUses::Use wanted)
{
    Accesses::Pieces pieces;
    for (std::uint64_t byte = 0; byte < uses.size(); ++byte) {
        if (uses[byte] == wanted && byte > 0 && uses[byte - 1] == wanted)
            ++pieces.back().second;
        else if (uses[byte] == wanted)
            pieces.emplace_back(byte, 1);
    }
    return pieces;
}

} // namespace

QString zeroOf(QualType type, const QString& typeName)
{
    return phrase(type->isRecordType() ? "(%1){}" : "(%1)0", typeName);
}

bool Accesses::needsCheck(const Expr& lvalue) const
{
    if (isOpaque(lvalue.getType()))
        return false;
    const Expr* root = rootOf(&lvalue);
    const VarDecl* variable = variableIn(root);
    if (pointerOf(root) && !m_context.proven.contains(root))
        return true;
    for (const Expr* part = lvalue.IgnoreParens(); part != root; part = wholeOf(part)) {
        const auto* subscript = dyn_cast<ArraySubscriptExpr>(part);
        if (subscript && !m_context.proven.contains(part) &&
            static_cast<std::uint64_t>(constantValue(*subscript->getIdx(), m_context.ast()).value_or(-1)) >=
                lengthOf(*wholeOf(part), m_context.ast()))
            return !variable || !variable->getType()->isIncompleteType();
    }
    if (!variable)
        return false;
    const MemorySpace space = spaceOf(variable->getType());
    return m_context.isFollowed(*variable) ||
           (m_context.counting && (space == MemorySpace::Local || space == MemorySpace::Global));
}

void Accesses::beginAtPointer(const Expr& root, Path& path)
{
    const Expr* pointer = pointerOf(&root);
    const QualType pointee = pointer->getType()->getPointeeType();
    QString copy = m_rewriter.copyOf(pointer, path.setup);
    if (const auto* subscript = dyn_cast<ArraySubscriptExpr>(&root)) {
        const QString start = std::exchange(copy, m_rewriter.freshName());
        path.setup += phrase("__auto_type %1 = %2 + (%3); ", copy, start, m_rewriter.text(subscript->getIdx()));
    }
    path.address = "(size_t)" + copy;
    path.bounds = m_pointers.boundsAt(pointer, path.address, path.setup);
    path.lvalue = phrase("(*%1)", copy);
    path.offset = phrase("%1 - %2.base", path.address, path.bounds);
    path.isFollowed = m_context.sanitizes() && pointee.getAddressSpace() != LangAS::opencl_constant;
    if (m_context.facts.mayMisalign && !pointee->isIncompleteType())
        path.alignment = m_context.ast().getTypeAlignInChars(pointee).getQuantity();
    if (isa<MemberExpr, ExtVectorElementExpr>(root))
        addStep(root, pointee, path);
}

void Accesses::addStep(const Expr& part, QualType whole, Path& path)
{
    const ASTContext& ast = m_context.ast();
    if (const auto* member = dyn_cast<MemberExpr>(&part)) {
        const auto* field = cast<FieldDecl>(member->getMemberDecl());
        path.offset += phrase(" + %1", ast.getFieldOffset(field) / 8);
        if (!field->isAnonymousStructOrUnion())
            path.lvalue += '.' + toText(field->getName());
    } else if (const auto* swizzle = dyn_cast<ExtVectorElementExpr>(&part)) {
        const std::uint64_t laneBytes = sizeOf(whole->castAs<VectorType>()->getElementType(), ast);
        llvm::SmallVector<std::uint32_t, 16> lanes;
        swizzle->getEncodedElementAccess(lanes);
        const auto outer = std::exchange(path.pieces, {}); // of a swizzle before this one
        for (const std::uint32_t lane : lanes)
            path.pieces.emplace_back(lane < outer.size() ? outer[lane].first : lane * laneBytes, laneBytes);
        path.lvalue += '.' + toText(swizzle->getAccessor().getName());
    } else {
        const QString index = m_rewriter.copyOf(cast<ArraySubscriptExpr>(part).getIdx(), path.setup);
        path.offset += phrase(" + (size_t)%1 * %2", index, sizeOf(part.getType(), ast));
        path.lvalue += '[' + index + ']';
        // A variable's first index is left to the test of its bytes, which names the element.
        const Expr& array = *wholeOf(&part);
        if (lengthOf(array, ast) > 0 && (!variableIn(&array) || whole->isVectorType()))
            path.indices.emplace_back(index, lengthOf(array, ast));
    }
}

Accesses::Path Accesses::pathOf(const Expr& lvalue)
{
    std::vector<const Expr*> parts;
    for (const Expr* part = lvalue.IgnoreParens(); wholeOf(part); part = wholeOf(part))
        parts.insert(parts.begin(), part);
    Path path;
    const Expr* root = rootOf(&lvalue);
    if (const VarDecl* variable = variableIn(root)) {
        path.lvalue = toText(variable->getName());
        path.offset = "(size_t)0";
        path.isFollowed = m_context.isFollowed(*variable);
        if (needsCheck(lvalue)) {
            path.bounds = m_rewriter.freshName();
            path.setup = phrase("kpx_bounds %1 = %2; ", path.bounds, m_context.boundsOf(*variable, false));
        }
    } else if (pointerOf(root)) {
        beginAtPointer(*root, path);
    } else { // a literal, or the result of a call
        path.lvalue = root->getType()->isArrayType() ? m_rewriter.text(root) : m_rewriter.copyOf(root, path.setup);
        path.offset = "(size_t)0";
        path.bounds = phrase("kpx_bounds_of(0, %1, %2)", sizeOf(root->getType(), m_context.ast()),
                             m_context.table.addObject({m_rewriter.asWritten(*root).simplified().left(30)}));
    }
    for (const Expr* part : parts)
        addStep(*part, wholeOf(part)->getType(), path);
    if (path.pieces.empty())
        path.pieces = {{0, sizeWithoutPadding(lvalue.getType(), m_context.ast())}};
    return path;
}

QString Accesses::testing(const Path& path, const QString& site, const QString& type, const QString& ok) const
{
    QStringList tests;
    for (const auto& [index, length] : path.indices)
        tests.append(phrase("kpx_index_fits(%1, %2, %3, %4)", site, path.bounds, index, length));
    const std::uint64_t start = std::ranges::min(path.pieces).first;
    const auto [lastStart, lastSize] = std::ranges::max(path.pieces);
    tests.append(
        phrase("kpx_allows(%1, %2, %3 + %4, %5)", site, path.bounds, path.offset, start, lastStart + lastSize - start));
    if (path.alignment > 1)
        tests.append(phrase("kpx_is_aligned(%1, %2, %3, %4)", site, path.bounds, path.address, path.alignment));
    // The comma drops the address space.
    return path.setup + phrase("typedef __typeof__(((void)0, %1)) %2; bool %3 = %4; ", path.lvalue, type, ok,
                               path.bounds.isEmpty() ? "true" : tests.join(" && "));
}

QString Accesses::noting(const Path& path, const char* helper, const QString& site, const QString& rest) const
{
    QString statements;
    for (const auto& [start, size] : path.isFollowed ? path.pieces : Pieces())
        statements +=
            phrase("%1(%2, %3, %4 + %5, %6, %7); ", helper, site, path.bounds, path.offset, start, size, rest);
    return statements;
}

QString Accesses::notingRead(Path path, const QString& site, const Expr& load, const Expr& lvalue)
{
    const bool mayFeedSwap =
        m_context.facts.swapsInLoop && !targetOf(load) && leadsTo(m_rewriter.function().getBody(), isCompareAndSwap);
    const QString mode = mayFeedSwap ? "KPX_MAY_FEED_SWAP" : "0";
    const ValueUses::Uses uses = m_uses.of(load);
    const Pieces used = piecesWith(uses, ValueUses::Use::Surely);
    if (used == Pieces{{0, sizeWithoutPadding(lvalue.getType(), m_context.ast())}})
        return noting(path, "kpx_note_read", site, mode);

    constexpr std::size_t mostPieces = 16;
    const QString doubt =
        "this is harmless only if the unset part never reaches a result"; // makes the finding a warning
    QString statements = noting(path, "kpx_note_read", site, mode + " | KPX_MAY_BE_PARTIAL");
    const Pieces lanes = path.pieces;
    for (const ValueUses::Use use : {ValueUses::Use::Surely, ValueUses::Use::Perhaps}) {
        path.pieces = piecesWith(uses, use);
        if (isa<ExtVectorElementExpr>(lvalue.IgnoreParens())) {
            path.pieces.clear();
            std::ranges::copy_if(lanes, std::back_inserter(path.pieces), [&, lane = 0](const auto& piece) mutable {
                return uses[lane++ * piece.second] == use;
            });
        }
        path.pieces.resize(std::min(path.pieces.size(), mostPieces));
        if (!path.pieces.empty())
            statements +=
                noting(path, "kpx_note_use",
                       use == ValueUses::Use::Surely ? site : m_context.site(lvalue, Access::Read, doubt), mode);
    }
    return statements;
}

QString Accesses::counting(const Path& path, const Expr& lvalue, bool isWrite) const
{
    if (!m_context.counting || path.bounds.isEmpty())
        return {};
    const Expr* root = rootOf(&lvalue);
    const Expr* pointer = pointerOf(root);
    // A swizzle with gaps is as many accesses as it has runs.
    Pieces sorted = path.pieces;
    std::ranges::sort(sorted);
    Pieces runs;
    for (const auto& [start, size] : sorted) {
        if (runs.empty() || start > runs.back().first + runs.back().second)
            runs.emplace_back(start, 0);
        runs.back().second = start + size - runs.back().first;
    }
    QString statements;
    for (const auto& [start, size] : runs) {
        const Counter counter{.kind = Counter::Kind::Access,
                              .space = spaceOf(pointer ? pointer->getType()->getPointeeType() : root->getType()),
                              .isWrite = isWrite,
                              .bytes = static_cast<std::uint32_t>(size),
                              .paddedBytes = static_cast<std::uint32_t>(
                                  path.pieces.size() == 1 ? sizeOf(lvalue.getType(), m_context.ast()) : size)};
        statements += m_context.counting->counting(
            lvalue, {counter, pointer, path.bounds, phrase("%1 + %2", path.offset, start)});
    }
    return statements;
}

QString Accesses::loading(const CastExpr& load)
{
    const Expr& lvalue = *load.getSubExpr();
    const Path path = pathOf(lvalue);
    const QString site = m_context.site(lvalue, Access::Read);
    const QString type = m_rewriter.freshName();
    const QString ok = m_rewriter.freshName();
    QString notes = path.isFollowed ? notingRead(path, site, load, lvalue) : counting(path, lvalue, false);
    if (!notes.isEmpty())
        notes = phrase("if (%1) { %2} ", ok, notes);
    return phrase("({ %1%2%3 %4 = %5 ? %6 : %7; %4; })", testing(path, site, type, ok), notes, type,
                  m_rewriter.freshName(), ok, path.lvalue, zeroOf(lvalue.getType(), type));
}

/// Evaluates the right side first, as Clang does. A product keeps its factors, so that it is fused with the sum as it
/// is in a plain run.
QString Accesses::operandOf(const Expr& store, QString& setup)
{
    const auto* assignment = dyn_cast<BinaryOperator>(&store);
    if (!assignment)
        return {};
    const Expr* right = assignment->getRHS();
    if (isNullConstant(*right, m_context.ast()))
        return m_rewriter.text(right);
    const auto* product = dyn_cast<BinaryOperator>(right->IgnoreParens());
    if (!assignment->isCompoundAssignmentOp() || !product || product->getOpcode() != BO_Mul ||
        !product->getType()->hasFloatingRepresentation())
        return m_rewriter.copyOf(right, setup);
    const QString factor = m_rewriter.copyOf(product->getLHS(), setup);
    return factor + " * " + m_rewriter.copyOf(product->getRHS(), setup);
}

QString Accesses::recordingStore(const Path& path, const Expr& target, const QString& value)
{
    const StoreRecords* records = m_context.records;
    if (!records)
        return {};
    const VarDecl* variable = variableIn(rootOf(&target));
    if (variable && records->map().describe(*variable).kind == TracedVariable::Kind::Pointer)
        return records->ofPointer(*variable, value, m_pointers.boundsOf(*variable));
    QString statements;
    std::uint64_t skipped = 0;
    for (const auto& [start, size] : path.pieces) {
        const QString offset = phrase("%1 + %2", path.offset, start);
        const StoreRecords::Source source{value, target.getType(), size, std::exchange(skipped, skipped + size)};
        statements += variable ? records->ofVariable(*variable, offset, source)
                               : records->throughPointer(path.bounds, offset, source);
    }
    return statements + records->markingNan(value, target.getType());
}

QString Accesses::storing(const Expr& store, const Expr& target)
{
    QString text;
    const QString operand = operandOf(store, text);
    const Path path = pathOf(target);
    const QString site = m_context.site(target, Access::Write);
    const QString type = m_rewriter.freshName();
    const QString ok = m_rewriter.freshName();
    const QString value = m_rewriter.freshName();
    QString result = value;
    QString counts;
    text += testing(path, site, type, ok);
    if (!isa<CompoundAssignOperator, UnaryOperator>(store)) {
        text += phrase("%1 %2 = %3; ", type, value, operand);
    } else {
        if (path.isFollowed)
            text += phrase("if (%1) { %2} ", ok, notingRead(path, m_context.site(target, Access::Read), store, target));
        text += phrase("%1 %2 = %3 ? %4 : (%1)0; ", type, value, ok, path.lvalue);
        if (isa<UnaryOperator>(store) && cast<UnaryOperator>(store).isPostfix()) {
            result = m_rewriter.freshName();
            text += phrase("%1 %2 = %3; ", type, result, value);
        }
        text += m_arithmetic.updating(store, value, operand);
        counts = counting(path, target, false);
    }
    counts += counting(path, target, true);
    const QString hash =
        phrase("kpx_hash((private const uchar *)&%1, %2)", value,
               path.pieces.size() == 1 ? path.pieces.front().second : path.pieces.size() * path.pieces.front().second);
    return phrase("({ %1 if (%2) { %3%4 = %5;%6 } %7; })", text, ok,
                  counts + noting(path, "kpx_note_write", site, hash), path.lvalue, value,
                  recordingStore(path, target, value), result);
}

QString Accesses::rewrite(const Stmt& node, const Next& next)
{
    if (const auto* discarding = dyn_cast<CastExpr>(&node);
        discarding && discarding->getCastKind() == CK_ToVoid && variableIn(discarding->getSubExpr()))
        return m_rewriter.asWritten(node);
    if (const auto* load = dyn_cast<CastExpr>(&node);
        load && load->getCastKind() == CK_LValueToRValue && needsCheck(*load->getSubExpr()))
        return loading(*load);
    const Expr* target = targetOf(node);
    const bool isWanted =
        target && (m_arithmetic.checksUpdate(node) || (m_context.records && !isOpaque(target->getType())));
    if (target && (needsCheck(*target) || (isWanted && (variableIn(rootOf(target)) || pointerOf(rootOf(target))))))
        return storing(cast<Expr>(node), *target);
    return next();
}

} // namespace kp

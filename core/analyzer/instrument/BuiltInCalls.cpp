#include "core/analyzer/instrument/BuiltInCalls.h"

#include "core/analyzer/instrument/Counting.h"
#include "core/analyzer/instrument/StoreRecords.h"

#include <QRegularExpression>

namespace kp {

using namespace clang;

namespace {

/// The conversion to a generic pointer happens again in the call.
const Expr* withoutSpaceConversion(const Expr* argument)
{
    const auto* conversion = dyn_cast<ImplicitCastExpr>(argument);
    return conversion && conversion->getCastKind() == CK_AddressSpaceConversion ? conversion->getSubExpr() : argument;
}

bool isAsynchronousCopy(const Stmt& node)
{
    return builtInCallee(node).startsWith("async_work_group_");
}

/// What an atomic function leaves in memory. Reading that back could give another work-item's value.
QString valueAfterAtomic(const QString& name, const QStringList& arguments)
{
    static const QMap<QString, const char*> formulas{
        {"add", "%1 + %2"}, {"sub", "%1 - %2"},           {"and", "%1 & %2"},          {"or", "%1 | %2"},
        {"xor", "%1 ^ %2"}, {"min", "%1 < %2 ? %1 : %2"}, {"max", "%1 > %2 ? %1 : %2"}};
    const QString operation = QString(name).remove(QRegularExpression("^atom(ic)?_(fetch_)?|_explicit$"));
    if (operation == "inc" || operation == "dec")
        return operation == "inc" ? "kpx_result + 1" : "kpx_result - 1";
    if (operation.startsWith("flag_"))
        return operation == "flag_clear" ? "0" : "1";
    if (formulas.contains(operation))
        return phrase(formulas[operation], "kpx_result", "(__typeof__(kpx_result))" + arguments[1]);
    return arguments.value(operation == "cmpxchg" || operation.startsWith("compare_") ? 2 : 1);
}

} // namespace

BuiltInCalls::Guarded BuiltInCalls::prepare(const CallExpr& call)
{
    Guarded guarded{call};
    for (const Expr* argument : call.arguments()) {
        // A memory order must stay a constant for rusticl.
        const bool staysInPlace = isOpaque(argument->getType()) || (argument->getType()->isEnumeralType() &&
                                                                    argument->isIntegerConstantExpr(m_context.ast()));
        guarded.arguments.append(staysInPlace ? m_rewriter.text(argument)
                                              : m_rewriter.copyOf(withoutSpaceConversion(argument), guarded.setup));
    }
    return guarded;
}

std::uint64_t BuiltInCalls::pointeeBytes(const CallExpr& call, unsigned argument) const
{
    return sizeOf(call.getArg(argument)->getType()->getPointeeType(), m_context.ast());
}

BuiltInCalls::Touched BuiltInCalls::touch(Guarded& guarded, unsigned argument, Finding::Access access,
                                          const QString& skippedBytes, const QString& sizeBytes)
{
    const QString address = phrase("(size_t)%1 + %2", guarded.arguments[argument], skippedBytes);
    const Expr* pointer = withoutSpaceConversion(guarded.call.getArg(argument));
    const QString bounds = m_pointers.boundsAt(pointer, address, guarded.setup);
    const QString offset = phrase("%1 - %2.base", address, bounds);
    Touched touched{m_context.site(guarded.call, access),
                    phrase("%1, %2, %3", bounds, offset, sizeBytes),
                    bounds,
                    offset,
                    access,
                    pointer};
    guarded.tests.append(phrase("kpx_allows(%1, %2)", touched.site, touched.range));
    if (m_context.facts.mayMisalign)
        guarded.tests.append(phrase("kpx_is_aligned(%1, %2, %3, %4)", touched.site, bounds, address,
                                    pointeeBytes(guarded.call, argument)));
    return touched;
}

QString BuiltInCalls::counting(const Guarded& guarded, const Touched& touched, Counter::Kind kind,
                               std::uint64_t bytes) const
{
    const auto size = static_cast<std::uint32_t>(bytes);
    const Counter counter{kind,
                          spaceOf(touched.pointer->getType()->getPointeeType()),
                          touched.access == Finding::Access::Write,
                          0,
                          1,
                          size,
                          size};
    return m_context.counting
               ? m_context.counting->counting(guarded.call, {counter, touched.pointer, touched.bounds, touched.offset})
               : QString();
}

QString BuiltInCalls::recordingValue(const Touched& touched, const QString& value, QualType type) const
{
    const StoreRecords* records = m_context.records;
    if (!records)
        return {};
    type = type->isAtomicType() ? type->castAs<AtomicType>()->getValueType() : type;
    return phrase("{ %1 kpx_stored = %2;%3%4 }", typeText(type, m_context.ast()), value,
                  records->throughPointer(touched.bounds, touched.offset,
                                          {"kpx_stored", type, sizeWithoutPadding(type, m_context.ast())}),
                  records->markingNan("kpx_stored", type));
}

/// Reads back what vstore_half has made of its floats.
QString BuiltInCalls::recordingHalves(const Guarded& guarded, const Touched& touched, int lanes) const
{
    const ASTContext& ast = m_context.ast();
    const QualType given = withoutSpaceConversion(guarded.call.getArg(2))->getType()->getPointeeType();
    const QualType bits = ast.getPointerType(ast.getAddrSpaceQualType(ast.UnsignedShortTy, given.getAddressSpace()));
    QStringList each;
    for (int lane = 0; lane < lanes; ++lane)
        each.append(phrase("((%1)%2)[(%3 - ((size_t)%2 - %4.base)) / 2 + %5]", typeText(bits, ast),
                           guarded.arguments[2], touched.offset, touched.bounds, lane));
    const QualType type = lanes == 1 ? QualType(ast.UnsignedShortTy) : ast.getExtVectorType(ast.UnsignedShortTy, lanes);
    const QString name = lanes == 1 ? "ushort" : phrase("ushort%1", lanes);
    return phrase("%1 kpx_halves = (%1)(%2);%3%4", name, each.join(", "),
                  m_context.records->throughPointer(touched.bounds, touched.offset, {"kpx_halves", type, 2UL * lanes}),
                  m_context.records->markingNan(guarded.arguments[0], guarded.call.getArg(0)->getType()));
}

void BuiltInCalls::guardVectorAccess(Guarded& guarded, bool isStore, int lanes, int stride)
{
    const unsigned pointer = guarded.call.getNumArgs() - 1;
    const std::uint64_t laneBytes = pointeeBytes(guarded.call, pointer);
    const Touched touched =
        touch(guarded, pointer, isStore ? Finding::Access::Write : Finding::Access::Read,
              phrase("(size_t)%1 * %2", guarded.arguments[pointer - 1], stride * laneBytes), toText(lanes * laneBytes));
    guarded.before = isStore ? phrase("kpx_note_write(%1, %2, kpx_hash((private const uchar *)&%3, sizeof %3));",
                                      touched.site, touched.range, guarded.arguments[0])
                             : phrase("kpx_note_read(%1, %2, KPX_MAY_BE_PARTIAL);", touched.site, touched.range);
    const QString name = builtInCallee(guarded.call);
    if (isStore && !name.contains("half"))
        guarded.records = recordingValue(touched, guarded.arguments[0], guarded.call.getArg(0)->getType());
    else if (isStore && m_context.records)
        guarded.records = recordingHalves(guarded, touched, lanes);
    guarded.records += counting(guarded, touched, Counter::Kind::Access, lanes * laneBytes);
}

void BuiltInCalls::guardAtomic(Guarded& guarded, const QString& name)
{
    const bool isLoad = name.startsWith("atomic_load");
    const Touched touched = touch(guarded, 0, isLoad ? Finding::Access::Read : Finding::Access::Write, "0",
                                  toText(pointeeBytes(guarded.call, 0)));
    const QString reading = phrase("kpx_note_read(%1, %2, KPX_ATOMIC);", touched.site, touched.range);
    const bool ignoresOldValue = name.contains(QRegularExpression("_(store|xchg|exchange|flag_clear)(_explicit)?$"));
    const QString writing = phrase("kpx_note_atomic(%1, %2, %3, %4);", touched.site, touched.range, !ignoresOldValue,
                                   isCompareAndSwap(guarded.call));
    const QualType stored = guarded.call.getArg(0)->getType()->getPointeeType();
    if (!isLoad)
        guarded.records = recordingValue(touched, valueAfterAtomic(name, guarded.arguments), stored);
    if (name.contains("compare_exchange")) {
        const Touched expected = touch(guarded, 1, Finding::Access::Write, "0", toText(pointeeBytes(guarded.call, 1)));
        guarded.before = phrase("kpx_note_read(%1, %2, 0);", expected.site, expected.range);
        guarded.after = phrase("if (kpx_result) %1 else %2", writing, reading);
        guarded.records = phrase("if (kpx_result) { %1 } else { %2 }", guarded.records,
                                 recordingValue(expected, '*' + guarded.arguments[1], stored));
    } else if (name.endsWith("cmpxchg")) {
        const QString hasSwapped = phrase("kpx_result == (__typeof__(kpx_result))%1", guarded.arguments[1]);
        guarded.after = phrase("if (%1) %2 else %3", hasSwapped, writing, reading);
        guarded.records = phrase("if (%1) { %2 }", hasSwapped, guarded.records);
    } else if (name == "atomic_init") {
        guarded.before = phrase("kpx_note_write(%1, %2, %3);", touched.site, touched.range, guarded.arguments[1]);
    } else {
        guarded.before = isLoad ? reading : writing;
    }
    const bool isPlain = isLoad || name.startsWith("atomic_store") || name == "atomic_init";
    guarded.records += counting(guarded, touched, isPlain ? Counter::Kind::Access : Counter::Kind::Atomic,
                                pointeeBytes(guarded.call, 0));
}

void BuiltInCalls::guardCopy(Guarded& guarded, bool isStrided)
{
    const QString count = "(size_t)" + guarded.arguments[2];
    const std::uint64_t elementBytes = pointeeBytes(guarded.call, 0);
    if (m_context.sanitizes()) {
        guarded.setup += phrase("kpx_add_copy(kpx, (size_t)%1, (size_t)%2, %3); ", guarded.arguments[0],
                                guarded.arguments[1], count);
        // The comparison has barriers, which PoCL miscompiles in a branch. There it is left to the wait.
        bool isInBranch = !m_rewriter.isEntry();
        for (const Stmt* node = &guarded.call; node; node = m_rewriter.parentOf(*node))
            isInBranch |= isLoop(*node) || conditionOf(*node);
        if (!isInBranch)
            guarded.setup += phrase("kpx_require_same_copies(%1); ", m_context.site(guarded.call));
    }
    for (const unsigned argument : {1, 0}) {
        const bool isGlobal =
            guarded.call.getArg(argument)->getType()->getPointeeType().getAddressSpace() == LangAS::opencl_global;
        const QString stride = isStrided && isGlobal ? "(size_t)" + guarded.arguments[3] : "1";
        const Touched touched = touch(guarded, argument, argument == 0 ? Finding::Access::Write : Finding::Access::Read,
                                      "0", phrase("(%1 ? ((%1 - 1) * %2 + 1) * %3 : 0)", count, stride, elementBytes));
        guarded.before += phrase("kpx_note_copy(%1, %2, %3, %4, %5);", touched.site, touched.range, elementBytes,
                                 stride, argument == 0);
        // It counts as the work of the group's first work-item.
        Touched element = touched;
        element.offset += phrase(" + kpx_at * %1 * %2", stride, elementBytes);
        const QString each = m_context.records && argument == 0 && isGlobal
                                 ? recordingValue(element, guarded.arguments[1] + "[kpx_at]",
                                                  guarded.call.getArg(0)->getType()->getPointeeType())
                                 : counting(guarded, element, Counter::Kind::Copy, elementBytes);
        if (!each.isEmpty())
            guarded.records += phrase("for (size_t kpx_at = 0; !(get_local_id(0) | get_local_id(1) | get_local_id(2)) "
                                      "&& kpx_at < %1; kpx_at++) %2",
                                      count, each);
    }
}

QString BuiltInCalls::finish(const Guarded& guarded)
{
    const QString call = phrase("%1(%2)", builtInCallee(guarded.call), guarded.arguments.join(", "));
    const QString before = m_context.sanitizes() ? guarded.before : QString();
    const QString tests = guarded.tests.join(" && ");
    if (guarded.call.getType()->isVoidType())
        return phrase("({ %1 if (%2) { %3 %4; %5 } })", guarded.setup, tests, before, call, guarded.records);
    return phrase("({ %1 __typeof__(%4) kpx_result = 0; if (%2) { %3 kpx_result = %4; %5 } kpx_result; })",
                  guarded.setup, tests, before, call,
                  (m_context.sanitizes() ? guarded.after : QString()) + guarded.records);
}

QString BuiltInCalls::waiting(const CallExpr& call)
{
    const Guarded guarded = prepare(call);
    return phrase("({ %1 wait_group_events(%2, %3); kpx_waited_for_copy(%4, (size_t)%3 - %5.base, %2); })",
                  guarded.setup, guarded.arguments[0], guarded.arguments[1],
                  m_context.site(call, Finding::Access::None, "wait_group_events"),
                  m_pointers.boundsOf(withoutSpaceConversion(call.getArg(1))));
}

/// Where a kernel ends, no copy may be under way.
QString BuiltInCalls::withPendingCopyTest(const Stmt& node, const Next& next)
{
    const QString test = "kpx_require_no_copy(kpx);";
    if (isa<ReturnStmt>(node))
        return phrase("do { %1 %2; } while (0)", test, next());
    QString body = next();
    return body.insert(body.lastIndexOf('}'), test);
}

QString BuiltInCalls::rewrite(const Stmt& node, const Next& next)
{
    const Stmt* body = m_rewriter.function().getBody();
    if (m_context.sanitizes() && m_rewriter.isEntry() && (&node == body || isa<ReturnStmt>(node)) &&
        anyNode(body, isAsynchronousCopy))
        return withPendingCopyTest(node, next);
    const QString name = builtInCallee(node);
    const auto takesPointer = [](const Expr* argument) { return argument->getType()->isPointerType(); };
    if (name.isEmpty() || llvm::none_of(cast<CallExpr>(node).arguments(), takesPointer))
        return next();
    if (name == "wait_group_events" && m_context.sanitizes())
        return waiting(cast<CallExpr>(node));

    static const QRegularExpression vectorAccess(R"(^v(load|store)(a?)(?:_half)?(\d*)(?:_rt.)?$)");
    static const QRegularExpression secondResult("^(sincos|fract|frexp|modf|lgamma_r|remquo)$");
    static const QRegularExpression harmless(
        "^(printf|prefetch|wait_group_events|to_(global|local|private)|get_fence)$");
    const auto vector = vectorAccess.match(name);
    if (!vector.hasMatch() && !isAtomicCall(node) && !isAsynchronousCopy(node) && !name.contains(secondResult)) {
        if (!name.contains(harmless))
            m_context.noteGap(phrase("what %1 does with its pointers is not checked", name));
        return next();
    }

    Guarded guarded = prepare(cast<CallExpr>(node));
    if (isAsynchronousCopy(node)) {
        guardCopy(guarded, name.contains("strided"));
        // A copy of nothing still gives the event to wait for. The compiler must not know that it is 0: PoCL 5 crashes
        // on a local array whose last use it has removed.
        guarded.arguments[2] = phrase("kpx_is_sound ? %1 : kpx->launch >> 31", guarded.arguments[2]);
        return phrase("({ %1 bool kpx_is_sound = %2; if (kpx_is_sound) { %3 } %4(%5); })", guarded.setup,
                      guarded.tests.join(" && "),
                      (m_context.sanitizes() ? guarded.before : QString()) + guarded.records, name,
                      guarded.arguments.join(", "));
    }
    if (vector.hasMatch()) {
        const int lanes = std::max(vector.captured(3).toInt(), 1);
        guardVectorAccess(guarded, vector.captured(1) == "store", lanes,
                          lanes == 3 && !vector.captured(2).isEmpty() ? 4 : lanes);
    } else if (isAtomicCall(node)) {
        guardAtomic(guarded, name);
    } else {
        const unsigned last = guarded.call.getNumArgs() - 1;
        const Touched touched =
            touch(guarded, last, Finding::Access::Write, "0", toText(pointeeBytes(guarded.call, last)));
        guarded.after = phrase("kpx_note_write(%1, %2, kpx_hash((private const uchar *)&%3, sizeof %3));", touched.site,
                               touched.range, guarded.arguments[0]);
        guarded.records = recordingValue(touched, '*' + guarded.arguments[last],
                                         guarded.call.getArg(last)->getType()->getPointeeType()) +
                          counting(guarded, touched, Counter::Kind::Access, pointeeBytes(guarded.call, last));
    }
    return finish(guarded);
}

} // namespace kp

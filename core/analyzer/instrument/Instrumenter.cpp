#include "core/analyzer/instrument/Instrumenter.h"

#include "core/analyzer/instrument/Accesses.h"
#include "core/analyzer/instrument/BarrierLoops.h"
#include "core/analyzer/instrument/Barriers.h"
#include "core/analyzer/instrument/BreakpointCalls.h"
#include "core/analyzer/instrument/BuiltInCalls.h"
#include "core/analyzer/instrument/Counting.h"
#include "core/analyzer/instrument/LoopProofs.h"
#include "core/analyzer/instrument/Reach.h"
#include "core/analyzer/instrument/RunawayLoops.h"
#include "core/analyzer/instrument/Steps.h"
#include "core/analyzer/instrument/ValueLayout.h"
#include "core/analyzer/instrument/WatchPoint.h"
#include "core/data/Files.h"

#include <clang/Frontend/CompilerInstance.h>

#include <bit>
#include <deque>

namespace kp {

using namespace clang;

namespace {

QString helperFile(const char* name)
{
    return QString::fromLatin1(readFile(phrase(":/device/%1.cl", name), 1 << 20));
}

FunctionSet reachedFrom(const QStringList& kernels, const ASTContext& context)
{
    FunctionSet reached;
    const std::function<void(const FunctionDecl*)> add = [&](const FunctionDecl* function) {
        if (function && reached.insert(function).second)
            forEachNode(function->getBody(), [&](const Stmt& node) { add(userCallee(node)); });
    };
    for (const FunctionDecl* function : definedFunctions(context)) {
        if (isKernel(*function) && kernels.contains(toText(function->getName())))
            add(function);
    }
    return reached;
}

QString definitionsOf(const std::vector<std::pair<const char*, std::uint64_t>>& macros)
{
    QString lines;
    for (const auto& [name, value] : macros)
        lines += phrase("#define KPX_%1 %2\n", name, value);
    return lines;
}

/// For a program that is checked, and perhaps also traced or profiled.
QString withChecks(Rewriter& rewriter, const InstrumentRequest& request, InstrumentReply& reply)
{
    const auto* traced = std::get_if<TracedRun>(&request.mode);
    const bool profiles = std::holds_alternative<ProfiledRun>(request.mode);
    const CheckedRun mode = *checksOf(request.mode);
    const FunctionSet functions = reachedFrom(request.kernels, rewriter.context());
    const ProgramFacts facts = ProgramFacts::of(functions, rewriter.context());
    unsigned mostArguments = 1;
    bool hasBarriers = false;
    for (const FunctionDecl* function : functions) {
        mostArguments = std::max(mostArguments, isKernel(*function) ? function->getNumParams() : 0);
        hasBarriers |= anyNode(function->getBody(), isCollective);
        if (profiles && isKernel(*function) && hasIndependentGroups(*function))
            reply.profileTable.independentKernels.append(toText(function->getName()));
        if (traced && isKernel(*function))
            reply.traceTable.reach[toText(function->getName())] =
                mode.sanitizes ? Reach::Launch : reachOf(*function, facts);
    }
    const bool runsSingleGroups = mode.isQuick || profiles || reply.traceTable.reach.values().contains(Reach::Group);

    CheckTable& table = reply.table;
    CheckContext context(rewriter, facts, table, mode.sanitizes);
    Pointers pointers(context, runsSingleGroups);
    Barriers barriers(context);
    Arithmetic arithmetic(context);
    ValueUses uses(functions, rewriter.context());
    Accesses accesses(context, pointers, arithmetic, uses);
    BuiltInCalls calls(context, pointers);
    ImageCalls images(context, pointers);
    RunawayLoops loops(context);
    LoopProofs proofs(context, pointers, images);
    std::vector<Analysis*> analyses{&loops, &proofs, &pointers, &accesses, &calls, &images, &arithmetic};
    if (mode.sanitizes)
        analyses.insert(analyses.begin() + 1, &barriers);

    StepMap map(traced ? functions : FunctionSet(), rewriter.context(), reply.traceTable);
    StoreRecords records(map, rewriter.context(), traced && traced->marksNans);
    std::optional<Steps> steps;
    std::optional<Counting> counting;
    if (traced) {
        context.records = &records;
        analyses.insert(analyses.begin() + 1, &steps.emplace(context, pointers, reply.traceTable));
    } else if (profiles) {
        context.counting = &counting.emplace(rewriter, functions, reply.profileTable);
        analyses.insert(analyses.begin() + 1, context.counting);
    }
    if (traced || profiles)
        std::erase(analyses, &proofs); // a second copy of each loop takes longer to build than it saves
    BarrierLoops barrierLoops(rewriter);
    analyses.insert(analyses.begin(), &barrierLoops);
    const QString program = rewriter.rewriteProgram(functions, analyses, true);

    table.logRecords = std::bit_ceil(4 * table.sites.size() + 64);
    table.finestBytes = facts.finestBytes;
    table.mayDropConst = facts.mayDropConst;
    table.ordersByAtomics = facts.ordersByAtomics;
    table.ordersSubGroups = facts.ordersSubGroups;
    if (mode.sanitizes && facts.hasGlobalVariables)
        context.noteGap("races for global variables are not looked for");
    return definitionsOf({{"SANITIZES", mode.sanitizes},
                          {"TRACES", traced != nullptr},
                          {"PROFILES", profiles},
                          {"SHARED_SLOTS", counting ? counting->finish() : 0},
                          {"HAS_BARRIERS", hasBarriers},
                          {"LOCALS", steps ? steps->mostLocals() : 0},
                          {"RUNS_SINGLE_GROUPS", runsSingleGroups},
                          {"LOG_RECORDS", table.logRecords},
                          {"ARGUMENTS", pointers.needsLookUp() ? mostArguments : 0},
                          {"HAS_GLOBAL_VARIABLES", facts.hasGlobalVariables},
                          {"HAS_PARTIAL_GROUPS", request.device.allowsPartialGroups(request.program.options)}}) +
           helperFile("state") + helperFile("passes") + helperFile("grid") + helperFile("bounds") +
           helperFile("images") + helperFile("arithmetic") +
           (mode.sanitizes ? helperFile("shadow") + helperFile("barriers") : QString()) +
           (traced     ? helperFile("trace")
            : profiles ? helperFile("profile")
                       : QString()) +
           program;
}

QString withWatches(Rewriter& rewriter, const WatchedRun& mode, InstrumentReply& reply)
{
    WatchedLoops loops(rewriter, mode.expressions.size());
    std::deque<WatchPoint> points;
    BarrierLoops barrierLoops(rewriter);
    std::vector<Analysis*> analyses{&barrierLoops, &loops};
    FunctionSet functions;
    for (WatchedExpression watched : mode.expressions) {
        points.emplace_back(rewriter, loops, points.size(), watched.place, watched.lengthBytes);
        analyses.push_back(&points.back());
        watched.text = points.back().name();
        const TypePtr type = valueLayoutOf(points.back().type(), rewriter.context());
        if (!type)
            throw InputError(phrase("'%1' has no value that is made of numbers", watched.text), watched.place);
        watched.type = type;
        for (const FunctionDecl* function : points.back().functions()) {
            functions.insert(function);
            watched.kernels += isKernel(*function) ? QStringList{toText(function->getName())} : QStringList();
        }
        reply.watched.push_back(watched);
    }
    return definitionsOf({{"WATCHES", points.size()}}) + helperFile("watch") + helperFile("passes") +
           rewriter.rewriteProgram(functions, analyses, false);
}

/// Calls a function for the syntax tree, if the program has no errors.
class TreeAction : public ASTFrontendAction {
public:
    using Use = std::function<void(ASTContext&, const Tokens&)>;

    TreeAction(Use use, QByteArray& macroGuards, std::exception_ptr& error)
        : m_use(std::move(use)), m_macroGuards(macroGuards), m_error(error)
    {
    }

protected:
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override
    {
        m_tokens.attachTo(compiler.getPreprocessor());
        return std::make_unique<ASTConsumer>();
    }

    void ExecuteAction() override
    {
        ASTFrontendAction::ExecuteAction();
        try { // Clang is built without exceptions
            if (!getCompilerInstance().getDiagnostics().hasErrorOccurred())
                m_use(getCompilerInstance().getASTContext(), m_tokens);
        } catch (...) {
            m_error = std::current_exception();
        }
        m_macroGuards = m_tokens.macroGuards().toLatin1();
    }

private:
    Use m_use;
    QByteArray& m_macroGuards;
    std::exception_ptr& m_error;
    Tokens m_tokens;
};

/// With the driver's macros. It fills in the reply's guards and its parse error.
void parseProgram(Program program, const InstrumentRequest& request, InstrumentReply& reply, const TreeAction::Use& use)
{
    layOutHeaders(program);
    QString prelude = BreakpointCalls::prototype;
    for (const auto& [name, definition] : request.driverMacros.asKeyValueRange()) {
        if (name == "__OPENCL_C_VERSION__") // some drivers go beyond 1.2 unasked
            program.options += phrase(" -cl-std=CL%1.%2", definition.mid(1, 1), definition.mid(2, 1));
        else
            prelude += phrase("#undef %1\n", name) +
                       (definition.isEmpty() ? QString() : phrase("#define %1 %2\n", name, definition.mid(1)));
    }
    std::exception_ptr error;
    reply.parseError =
        runClang(std::make_unique<TreeAction>(use, reply.macroGuards, error), program, request.device, prelude);
    if (error)
        std::rethrow_exception(error);
}

} // namespace

InstrumentReply instrument(const InstrumentRequest& request)
{
    InstrumentReply reply;
    const auto* traced = std::get_if<TracedRun>(&request.mode);
    BreakpointCalls breakpoints;
    if (traced && !traced->breakpoints.empty()) {
        parseProgram(request.program, request, reply,
                     [&](ASTContext& context, const Tokens&) { breakpoints.locate(traced->breakpoints, context); });
    }
    parseProgram(
        breakpoints.insertedInto(request.program), request, reply, [&](ASTContext& context, const Tokens& tokens) {
            Rewriter rewriter(context, tokens);
            const auto* watched = std::get_if<WatchedRun>(&request.mode);
            reply.source =
                (watched ? withWatches(rewriter, *watched, reply) : withChecks(rewriter, request, reply)).toLatin1();
        });
    breakpoints.blameCondition(reply.parseError);
    for (StepSite& step : reply.traceTable.steps) {
        step.endColumn = breakpoints.originalColumn(step.place, step.endColumn);
        step.place.column = breakpoints.originalColumn(step.place, step.place.column);
    }
    for (CheckSite& site : reply.table.sites)
        site.place.column = breakpoints.originalColumn(site.place, site.place.column);
    return reply;
}

} // namespace kp

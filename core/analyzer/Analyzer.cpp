#include "core/analyzer/Analyzer.h"

#include "core/analyzer/BuiltIns.h"
#include "core/analyzer/Completions.h"
#include "core/analyzer/Explanations.h"
#include "core/analyzer/Renaming.h"
#include "core/analyzer/TypeLayouts.h"
#include "core/analyzer/instrument/Gaps.h"
#include "core/analyzer/instrument/Inclusions.h"
#include "core/analyzer/instrument/Instrumenter.h"
#include "core/analyzer/instrument/model/ModelledGuess.h"
#include "core/data/Phrase.h"

#include <QRegularExpression>

namespace kp {
namespace {

/// Clang declares a built-in function only once it is used, and so cannot suggest one for a misspelt name.
QString problemsIn(const CodeRequest& request)
{
    static const QRegularExpression unknown(R"(undeclared (?:identifier|function) '(\w{4,})'$)");
    QStringList lines = TranslationUnit(request.program, request.device, 0).log().split('\n').mid(0, 200);
    for (QString& line : lines) {
        if (const auto match = unknown.match(line); match.hasMatch())
            line += suggestion(match.captured(1), BuiltIns::of(request).names());
    }
    return lines.join('\n');
}

} // namespace

Reply analyze(const Request& request)
{
    if (const auto* types = std::get_if<TypesRequest>(&request)) {
        layOutHeaders(types->program);
        return findLayouts(*types);
    }
    if (const auto* instrumenting = std::get_if<InstrumentRequest>(&request))
        return instrument(*instrumenting);
    if (const auto* gaps = std::get_if<GapsRequest>(&request))
        return gapsIn(*gaps);
    if (const auto* guessing = std::get_if<GuessRequest>(&request))
        return guessFromTree(*guessing);
    const auto& code = std::get<CodeRequest>(request);
    layOutHeaders(code.program);
    switch (code.topic) {
    case CodeRequest::Topic::Problems:
        return CodeReply{.text = problemsIn(code)};
    case CodeRequest::Topic::Completions:
        return CodeReply{.completions = completionsAt(code)};
    case CodeRequest::Topic::Explanation:
        return CodeReply{.text = explanationAt(code)};
    case CodeRequest::Topic::Signature:
        return CodeReply{.text = signaturesOf(code).join('\n')};
    case CodeRequest::Topic::Definition:
        return CodeReply{.definition = definitionOf(code)};
    case CodeRequest::Topic::Renaming:
        return CodeReply{.renaming = renamingAt(code)};
    case CodeRequest::Topic::Includes:
        break;
    }
    return CodeReply{.inclusions = inclusionsIn(code)};
}

} // namespace kp

#include "core/analyzer/instrument/model/ModelledGuess.h"

#include "core/analyzer/instrument/model/Lowering.h"
#include "core/pad/guess/Guess.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

namespace kp {
namespace {

class ModelAction : public clang::ASTFrontendAction {
public:
    ModelAction(const GuessRequest& request, KernelModel& model) : m_request(request), m_model(model) {}

protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override
    {
        return std::make_unique<clang::ASTConsumer>();
    }

    void ExecuteAction() override
    {
        ASTFrontendAction::ExecuteAction();
        if (getCompilerInstance().getDiagnostics().hasErrorOccurred())
            return;
        clang::ASTContext& context = getCompilerInstance().getASTContext();
        try { // Clang is built without exceptions
            for (const clang::FunctionDecl* function : definedFunctions(context)) {
                if (toText(function->getName()) == m_request.kernel.name &&
                    function->getNumParams() == m_request.kernel.args.size())
                    m_model = Lowering(context, macros()).modelOf(*function);
            }
        } catch (const std::exception&) {
            m_model = {};
        }
    }

private:
    /// Those of the params that are whole numbers.
    std::vector<KernelModel::Macro> macros() const
    {
        std::vector<KernelModel::Macro> found;
        const clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
        for (const QString& name : m_request.macroParams) {
            const clang::MacroInfo* macro =
                preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(name.toStdString()));
            const auto number = macro && macro->getNumTokens() == 1
                                    ? Number::parse(toText(preprocessor.getSpelling(macro->tokens().front())))
                                    : std::nullopt;
            if (number && !number->isReal())
                found.push_back({name, number->toDouble()});
        }
        return found;
    }

    const GuessRequest& m_request;
    KernelModel& m_model;
};

} // namespace

LaunchGuess guessFromTree(const GuessRequest& request)
{
    layOutHeaders(request.program);
    KernelModel model;
    runClang(std::make_unique<ModelAction>(request, model), request.program, request.device);
    return model.steps.empty() ? guessLaunch(request.kernel, request.types)
                               : guessLaunch(request.kernel, request.types, model, request.choices);
}

} // namespace kp

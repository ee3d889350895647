#include "core/analyzer/instrument/Inclusions.h"

#include "core/analyzer/instrument/ClangRun.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>

namespace kp {
namespace {

using clang::PPCallbacks;
using clang::SourceLocation;
using llvm::StringRef;

template <class IncludeCallback, class TestCallback>
class InclusionListener;

/// The later parameters of both callbacks differ between versions of Clang, so they are taken from its declarations.
template <class... IncludeRest, class... TestRest>
class InclusionListener<void (PPCallbacks::*)(SourceLocation, const clang::Token&, StringRef, IncludeRest...),
                        void (PPCallbacks::*)(SourceLocation, StringRef, TestRest...)> : public PPCallbacks {
public:
    InclusionListener(const clang::SourceManager& sources, std::vector<Inclusion>& found)
        : m_sources(sources), m_found(found)
    {
    }

    void InclusionDirective(SourceLocation location, const clang::Token&, StringRef name, IncludeRest...) override
    {
        m_found.push_back({placeOf(m_sources, location), toText(name)});
    }

    void HasInclude(SourceLocation location, StringRef name, TestRest...) override
    {
        m_found.push_back({placeOf(m_sources, m_sources.getExpansionLoc(location)), toText(name), true});
    }

private:
    const clang::SourceManager& m_sources;
    std::vector<Inclusion>& m_found;
};

class ListInclusions : public clang::PreprocessOnlyAction {
public:
    explicit ListInclusions(std::vector<Inclusion>& found) : m_found(found) {}

protected:
    bool BeginSourceFileAction(clang::CompilerInstance& compiler) override
    {
        using Listener =
            InclusionListener<decltype(&PPCallbacks::InclusionDirective), decltype(&PPCallbacks::HasInclude)>;
        compiler.getPreprocessor().SetSuppressIncludeNotFoundError(true);
        compiler.getPreprocessor().addPPCallbacks(std::make_unique<Listener>(compiler.getSourceManager(), m_found));
        return true;
    }

private:
    std::vector<Inclusion>& m_found;
};

} // namespace

std::vector<Inclusion> inclusionsIn(const CodeRequest& request)
{
    std::vector<Inclusion> found;
    runClang(std::make_unique<ListInclusions>(found), request.program,
             request.device); // its errors are the driver's to tell
    return found;
}

} // namespace kp

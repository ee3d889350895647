#include "core/analyzer/instrument/ClangRun.h"

#include <clang/Tooling/Tooling.h>

namespace kp {
namespace {

class FirstError : public clang::DiagnosticConsumer {
public:
    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override
    {
        if (level < clang::DiagnosticsEngine::Error || !text.isEmpty())
            return;
        llvm::SmallString<200> message;
        diagnostic.FormatDiagnostic(message);
        const Place place =
            diagnostic.hasSourceManager() ? placeOf(diagnostic.getSourceManager(), diagnostic.getLocation()) : Place();
        text = phrase("%1error: %2", place.isKnown() ? toText(place) + ": " : QString(), toText(message.str()));
    }

    QString text;
};

} // namespace

Place placeOf(const clang::SourceManager& sources, clang::SourceLocation location)
{
    if (location.isInvalid())
        return {};
    const clang::SourceLocation written = sources.getFileLoc(location);
    return {toText(sources.getFilename(written)), static_cast<int>(sources.getSpellingLineNumber(written)),
            static_cast<int>(sources.getSpellingColumnNumber(written))};
}

QString runClang(std::unique_ptr<clang::FrontendAction> action, const Program& program, const DeviceDescription& device,
                 const QString& prelude)
{
    const QString preludeName = "kernelpad_prelude.h";
    std::vector<std::string> command{"clang", "-fsyntax-only", "-Wno-everything", "-fno-caret-diagnostics"};
    for (const QString& argument : clangArguments(program, device) + QStringList{"-include", preludeName, mainFileName})
        command.push_back(argument.toStdString());

    const auto disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    disk->pushOverlay(memory);
    memory->addFile(mainFileName, 0, llvm::MemoryBuffer::getMemBufferCopy(program.source.toStdString()));
    memory->addFile(preludeName.toStdString(), 0,
                    llvm::MemoryBuffer::getMemBufferCopy("#pragma clang system_header\n" + prelude.toStdString()));
    const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), disk);

    FirstError error;
    clang::tooling::ToolInvocation invocation(command, std::move(action), files.get());
    invocation.setDiagnosticConsumer(&error);
    invocation.run();
    return error.text;
}

} // namespace kp

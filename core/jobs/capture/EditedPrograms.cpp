#include "core/jobs/capture/EditedPrograms.h"

#include "core/capture/SavedFiles.h"
#include "core/data/Files.h"
#include "core/jobs/capture/SharedFolder.h"
#include "core/jobs/pads/OpenPad.h"

namespace kp {

void EditedPrograms::add(const QString& kernel, const QString& file, const Snapshot& files, SharedFolder& folder,
                         Runner& runner, const JobControl& control)
{
    if (std::ranges::count(m_edits, kernel, &Edit::kernel) > 0)
        throw InputError(phrase("the kernel '%1' is replaced twice", kernel));
    const PadSource pad = isPadPath(file) ? PadSource{absolutePath(file), files.text(absolutePath(file))}
                                          : programOnlyPad(file, padPathFor(file));
    AssembledProgram program;
    try {
        program = runner.assemble({pad, files}, control);
    } catch (const InputError& error) {
        throw InputError(error.message(), isPadPath(file) ? error.place() : Place());
    }
    if (!program.text.binary.isEmpty())
        throw InputError(phrase("%1 has a binary, but a replacement needs a source", file));

    const std::string own = capture::replacementFolder(m_edits.size());
    folder.write(own + capture::replacementFiles::kernel, kernel.toUtf8());
    folder.write(own + capture::programFiles::source, program.text.source);
    for (const auto& [name, text] : std::as_const(program.text.headers).asKeyValueRange())
        folder.write(own + name.toStdString(), text);
    if (isPadPath(file)) // its -I are relative to the headers
        folder.write(
            own + capture::programFiles::options,
            program.text.options.replace(QRegularExpression(R"((?<!\S)-I)"), "-I" + folder.pathOf(own)).toUtf8());
    m_edits.push_back({kernel, file, program.mirror});
    folder.board().replacementCount = m_edits.size();
}

void EditedPrograms::take(const capture::Record& record)
{
    if (record.number >= m_edits.size())
        return;
    m_edits[record.number].results.insert(static_cast<capture::Replacing>(record.values[0]));
    m_edits[record.number].options.insert(record.values[1]);
}

void EditedPrograms::judge(const SharedFolder& folder, const QStringList& launchedKernels, Outcome& outcome) const
{
    using capture::Replacing;
    for (std::size_t index = 0; index < m_edits.size(); ++index) {
        const Edit& edit = m_edits[index];
        const QString kept = phrase("the program ran with its own '%1'", edit.kernel);
        if (edit.results.contains(Replacing::BuildFailed)) {
            const QString log = folder.read(capture::replacementFolder(index) + capture::replacementFiles::log);
            const std::vector<Diagnostic> diagnostics = edit.mirror.diagnosticsIn(log);
            outcome.diagnostics.insert(outcome.diagnostics.end(), diagnostics.begin(), diagnostics.end());
            const Diagnostic error = firstErrorIn(diagnostics, log);
            throw Failure{Status::BuildFailed,
                          phrase("%1, since %2 does not build: %3", kept, edit.file, error.message), error.place};
        }
        if (edit.results.contains(Replacing::KernelMissing))
            throw InputError(
                phrase("%1, since %2 lacks a kernel of that program; it must have them all", kept, edit.file));
        if (edit.results.contains(Replacing::OtherArguments))
            throw InputError(phrase("%1, since a kernel in %2 takes another number of arguments", kept, edit.file));
        if (edit.results.contains(Replacing::TakenByOther))
            throw InputError(phrase("%1 was not used: '%2' is in one program with a kernel that another file replaces",
                                    edit.file, edit.kernel));
        if (edit.results.empty())
            throw InputError(phrase("nothing was replaced: the program has made no kernel '%1'%2", edit.kernel,
                                    suggestion(edit.kernel, launchedKernels)));
        if (edit.options.size() > 1 && isPadPath(edit.file))
            outcome.warn(phrase("the program builds '%1' with %2 sets of options, and all got those of %3; name the "
                                "source instead to keep each",
                                edit.kernel, edit.options.size(), edit.file));
    }
}

} // namespace kp

#include "core/jobs/compiled/OfflineCompilers.h"

#include "core/data/Files.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace kp {
namespace {

constexpr std::uint64_t largestDumpBytes = 256 << 20;

/// Only OpenCL's own: a compiler on the command line has others that write files or load code.
QStringList portableOptions(QString options)
{
    static const QRegularExpression portable("^-([DUI].|cl-(?!nv-|intel-|kernel-arg-info)|w$|Werror$)");
    return QProcess::splitCommand(options.replace(QRegularExpression(R"((^|\s)(-[DUI])\s+)"), "\\1\\2"))
        .filter(portable);
}

/// A Clang, and the option that leads it to AMD's device libraries. These can be read only by a Clang that is at least
/// as new as they are.
QStringList amdCompiler()
{
    if (const QString own = qEnvironmentVariable("ROCM_PATH", "/opt/rocm") + "/llvm/bin/clang"; QFile::exists(own))
        return {own};
    QString libraries = "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode";
    for (int version = 15; version < 40; ++version) {
        if (const QString beside = phrase("/usr/lib/llvm-%1/lib/clang/%1/amdgcn/bitcode", version);
            QFile::exists(beside))
            libraries = beside;
        const QString clang = QStandardPaths::findExecutable(phrase("clang-%1", version));
        if (!clang.isEmpty() && QFile::exists(libraries))
            return {clang, "--rocm-device-lib-path=" + libraries};
    }
    throw InputError(
        "code for AMD's GPUs needs their device libraries and Clang: install the packages rocm-device-libs "
        "and clang (rocm-device-libs-17 and clang-17 on Debian 13 and Ubuntu 24.04), or ROCm");
}

ToolAnswer compileForAmd(const QString& folder, const QStringList& options, const QString& target,
                         const JobControl& control, Compiled& compiled)
{
    const QStringList command =
        amdCompiler() + QString("-x cl -target amdgcn-amd-amdhsa -O3 -S -o - input.cl").split(' ');
    ToolAnswer answer = runTool(command + QStringList{"-mcpu=" + target} + options, folder, {}, control);
    if (answer.errors.contains(QRegularExpression("(target CPU|target ID|library for) '?" + target)))
        throw InputError(phrase("the installed compiler does not know the AMD GPU '%1'; a newer one may", target));
    const QString& text = answer.output;
    compiled.form = "AMD assembly for " + target;
    compiled.listing = listingOfAssembly(text);
    // Each kernel's entry in the metadata starts with a dash at this depth.
    for (const QString& entry : text.section("amdhsa.kernels:", 1).section("\namdhsa.", 0, 0).split("\n  - ").mid(1)) {
        const auto figure = [&](const char* key) { return numberIn(entry, phrase(R"(\.%1:\s+(\d+))", key)); };
        compiled.kernels.push_back({QRegularExpression(R"(\.symbol:\s+'?([^.\s]+))").match(entry).captured(1),
                                    figure("max_flat_workgroup_size"), figure("group_segment_fixed_size"),
                                    figure("private_segment_fixed_size"), figure("vgpr_count"),
                                    4 * figure("vgpr_spill_count").value_or(0),
                                    phrase("%1 scalar registers, %2 lanes", figure("sgpr_count").value_or(0),
                                           figure("wavefront_size").value_or(0))});
    }
    return answer;
}

ToolAnswer compileForIntel(const QString& folder, const QStringList& options, const QString& target,
                           const JobControl& control, Compiled& compiled)
{
    if (QStandardPaths::findExecutable("ocloc").isEmpty())
        throw InputError("code for Intel's GPUs needs the program ocloc: install the package intel-opencl-icd, or "
                         "intel-ocloc. The names of AMD's GPUs start with gfx");
    const QTemporaryDir dumps(folder + "/dumps");
    QStringList quoted;
    for (const QString& option : options)
        quoted.append(option.contains(' ') ? option.left(2) + '"' + option.mid(2) + '"' : option);
    ToolAnswer answer =
        runTool({"ocloc", "compile", "-file", "input.cl", "-device", target, "-options", quoted.join(' ')}, folder,
                {"IGC_ShaderDumpEnable=1", phrase("IGC_DumpToCustomDir=%1/", dumps.path())}, control);
    answer.errors += answer.output;
    if (!answer.hasSucceeded &&
        answer.errors.contains(QRegularExpression("(?i)(determine|unknown|invalid|HW Info).* (device|target)")))
        throw InputError(
            phrase("ocloc does not know the GPU '%1'; 'ocloc compile --help' lists Intel's names, and those "
                   "of AMD start with gfx",
                   target));
    // It ends well although a function is undefined.
    answer.hasSucceeded &= !answer.errors.contains("error:");

    // A kernel that spills is compiled again, into a file with the attempt's number.
    QStringList names = QDir(dumps.path()).entryList({"*.asm"});
    std::ranges::stable_sort(names, {}, [](const QString& name) {
        return std::pair(numberIn(name, R"(entry_(\d+))"), numberIn(name, R"(_(\d)_simd)").value_or(0));
    });
    std::vector<Listing> listings;
    for (const QString& name : names) {
        const QString text = QString::fromUtf8(readFile(dumps.filePath(name), largestDumpBytes));
        const QString setUp = dumps.filePath(name.chopped(3) + "cos");
        const QString tokens = QFile::exists(setUp) ? QString::fromUtf8(readFile(setUp, largestDumpBytes)) : QString();
        const Compiled::Kernel kernel{
            .name = text.section("//.kernel ", 1).section('\n', 0, 0).trimmed(),
            .localBytes = tokens.isEmpty()
                              ? std::nullopt
                              : std::optional(numberIn(tokens, R"(InlineLocalMemorySize = (\d+))").value_or(0)),
            .registers = numberIn(text, R"(numGRF=(\d+))"),
            .spillBytes = numberIn(text, R"(//\.spill size (\d+))").value_or(0),
            .remark =
                phrase("%1 lanes share these registers, used or not", numberIn(name, R"(simd(\d+))").value_or(0))};
        if (!compiled.kernels.empty() && compiled.kernels.back().name == kernel.name) {
            compiled.kernels.pop_back();
            listings.pop_back();
        }
        compiled.kernels.push_back(kernel);
        listings.push_back(listingOfIntelDump(text));
    }
    for (const Listing& listing : listings)
        compiled.listing.insert(compiled.listing.end(), listing.begin(), listing.end());
    compiled.form = names.isEmpty() ? "This ocloc has dumped no code" : "Intel assembly for " + target;
    return answer;
}

} // namespace

ToolAnswer compileOffline(const Program& program, const QString& target, const JobControl& control, Compiled& compiled)
{
    if (!program.binary.isEmpty())
        throw InputError("only a source can be compiled for another GPU, and this program is a binary");
    if (!target.contains(QRegularExpression(R"(\A\w[\w.-]*\z)")))
        throw InputError(phrase("'%1' is not the name of a GPU, such as gfx1030 or dg2", target));
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw Failure{Status::RunFailed, "cannot make a temporary folder: " + folder.errorString()};
    writeScratchFile(folder.filePath("input.cl"), program.source);
    for (const auto& [name, text] : program.headers.asKeyValueRange()) {
        QFileInfo(folder.filePath(name)).dir().mkpath(".");
        writeScratchFile(folder.filePath(name), text);
    }
    const QString name = target.toLower();
    return (name.startsWith("gfx") ? compileForAmd : compileForIntel)(
        folder.path(), portableOptions(program.options) + QStringList{"-I.", "-gline-tables-only"}, name, control,
        compiled);
}

} // namespace kp

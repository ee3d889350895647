#include "core/jobs/capture/InterceptFolder.h"

#include "core/data/Files.h"
#include "core/data/ImageFormat.h"
#include "core/jobs/capture/ProgramFiles.h"

#include <QDir>

namespace kp {
namespace {

const QString workSizesFile = "worksizes.txt";

/// Reads both layouts: the present one, with the data in Pre and Post, and the earlier one, with the inputs in the
/// folder itself and the outputs in memDumpPostEnqueue.
class InterceptReader {
public:
    explicit InterceptReader(const QString& path) : m_folder(absolutePath(path)) {}

    RecordedLaunch read(Runner& runner, const JobControl& control)
    {
        m_launch.origin = "a program under the Intercept Layer";
        m_launch.kernel = text(m_folder.exists("knlName.txt") ? "knlName.txt" : "kernelName.txt");
        m_launch.number = m_folder.exists("enqueueNumber.txt") ? text("enqueueNumber.txt").toULongLong() : 1;
        readSizes();
        readProgram(runner, control);
        static const QRegularExpression numbered(R"((?:^(?:Argument|Local|Sampler|Buffer|Image)|_Arg_)(\d{1,3})[._])");
        int count = 0;
        for (const QString& name : m_folder.entryList(QDir::Files) + QDir(m_folder.filePath("Pre")).entryList()) {
            if (const auto match = numbered.match(name); match.hasMatch())
                count = std::max(count, match.captured(1).toInt() + 1);
        }
        for (int index = 0; index < count; ++index)
            m_launch.arguments.push_back(readArgument(index));
        return m_launch;
    }

private:
    QByteArray bytes(const QString& name) const { return readFile(m_folder.filePath(name), 1 << 30); }
    QString text(const QString& name) const { return decodeText(bytes(name)).trimmed(); }

    std::vector<std::uint64_t> numbersIn(const QString& line, const QString& name, std::size_t least,
                                         std::size_t most) const
    {
        std::vector<std::uint64_t> numbers;
        bool areNumbers = true;
        for (const QString& word : line.simplified().split(' ', Qt::SkipEmptyParts)) {
            bool isNumber = false;
            numbers.push_back(word.toULongLong(&isNumber));
            areNumbers &= isNumber;
        }
        if (!areNumbers || numbers.size() < least || numbers.size() > most)
            throw InputError(
                phrase("'%1' is not the %2 that should stand here", line.simplified(),
                       least == most ? counted(least, "whole number") : phrase("%1 to %2 whole numbers", least, most)),
                {m_folder.filePath(name)});
        return numbers;
    }

    void readSizes()
    {
        const QStringList lines = text(workSizesFile).split('\n');
        const std::vector<std::uint64_t> global = numbersIn(lines.front(), workSizesFile, 1, 3);
        m_launch.global = Extent::of(global);
        for (const auto& [line, extent] : {std::pair{1, &m_launch.local}, std::pair{2, &m_launch.offset}}) {
            std::vector<std::uint64_t> numbers = numbersIn(lines.value(line), workSizesFile, 0, 3);
            numbers.resize(global.size());
            *extent = Extent::of(numbers);
        }
    }

    void readProgram(Runner& runner, const JobControl& control)
    {
        RecordedProgram& program = m_launch.program;
        program.options = m_folder.exists("buildOptions.txt") ? text("buildOptions.txt") : QString();
        if (m_folder.exists("kernel.cl")) {
            RecordedUnit unit{m_folder.filePath("kernel.cl"), {}, program.options, m_folder.path()};
            unit.source = bytes("kernel.cl");
            readHeaders(unit, runner, control);
            return program.units.push_back(unit);
        }
        const QStringList binaries = m_folder.entryList({"kernel.spv"}) + m_folder.entryList({"DeviceBinary*.bin"});
        if (binaries.isEmpty())
            throw InputError(phrase("%1 has no kernel.cl, kernel.spv or DeviceBinary0.bin", m_folder.path()));
        program.binary = bytes(binaries.front());
    }

    /// Empty if that folder has no data of the argument.
    QString dumpOf(int index, const QString& folder) const
    {
        const QDir dumps(m_folder.filePath(folder));
        const QRegularExpression name(phrase(R"(^Enqueue_0*%1_Kernel_%2_Arg_%3_.*\.(bin|raw)$)",
                                             folder.startsWith("..") ? toText(m_launch.number) : "\\d+",
                                             QRegularExpression::escape(m_launch.kernel), index));
        const QString found = dumps.entryList(QDir::Files).filter(name).value(0);
        return found.isEmpty() ? found : dumps.filePath(found);
    }

    RecordedArgument readArgument(int index)
    {
        const auto has = [&](const char* pattern) { return m_folder.exists(phrase(pattern, index)); };
        RecordedArgument argument{has("Argument%1.bin") ? bytes(phrase("Argument%1.bin", index)) : QByteArray()};
        QString before = dumpOf(index, "Pre");
        for (const char* pattern : {"Buffer%1.bin", "Image%1.raw"})
            before = has(pattern) ? m_folder.filePath(phrase(pattern, index)) : before;
        if (has("SVM_Arg_Offset%1.txt"))
            throw InputError(phrase("argument %1 is shared virtual memory, which a pad cannot bind", index));
        if (const QString name = phrase("Local%1.txt", index); m_folder.exists(name))
            argument.sizeWithoutValue = numbersIn(text(name), name, 1, 1).front();
        else if (has("Sampler%1.txt"))
            argument.sampler = samplerIn(text(phrase("Sampler%1.txt", index)));
        else if (!before.isEmpty())
            argument.memory = readMemory(index, argument.value, before);
        else if (argument.value.isEmpty())
            argument.sizeWithoutValue = sizeof(void*);
        return argument;
    }

    static SamplerSpec samplerIn(const QString& words)
    {
        SamplerSpec sampler{{}, words.contains("TRUE"), "none", words.contains("LINEAR") ? "linear" : "nearest"};
        for (const QString address : {"clamp", "clamp_to_edge", "repeat", "mirrored_repeat"})
            sampler.address = words.contains(address.toUpper()) ? address : sampler.address;
        return sampler;
    }

    int readMemory(int index, const QByteArray& handle, const QString& before)
    {
        for (const RecordedArgument& earlier : m_launch.arguments) {
            if (earlier.memory >= 0 && !handle.isEmpty() && earlier.value == handle)
                return earlier.memory;
        }
        RecordedMemory memory{.storage = m_launch.memories.size()};
        memory.before = m_launch.map(before);
        for (const char* folder : {"../../memDumpPostEnqueue", "Post"}) {
            if (const QString after = dumpOf(index, folder); !after.isEmpty())
                memory.after = m_launch.map(after);
        }
        if (!memory.after.isNull() && memory.after.size() != memory.before.size())
            throw InputError(phrase("argument %1 has %2 bytes before the launch, but %3 after it", index,
                                    memory.before.size(), memory.after.size()));
        if (const QString name = phrase("Image_MetaData_%1.txt", index); m_folder.exists(name))
            readImage(memory, name);
        m_launch.memories.push_back(memory);
        return static_cast<int>(memory.storage);
    }

    /// The lines are the width, height and depth, three sizes in bytes, the channel type and order, and the image type.
    void readImage(RecordedMemory& image, const QString& name) const
    {
        const std::vector<std::uint64_t> numbers = numbersIn(text(name), name, 9, 9);
        image.extent = {numbers[0], std::max<std::uint64_t>(numbers[1], 1), std::max<std::uint64_t>(numbers[2], 1)};
        describeImage(image, numbers[8], numbers[7], numbers[6]);
        const std::uint64_t needed = image.extent.bytes(ImageFormat::parse(image.imageFormat).pixelType()->sizeBytes);
        if (needed != std::uint64_t(image.before.size()))
            throw InputError(
                phrase("an image of %1 needs %2 bytes, but its data has %3", image.extent, needed, image.before.size()),
                {m_folder.filePath(name)});
    }

    QDir m_folder;
    RecordedLaunch m_launch;
};

} // namespace

bool isInterceptFolder(const QString& path)
{
    return QFileInfo(path).isDir() && QDir(path).exists(workSizesFile);
}

SavedPad importInterceptFolder(const QString& path, const QString& target, Runner& runner, const QString& device,
                               const JobControl& control)
{
    const RecordedLaunch launch = InterceptReader(path).read(runner, control);
    PadFolder folder(target);
    SavedPad saved = writePad(launch, folder, runner, device, control);
    if (saved.path.isEmpty())
        throw InputError(phrase("%1 cannot be made a pad: %2", path, saved.remark));
    return saved;
}

} // namespace kp

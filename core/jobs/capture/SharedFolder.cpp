#include "core/jobs/capture/SharedFolder.h"

#include "core/capture/SavedFiles.h"
#include "core/data/Files.h"
#include "core/jobs/capture/ProgramFiles.h"

#include <QDir>

#include <cstring>
#include <sys/file.h>

namespace kp {
namespace {

using namespace capture;

constexpr std::uint64_t largestProgramBytes = 1 << 30;

/// A launch's file lies in the captured program's memory, where a wild write can reach it.
QByteArrayView partOf(QByteArrayView file, const FileSpan& span)
{
    const auto size = static_cast<std::uint64_t>(file.size());
    if (span.start > size || span.sizeBytes > size - span.start)
        throw InputError("the program has written over its record");
    return file.sliced(static_cast<qsizetype>(span.start), static_cast<qsizetype>(span.sizeBytes));
}

template <class T>
T takeNext(QByteArrayView file, std::uint64_t& position)
{
    T value;
    std::memcpy(&value, partOf(file, {position, sizeof value}).data(), sizeof value);
    position += sizeof value;
    return value;
}

Extent extentOf(const std::array<std::uint64_t, 3>& axes, std::uint32_t dimensions)
{
    return Extent::of({axes.begin(), axes.begin() + std::clamp(dimensions, 1U, 3U)});
}

RecordedMemory memoryIn(QByteArrayView file, const SavedMemory& saved, bool hasOutputs)
{
    constexpr std::uint32_t bufferType = 0x10F0;
    RecordedMemory memory{
        .extent = extentOf(saved.region, 3), .storage = saved.storage, .offsetBytes = saved.offsetBytes};
    memory.before = partOf(file, saved.before);
    memory.after = hasOutputs ? partOf(file, {saved.after.start, saved.before.sizeBytes}) : QByteArrayView();
    if (saved.objectType != bufferType)
        describeImage(memory, saved.objectType, saved.channelOrder, saved.channelType);
    return memory;
}

} // namespace

SharedFolder::SharedFolder() : m_folder(QDir::temp().absoluteFilePath("kernelpad-capture-XXXXXX"))
{
    if (!m_folder.isValid())
        throw InputError(phrase("cannot make a folder in %1: %2", QDir::tempPath(), m_folder.errorString()));
    write(boardFile, QByteArray(sizeof(Board), '\0'));
    m_boardFile.setFileName(pathOf(boardFile));
    if (m_boardFile.open(QIODevice::ReadWrite) && flock(m_boardFile.handle(), LOCK_EX) == 0)
        m_board = reinterpret_cast<Board*>(m_boardFile.map(0, sizeof(Board)));
    if (!m_board)
        throw InputError(phrase("cannot share %1: %2", m_boardFile.fileName(), qt_error_string(errno)));
}

void SharedFolder::write(const std::string& name, const QByteArray& bytes) const
{
    QFileInfo(pathOf(name)).dir().mkpath(".");
    writeScratchFile(pathOf(name), bytes);
}

QByteArray SharedFolder::read(const std::string& name) const
{
    return QFileInfo::exists(pathOf(name)) ? readFile(pathOf(name), largestProgramBytes) : QByteArray();
}

std::vector<Record> SharedFolder::takeRecords(bool isLast)
{
    constexpr int patienceMs = 500;
    std::vector<Record> records;
    std::uint64_t position = m_board->read;
    const std::uint64_t end = std::min(m_board->written.load(), position + Board::ringSize);
    for (; position < end; ++position) {
        const Board::Cell& cell = m_board->ring[position % Board::ringSize];
        if (cell.sequence.load(std::memory_order_acquire) == position + 1)
            records.push_back(cell.record);
        else if (isLast || (records.empty() && m_patience.hasExpired()))
            ++m_board->lostRecords;
        else
            break;
    }
    if (position == end || position != m_board->read)
        m_patience.setRemainingTime(patienceMs);
    m_board->read = position;
    return records;
}

RecordedUnit SharedFolder::readUnit(std::uint64_t program) const
{
    const std::scoped_lock lock(m_unitsMutex);
    if (const auto known = m_unitsWithHeaders.find(program); known != m_unitsWithHeaders.end())
        return known->second;
    const std::string folder = programFolder(program);
    RecordedUnit unit{pathOf(folder + programFiles::source)};
    unit.source = read(folder + programFiles::source);
    unit.options = read(folder + programFiles::options);
    unit.workingFolder = QFile::decodeName(read(folder + programFiles::workingFolder));
    return unit;
}

void SharedFolder::readHeadersOf(std::uint64_t program, Runner& runner, const JobControl& control)
{
    const std::string folder = programFolder(program);
    const auto letGo = qScopeGuard([&] { QFile::remove(pathOf(folder + programFiles::waiting)); });
    RecordedUnit unit = readUnit(program);
    const QStringList names = QString(read(folder + programFiles::headerNames)).split('\n', Qt::SkipEmptyParts);
    unit.givenFolder = names.isEmpty() ? QString() : pathOf(folder + "given");
    for (qsizetype index = names.size() - 1; index >= 0; --index) { // of two with one name, the first counts
        if (isHeaderName(names[index]))
            write(folder + "given/" + names[index].toStdString(),
                  read(folder + programFiles::header + std::to_string(index)));
    }
    readHeaders(unit, runner, control);
    const std::scoped_lock lock(m_unitsMutex);
    for (auto& [number, earlier] : m_unitsWithHeaders) { // programs build one source many times
        if (earlier.source == unit.source)
            unit.source = earlier.source;
        if (earlier.headers == unit.headers)
            unit.headers = earlier.headers;
    }
    m_unitsWithHeaders[program] = unit;
}

/// False if one of them has no source.
bool SharedFolder::addUnits(std::uint64_t program, std::vector<RecordedUnit>& units) const
{
    const std::string folder = programFolder(program);
    if (QFileInfo::exists(pathOf(folder + programFiles::source))) {
        units.push_back(readUnit(program));
        return true;
    }
    const QStringList linked = QString(read(folder + programFiles::units)).split('\n', Qt::SkipEmptyParts);
    return !linked.isEmpty() && std::ranges::all_of(linked, [&](const QString& unit) {
        return unit.toULongLong() < program && addUnits(unit.toULongLong(), units);
    });
}

bool SharedFolder::hasOutputsOf(std::uint64_t launch) const
{
    SavedLaunch saved;
    QFile file(pathOf(launchFile(launch)));
    return file.open(QIODevice::ReadOnly) && file.read(reinterpret_cast<char*>(&saved), sizeof saved) == sizeof saved &&
           saved.hasOutputs;
}

RecordedLaunch SharedFolder::readLaunch(std::uint64_t number) const
{
    RecordedLaunch launch{number};
    const QByteArrayView file = launch.map(pathOf(launchFile(number)));
    QFile::remove(pathOf(launchFile(number)));
    std::uint64_t position = 0;
    const auto saved = takeNext<SavedLaunch>(file, position);
    if (!saved.hasInputs)
        throw InputError("the program ended before the device got to it");
    launch.kernel = QString::fromUtf8(partOf(file, saved.kernelName));
    launch.device = QString::fromUtf8(partOf(file, saved.deviceName));
    launch.global = extentOf(saved.global, saved.dimensions);
    launch.local = extentOf(saved.local, saved.dimensions);
    launch.offset = extentOf(saved.offset, saved.dimensions);
    for (std::uint32_t index = 0; index < saved.argumentCount; ++index) {
        const auto argument = takeNext<SavedArgument>(file, position);
        RecordedArgument recorded{partOf(file, argument.value).toByteArray(), argument.sizeWithoutValue,
                                  std::uint32_t(argument.memory) < saved.memoryCount ? argument.memory : -1};
        if (argument.filter)
            recorded.sampler = samplerWith(argument.isNormalized, argument.addressing, argument.filter);
        launch.arguments.push_back(recorded);
    }
    for (std::uint32_t index = 0; index < saved.memoryCount; ++index)
        launch.memories.push_back(memoryIn(file, takeNext<SavedMemory>(file, position), saved.hasOutputs));

    const std::string folder = programFolder(saved.program);
    RecordedProgram& program = launch.program;
    if (!addUnits(saved.program, program.units))
        program.units.clear();
    program.binary = read(folder + programFiles::intermediate);
    if (program.binary.isEmpty())
        program.binary = read(folder + programFiles::binary + std::to_string(saved.device));
    if (read(folder + programFiles::units).isEmpty()) // a linker's options are not for a build
        program.options = read(folder + programFiles::options);
    return launch;
}

} // namespace kp

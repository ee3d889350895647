#pragma once

#include "core/capture/Board.h"

#include <optional>
#include <string>
#include <string_view>

namespace kp::capture {

// The layer's way to Kernelpad. Names of files are relative to the folder that they share.

/// False if this process was not started by a capture, or that has ended.
bool joinSession();
Board& board();
/// False once Kernelpad is known to have gone.
bool isHeard();

/// If Kernelpad falls behind, this waits for a second at most, and then counts records as lost.
void post(const Record& record);
/// Where the kernels of that name are on the board.
std::uint32_t kernelIndexOf(const std::string& name);

std::string sharedPath(const std::string& name);
std::optional<std::string> readShared(const std::string& name);
/// Until Kernelpad has removed the file, has gone, or has taken a minute.
void waitForRemoval(const std::string& name);

/// A new file, mapped for writing. Its room on the disk is taken at once, since a later lack of it would be a signal.
class MappedFile {
public:
    MappedFile(const std::string& name, std::uint64_t sizeBytes);
    MappedFile(const MappedFile&) = delete;
    ~MappedFile();

    /// 0, or the errno that says why there is no file.
    int error() const { return m_error; }
    char* data() const { return m_data; }

private:
    char* m_data = nullptr;
    std::uint64_t m_sizeBytes;
    int m_error = 0;
};

/// Gives 0 or an errno.
int writeShared(const std::string& name, std::string_view bytes);

} // namespace kp::capture

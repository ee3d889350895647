#pragma once

#include <QByteArray>
#include <QString>

#include <vector>

namespace kp {

/// Text from the strings of a host program.
struct HostText {
    QByteArray bytes;
    std::vector<qsizetype> offsets; ///< for each byte, where the host file has it

    void append(char byte, qsizetype offset);
    void append(const HostText& more);
};

struct HostToken {
    enum class Kind { Word, Sign, String };

    Kind kind = Kind::Sign;
    /// For a string its value, which for a stringifying macro is its argument.
    HostText text;
    bool isRaw = false;

    bool is(const char* spelling) const { return kind != Kind::String && text.bytes == spelling; }
};

/// Of C, C++, Java, Rust, Go or Python, without the comments. Python is known by the path or by its statements, and the
/// others are alike enough to be read as one language.
std::vector<HostToken> hostTokensOf(const QByteArray& text, const QString& path);

} // namespace kp

#pragma once

#include "core/data/Phrase.h"

#include <exception>

namespace kp {

/// A position in a file. Lines and columns count from 1, columns in characters; 0 is unknown.
struct Place {
    QString file;
    int line = 0;
    int column = 0;

    bool isKnown() const { return !file.isEmpty(); }
    bool operator==(const Place&) const = default;
};

/// "blur.cl:5:14", as far as known.
QString toText(const Place& place);

/// Something that the user gave is wrong. The message names the cause, without the place.
class InputError : public std::exception {
public:
    explicit InputError(QString message, Place place = {});

    const QString& message() const { return m_message; }
    const Place& place() const { return m_place; }
    const char* what() const noexcept override { return m_utf8.constData(); }

private:
    QString m_message;
    Place m_place;
    QByteArray m_utf8;
};

/// Calls `work`. An error from it that has no place yet gets this one, and `subject` before its message.
template <class Work>
decltype(auto) blame(const Place& place, const QString& subject, Work&& work)
{
    try {
        return work();
    } catch (const InputError& error) {
        if (error.place().isKnown())
            throw;
        throw InputError(subject.isEmpty() ? error.message() : subject + ": " + error.message(), place);
    }
}

} // namespace kp

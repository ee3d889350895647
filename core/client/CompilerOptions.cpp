#include "core/client/CompilerOptions.h"

#include "core/data/Files.h"

#include <QProcess>

namespace kp {

void CompilerOptions::add(const QString& text, const Place& place, const QString& folder)
{
    QStringList words = QProcess::splitCommand(text);
    while (!words.isEmpty()) {
        const QString word = words.takeFirst();
        if (!word.startsWith("-I") && !word.startsWith("-D")) {
            others.append(word);
            continue;
        }
        if (word.size() == 2 && words.isEmpty())
            throw InputError(phrase("the option %1 needs %2 after it", word, word == "-I" ? "a folder" : "a name"),
                             place);
        const QString value = word.size() > 2 ? word.mid(2) : words.takeFirst();
        if (word.startsWith("-I"))
            include.append(absolutePath(value, folder));
        else
            defines.push_back({value.section('=', 0, 0), value.contains('=') ? value.section('=', 1) : "1", place});
    }
}

} // namespace kp

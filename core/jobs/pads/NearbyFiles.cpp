#include "core/jobs/pads/NearbyFiles.h"

#include "core/data/Phrase.h"

#include <QDir>
#include <QRegularExpression>

namespace kp {

QString nearbyFolderWith(const QString& header, const QString& source)
{
    const QDir own = QFileInfo(source).dir();
    for (const QString& folder : own.entryList(QDir::Dirs | QDir::NoDotAndDotDot).mid(0, 200) +
                                     QStringList{"..", "../include", "../common", "../..", "../../include"}) {
        if (QFileInfo(QDir(own.filePath(folder)), header).isFile())
            return QDir::cleanPath(own.filePath(folder));
    }
    return {};
}

QStringList siblingsDefining(const QString& name, const QString& source)
{
    constexpr qint64 largestBytes = 1 << 20;
    static const QRegularExpression kernel(R"(kernel\s+void\b)");
    const QRegularExpression macro(phrase(R"(#\s*define\s+%1\b|\b%1\s*=[^=]|\benum\b[^;]*\b%1\b)", name));
    const QRegularExpression functionOrType(
        phrase(R"(\w[\s*]+%1\s*\([^;{}]*\)\s*\{|\btypedef\b[^;]*\b%1\s*;|\}\s*%1\s*;|#\s*define\s+%1\()", name));
    QStringList found;
    const QFileInfoList files = QFileInfo(source).dir().entryInfoList({"*.cl", "*.clh", "*.ocl", "*.h", "*.inc"},
                                                                      QDir::Files, QDir::Size | QDir::Reversed);
    for (const QFileInfo& info : files.mid(0, 500)) {
        QFile file(info.filePath());
        if (info == QFileInfo(source) || info.size() > largestBytes || !file.open(QIODevice::ReadOnly))
            continue;
        // The constants of a file with kernels of its own are meant for those.
        const QString text = QString::fromUtf8(file.readAll());
        if (text.contains(name) && (text.contains(functionOrType) || (text.contains(macro) && !text.contains(kernel))))
            found.append(info.filePath());
    }
    return found.mid(0, 4);
}

} // namespace kp

#include "core/jobs/export/HostProgram.h"

#include "core/data/Files.h"
#include "core/data/Phrase.h"

#include <QRegularExpression>
#include <QSet>

namespace kp {
namespace {

/// A literal of both languages.
QString stringLiteral(const QString& text)
{
    QString literal;
    for (const QChar character : text) {
        if (character.unicode() < 32 || character == '"' || character == '\\')
            literal += '\\' + QString::number(character.unicode(), 8).rightJustified(3, '0');
        else
            literal += character;
    }
    return '"' + literal + '"';
}

class HostWriter {
public:
    explicit HostWriter(HostLanguage language) : m_isPython(language == HostLanguage::Python) {}

    QMap<QString, QByteArray> write(const std::vector<HostStep>& steps, const QString& options)
    {
        QStringList lines;
        for (const HostStep& step : steps)
            lines += step.verb == "result" ? resultLines(step)
                                           : QStringList{step.verb == "launch" ? launchLine(step) : callLine(step)};
        const QString name = m_isPython ? "host.py" : "host.cpp";
        QString text;
        // A line "@name" starts a part that is kept if that function is used, and a line "@" one that always is.
        for (const QString& part : ("\n" + templateText(name)).split("\n@")) {
            const QString function = part.section('\n', 0, 0);
            text += function.isEmpty() || m_used.contains(function) ? part.section('\n', 1) + '\n' : QString();
        }
        m_files[name] = (text.trimmed() + '\n').arg(stringLiteral(options), folded(lines).join("\n    ")).toUtf8();
        if (!m_isPython)
            m_files["CMakeLists.txt"] = templateText("CMakeLists.txt").toUtf8();
        return m_files;
    }

private:
    static QString templateText(const QString& name)
    {
        return QString::fromUtf8(readFile(phrase(":/export/%1.in", name), 1 << 20));
    }

    QString call(const QString& function, const QStringList& arguments, const QString& type = {})
    {
        m_used.insert(function);
        return phrase("%1%2(%3)", function, type.isEmpty() ? type : '<' + type + '>', arguments.join(", "));
    }

    QString statement(const QString& code, const QString& variable = {}) const
    {
        return (variable.isEmpty() ? QString() : phrase(m_isPython ? "%1 = " : "const auto %1 = ", variable)) + code +
               (m_isPython ? "" : ";");
    }

    QString list(const std::vector<std::uint64_t>& numbers) const
    {
        QStringList texts;
        for (const std::uint64_t number : numbers)
            texts.append(toText(number));
        return m_isPython && texts.isEmpty() ? "None" : phrase(m_isPython ? "[%1]" : "{%1}", texts.join(", "));
    }

    QString constant(const QString& word) const
    {
        static const QList<std::pair<QRegularExpression, const char*>> families{
            {QRegularExpression("^MEM_OBJECT_"), "mem_object_type"},
            {QRegularExpression("^MEM_"), "mem_flags"},
            {QRegularExpression("^ADDRESS_"), "addressing_mode"},
            {QRegularExpression("^FILTER_"), "filter_mode"},
            {QRegularExpression("^(?=.*(FLOAT|NORM_|SIGNED_))"), "channel_type"},
            {QRegularExpression("^"), "channel_order"}};
        const auto& [prefix, family] =
            *std::ranges::find_if(families, [&](const auto& each) { return word.contains(each.first); });
        // The pad's orders are in capitals here, and OpenCL's are not all.
        const QString name = QString(word)
                                 .replace(QRegularExpression("^S(?=RGB|BGR)"), "s")
                                 .replace(QRegularExpression("^(s?R|RG|s?RGB)X$"), "\\1x");
        return m_isPython ? phrase("cl.%1.%2", family, QString(name).remove(prefix)) : "CL_" + name;
    }

    /// Packed channels and halves go by their bits.
    QString typeName(Scalar scalar) const
    {
        const bool isFloat = scalar.encoding == Scalar::Encoding::Float && scalar.bytes > 2;
        const bool isSigned = scalar.encoding == Scalar::Encoding::Signed || scalar.encoding == Scalar::Encoding::Snorm;
        if (m_isPython)
            return phrase("np.%1%2", isFloat ? "float" : isSigned ? "int" : "uint", 8 * scalar.bytes);
        return "cl_" + Scalar{isFloat    ? Scalar::Encoding::Float
                              : isSigned ? Scalar::Encoding::Signed
                                         : Scalar::Encoding::Unsigned,
                              scalar.bytes}
                           .name();
    }

    /// As numbers if both languages can write it so, and else as bytes.
    QString valueText(const Array& value) const
    {
        const ElementType& type = value.type();
        const Scalar scalar = type.leaves.front().scalar;
        bool isPlain = (type.shape == ElementType::Shape::Scalar || type.shape == ElementType::Shape::Vector) &&
                       scalar != scalars::float16;
        QStringList numbers;
        for (std::size_t leaf = 0; isPlain && leaf < type.leaves.size(); ++leaf) {
            const double number = value.at(0, leaf).toDouble();
            isPlain = scalar.isInteger() ? std::abs(number) < 0x1p62 : std::isfinite(number);
            numbers.append(scalar.text(value.at(0, leaf)));
            if (!scalar.isInteger() && !numbers.back().contains(QRegularExpression("[.e]")))
                numbers.back() += ".0";
        }
        if (!isPlain) {
            const QByteArray bytes(reinterpret_cast<const char*>(value.data()),
                                   static_cast<qsizetype>(value.sizeBytes()));
            return m_isPython ? phrase("bytes.fromhex(\"%1\")", QString(bytes.toHex(' ')))
                              : phrase("std::array<cl_uchar, %1>{0x%2}", bytes.size(),
                                       QString(bytes.toHex(' ')).replace(" ", ", 0x"));
        }
        if (numbers.size() == 1)
            return phrase("%1(%2)", typeName(scalar), numbers.front());
        return m_isPython ? phrase("np.array([%1%2], %3)", numbers.join(", "), numbers.size() == 3 ? ", 0" : "",
                                   typeName(scalar))
                          : phrase("%1%2{{%3}}", typeName(scalar), numbers.size(), numbers.join(", "));
    }

    QString launchLine(const HostStep& step)
    {
        QStringList arguments{stringLiteral(step.words.front()), list(step.numbers[0]), list(step.numbers[1]),
                              list(step.numbers[2])};
        for (const HostStep& argument : step.arguments) {
            arguments.append(argument.verb == "object"  ? argument.names.front()
                             : argument.verb == "value" ? valueText(argument.data)
                             : argument.verb == "local"
                                 ? phrase(m_isPython ? "cl.LocalMemory(%1)" : "cl::Local(%1)", argument.numbers[0][0])
                             : m_isPython ? "None"
                                          : "cl::Buffer()");
        }
        return statement(call("launch", arguments));
    }

    QString callLine(const HostStep& step)
    {
        const bool makes = QStringList{"buffer", "sub_buffer", "image", "sampler"}.contains(step.verb);
        QStringList arguments;
        for (const QString& name : step.names.mid(makes ? 1 : 0))
            arguments.append(!name.isEmpty() ? name : m_isPython ? "None" : "{}");
        for (const std::vector<std::uint64_t>& numbers : step.numbers)
            arguments.append(numbers.size() == 1 ? toText(numbers.front()) : list(numbers));
        for (const QString& word : step.words)
            arguments.append(constant(word));
        if (!step.data.isNull()) {
            const QByteArray bytes(reinterpret_cast<const char*>(step.data.data()),
                                   static_cast<qsizetype>(step.data.sizeBytes()));
            QString& file = m_dataFiles[bytes];
            if (file.isEmpty())
                m_files[file = phrase("data/%1-%2.bin", m_dataFiles.size(), step.names.front())] = bytes;
            arguments.append(call("load", {stringLiteral(file)}));
        }
        return statement(call(step.verb, arguments), makes ? step.names.front() : QString());
    }

    /// A line for all lanes of a vector, or for each number of a struct.
    QStringList resultLines(const HostStep& step)
    {
        constexpr std::size_t mostFields = 16;
        const ElementType& type = step.data.type();
        const QString variable = step.words.front() + "_result";
        QStringList lines{statement(step.numbers.empty()
                                        ? call("read_buffer", step.names)
                                        : call("read_image", {step.names.front(), list(step.numbers.front())}),
                                    variable)};
        const bool isPlain = type.shape == ElementType::Shape::Scalar || type.shape == ElementType::Shape::Vector ||
                             (type.shape == ElementType::Shape::Array && type.isDense());
        for (std::size_t index = 0; index < std::min(isPlain ? 1 : type.leaves.size(), mostFields); ++index) {
            const Leaf& leaf = type.leaves[index];
            const bool isBits = leaf.scalar.packedBits || leaf.scalar == scalars::float16;
            const QString title =
                withLeaf(step.words.front(), isPlain ? QString() : type.leafNames()[static_cast<qsizetype>(index)]) +
                (isBits ? " (bits)" : "");
            QStringList arguments{stringLiteral(title), variable, toText(type.sizeBytes), toText(leaf.offset),
                                  toText(isPlain && !leaf.scalar.packedBits ? type.leaves.size() : 1)};
            lines.append(statement(m_isPython ? call("show", arguments << typeName(leaf.scalar))
                                              : call("show", arguments, typeName(leaf.scalar))));
        }
        return lines;
    }

    /// Turns lines that repeat into loops.
    QStringList folded(const QStringList& lines) const
    {
        QStringList result;
        for (qsizetype at = 0; at < lines.size();) {
            qsizetype length = 1;
            qsizetype rounds = 1;
            for (qsizetype period = 1; period <= 16 && rounds == 1; ++period) {
                qsizetype end = at + period;
                while (end < lines.size() && lines[end] == lines[end - period])
                    ++end;
                if (end - at >= 3 * period)
                    std::tie(length, rounds) = std::pair(period, (end - at) / period);
            }
            if (rounds > 1)
                result.append(
                    phrase(m_isPython ? "for _ in range(%1):" : "for (int round = 0; round < %1; ++round) {", rounds));
            for (const QString& line : lines.mid(at, length))
                result.append((rounds > 1 ? "    " : "") + line);
            if (rounds > 1 && !m_isPython)
                result.append("}");
            at += length * rounds;
        }
        return result;
    }

    bool m_isPython;
    QSet<QString> m_used;
    QMap<QString, QByteArray> m_files;
    QHash<QByteArray, QString> m_dataFiles;
};

} // namespace

QMap<QString, QByteArray> hostProgram(const std::vector<HostStep>& steps, const QString& options, HostLanguage language)
{
    return HostWriter(language).write(steps, options);
}

} // namespace kp

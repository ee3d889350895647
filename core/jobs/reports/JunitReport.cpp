#include "core/jobs/reports/JunitReport.h"

#include "core/jobs/reports/RunReport.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace kp {
namespace {

/// XML cannot hold most control characters, even escaped.
QString asXmlText(QString text)
{
    static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    return text.replace(forbidden, QString(QChar::ReplacementCharacter));
}

bool isWrongResult(Status status)
{
    return status == Status::CheckFailed || status == Status::Findings;
}

void writeTestCase(QXmlStreamWriter& xml, const TestResult& test)
{
    const Outcome& outcome = test.outcome;
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", asXmlText(QFileInfo(test.file).path()));
    xml.writeAttribute("name", asXmlText(QFileInfo(test.file).fileName()));
    xml.writeAttribute("file", asXmlText(test.file));
    xml.writeAttribute("time", QString::number(test.seconds, 'f', 3));
    if (outcome.status != Status::Ok) {
        QStringList details;
        for (const Diagnostic& problem : outcome.problems())
            details.append(toText(problem));
        for (const CheckResult& check : outcome.result ? outcome.result->checks : std::vector<CheckResult>()) {
            if (!check.passed)
                details.append(phrase("%1: check '%2' failed: %3", check.place, check.name, check.message));
        }
        xml.writeStartElement(isWrongResult(outcome.status) ? "failure" : "error");
        xml.writeAttribute("type", statusName(outcome.status));
        xml.writeAttribute("message", asXmlText(placedMessage(outcome)));
        xml.writeCharacters(asXmlText(details.join('\n')));
        xml.writeEndElement();
    }
    if (!outcome.printed.isEmpty())
        xml.writeTextElement("system-out", asXmlText(outcome.printed));
    xml.writeEndElement();
}

} // namespace

QByteArray junitXml(const std::vector<TestResult>& results)
{
    int failures = 0;
    int errors = 0;
    double seconds = 0;
    for (const TestResult& test : results) {
        (isWrongResult(test.outcome.status) ? failures : errors) += test.outcome.status != Status::Ok ? 1 : 0;
        seconds += test.seconds;
    }
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    for (const char* element : {"testsuites", "testsuite"}) {
        xml.writeStartElement(element);
        xml.writeAttribute("name", "kernelpad");
        xml.writeAttribute("tests", toText(results.size()));
        xml.writeAttribute("failures", toText(failures));
        xml.writeAttribute("errors", toText(errors));
        xml.writeAttribute("time", QString::number(seconds, 'f', 3));
    }
    for (const TestResult& test : results)
        writeTestCase(xml, test);
    xml.writeEndDocument();
    return bytes;
}

} // namespace kp

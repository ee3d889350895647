#include "core/jobs/TestSuite.h"

#include "core/jobs/OpenPad.h"
#include "core/jobs/RunReport.h"

#include <QDirIterator>
#include <QElapsedTimer>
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

QStringList findPads(const QStringList& paths)
{
    QStringList pads;
    for (const QString& path : paths) {
        if (!QFileInfo::exists(path))
            throw InputError(phrase("%1 does not exist", path));
        if (!QFileInfo(path).isDir()) {
            pads.append(QDir::cleanPath(isPadPath(path) ? path : padPathFor(path)));
            continue;
        }
        QStringList found;
        for (QDirIterator files(path, {'*' + padEnding}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            found.append(QDir::cleanPath(files.next()));
        found.sort();
        pads += found;
    }
    pads.removeDuplicates();
    if (pads.isEmpty())
        throw InputError(phrase("there is no pad (*%1) in %2", padEnding, paths.join(", ")));
    return pads;
}

TestResult runTest(Runner& runner, const QString& file, const Task& model, const RunOptions& options)
{
    constexpr qsizetype keptOutput = 1 << 20;
    QElapsedTimer timer;
    timer.start();
    TestResult test{file};
    capture(test.outcome, [&] {
        Task task = model;
        task.pad = loadPad(file, model.pad.overrides);
        RunOptions withoutContents = options;
        withoutContents.wanted = QStringList();
        test.outcome = runner.run(task, withoutContents);
    });
    test.outcome.program.reset();
    test.outcome.printed.truncate(keptOutput);
    test.seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    return test;
}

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

#include "core/client/ProgramAssembler.h"

#include "core/client/CompilerOptions.h"
#include "core/pad/Template.h"
#include "core/pad/lua/Interpreter.h"
#include "core/pad/lua/LuaText.h"
#include "core/protocol/Wire.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace kp {
namespace {

CompilerOptions compilerInputOf(Scope& scope, const Snapshot& files)
{
    const Pad& pad = scope.pad();
    const ProgramSpec& program = pad.program;
    CompilerOptions input;
    for (const QString& name : program.defines.keys) {
        const Value& value = program.defines[name];
        input.defines.push_back(
            {name, blame(value.place, phrase("define '%1'", name), [&] { return expandTemplate(value, scope); }),
             value.place});
    }
    for (const Value& include : program.include) {
        if (!files.isFolder(include.text))
            throw InputError(phrase("the include folder %1 does not exist", include.text), include.place);
        input.include.append(include.text);
    }
    input.add(blame(program.options.place, "options", [&] { return expandTemplate(program.options, scope); }),
              program.options.place, QFileInfo(pad.path).path());
    for (const SourceMirror::Define& define : input.defines) {
        static const QRegularExpression macroName(R"(\A[A-Za-z_]\w*(\([\w, .]*\))?\z)");
        if (!define.name.contains(macroName))
            throw InputError(phrase("'%1' is not a name for a macro", define.name), define.place);
        static const QRegularExpression closed(R"("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|/\*.*?\*/|//.*)",
                                               QRegularExpression::DotMatchesEverythingOption);
        if (define.text.trimmed().endsWith('\\') || QString(define.text).remove(closed).contains("/*"))
            throw InputError(
                phrase("the macro '%1' ends in a backslash or an open comment, which would swallow the source after it",
                       define.name),
                define.place);
    }
    return input;
}

} // namespace

AssembledProgram ProgramAssembler::assemble(Scope& scope, const Snapshot& files, const DeviceDescription& device,
                                            const JobControl& control)
{
    const ProgramSpec& program = scope.pad().program;
    const CompilerOptions input = compilerInputOf(scope, files);
    const QString options = input.others.join(' ');
    if (program.binary) {
        const QByteArray binary = blame(program.binary.place, {}, [&] { return files.binary(program.binary.text); });
        if (binary.isEmpty())
            throw InputError(phrase("the binary %1 is empty", program.binary.text), program.binary.place);
        return {{}, {{}, options, binary}};
    }
    SourceMirror mirror(scope.pad(), input.defines, input.include, files);
    // Each new header can define the macro for another.
    while (mirror.hasComputedIncludes() &&
           mirror.addIncluded(inclusionsIn(mirror.program(options), device, control), files)) {
    }
    return {mirror, mirror.program(options)};
}

std::vector<Inclusion> ProgramAssembler::inclusionsIn(const Program& program, const DeviceDescription& device,
                                                      const JobControl& control)
{
    const CodeRequest request{CodeRequest::Topic::Includes, program, device};
    const QByteArray key = hashOf(encode<Request>(request));
    if (!m_inclusions.contains(key))
        m_inclusions.insert(key, new std::vector(m_helpers.askAnalyzer(request, control).take<CodeReply>().inclusions));
    return *m_inclusions[key];
}

std::optional<EmbeddedText> checkedScript(Scope& scope, const Snapshot& files)
{
    std::optional<EmbeddedText> script = scope.pad().script;
    if (const Value& file = scope.pad().scriptFile)
        script = {
            QString::fromUtf8(blame(file.place, {}, [&] { return files.text(file.text); })), {file.text, 1, 1}, true};
    if (script)
        scope.interpreter().checkScript(*script);
    return script;
}

bool dependsOnMemory(const Pad& pad)
{
    QStringList seen;
    const std::function<bool(const Value&)> depends = [&](const Value& value) {
        return std::ranges::any_of(value.items, depends) ||
               std::ranges::any_of(namesIn(value.text), [&](const NameUse& use) {
                   const ParamSpec* param = seen.contains(use.name) ? nullptr : findNamed(pad.params, use.name);
                   seen.append(use.name);
                   return findNamed(pad.memories, use.name) || (param && depends(param->value));
               });
    };
    return depends(pad.program.defines) || depends(pad.program.options);
}

} // namespace kp

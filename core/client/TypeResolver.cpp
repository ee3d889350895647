#include "core/client/TypeResolver.h"

#include "core/protocol/Wire.h"

namespace kp {
namespace {

/// Conditions on the fields below `path`. One element of an array stands for all.
void addFieldConditions(QStringList& conditions, const QString& alias, const QString& path, const ElementType& type,
                        std::size_t offset)
{
    if (type.shape == ElementType::Shape::Vector)
        return;
    for (const Member& member : type.members) {
        const bool isElement = type.shape == ElementType::Shape::Array;
        const QString inner = path + (isElement ? "" : ".") + member.name;
        const QString object = phrase("(*(%1*)0)%2", alias, inner);
        conditions.append(phrase("sizeof(%1) == %2", object, member.type->sizeBytes));
        if (inner.startsWith('.'))
            conditions.append(phrase("__builtin_offsetof(%1, %2) == %3", alias, inner.mid(1), offset + member.offset));
        addFieldConditions(conditions, alias, inner, *member.type, offset + member.offset);
        if (isElement)
            break;
    }
}

/// Compiles only if the type is laid out like this. "@" stands for a name of its own.
QString layoutAssertion(const QString& name, const ElementType& type)
{
    QStringList conditions{phrase("sizeof(@) == %1", type.sizeBytes)};
    addFieldConditions(conditions, "@", {}, type, 0);
    return phrase("\ntypedef __typeof__(%1) @; typedef char @_holds[(%2) ? 1 : -1];", name, conditions.join(" && "));
}

} // namespace

TypesReply TypeResolver::resolve(const Program& program, const Target& target, const QStringList& names,
                                 const JobControl& control)
{
    const QByteArray question = encode<Request>(TypesRequest{program, {}, names}) + target.device.key().toUtf8();
    if (question == m_lastQuestion)
        return m_lastReply;
    TypesReply reply;
    Answer answer;
    try {
        if (!program.binary.isEmpty())
            throw Failure{Status::BadInput, "a binary does not say how its own types are laid out; build from source"};
        answer = m_engines.askAnalyzer(TypesRequest{program, target.device.description, names}, control);
        reply = answer.take<TypesReply>();
        confirm(reply, program, target, control);
    } catch (const Failure& failure) {
        if (failure.status == Status::Stopped || failure.status == Status::TimedOut ||
            failure.status == Status::NoDevice)
            throw;
        QString problem = failure.message;
        if (answer.hasDied)
            problem = phrase("the analyzer %1 %2", problem, answer.errors.right(300)).simplified();
        reply = {};
        for (const QString& name : names)
            reply.problems[name] = problem;
        return reply;
    }
    m_lastQuestion = question;
    return m_lastReply = reply;
}

void TypeResolver::confirm(TypesReply& reply, const Program& program, const Target& target, const JobControl& control)
{
    const auto holds = [&](const QStringList& names) {
        Program probe = program;
        for (qsizetype index = 0; index < names.size(); ++index)
            probe.source += layoutAssertion(names[index], *reply.types[names[index]])
                                .replace('@', phrase("kernelpad_layout_%1", index))
                                .toUtf8();
        return target.ask(BuildRequest{target.device.index, probe}, control).take<BuildReply>().isBuilt;
    };

    QStringList doubtful;
    for (const auto& [name, type] : reply.types) {
        if (!type->leaves.empty())
            doubtful.append(name);
    }
    if (doubtful.isEmpty() || holds(doubtful))
        return;
    for (const QString& name : doubtful) {
        if (doubtful.size() == 1 || !holds({name})) {
            reply.problems[name] =
                phrase("libclang makes it %1, and the device's compiler lays it out otherwise; it may depend "
                       "on a macro that only one of them defines",
                       counted(reply.types[name]->sizeBytes, "byte"));
            reply.types.erase(name);
        }
    }
}

} // namespace kp

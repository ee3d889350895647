#include "core/analyzer/instrument/model/Lowering.h"

#include <QRegularExpression>

#include <cmath>

namespace kp {

using namespace clang;

Lowering::Numbers Lowering::builtIn(const CallExpr& call, const QString& name, const std::vector<Numbers>& arguments)
{
    m_model.hasBarriers |= isCollective(call);
    if (auto result = workItemCall(name, arguments))
        return *result;
    if (auto result = imageCall(call, name, arguments))
        return *result;
    if (auto result = memoryCall(call, name, arguments))
        return *result;

    Numbers all;
    for (const Numbers& argument : arguments)
        all.insert(all.end(), argument.begin(), argument.end());
    if (arguments.empty() || std::ranges::any_of(arguments, &Numbers::empty))
        return unknown(call.getType(), all);
    const QualType type = call.getArg(0)->getType();
    if (name.startsWith("convert_")) {
        Numbers values = arguments[0];
        const bool isToBytes = name.startsWith("convert_uchar") && name.contains("_sat");
        for (Id& one : values)
            one = isToBytes ? apply(Op::Min, apply(Op::Max, one, number(0)), number(255)) : one;
        return converted(values, type, call.getType());
    }
    if (name == "any" || name == "all" || (name == "dot" && arguments.size() == 2)) {
        Id total = number(name == "all" ? 1 : 0);
        for (std::size_t lane = 0; lane < arguments[0].size(); ++lane) {
            const Id one = arguments[0][lane];
            total = name == "dot" ? apply(Op::Add, total, apply(Op::Multiply, one, arguments[1].at(lane)))
                                  : apply(name == "all" ? Op::And : Op::Or, total, one);
        }
        return {total};
    }
    Numbers results;
    for (std::size_t lane = 0; lane < partsOf(call.getType()).size(); ++lane) {
        Numbers operands;
        for (const Numbers& argument : arguments)
            operands.push_back(argument[lane % argument.size()]);
        static const QRegularExpression prefix("^(native|half)_");
        const auto result =
            mathematics(QString(name).remove(prefix), operands, scalarTypeOf(type)->isUnsignedIntegerType());
        if (!result)
            return kept(unknown(call.getType(), all));
        results.push_back(*result);
    }
    return results;
}

std::optional<Lowering::Numbers> Lowering::workItemCall(const QString& name, const std::vector<Numbers>& arguments)
{
    static const QMap<QString, Op> ops{{"get_global_id", Op::GlobalId},     {"get_local_id", Op::LocalId},
                                       {"get_group_id", Op::GroupId},       {"get_global_size", Op::GlobalSize},
                                       {"get_local_size", Op::LocalSize},   {"get_enqueued_local_size", Op::LocalSize},
                                       {"get_num_groups", Op::GroupCount},  {"get_global_linear_id", Op::GlobalId},
                                       {"get_local_linear_id", Op::LocalId}};
    if (name == "get_global_offset")
        return Numbers{number(0)};
    if (!ops.contains(name))
        return std::nullopt;
    const double axis = arguments.empty() ? 0 : m_model.nodes[arguments[0].at(0)].number;
    return Numbers{node({.op = ops[name], .index = static_cast<int>(std::clamp(axis, 0.0, 2.0))})};
}

std::optional<Lowering::Numbers> Lowering::imageCall(const CallExpr& call, const QString& name,
                                                     const std::vector<Numbers>& arguments)
{
    if (arguments.empty() || !call.getArg(0)->getType()->isImageType())
        return std::nullopt;
    const Id image = arguments[0].at(0);
    const auto sizeAlong = [&](int axis) {
        return node({.op = Op::ImageSize, .operands = {image, KernelModel::none, KernelModel::none}, .index = axis});
    };
    if (name == "get_image_dim") {
        Numbers sizes{sizeAlong(0), sizeAlong(1), sizeAlong(2), number(0)};
        sizes.resize(partsOf(call.getType()).size());
        return sizes;
    }
    if (const qsizetype axis = QStringList{"get_image_width", "get_image_height", "get_image_depth"}.indexOf(name);
        axis >= 0)
        return Numbers{sizeAlong(static_cast<int>(axis))};
    const bool isRead = name.startsWith("read_image");
    if (!isRead && !name.startsWith("write_image"))
        return unknown(call.getType());
    const bool isSampled = call.getArg(1)->getType()->isSamplerT();
    const Location pixel = temporary(isRead ? call.getType() : call.getArg(call.getNumArgs() - 1)->getType());
    Step step{.kind = isRead ? Step::Kind::Read : Step::Kind::Write,
              .memory = image,
              .coordinates = arguments.at(isSampled ? 2 : 1),
              .isSampled = isSampled,
              .type = name.section("image", 1),
              .parts = pixel.parts};
    for (std::size_t lane = 0; !isRead && lane < step.parts.size(); ++lane)
        step.parts[lane].id = arguments.back().at(lane);
    m_steps.push_back(step);
    return isRead ? read(pixel) : Numbers();
}

std::optional<Lowering::Numbers> Lowering::memoryCall(const CallExpr& call, const QString& name,
                                                      const std::vector<Numbers>& arguments)
{
    const auto pointeeOf = [&](std::size_t index) { return call.getArg(index)->getType()->getPointeeType(); };
    const auto moved = [&](std::size_t index, Id elements) {
        return arithmetic(BO_Add, arguments[index], {elements}, call.getArg(index)->getType(), m_context.LongTy);
    };
    static const QRegularExpression vectorAccess(R"(^v(load|store)(a?)(?:_half)?(\d*))");
    if (const auto match = vectorAccess.match(name); match.hasMatch()) {
        const std::size_t last = arguments.size() - 1;
        const int lanes = std::max(match.captured(3).toInt(), 1);
        const int stride = lanes == 3 && match.captured(2) == "a" ? 4 : lanes;
        const auto size = static_cast<int>(sizeOf(pointeeOf(last), m_context));
        Location location =
            pointee(moved(last, apply(Op::Multiply, arguments[last - 1].at(0), number(stride))), pointeeOf(last));
        for (int lane = 1; lane < lanes; ++lane)
            location.parts.push_back({lane * size, location.parts[0].isReal});
        Numbers values = match.captured(1) == "load" ? read(location) : Numbers();
        if (values.empty())
            write(location, arguments[0]);
        m_steps.back().bytes = lanes * size;
        return values;
    }
    if (name.startsWith("async_work_group")) {
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Id element : {number(0), apply(Op::Subtract, arguments[2].at(0), number(1))}) {
                const Location location = pointee(moved(side, element), pointeeOf(side));
                side == 0 ? write(location, {}) : void(read(location));
            }
        }
        return unknown(call.getType());
    }
    if (name == "printf" || name == "prefetch" || name == "wait_group_events")
        return unknown(call.getType());

    // Any other function with a pointer is atomic, or leaves a second result there.
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (!call.getArg(index)->getType()->isPointerType())
            continue;
        const Location location = pointee(arguments[index], pointeeOf(index));
        const bool isAtomic = name.startsWith("atom") && index == 0;
        if (isAtomic && name.startsWith("atomic_load"))
            return read(location);
        if (isAtomic)
            m_steps.push_back(accessOf(Step::Kind::Update, location));
        else
            write(location, {});
    }
    return std::nullopt;
}

std::optional<Lowering::Id> Lowering::mathematics(const QString& name, const Numbers& operands, bool isUnsigned)
{
    static const QMap<QString, double (*)(double)> functions{
        {"abs", [](double x) { return std::abs(x); }},   {"fabs", [](double x) { return std::abs(x); }},
        {"sqrt", [](double x) { return std::sqrt(x); }}, {"rsqrt", [](double x) { return 1 / std::sqrt(x); }},
        {"sin", [](double x) { return std::sin(x); }},   {"cos", [](double x) { return std::cos(x); }},
        {"exp", [](double x) { return std::exp(x); }},   {"log", [](double x) { return std::log(x); }},
        {"exp2", [](double x) { return std::exp2(x); }}, {"log2", [](double x) { return std::log2(x); }},
        {"isnan", [](double) { return 0.0; }},           {"isinf", [](double) { return 0.0; }},
        {"isfinite", [](double) { return 1.0; }}};
    static const QMap<QString, Op> pairs{{"min", Op::Min},  {"fmin", Op::Min},       {"max", Op::Max},
                                         {"fmax", Op::Max}, {"mul24", Op::Multiply}, {"divide", Op::Divide}};
    const auto ordered = [&](Op op, Id a, Id b) {
        return node({.op = op, .operands = {a, b, KernelModel::none}, .isUnsigned = isUnsigned});
    };
    const Id x = operands[0];
    if (operands.size() == 1) {
        if (functions.contains(name))
            return node({.op = Op::Function,
                         .operands = {x, KernelModel::none, KernelModel::none},
                         .function = functions[name]});
        if (name == "floor" || name == "trunc")
            return apply(name == "floor" ? Op::Floor : Op::Truncate, x);
        if (name == "round" || name == "rint" || name == "ceil")
            return apply(Op::Floor, apply(Op::Add, x, number(name == "ceil" ? 0.999999 : 0.5)));
    } else if (operands.size() == 2 && pairs.contains(name)) {
        return ordered(pairs[name], x, operands[1]);
    } else if (operands.size() == 3) {
        if (name == "clamp")
            return ordered(Op::Min, ordered(Op::Max, x, operands[1]), operands[2]);
        if (name == "mad" || name == "mad24" || name == "fma")
            return apply(Op::Add, apply(Op::Multiply, x, operands[1]), operands[2]);
        if (name == "select")
            return apply(Op::Select, operands[2], operands[1], x);
    }
    return std::nullopt;
}

} // namespace kp

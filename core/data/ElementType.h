#pragma once

#include "core/data/Scalar.h"

#include <QStringList>

#include <map>
#include <memory>
#include <vector>

namespace kp {

struct ElementType;
using TypePtr = std::shared_ptr<const ElementType>;

/// A struct's field, a vector's component or an array's element.
struct Member {
    QString name;
    std::size_t offset = 0;
    TypePtr type;
};

/// One of the numbers in an element, however deeply it is nested.
struct Leaf {
    std::size_t offset = 0;
    Scalar scalar;
    int lane = 0; ///< its index in the innermost vector or array
};

/// The layout of one element of a buffer or an image, or of an argument, as the device has it.
struct ElementType {
    enum class Shape { Scalar, Vector, Array, Struct, Union };

    QString name;
    Shape shape = Shape::Scalar;
    std::size_t sizeBytes = 0;
    std::vector<Member> members;
    /// In storage order, without padding. A union has those of its largest member.
    std::vector<Leaf> leaves;
    std::vector<std::pair<QString, Number>> enumerators;

    static TypePtr of(Scalar scalar, int lanes = 1);
    /// Works out the leaves from the members.
    static TypePtr compound(QString name, Shape shape, std::size_t sizeBytes, std::vector<Member> members);
    static TypePtr arrayOf(const TypePtr& element, std::size_t count, QString name);
    /// A scalar, vector or atomic type of OpenCL C, or a short array of one such as "uchar[3]"; null for any other
    /// name.
    static TypePtr builtIn(const QString& name);
    /// Of the scalars and vectors, the most used first.
    static QStringList builtInNames();

    /// Vectors also answer to x, y, z, w and s0 to sF. Null if there is none.
    const Member* member(const QString& memberName) const;
    QStringList memberNames() const;
    /// "pos.x", "w[2]"; one empty name for a scalar.
    QStringList leafNames() const;
    /// The scalar that all leaves share.
    std::optional<Scalar> commonScalar() const;
    /// Whether the leaves are alike and fill the element, so that an array of these is an array of scalars.
    bool isDense() const;
    bool hasLayoutOf(const ElementType& other) const;
};

/// "body" and "pos.x" give "body.pos.x", "w" and "[2]" give "w[2]", and an empty leaf gives the whole.
QString withLeaf(const QString& whole, const QString& leaf);

/// The types that a program defines, by the names that the driver reports.
using TypeTable = std::map<QString, TypePtr>;

/// A built-in type or one from the table; null if it is neither.
TypePtr findType(const QString& name, const TypeTable& types);

} // namespace kp

#pragma once

#include "core/analyzer/instrument/Tree.h"
#include "core/pad/guess/KernelModel.h"

#include <map>

namespace kp {

/// Makes the model of one kernel. What it does not understand becomes an unknown number.
class Lowering {
public:
    Lowering(clang::ASTContext& context, std::vector<KernelModel::Macro> macros) : m_context(context)
    {
        m_model.macros = std::move(macros);
    }

    KernelModel modelOf(const clang::FunctionDecl& kernel);

private:
    using Id = KernelModel::Id;
    using Op = KernelModel::Op;
    using Step = KernelModel::Step;
    using Part = KernelModel::Part;
    using Numbers = std::vector<Id>; ///< one for each part of a type

    /// An lvalue: variables, or else memory.
    struct Location {
        std::vector<Part> parts; ///< with the variables, if it has no memory
        Id memory = KernelModel::none;
        Id offset = KernelModel::none;
        clang::QualType type;
    };

    /// What `return`, `break` and `continue` mean at present.
    struct Frame {
        int returnLabel = 0;
        int breakLabel = 0;
        int continueLabel = 0;
        Location result;
        std::set<const clang::VarDecl*> exposed;
    };

    // Nodes and locations: Lowering.cpp.
    Id node(const KernelModel::Node& node);
    Id number(double value) { return node({.op = Op::Number, .number = value}); }
    Id apply(Op op, Id a, Id b = KernelModel::none, Id c = KernelModel::none) { return node({op, {a, b, c}}); }
    Numbers unknown(clang::QualType type, const Numbers& from = {});
    std::vector<Part> partsOf(clang::QualType type) const;
    Location temporary(clang::QualType type);
    Location declare(const clang::VarDecl& variable);
    Location locate(const clang::Expr& lvalue);
    Location locateVariable(const clang::VarDecl& variable);
    Location locateElement(const clang::ArraySubscriptExpr& subscript);
    Location pointee(const Numbers& pointer, clang::QualType type);
    Location within(const Location& whole, int offset, clang::QualType type);
    Step accessOf(Step::Kind kind, const Location& location);
    Numbers read(const Location& location);
    void write(const Location& location, const Numbers& values);
    /// Copies of the values, which later steps do not change.
    Numbers kept(const Numbers& values);

    // Statements: LoweredStatements.cpp.
    std::vector<Step> stepsOf(const std::function<void()>& lower);
    void addIf(Id condition, const std::function<void()>& then, const std::function<void()>& otherwise = {});
    void addLabelled(Step::Kind kind, int& label, const std::function<void()>& body);
    void lower(const clang::Stmt* statement);
    void lowerLoop(const clang::Stmt& loop);
    void lowerSwitch(const clang::SwitchStmt& choice);
    Numbers inlineCall(const clang::FunctionDecl& function, const std::vector<Numbers>& arguments);

    // Expressions: LoweredExpressions.cpp.
    Numbers value(const clang::Expr& expression);
    Numbers computed(const clang::Expr& expression);
    Id scalar(const clang::Expr& expression);
    Id literal(const clang::Expr& expression, double number);
    Numbers cast(const clang::CastExpr& cast);
    Numbers converted(Numbers values, clang::QualType from, clang::QualType to);
    Numbers unary(const clang::UnaryOperator& operation);
    Numbers binary(const clang::BinaryOperator& operation);
    Numbers arithmetic(clang::BinaryOperatorKind kind, const Numbers& a, const Numbers& b, clang::QualType aType,
                       clang::QualType bType);
    Numbers conditional(const clang::ConditionalOperator& choice);
    Numbers listed(const clang::InitListExpr& list);

    // Built-in functions: LoweredCalls.cpp.
    Numbers builtIn(const clang::CallExpr& call, const QString& name, const std::vector<Numbers>& arguments);
    std::optional<Numbers> workItemCall(const QString& name, const std::vector<Numbers>& arguments);
    std::optional<Numbers> memoryCall(const clang::CallExpr& call, const QString& name,
                                      const std::vector<Numbers>& arguments);
    std::optional<Numbers> imageCall(const clang::CallExpr& call, const QString& name,
                                     const std::vector<Numbers>& arguments);
    std::optional<Id> mathematics(const QString& name, const Numbers& operands, bool isUnsigned);

    clang::ASTContext& m_context;
    KernelModel m_model;
    std::vector<Step> m_prologue; // sets the program's constants
    std::vector<Step> m_steps;
    std::map<const clang::VarDecl*, Location> m_locations;
    Frame m_frame;
    int m_labels = 0;
    int m_callDepth = 0;
    int m_nesting = 0;
};

/// The element type of a vector; any other type itself.
clang::QualType scalarTypeOf(clang::QualType type);

} // namespace kp

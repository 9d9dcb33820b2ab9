#pragma once

#include "core/expr/graph.h"

#include <string>
#include <string_view>

// The functions of the expression language.
namespace oscilla {

/// A function that is one operation of the graph.
struct OpFunction {
    std::string_view name;
    Op op;
};

/// A function that is built of several operations.
struct CompoundFunction {
    std::string_view name;
    std::string_view usage;
    std::size_t argumentCount;
    Expr (*build)(Graph& graph, std::span<const Expr> arguments);
    bool isSignal = true; ///< A function of time, whose arguments are constants or parameters.
};

const OpFunction* findOpFunction(std::string_view name);
const CompoundFunction* findCompoundFunction(std::string_view name);

/// The name by which an operation is called; empty for operators and variables.
std::string_view functionName(Op op);

/// What to write in place of a function that the language lacks; empty if nothing is known.
std::string adviceOnFunction(std::string_view name);

/// Every name that can be called, der and sum among them.
std::vector<std::string> functionNames();

} // namespace oscilla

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

/// A function of time, whose arguments are constants or parameters.
struct SignalFunction {
    std::string_view name;
    std::string_view usage;
    std::size_t argumentCount;
    Expr (*build)(Graph& graph, std::span<const Expr> arguments);
};

const OpFunction* findOpFunction(std::string_view name);
const SignalFunction* findSignalFunction(std::string_view name);

/// The name by which an operation is called; empty for operators and variables.
std::string_view functionName(Op op);

/// Every name that can be called, der among them.
std::vector<std::string> functionNames();

} // namespace oscilla

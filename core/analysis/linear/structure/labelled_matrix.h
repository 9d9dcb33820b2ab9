#pragma once

#include "core/analysis/linear/structure/mechanical_form.h"

namespace oscilla {

/// A matrix with the names of its rows and columns. Either list may be empty.
struct LabelledMatrix {
    std::string name;
    Matrix values;
    std::vector<std::string> rows;
    std::vector<std::string> columns;

    bool operator==(const LabelledMatrix&) const = default;
};

/// The names of these items.
template <class Named>
std::vector<std::string> namesAt(const std::vector<Named>& items, std::span<const std::size_t> indices) {
    std::vector<std::string> names;
    for (const std::size_t index : indices)
        names.push_back(items[index].name);
    return names;
}

/// A, B, C and D, with the disturbances left out.
std::vector<LabelledMatrix> stateSpaceMatrices(const Model& model, const Linearisation& linearisation);
/// M, C and K.
std::vector<LabelledMatrix> mechanicalMatrices(const Model& model, const MechanicalForm& form);

enum class MatrixLanguage { NumPy, Matlab, Latex };

/// Assignments to paste into a program, with every digit; for LaTeX, with six.
std::string matrixCode(std::span<const LabelledMatrix> matrices, MatrixLanguage language);

} // namespace oscilla

#include "core/analysis/linear/structure/labelled_matrix.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"

namespace oscilla {
namespace {

std::string latexEntry(double value) {
    const std::string text = roundedText(value, 6);
    const std::size_t mark = text.find('e');
    return mark == std::string::npos ? text
                                     : text.substr(0, mark) + " \\times 10^{" + text.substr(mark + 1) + "}";
}

std::string entriesText(const Matrix& matrix, std::string (*entryText)(double),
                        std::string_view betweenEntries, std::string_view betweenRows) {
    std::vector<std::string> rows;
    for (std::size_t i = 0; i < matrix.rows(); ++i)
        rows.push_back(joined(listOf(matrix.row(i), entryText), betweenEntries));
    return joined(rows, betweenRows);
}

std::string matrixAssignment(const std::string& name, const Matrix& matrix, MatrixLanguage language) {
    const std::string shape =
        "(" + std::to_string(matrix.rows()) + ", " + std::to_string(matrix.columns()) + ")";
    const bool empty = matrix.values().empty();
    if (language == MatrixLanguage::NumPy)
        return name + (empty ? " = np.zeros(" + shape + ")\n"
                             : " = np.array([\n    [" + entriesText(matrix, exactText, ", ", "],\n    [") +
                                   "],\n], dtype=float)\n");
    if (language == MatrixLanguage::Matlab)
        return name +
               (empty ? " = zeros" + shape
                      : " = [" + entriesText(matrix, exactText, ", ", ";\n     ") + "]") +
               ";\n";
    if (empty)
        return {};
    // Unlike bmatrix, an array takes more than ten columns.
    return "\\[ " + name + " = \\left[\\begin{array}{" + std::string(matrix.columns(), 'r') + "}\n  " +
           entriesText(matrix, latexEntry, " & ", " \\\\\n  ") + "\n\\end{array}\\right] \\]\n";
}

} // namespace

std::vector<LabelledMatrix> stateSpaceMatrices(const Model& model, const Linearisation& whole) {
    const Linearisation linearisation = whole.alongTangent();
    const std::vector<std::size_t> actuators = actuatorsOf(model);
    const std::vector<std::string> states = namesAt(model.states, whole.freeStates());
    const std::vector<std::string> inputs = namesAt(model.inputs, actuators);
    const std::vector<std::string> outputs = namesOf(model.outputs);
    return {{"A", linearisation.a, states, states},
            {"B", selectedColumns(linearisation.b, actuators), states, inputs},
            {"C", linearisation.c, outputs, states},
            {"D", selectedColumns(linearisation.d, actuators), outputs, inputs}};
}

std::vector<LabelledMatrix> mechanicalMatrices(const Model& model, const MechanicalForm& form) {
    const std::vector<std::string> names = namesAt(model.states, form.positions);
    return {{"M", form.mass, names, names},
            {"C", form.damping, names, names},
            {"K", form.stiffness, names, names}};
}

std::string matrixCode(std::span<const LabelledMatrix> matrices, MatrixLanguage language) {
    std::string code = language == MatrixLanguage::NumPy ? "import numpy as np\n\n" : "";
    for (const LabelledMatrix& matrix : matrices)
        code += matrixAssignment(matrix.name, matrix.values, language);
    return code;
}

} // namespace oscilla

#include "core/io/script/script_parts.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/io/script/script_code.h"
#include "core/io/script/script_feedback.h"
#include "core/io/script/script_loop.h"
#include "core/io/script/script_settings.h"
#include "core/model/input_signals.h"
#include "core/model/mechanism/motion_terms.h"
#include "core/simulation/columns.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/compile/sample_corners.h"

#include <algorithm>

namespace oscilla {
namespace {

/// Whether the forces stay finite at a singular point by a guard, which their readable form leaves out.
bool hasGuardedForces(const Model& model) {
    return std::ranges::any_of(model.graph.reachableFrom(model.derivation->forces),
                               [&](Expr expr) { return unguarded(model.graph, expr) != expr; });
}

class ScriptWriter {
public:
    ScriptWriter(const Setup& setup, ScriptLanguage language, const ScriptLoop* loop = nullptr)
        : setup_(setup), loop_(loop), model_(*setup.model), graph_(model_.graph),
          code_(model_, graph_, language), python_(language == ScriptLanguage::Python) {
        for (std::size_t i = 0; i < setup.inputs.size(); ++i)
            waveforms_.push_back(feedbackRow(setup_, i) ? Graph::zero
                                                        : buildSignal(model_, graph_, i, setup.inputs[i]));
        if (loop_)
            closeLoop();
    }

    ScriptFields write() {
        if (setup_.controller)
            feedback_ = scriptFeedback(*setup_.controller, code_);
        fields_["heading"] = heading();
        fields_["initial"] = initial();
        fields_["jumps"] = jumps();
        fields_["rates"] = ratesBody();
        addRow();
        addShownNames();
        addSampling();
        addScriptSettings(setup_, code_, fields_);
        fields_["constants"] = code_.constantStatements() + feedback_.constants;
        fields_["helpers"] = code_.helpers();
        return std::move(fields_);
    }

private:
    std::vector<std::string> codes(std::span<const Expr> exprs) {
        return listOf(exprs, [&](Expr expr) { return code_.code(expr); });
    }

    /// Expressions of parameters, as code that follows the constants.
    std::vector<std::string> fixedCodes(std::span<const Expr> exprs) {
        std::set<Expr> written;
        code_.statementsFor(exprs, written);
        return codes(exprs);
    }

    std::string heading() const {
        // Python takes "coding:" in the first two lines for the file's encoding.
        std::string name = model_.name.empty() ? "unnamed" : model_.name;
        std::ranges::replace_if(
            name, [](char c) { return c == ':' || c == '='; }, ',');
        return (code_.comment(name) + code_.comment(model_.description)).substr(2);
    }

    /// The commands come before the inputs have their names, so they hold the other inputs' signals.
    void closeLoop() {
        std::vector<std::pair<Expr, Expr>> signals;
        for (std::size_t i = 0; i < waveforms_.size(); ++i)
            signals.emplace_back(graph_.input(i), waveforms_[i]);
        for (std::size_t i = 0; i < waveforms_.size(); ++i)
            if (const auto& command = loop_->inputs[i])
                waveforms_[i] = substitute(graph_, {&*command, 1}, signals)[0];
    }

    void addSampling() {
        fields_["functions"] = "rates, row, jumps";
        fields_["sampled"] = fields_["sample_at_start"] = fields_["sample_for_row"] = "";
        if (!loop_ || loop_->sample == 0)
            return;
        std::set<Expr> written;
        std::string body = prologue(written);
        body += code_.statementsFor(loop_->sampled, written);
        body = code_.comment("The state once the controller has done what is due by t.") + body +
               code_.returning(code_.column(code_.list(codes(loop_->sampled))));
        for (std::size_t at = 0; python_ && (at = body.find('\n', at)) != std::string::npos;)
            body.insert(++at, "    ");
        fields_["sampled"] = python_ ? "def sampled(t, state):\n    " + body + "\n\n"
                                     : "\nfunction result = sampled(t, state, p)\n" + body + "end";
        fields_["functions"] += ", sampled";
        fields_["sample_at_start"] =
            code_.statement("state", python_ ? "sampled(start, state)" : "sampled(start, state, p)");
        fields_["sample_for_row"] =
            code_.statement("state", python_ ? "sampled(t, state)" : "sampled(t, state, p)");
    }

    std::string initial() {
        std::vector<Expr> values = exprsOf(model_.states, &State::initial);
        for (std::size_t i = 0; i < values.size(); ++i)
            if (setup_.initial[i])
                values[i] = graph_.constant(*setup_.initial[i]);
        return code_.list(fixedCodes(values));
    }

    std::string jumps() {
        std::vector<Expr> roots = exprsOf(model_.states, &State::rate);
        roots.insert(roots.end(), waveforms_.begin(), waveforms_.end());
        std::vector<std::string> times;
        for (const auto& [first, period] : findJumps(graph_, roots)) {
            const std::vector<std::string> texts =
                fixedCodes(std::array{period.value_or(Graph::zero), first});
            times.push_back(!period   ? texts[1]
                            : python_ ? "*every(" + joined(texts) + ", until)"
                                      : "every(" + joined(texts) + ", p.until_time)");
        }
        for (const auto& [lookup, slope] : timedLookups(graph_, roots)) {
            const auto [at, curve, order] = graph_[lookup].operands;
            const Expr start =
                substitute(graph_, {&at, 1}, std::array{std::pair(graph_.time(), Graph::zero)})[0];
            if (graph_[slope].dependence.fixed())
                times.push_back((python_ ? "*corners(" : "corners(") +
                                joined(fixedCodes(std::array{curve, start, slope})) + ")");
        }
        for (const double first : loop_ ? loop_->firstTimes : std::vector<double>())
            times.push_back((python_ ? "*every(" : "every(") + exactText(loop_->sample) + ", " +
                            exactText(first) + (python_ ? ", until)" : ", p.until_time)"));
        return code_.list(times);
    }

    /// The first lines of both functions give the states and the inputs their names.
    std::string prologue(std::set<Expr>& written) {
        std::vector<std::string> names{"t"};
        std::string text;
        for (std::size_t i = 0; i < model_.states.size(); ++i) {
            names.push_back(code_.nameOf(model_.states[i]));
            text += code_.statement(names.back(), code_.element("state", {i}));
        }
        if (python_)
            text = code_.statement(code_.list(names), "np.array([t, *state], float)");
        if (setup_.controller)
            text += code_.statement(feedback_.name, feedback_.law);
        text += code_.statementsFor(waveforms_, written);
        for (std::size_t i = 0; i < waveforms_.size(); ++i) {
            const auto row = feedbackRow(setup_, i);
            text +=
                code_.statement(code_.nameOf(model_.inputs[i]),
                                row ? code_.element(feedback_.name, {*row}) : code_.valueCode(waveforms_[i]));
        }
        return text + inputRates(written);
    }

    std::string inputRates(std::set<Expr>& written) {
        std::vector<Expr> roots = exprsOf(model_.states, &State::rate);
        for (const auto* named : {&model_.definitions, &model_.outputs})
            std::ranges::copy(exprsOf(*named, &NamedExpr::value), std::back_inserter(roots));
        std::string text;
        for (const auto& [node, input, order] : inputRatesUnder(graph_, roots)) {
            Expr rate = waveforms_[input];
            for (std::size_t k = 0; k < order; ++k)
                rate = derivative(graph_, rate, graph_.time());
            text += code_.statementsFor({&rate, 1}, written);
            text += code_.statement(code_.nameNode(node, model_.inputs[input].name + "_rate"),
                                    code_.valueCode(rate));
            written.insert(node);
        }
        return text;
    }

    /// Solves M q'' = F, and gives each velocity's place in `rates` its acceleration.
    std::string massSystem(std::set<Expr>& written, std::vector<std::string>& rates) {
        const auto [matrix, vector, solution] =
            std::array{code_.freshName("mass"), code_.freshName("forces"), code_.freshName("accelerations")};
        const std::vector<StatePair>& coordinates = model_.derivation->coordinates;
        MotionTerms terms(model_, graph_);
        std::vector<Partial> mass;
        std::vector<Expr> forces;
        for (std::size_t row = 0; row < coordinates.size(); ++row) {
            std::ranges::copy(terms.massRow(row), std::back_inserter(mass));
            forces.push_back(terms.force(row));
            rates[coordinates[row].velocity] = code_.element(solution, {row});
        }
        std::vector<Expr> all = exprsOf(mass, &Partial::value);
        all.insert(all.end(), forces.begin(), forces.end());
        std::string text = code_.statementsFor(all, written);
        const std::string size = std::to_string(coordinates.size());
        text += code_.statement(matrix,
                                python_ ? "np.zeros((" + size + ", " + size + "))" : "zeros(" + size + ")");
        for (const auto& [row, column, value] : mass)
            text += code_.statement(code_.element(matrix, {row, column}),
                                    row <= column ? code_.code(value) : code_.element(matrix, {column, row}));
        text += code_.statement(vector, code_.list(codes(forces)));
        // For a singular M, Octave's M\F would go on with a least-squares answer.
        return text + code_.statement(solution, python_ ? "np.linalg.solve(" + matrix + ", " + vector + ")"
                                                        : "inv(" + matrix + ")*" + vector + "'");
    }

    std::string ratesBody() {
        std::set<Expr> written;
        std::string text = prologue(written);
        const Derivation* derivation = model_.derivation.get();
        const bool readable = derivation && !hasGuardedForces(model_);
        const bool coupled = readable && derivation->mass.size() > derivation->coordinates.size();
        std::vector<Expr> direct =
            readable && !coupled ? readableRates(model_, graph_) : exprsOf(model_.states, &State::rate);
        if (coupled)
            for (const StatePair& pair : derivation->coordinates)
                direct[pair.velocity] = Graph::zero;
        text += code_.statementsFor(direct, written);
        std::vector<std::string> rates = codes(direct);
        if (coupled)
            text += massSystem(written, rates);
        return text + code_.returning(code_.list(rates) + (python_ ? "" : "'"));
    }

    /// The columns are a trajectory's, without the ledger of an integrator's error. The definitions follow.
    void addRow() {
        const Columns columns(model_);
        std::vector<Expr> values{graph_.time()};
        for (std::size_t i = 0; i < model_.states.size(); ++i)
            values.push_back(graph_.state(i));
        for (std::size_t i = 0; i < model_.inputs.size(); ++i)
            values.push_back(graph_.input(i));
        for (const std::size_t output : columns.extraOutputs)
            values.push_back(model_.outputs[output].value);
        if (model_.energy)
            values.push_back(model_.energy->total);
        std::vector<std::string> names = namesOf(columns.all);
        names.resize(values.size());
        if (loop_) { // What the controller keeps is no column, but for its estimate.
            const auto first = static_cast<std::ptrdiff_t>(1 + loop_->ownStates);
            values.erase(values.begin() + first, values.begin() + 1 + std::ssize(model_.states));
            names.erase(names.begin() + first, names.begin() + 1 + std::ssize(model_.states));
            for (const auto& [name, value] : loop_->estimate) {
                names.push_back(name);
                values.push_back(value);
            }
        }
        fields_["columns"] = code_.nameList(names);

        std::ranges::copy(exprsOf(model_.definitions, &NamedExpr::value), std::back_inserter(values));
        std::set<Expr> written;
        std::string text = prologue(written);
        text += code_.statementsFor(values, written);
        fields_["row"] = text + code_.returning(code_.list(codes(values)));
    }

    void addShownNames() {
        std::vector<std::string> names;
        for (const NamedExpr& definition : model_.definitions)
            names.push_back(python_ ? definition.name : code_.nameOf(definition));
        fields_["definitions"] = code_.nameList(names);

        constexpr std::size_t mostPlotted = 12;
        names = namesOf(model_.outputs);
        names.resize(std::min(names.size(), mostPlotted));
        fields_["plotted"] = code_.nameList(names);
    }

    const Setup& setup_;
    const ScriptLoop* loop_; ///< Null for an open loop, or plain state feedback.
    const Model& model_;
    Graph graph_;
    ScriptCode code_;
    bool python_;
    std::vector<Expr> waveforms_; ///< One an input; zero where the controller drives it.
    ScriptFeedback feedback_;
    ScriptFields fields_;
};

} // namespace

ScriptFields scriptParts(const Setup& setup, ScriptLanguage language) {
    if (!setup.controller || setup.controller->loop == Loop())
        return ScriptWriter(setup, language).write();
    const ScriptLoop loop(setup);
    return ScriptWriter(loop.setup, language, &loop).write();
}

} // namespace oscilla

#include "core/analysis/control/loop_words.h"

#include "core/analysis/control/angles.h"
#include "core/analysis/control/carried_gains.h"
#include "core/analysis/control/lqr.h"
#include "core/analysis/control/number_lists.h"
#include "core/analysis/control/pole_words.h"
#include "core/analysis/control/weights.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_checks.h"
#include "core/simulation/loop/loop_equations.h"
#include "core/simulation/loop/loop_values.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

using Names = std::vector<std::string>;

template <class Value>
void assignByName(std::vector<ByName<Value>>& items, const std::string& name, std::optional<Value> value) {
    const auto index = indexOf(items, name);
    if (!value)
        std::erase_if(items, [&](const ByName<Value>& item) { return item.name == name; });
    else if (index)
        items[*index].value = *value;
    else
        items.push_back({name, *value});
}

template <class Value>
void keepNamed(std::vector<ByName<Value>>& items, const Names& names) {
    std::erase_if(items,
                  [&](const ByName<Value>& item) { return std::ranges::count(names, item.name) == 0; });
}

class LoopWordReader {
public:
    LoopWordReader(const Setup& setup, const std::optional<Controller>& base, std::span<const LoopWord> words)
        : setup_(setup), model_(*setup.model), words_(words), isFresh_(!base),
          before_(base.value_or(Controller{})), controller_(before_) {}

    Controller read() {
        controlledInputs(model_);
        if (isFresh_ && !last("wrap"))
            loop_.wrapped = periodicStates(setup_);
        readKind();
        readNames();
        readActuators();
        carryGainsOver(before_, controller_, model_);
        keepNamed(loop_.ranges, namesAt(model_.inputs, controller_.actuators));
        readFeedback();
        readSignals();
        readObserver();
        readComputer();
        for (const LoopWord& word : all("limit"))
            for (const std::string& item : splitList(word.text))
                readLimit(item, word.place);
        if (const auto points = all("at"); !points.empty())
            controller_.setPoint = parsePoint(setup_, listOf(points, &LoopWord::text), points[0].place);
        check();
        return std::move(controller_);
    }

private:
    std::vector<LoopWord> all(std::string_view name) const {
        std::vector<LoopWord> found;
        std::ranges::copy_if(words_, std::back_inserter(found),
                             [&](const auto& w) { return w.name == name; });
        return found;
    }

    std::optional<LoopWord> last(std::string_view name) const {
        const std::vector<LoopWord> found = all(name);
        return found.empty() ? std::nullopt : std::optional(found.back());
    }

    /// Which group has a word among those given. The groups exclude one another, as each gives `what`.
    std::optional<std::size_t> soleGroup(const std::vector<Names>& groups, const std::string& what) const {
        std::optional<std::size_t> chosen;
        std::string first;
        for (std::size_t k = 0; k < groups.size(); ++k)
            for (const std::string& name : groups[k])
                if (const auto word = last(name)) {
                    if (chosen && *chosen != k)
                        throw InputError(word->place, "‹" + first + "› and ‹" + name + "› both give " + what,
                                         "Keep one of them.");
                    chosen = k;
                    first = name;
                }
        return chosen;
    }

    void readKind() {
        if (const auto kind = soleGroup({{"q", "r"}, {"poles"}, {"gain"}, {"pid"}}, "the controller"))
            loop_.feedback = static_cast<Loop::Feedback>(*kind);
        else if (const auto word = last("feedback"))
            loop_.feedback = static_cast<Loop::Feedback>(std::ranges::find(feedbackWords, word->text) -
                                                         feedbackWords.begin());
        else if (isFresh_ && last("law"))
            loop_.feedback = Loop::Feedback::None;
        if (!loop_.feedsBackStates())
            loop_.integrals.clear();
    }

    void readList(std::string_view name, Names& names) const {
        const std::vector<LoopWord> words = all(name);
        if (!words.empty())
            names.clear();
        for (const LoopWord& word : words)
            if (trimmed(word.text) != "none" || std::ranges::count(measurableNames(model_), "none") > 0)
                std::ranges::transform(splitList(word.text), std::back_inserter(names), plainName);
    }

    static std::pair<std::string, std::string> sides(std::string_view text, const Place& place,
                                                     const char* form) {
        const std::size_t equals = text.find('=');
        if (equals == text.npos)
            throw InputError(place, inQuotes(text) + " is not of the form " + form);
        return {plainName(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
    }

    std::size_t inputNamed(const std::string& name, const Place& place) const {
        const auto index = indexOf(model_.inputs, name);
        if (!index)
            throw InputError(place, "the model has no input " + inQuotes(name),
                             suggestName(name, namesOf(model_.inputs)));
        return *index;
    }

    void readNames() {
        if (loop_.feedback == Loop::Feedback::Pid) {
            loop_.sensors.resize(1, measurableNames(model_).front());
            if (!loop_.sensors.empty() && before_.loop.sensors.empty() && last("reference"))
                loop_.sensors[0] =
                    sides(last("reference")->text, last("reference")->place, "NAME=SIGNAL").first;
        }
        readList("sensors", loop_.sensors);
        readList("integral", loop_.integrals);
        readList("wrap", loop_.wrapped);
        if (!loop_.sensors.empty())
            keepNamed(loop_.noise, loop_.sensors);
        else if (loop_.feedsBackStates())
            keepNamed(loop_.noise, namesOf(model_.states));
        if (loop_.feedback == Loop::Feedback::Pid && loop_.laws.empty())
            keepNamed(loop_.references, loop_.sensors);
    }

    void readActuators() {
        std::vector<std::size_t>& actuators = controller_.actuators;
        if (isFresh_ || (loop_.feedsBackStates() && !before_.loop.feedsBackStates()))
            actuators = actuatorsOf(model_);
        if (loop_.feedback == Loop::Feedback::Pid)
            actuators.resize(1);
        if (const auto word = last("actuators")) {
            if (word->text == "none" && !indexOf(model_.inputs, "none"))
                throw InputError(word->place, "a controller needs at least one input to drive");
            actuators.clear();
            for (const std::string& name : splitList(word->text))
                if (std::ranges::count(actuators,
                                       actuators.emplace_back(inputNamed(plainName(name), word->place))) > 1)
                    throw InputError(word->place, inQuotes(name) + " is named twice");
        }
        keepNamed(loop_.laws, namesAt(model_.inputs, actuators));
        for (const LoopWord& word : all("law")) {
            const auto [name, law] = sides(word.text, word.place, "INPUT=EXPRESSION");
            inputNamed(name, word.place);
            assignByName(loop_.laws, name, law.empty() ? std::nullopt : std::optional(law));
        }
        if (loop_.feedback == Loop::Feedback::None && !last("actuators")) {
            actuators = listOf(loop_.laws, [&](const auto& law) { return inputNamed(law.name, {}); });
            std::ranges::sort(actuators);
        }
    }

    static std::vector<Complex> polesFor(const LoopWord& word, const Names& names) {
        std::vector<Complex> poles = parsePoles(word.text, word.place);
        requireOneForEach("poles", poles.size(), names, word.place);
        return poles;
    }

    void readFeedback() {
        const Names columns = gainColumnNames(loop_, model_);
        const Names inputs = namesAt(model_.inputs, controller_.actuators);
        if (const auto word = last("q"))
            checkStateWeights(controller_.stateWeights = parseWeights(word->text, columns, word->place),
                              word->place);
        if (const auto word = last("r"))
            checkInputWeights(controller_.inputWeights = parseWeights(word->text, inputs, word->place),
                              word->place);
        if (const auto word = last("poles"))
            loop_.poles = polesFor(*word, columns);
        if (const auto word = last("gain"))
            readGain(*word, inputs, columns);
        if (const auto word = last("pid")) {
            const std::vector<double> gains = parseNumberList(word->text, word->place);
            if (gains.size() != 3 && gains.size() != 4)
                throw InputError(word->place, "a PID takes three or four numbers",
                                 "Write KP,KI,KD or KP,KI,KD,TF.");
            loop_.pid = {gains[0], gains[1], gains[2], gains.size() == 4 ? gains[3] : 0};
        }
    }

    void readGain(const LoopWord& word, const Names& inputs, const Names& columns) {
        const Names rows = splitList(word.text, ';');
        requireOneForEach("rows", rows.size(), inputs, word.place);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const std::vector<double> entries = parseNumberList(rows[row], word.place);
            requireOneForEach("gains in a row", entries.size(), columns, word.place);
            placeBlock(controller_.gain, row, 0, transposed(columnMatrix(entries)));
        }
    }

    void readSignals() {
        for (const LoopWord& word : all("reference")) {
            const auto [name, text] = sides(word.text, word.place, "NAME=SIGNAL");
            assignByName(loop_.references, name,
                         text.empty() ? std::nullopt : std::optional(parseSignal(text, word.place)));
        }
    }

    void readObserver() {
        StateObserver& observer = loop_.observer;
        if (const auto kind =
                soleGroup({{"process-noise", "sensor-noise"}, {"observer-poles"}}, "the observer"))
            observer.kind = static_cast<StateObserver::Kind>(*kind);
        for (const char* name : {"process-noise", "sensor-noise", "observer-poles"})
            if (const auto word = last(name); word && !loop_.observes())
                throw InputError(word->place, "there is no observer",
                                 "It needs state feedback and ‹sensors›.");
        const Names states = namesOf(model_.states);
        if (const auto word = last("observer-poles"))
            observer.poles = polesFor(*word, states);
        if (const auto word = last("process-noise"))
            checkStateWeights(observer.processNoise = parseWeights(word->text, states, word->place),
                              word->place, "W");
        if (const auto word = last("sensor-noise"))
            checkInputWeights(observer.sensorNoise = parseWeights(word->text, loop_.sensors, word->place),
                              word->place, "V");
    }

    void readComputer() {
        if (const auto word = last("sample"); word && word->text == "none") {
            loop_.sample = loop_.delay = 0;
            loop_.noise.clear();
        } else if (word && (loop_.sample = parseConstant(word->text, word->place)) <= 0) {
            throw InputError(word->place, "the sample time must be above 0");
        }
        if (const auto word = last("delay"))
            loop_.delay = parseConstant(word->text, word->place);
        for (const LoopWord& word : all("noise"))
            for (const std::string& item : splitList(word.text)) {
                const auto [name, text] = sides(item, word.place, "NAME=SIGMA");
                const double sigma = parseConstant(text, word.place);
                assignByName(loop_.noise, name, sigma == 0 ? std::nullopt : std::optional(sigma));
            }
        if (const auto word = last("seed")) {
            const double seed = parseConstant(word->text, word->place);
            if (seed < 0 || seed > UINT32_MAX || seed != std::floor(seed))
                throw InputError(word->place,
                                 "a seed is a whole number from 0 to " + std::to_string(UINT32_MAX));
            loop_.seed = static_cast<std::uint32_t>(seed);
        }
    }

    /// "10", "0:20", "0:" or "none", for every actuator or after "F=" for one.
    void readLimit(std::string_view text, const Place& place) {
        const Names inputs = namesAt(model_.inputs, controller_.actuators);
        const std::size_t equals = text.find('=');
        const std::string name = equals == text.npos ? "" : plainName(trimmed(text.substr(0, equals)));
        if (equals != text.npos && std::ranges::count(inputs, name) == 0)
            throw InputError(place, "there is no actuator " + inQuotes(name), suggestName(name, inputs));
        const Names ends = splitList(text.substr(equals + 1), ':');
        const auto end = [&](const std::string& entry, double open) {
            return entry.empty() || entry == "none" || entry == (open < 0 ? "-inf" : "inf")
                       ? open
                       : parseConstant(entry, place);
        };
        if (ends.size() > 2 || (ends.size() == 1 && ends[0].empty()))
            throw InputError(place, inQuotes(text) + " is no limit", "Write NAME=SIZE or NAME=LOW:HIGH.");
        const double high = end(ends.back(), HUGE_VAL);
        const double low = ends.size() == 2 ? end(ends[0], -HUGE_VAL) : -high;
        if (ends.size() == 1 && high <= 0)
            throw InputError(place, "a limit must be positive");
        if (low >= high)
            throw InputError(place, "the lower limit must be below the upper");
        for (std::size_t row = 0; row < inputs.size(); ++row) {
            if (!name.empty() && name != inputs[row])
                continue;
            controller_.limits[row] = low == -high ? high : HUGE_VAL;
            assignByName(loop_.ranges, inputs[row],
                         low == -high ? std::nullopt : std::optional(ActuatorRange{low, high}));
        }
    }

    /// A fault is reported at the word of its field, where there is one.
    void check() const {
        try {
            checkLoopChoices(controller_, model_);
        } catch (const InputError& error) {
            for (const LoopWord& word : words_)
                if (error.place().file == "‹" + word.name + "›")
                    throw InputError(word.place, error.cause(), error.suggestion());
            throw;
        }
    }

    const Setup& setup_;
    const Model& model_;
    std::span<const LoopWord> words_;
    bool isFresh_;
    Controller before_;
    Controller controller_;
    Loop& loop_ = controller_.loop;
};

} // namespace

Controller withWords(const Setup& setup, const std::optional<Controller>& base,
                     std::span<const LoopWord> words) {
    return LoopWordReader(setup, base, words).read();
}

} // namespace oscilla

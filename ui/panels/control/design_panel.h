#pragma once

#include "core/analysis/control/loop_design.h"
#include "ui/document/document.h"
#include "ui/panels/control/loop_diagram.h"
#include "ui/widgets/column_scroller.h"

class QBoxLayout;

namespace oscilla::ui {

class ValueSlider;
struct SliderSpec;

/// The settings of one block of the loop at a time. Together they make the request for a design.
class DesignPanel : public ColumnScroller {
    Q_OBJECT
public:
    explicit DesignPanel(Document& document);

    const Controller& request() const { return request_; }
    /// The state whose slider last moved the set point, until showDesign().
    std::optional<std::size_t> movedState() const { return movedState_; }

    /// Starts from the document's controller, or from LQR. Throws InputError if the model can have none.
    void rebuild();
    void showPart(LoopPart part);
    void showRequest(const Controller& controller);
    /// What the request came to: its set point, and the poles and gains to start from after a change of kind.
    void showDesign(const LoopDesign& design);
    void placePoles(bool ofObserver, const std::vector<Complex>& poles);

signals:
    void edited();
    /// Instead of that, when the slider of "loop.sample" or "loop.delay" has moved.
    void retimed(const QString& name, double value);

private:
    using Words = std::vector<LoopWord>;
    using Names = std::vector<std::string>;

    /// Beyond so many, a field takes them all.
    static constexpr std::size_t mostControlsOfAKind = 16;

    /// A matrix of weights in the request, with a row for each of `names`.
    struct Weights {
        QString symbol;
        QString meaning;
        std::string word;
        Names names;
        const Matrix* matrix;
    };

    static QBoxLayout& addSection(QBoxLayout& box, const QString& title, bool isOpen = true);
    /// A state, an output or an input.
    static const Quantity& quantityNamed(const Model& model, const std::string& name);

    bool change(const Words& words);
    /// Changes the request and tells of it, or tells the document what is wrong.
    bool amend(const Words& words);
    /// Makes the page anew if it needs other controls, and shows the request in them.
    void refresh();
    std::string outline() const;

    // A page's controls. Each is given how to read its part of the request, and how to change it.
    ValueSlider* addSlider(QBoxLayout& box, const SliderSpec& spec, std::function<double()> read,
                           std::function<Words(double)> take);
    void addField(QBoxLayout& box, const QString& name, const QString& label, const QString& tip,
                  std::function<std::string()> read, std::function<Words(const std::string&)> take);
    void addCheck(QBoxLayout& box, const QString& name, const QString& text, const QString& tip,
                  std::function<bool()> read, std::function<Words(bool)> take);
    void addChoice(QBoxLayout& box, const QString& name, const QString& label, const QStringList& items,
                   std::function<int()> read, std::function<Words(int)> take);
    /// Ticks that choose the list of this word from `names`.
    void addTicks(QBoxLayout& box, const std::string& word, const Names& names, const QString& tip,
                  std::function<Names()> read);
    /// Sliders for the diagonals, and under them a folded field for each whole matrix.
    void addWeights(QBoxLayout& box, const Weights& first, const Weights& second);
    void addDiagonal(QBoxLayout& box, const Weights& weights);
    void addPoles(QBoxLayout& box, const std::string& word, const std::vector<Complex>& poles);

    // The pages, each in a file of its own.
    void addReferencePage(QBoxLayout& box);
    void addControllerPage(QBoxLayout& box);
    void addComputerPage(QBoxLayout& box);
    void addActuatorsPage(QBoxLayout& box);
    void addSensorsPage(QBoxLayout& box);
    void addObserverPage(QBoxLayout& box);
    void addSensorTicks(QBoxLayout& box);
    void addTypedGain(QBoxLayout& box);
    void addPid(QBoxLayout& box);
    void addLaws(QBoxLayout& box);
    Words wordsForKind(Loop::Feedback kind);
    double suggestedSample() const;
    /// Whether the limits of this actuator need a slider each.
    bool hasTwoEnds(std::size_t row) const;

    Document& document_;
    LoopPart part_ = LoopPart::Controller;
    Controller request_;
    LoopDesign design_; ///< The last good one.
    std::optional<std::size_t> movedState_;
    std::string outline_; ///< Of the page that is shown.
    std::vector<std::function<void()>> refreshers_;
};

} // namespace oscilla::ui

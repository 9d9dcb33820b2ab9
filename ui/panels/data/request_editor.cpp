#include "ui/panels/data/request_editor.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "ui/panels/data/clock_editor.h"
#include "ui/panels/data/first_guess.h"
#include "ui/panels/data/match_editor.h"
#include "ui/panels/data/number_field.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/section.h"

#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QToolButton>

namespace oscilla::ui {
namespace {

constexpr std::size_t mostMatchEditors = 6;

QToolButton* makeTextButton(const QString& name, const QString& text, const QString& description) {
    auto* button = introduce(new QToolButton, name, description);
    button->setText(text);
    return button;
}

/// A signal's frequency is offered once, in hertz.
std::vector<std::string> fittableNames(const Setup& setup) {
    std::vector<std::string> names = valueNames(setup);
    std::erase_if(names, [&](const std::string& name) {
        const auto parameter = indexOf(setup.model->parameters, name);
        return name.ends_with(".omega") || (parameter && setup.model->parameters[*parameter].structural);
    });
    return names;
}

} // namespace

RequestEditor::RequestEditor(FitSession& session, Document& document, QWidget* parent)
    : QWidget(parent), session_(session), document_(document), matchColumn_(new QVBoxLayout),
      from_(new NumberField("cropFrom", "Leave out the samples before this time, in seconds")),
      to_(new NumberField("cropTo", "Leave out the samples after this time, in seconds")),
      start_(new NumberField("modelStart",
                             "The time of the recording at which the model has its initial state")),
      run_(new ChoiceBox("run", "Which of the runs that follow one another in the file")),
      free_(new QListWidget) {
    auto* matches = new Section("Match");
    matchColumn_->setSpacing(fontMetrics().height() * 2 / 3);
    matches->body().addLayout(matchColumn_);
    auto* add = makeTextButton("addMatch", "Match another column", "Fit one more column at the same time");
    connect(add, &QToolButton::clicked, this,
            [this] { change(std::bind_front(&RequestEditor::addMatch, this)); });
    matches->add(addMatch_ = add);

    auto* free = new Section("Values to fit");
    introduce(free_, "free", "Tick the values to fit. The others stay as their sliders have them.",
              "The values to fit");
    free_->setFlow(QListView::LeftToRight);
    free_->setWrapping(true);
    free_->setResizeMode(QListView::Adjust);
    free_->setFrameShape(QFrame::NoFrame);
    free_->setSelectionMode(QAbstractItemView::NoSelection);
    free_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    free_->viewport()->setAutoFillBackground(false);
    free_->setSpacing(2);
    free->add(free_);
    connect(free_, &QListWidget::itemChanged, this, &RequestEditor::send);

    setLayout(vBox({matches, free, makeTimeSection(), BoxItem::space(1)}, {.margins = noMargins}));
    connect(&session, &FitSession::requestReplaced, this, &RequestEditor::showRequest);
    connect(&session, &FitSession::changed, this, &RequestEditor::showDefaults);
    connect(&session, &FitSession::changed, this, &RequestEditor::unfoldTimingIfNeeded);
}

QWidget* RequestEditor::makeTimeSection() {
    auto* toView =
        makeTextButton("cropToView", "Crop to view", "Crop to what the chart shows now; zoom it first");
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(fontMetrics().height() / 3);
    grid->setVerticalSpacing(fontMetrics().height() / 5);
    const auto addField = [&](const QString& text, NumberField* field, int row, int column) {
        grid->addWidget(labelFor(field, text), row, column);
        grid->addWidget(field, row, column + 1);
        connect(field, &NumberField::edited, this, &RequestEditor::send);
        connect(field, &NumberField::refused, &document_, &Document::problem);
    };
    addField("From", from_, 0, 0);
    addField("to", to_, 0, 2);
    addField("Start", start_, 1, 0);
    grid->addWidget(toView, 1, 2, 1, 2, Qt::AlignRight);
    grid->addWidget(run_, 2, 0, 1, 4);
    run_->hide();
    connect(toView, &QToolButton::clicked, this, &RequestEditor::cropToViewRequested);
    connect(run_, &QComboBox::activated, this,
            [this](int index) { change([index](FitRequest& request) { request.run = index + 1; }); });
    timing_ = new Section("Crop and timing");
    timing_->setObjectName("timing");
    timing_->add(new ClockEditor(session_, document_));
    timing_->body().addLayout(grid);
    timing_->setOpen(false);
    return timing_;
}

void RequestEditor::appendMatchEditor() {
    const std::size_t index = matches_.size();
    auto* editor = matches_.emplace_back(new MatchEditor);
    editor->setObjectName(QString("match%1").arg(index + 1));
    matchColumn_->addWidget(editor);
    connect(editor, &MatchEditor::edited, this, &RequestEditor::send);
    connect(editor, &MatchEditor::removed, this, [this, index] {
        change([index](FitRequest& request) { request.matches.erase(request.matches.begin() + index); });
    });
    connect(editor, &MatchEditor::columnChosen, this, [this, index](std::size_t column) {
        change([&](FitRequest& request) {
            const MeasuredTable& table = *session_.table();
            MatchRequest& match = request.matches[index];
            MatchRequest guess = guessMatch(table, column, document_.model(), index);
            // What the user chose to show stays; what was a guess is guessed again.
            if (match.expression !=
                guessMatch(table, findColumn(table, match.column), document_.model(), index).expression)
                guess.expression = match.expression;
            match = guess;
        });
    });
    for (const NumberField* field : editor->findChildren<NumberField*>())
        connect(field, &NumberField::refused, &document_, &Document::problem);
}

void RequestEditor::addMatch(FitRequest& request) const {
    const MeasuredTable& table = *session_.table();
    const std::size_t column = nextValueColumn(table, findColumn(table, request.matches.back().column));
    request.matches.push_back(guessMatch(table, column, document_.model(), request.matches.size()));
}

void RequestEditor::showRequest() {
    const FitRequest& request = session_.request();
    while (matches_.size() < request.matches.size())
        appendMatchEditor();
    for (std::size_t i = 0; i < matches_.size(); ++i) {
        const QSignalBlocker quiet(matches_[i]);
        if (i < request.matches.size())
            matches_[i]->setMatch(request.matches[i], *session_.table(), document_.model(),
                                  request.matches.size() > 1);
        matches_[i]->setVisible(i < request.matches.size());
    }
    addMatch_->setVisible(request.matches.size() <
                          std::min(mostMatchEditors, session_.table()->columns.size() - 1));
    from_->setValue(request.from);
    to_->setValue(request.to);
    start_->setValue(request.start);
    freeNames_.clear();
    listFreeValues();
}

void RequestEditor::listFreeValues() {
    const std::vector<std::string> names = fittableNames(document_.setup());
    if (!session_.table() || std::exchange(freeNames_, names) == names)
        return;
    FitRequest request = session_.request();
    std::erase_if(request.free, [&](const std::string& name) { return !std::ranges::count(names, name); });
    const QSignalBlocker quiet(free_);
    free_->clear();
    for (const std::string& name : names) {
        auto* item = new QListWidgetItem(valueLabel(name, document_.setup()).plain(), free_);
        item->setCheckState(std::ranges::count(request.free, name) ? Qt::Checked : Qt::Unchecked);
    }
    sizeFreeList();
    session_.setRequest(request);
}

void RequestEditor::sizeFreeList() {
    free_->doItemsLayout();
    const QRect last = free_->visualItemRect(free_->item(free_->count() - 1));
    free_->setFixedHeight(std::min(last.bottom() + 2 * free_->spacing() + 1, 8 * fontMetrics().height()));
}

void RequestEditor::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    sizeFreeList();
}

void RequestEditor::showDefaults() {
    const std::optional<PosedFit>& posed = session_.posed();
    if (!posed)
        return;
    const auto seconds = [](double time) {
        return toQString(roundedText(time, std::abs(time) < 1e4 ? 4 : 13)) + " s";
    };
    from_->setPlaceholderText(seconds(posed->uncropped.front()->times.front()));
    to_->setPlaceholderText(seconds(posed->uncropped.front()->times.back()));
    start_->setPlaceholderText(seconds(posed->problem.start));
    for (std::size_t i = 0; i < std::min(matches_.size(), posed->problem.matches.size()); ++i)
        matches_[i]->showPosed(posed->problem.matches[i]);
    if (run_->count() != static_cast<int>(posed->runCount)) {
        run_->clear();
        for (std::size_t run = 1; run <= posed->runCount; ++run)
            run_->addItem(QString("Run %1 of %2").arg(run).arg(posed->runCount));
    }
    run_->setCurrentIndex(std::max(0, static_cast<int>(session_.request().run) - 1));
    run_->setVisible(posed->runCount > 1);
}

/// It is needed once it is in use, or a message asks for one of its fields.
void RequestEditor::unfoldTimingIfNeeded() {
    const FitRequest& request = session_.request();
    const std::optional<PosedFit>& posed = session_.posed();
    const QString messages = session_.problem() + (posed ? toQString(joined(posed->warnings)) : QString());
    const bool isNeeded = request.from || request.to || request.start || request.rate ||
                          !request.timeUnit.empty() || (posed && posed->runCount > 1) ||
                          messages.contains("rate in hertz");
    if (!std::exchange(needsTiming_, isNeeded) && isNeeded)
        timing_->setOpen(true);
}

void RequestEditor::send() {
    FitRequest request = session_.request();
    for (std::size_t i = 0; i < std::min(request.matches.size(), matches_.size()); ++i)
        request.matches[i] = matches_[i]->match();
    request.from = from_->value();
    request.to = to_->value();
    request.start = start_->value();
    request.free.clear();
    for (int i = 0; i < free_->count(); ++i)
        if (free_->item(i)->checkState() == Qt::Checked)
            request.free.push_back(freeNames_[i]);
    session_.setRequest(request);
}

void RequestEditor::change(const std::function<void(FitRequest&)>& edit) {
    FitRequest request = session_.request();
    edit(request);
    session_.setRequest(request);
    showRequest();
}

void RequestEditor::cropTo(Range time) {
    change([time](FitRequest& request) {
        request.from = time.min;
        request.to = time.max;
    });
}

} // namespace oscilla::ui

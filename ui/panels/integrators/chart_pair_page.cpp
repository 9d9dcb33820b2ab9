#include "ui/panels/integrators/chart_pair_page.h"

#include "ui/charts/chart_view.h"
#include "ui/figure/chart_catalogue.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/note_label.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPushButton>

namespace oscilla::ui {

ChartPairPage::ChartPairPage(Document& document, Contents contents, QWidget* parent)
    : Tab(document, parent), contents_(std::move(contents)), variant_(new QCheckBox(contents_.variantTitle)),
      resume_(new QPushButton("Compute")) {
    auto* charts = new QHBoxLayout;
    charts->setSpacing(0);
    for (std::size_t i = 0; i < views_.size(); ++i) {
        views_[i] = new ChartView;
        views_[i]->setObjectName(toQString(contents_.ids[i]));
        charts->addWidget(views_[i], 1);
    }
    introduce(variant_, "variant", contents_.variantTitle);
    introduce(resume_, "compute", "Compute the charts again", "Compute");
    auto* progress = new JobBar(job_);

    auto* foot = hBox({{new NoteLabel(contents_.explanation), 3}, {progress, 1}, resume_, variant_},
                      {.margins = QMargins(8, 2, 8, 4)});
    setLayout(vBox({{charts, 1}, foot}, {.margins = noMargins, .spacing = 0}));
    variant_->setHidden(contents_.variantTitle.isEmpty());
    resume_->hide();
    showNotice("Computing…");

    connect(variant_, &QCheckBox::toggled, this, &ChartPairPage::compute);
    connect(resume_, &QPushButton::clicked, this, &ChartPairPage::compute);
    connect(&job_, &Job::failed, this, &ChartPairPage::showNotice);
    connect(progress, &JobBar::cancelled, this, [this] {
        showNotice("Cancelled.");
        resume_->show();
    });
}

CommandLine ChartPairPage::commandLine() const {
    const auto name = [this](std::size_t i) {
        return contents_.ids[i] + (argumentsOf(i).empty() ? "" : ':' + contents_.variants[i]);
    };
    return CommandLine::plot(name(0) + ',' + name(1), contents_.ids[0] + ".pdf");
}

std::vector<std::string> ChartPairPage::argumentsOf(std::size_t chart) const {
    if (!variant_->isChecked() || contents_.variants[chart].empty())
        return {};
    return {contents_.variants[chart]};
}

void ChartPairPage::compute() {
    using Charts = std::array<Chart, 2>;
    resume_->hide();
    job_.start(
        [setup = document().setup(), ids = contents_.ids,
         arguments = std::array{argumentsOf(0), argumentsOf(1)}](const Progress& progress) {
            const auto make = [&](std::size_t i, const Progress& part) {
                return chartKindNamed(ids[i]).make({setup, nullptr, arguments[i], {}, part}).front();
            };
            return Charts{make(0, progress.part(0, 0.5)), make(1, progress.part(0.5, 1))};
        },
        [this](Charts charts) {
            for (std::size_t i = 0; i < views_.size(); ++i)
                views_[i]->setChart(std::move(charts[i]));
        });
}

void ChartPairPage::showNotice(const QString& notice) {
    for (ChartView* view : views_)
        view->setChart({.title = view->chart().title, .notice = notice});
}

} // namespace oscilla::ui

#include "ui/widgets/job_bar.h"

#include "ui/widgets/assembly.h"

#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace oscilla::ui {

JobBar::JobBar(Job& job, QWidget* parent) : QWidget(parent) {
    constexpr int patienceMs = 300;
    setObjectName("jobBar");

    auto* bar = new QProgressBar;
    bar->setObjectName("progress");
    bar->setAccessibleName("Progress");
    bar->setRange(0, 100);
    bar->setValue(0);
    auto* cancel = introduce(new QToolButton, "cancel", "Stop this calculation", "Cancel");
    cancel->setText("Cancel");
    setLayout(hBox({{bar, 1}, cancel}, {.margins = noMargins}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    auto* patience = new QTimer(this);
    patience->setSingleShot(true);
    patience->setInterval(patienceMs);
    const auto follow = [this, bar, patience](bool busy) {
        hide();
        bar->setValue(0);
        if (busy)
            patience->start();
        else
            patience->stop();
    };
    connect(patience, &QTimer::timeout, this, &QWidget::show);
    connect(cancel, &QToolButton::clicked, &job, &Job::cancel);
    connect(cancel, &QToolButton::clicked, this, &JobBar::cancelled);
    connect(&job, &Job::busyChanged, this, follow);
    connect(&job, &Job::progressed, this, [bar](double fraction) { bar->setValue(qRound(100 * fraction)); });
    follow(job.isBusy());
}

} // namespace oscilla::ui

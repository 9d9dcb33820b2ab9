#include "ui/runtime/job.h"

#include "tests/support/suite.h"

#include <atomic>

using namespace oscilla;
using namespace oscilla::ui;

namespace {

/// A job that gives back the slider's value, but only once the slider has gone on by `lag`.
struct LaggingJob {
    void moveSlider(int lag) {
        ++value;
        job.follow([this, lag] {
            job.start(
                [this, lag, from = value.load()](const Progress& progress) {
                    for (; value < from + lag; std::this_thread::yield())
                        progress.check();
                    return from;
                },
                [this](int from) { results.push_back(from); });
        });
    }

    std::atomic<int> value = 0;
    std::vector<int> results;
    Job job;
};

} // namespace

class JobTest : public QObject {
    Q_OBJECT
private slots:
    void workThatOutlastsManyMovesStillDelivers() {
        LaggingJob lagging;
        QVERIFY(QTest::qWaitFor(
            [&] {
                lagging.moveSlider(5);
                return lagging.results.size() >= 3;
            },
            30'000));
    }

    void atRestStaleWorkGivesWayToTheNewest() {
        LaggingJob lagging;
        lagging.moveSlider(1000);
        QTRY_VERIFY(lagging.job.isBusy());
        lagging.moveSlider(0);
        lagging.moveSlider(0);
        QVERIFY(lagging.job.isBehind());
        QTRY_VERIFY(!lagging.job.isBusy());
        QCOMPARE(lagging.results, std::vector{3});
    }

    void cancellingDropsWhatWaits() {
        LaggingJob lagging;
        lagging.moveSlider(0);
        lagging.job.cancel();
        QTest::qWait(20);
        QVERIFY(!lagging.job.isBusy() && lagging.results.empty());
    }
};

OSCILLA_SUITE(JobTest)
#include "job_test.moc"

#include "core/io/trajectory_file.h"

#include "core/model/model_reader.h"
#include "tests/support/python.h"
#include "tests/support/suite.h"

#include <sys/resource.h>

#include <QDir>
#include <QTemporaryDir>

#include <csignal>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// x' = v, v' = -x from (1, 0), by these methods.
Experiment harmonicRun(std::string_view lanes, double dt, double until) {
    Setup setup =
        defaultSetup(readModel({"harmonic", "name = 'Harmonic'\n[states]\nx = { value = 1, unit = 'm' }\n"
                                            "v = 0\n[equations]\nx = 'v'\nv = '-x'\n"}));
    setup.lanes = parseLanes(lanes, {}, {});
    setup.dt = dt;
    setup.until = until;
    return {setup};
}

/// While it lives, a write past this size fails as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        ::getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() {
        ::setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

constexpr const char* readBackScript = R"(
import csv, json, sys, numpy as np, scipy.io, zipfile
stem = sys.argv[1]
rows = list(csv.reader(open(stem + '.csv')))
names = rows[0]
assert names == ['integrator', 't', 'x', 'v'], names
text = dict(zip(names, zip(*rows[1:])))
document = json.load(open(stem + '.json'))
assert zipfile.ZipFile(stem + '.npz').testzip() is None
npz, mat = np.load(stem + '.npz'), scipy.io.loadmat(stem + '.mat')
assert npz.files == names == list(document['columns'])
assert document['units']['x'] == 'm' and document['model'] == 'Harmonic'
for name in names[1:]:
    bits = np.array(text[name], float).tobytes()
    assert bits == npz[name].tobytes() == mat[name].tobytes() == np.array(document['columns'][name]).tobytes(), name
ids = [cell[0] for cell in mat['integrators'][:, 0]]
lanes = ['rk4'] * 20001 + ['implicit-midpoint'] * 20001
assert lanes == list(text['integrator']) == list(npz['integrator']) == document['columns']['integrator']
assert lanes == [ids[int(i) - 1] for i in mat['integrator'][:, 0]]
assert abs(npz['x'] - np.cos(npz['t']))[:20001].max() < 1e-12
)";

} // namespace

class TrajectoryFileTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;
    std::string file(const QString& name) const { return folder_->filePath(name).toStdString(); }
    QStringList files() const { return QDir(folder_->path()).entryList(QDir::Files | QDir::Hidden); }

private slots:
    void init() { folder_.emplace(); }

    void csvHasOneHeaderAndShortestNumbers() {
        writeTrajectory(harmonicRun("euler", 0.5, 1), file("a.CSV"), {});
        QCOMPARE(contentsOf(folder_->filePath("a.CSV")), "t,x,v\n0,1,0\n0.5,1,-0.5\n1,0.75,-1\n");
    }

    void oneLaneHasNoColumnOfIntegrators() {
        writeTrajectory(harmonicRun("rk4,euler", 0.5, 1.5), file("a.csv"), {.lane = 1, .every = 2});
        QCOMPARE(contentsOf(folder_->filePath("a.csv")), "t,x,v\n0,1,0\n1,0.75,-1\n1.5,0.25,-1.375\n");
    }

    void numpyAndScipyReadTheSameBitsFromEveryFormat() {
        for (const char* name : {"run.csv", "run.json", "run.npz", "run.mat"})
            writeTrajectory(harmonicRun("rk4,implicit-midpoint", 0.001, 20), file(name), {});
        const ProgramResult result = runPython({"-c", readBackScript, folder_->filePath("run")});
        QVERIFY2(result.status == 0, qPrintable(result.error));
        QCOMPARE(files().size(), 4);
    }

    void aFailedLaneKeepsItsFiniteRows() {
        const Setup setup =
            defaultSetup(readModel({"root", "[states]\nx = 1\n[equations]\nx = 'sqrt(x - 2)'\n"}));
        const auto outcomes = writeTrajectory({setup}, file("a.csv"), {});
        QVERIFY(outcomes.at(0).failure);
        QCOMPARE(contentsOf(folder_->filePath("a.csv")), "t,x\n0,1\n");
    }

    void refusesBeforeAnyWork() {
        const Experiment endless = harmonicRun("rk4", 0.001, 1e6);
        VERIFY_CONTAINS(messageOf([&] { writeTrajectory(endless, file("a.xls"), {}); }), "'.xls'");
        VERIFY_CONTAINS(messageOf([&] { writeTrajectory(endless, file("a"), {}); }), "no extension");
        VERIFY_CONTAINS(messageOf([&] { writeTrajectory(endless, file("a.mat"), {}); }), "2 GB");
        QCOMPARE(files(), QStringList());
        QVERIFY(trajectoryFormatOf("-") == TrajectoryFormat::Csv);
        QVERIFY(trajectoryFormatOf("/dev/null") == TrajectoryFormat::Csv);
    }

    void aFullDiskDestroysNothing() {
        for (const TrajectoryFileType& type : trajectoryFileTypes()) {
            const QString name = "a." + QString::fromUtf8(type.extension);
            for (const double until : {1.0, 10.0}) { // Without and with a scratch file.
                const Experiment run = harmonicRun("rk4,euler", 0.002, until);
                writeTrajectory(run, file(name), {});
                const QByteArray old = contentsOf(folder_->filePath(name));
                for (const qsizetype room : {qsizetype{64}, old.size() / 2, old.size() - 1}) {
                    const QString message = messageOf([&] {
                        const FileSizeLimit limit(room);
                        writeTrajectory(run, file(name), {});
                    });
                    VERIFY_CONTAINS(message, name + ": can't be written: File too large");
                    QCOMPARE(files(), QStringList{name});
                    QVERIFY(contentsOf(folder_->filePath(name)) == old);
                }
            }
            QFile::remove(folder_->filePath(name));
        }
    }

    void cancellingLeavesNoFile() {
        for (const TrajectoryFileType& type : trajectoryFileTypes())
            for (const double moment : {0.1, 0.85}) {
                std::stop_source stop;
                const Progress progress{stop.get_token(), [&](double fraction) {
                                            if (fraction > moment)
                                                stop.request_stop();
                                        }};
                const auto write = [&] {
                    writeTrajectory(harmonicRun("euler", 1e-4, 5.1),
                                    file("a." + QString::fromUtf8(type.extension)), {.progress = progress});
                };
                QCOMPARE(messageOf<Cancelled>(write), "cancelled");
                QCOMPARE(files(), QStringList());
            }
    }
};

OSCILLA_SUITE(TrajectoryFileTest)
#include "trajectory_file_test.moc"

#include "core/io/trajectory_file.h"

#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

#include <sys/resource.h>

#include <csignal>
#include <filesystem>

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

TEST_CASE("CSV has one header and shortest numbers") {
    const TemporaryFolder folder;
    writeTrajectory(harmonicRun("euler", 0.5, 1), folder.filePath("a.CSV"), {});
    REQUIRE_EQ(contentsOf(folder.filePath("a.CSV")), "t,x,v\n0,1,0\n0.5,1,-0.5\n1,0.75,-1\n");
}

TEST_CASE("one lane has no column of integrators") {
    const TemporaryFolder folder;
    writeTrajectory(harmonicRun("rk4,euler", 0.5, 1.5), folder.filePath("a.csv"), {.lane = 1, .every = 2});
    REQUIRE_EQ(contentsOf(folder.filePath("a.csv")), "t,x,v\n0,1,0\n1,0.75,-1\n1.5,0.25,-1.375\n");
}

TEST_CASE("NumPy and SciPy read the same bits from every format") {
    const TemporaryFolder folder;
    for (const char* name : {"run.csv", "run.json", "run.npz", "run.mat"})
        writeTrajectory(harmonicRun("rk4,implicit-midpoint", 0.001, 20), folder.filePath(name), {});
    const ProgramResult result = runPython({"-c", readBackScript, folder.filePath("run")});
    REQUIRE_MESSAGE(result.status == 0, result.error);
    REQUIRE_EQ(folder.fileNames().size(), 4);
}

TEST_CASE("a failed lane keeps its finite rows") {
    const TemporaryFolder folder;
    const Setup setup =
        defaultSetup(readModel({"root", "[states]\nx = 1\n[equations]\nx = 'sqrt(x - 2)'\n"}));
    const auto outcomes = writeTrajectory({setup}, folder.filePath("a.csv"), {});
    REQUIRE(outcomes.at(0).failure);
    REQUIRE_EQ(contentsOf(folder.filePath("a.csv")), "t,x\n0,1\n");
}

TEST_CASE("refuses before any work") {
    const TemporaryFolder folder;
    const Experiment endless = harmonicRun("rk4", 0.001, 1e6);
    VERIFY_CONTAINS(messageOf([&] { writeTrajectory(endless, folder.filePath("a.xls"), {}); }), "'.xls'");
    VERIFY_CONTAINS(messageOf([&] { writeTrajectory(endless, folder.filePath("a"), {}); }), "no extension");
    VERIFY_CONTAINS(messageOf([&] { writeTrajectory(endless, folder.filePath("a.mat"), {}); }), "2 GB");
    REQUIRE(folder.fileNames().empty());
    REQUIRE(trajectoryFormatOf("-") == TrajectoryFormat::Csv);
    REQUIRE(trajectoryFormatOf("/dev/null") == TrajectoryFormat::Csv);
}

TEST_CASE("a full disk destroys nothing") {
    const TemporaryFolder folder;
    for (const TrajectoryFileType& type : trajectoryFileTypes()) {
        const std::string name = "a." + std::string(type.extension);
        for (const double until : {1.0, 10.0}) { // Without and with a scratch file.
            const Experiment run = harmonicRun("rk4,euler", 0.002, until);
            writeTrajectory(run, folder.filePath(name), {});
            const std::string old = contentsOf(folder.filePath(name));
            for (const std::size_t room : {std::size_t{64}, old.size() / 2, old.size() - 1}) {
                const std::string message = messageOf([&] {
                    const FileSizeLimit limit(room);
                    writeTrajectory(run, folder.filePath(name), {});
                });
                VERIFY_CONTAINS(message, name + ": can't be written: File too large");
                REQUIRE_EQ(folder.fileNames(), std::vector{name});
                REQUIRE(contentsOf(folder.filePath(name)) == old);
            }
        }
        std::filesystem::remove(folder.filePath(name));
    }
}

TEST_CASE("cancelling leaves no file") {
    const TemporaryFolder folder;
    for (const TrajectoryFileType& type : trajectoryFileTypes())
        for (const double moment : {0.1, 0.85}) {
            std::stop_source stop;
            const Progress progress{stop.get_token(), [&](double fraction) {
                                        if (fraction > moment)
                                            stop.request_stop();
                                    }};
            const auto write = [&] {
                writeTrajectory(harmonicRun("euler", 1e-4, 5.1),
                                folder.filePath("a." + std::string(type.extension)), {.progress = progress});
            };
            REQUIRE_EQ(messageOf<Cancelled>(write), "cancelled");
            REQUIRE(folder.fileNames().empty());
        }
}

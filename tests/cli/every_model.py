"""Runs every command and chart on every bundled model and preset, with short times.

Each must give a result with finite numbers, or refuse in a sentence that names no option which was not given.
A crash, a hang, an empty result or a silent failure is a fault, and makes the exit status 1.
"""
import argparse
import collections
import concurrent.futures
import json
import math
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib

ROWS = 200  # Of each run.
PANELS = 16  # The most that a figure takes.
CPU_SECONDS = 30  # A command that needs more hangs.
SWEEP_CHARTS = {"sweep", "resonance", "bifurcation", "lyapunov", "stability-map", "branches"}
SIZES = {"N", "M"}  # These may count the masses of a network.
JARGON = re.compile(r"[‹›]|std::|\bnan\b|\b(slot|tape|stepper|tick|internal error)s?\b", re.IGNORECASE)
NOT_A_NUMBER = re.compile(r"\bnan\b", re.IGNORECASE)

Outcome = collections.namedtuple("Outcome", "case label command status message fault")


def emptiness(text, kind, is_explained):
    if not text.strip():
        return "the result is empty"
    if kind == ".csv" and not is_explained:
        rows = text.partition("\n")[2]
        return "the table holds nan" if NOT_A_NUMBER.search(rows) else None if rows else "the table has no rows"
    if kind == ".json":
        json.loads(text)
    return "the result holds nan" if kind == ".txt" and NOT_A_NUMBER.search(text) else None


class Case:
    """One model with one preset or none, and the outcomes of the commands tried on it."""

    def __init__(self, oscilla, model, preset, folder):
        self.oscilla, self.folder, self.outcomes = oscilla, folder, []
        self.name = f"{model}:{preset}" if preset else model
        self.words = [model, *(["--preset", preset] if preset else [])]

    def attempt(self, label, command, *options, to=None, kind=".txt", model=None):
        """The result's text, or None after a refusal or a fault. `to` names its file."""
        words = [command, *(model or self.words), *map(str, options), *(["-o", to] if to else [])]
        limited = ["prlimit", f"--cpu={CPU_SECONDS}", self.oscilla, *words]
        try:
            done = subprocess.run(limited, cwd=self.folder, capture_output=True, text=True, check=False,
                                  timeout=20*CPU_SECONDS)
        except subprocess.TimeoutExpired:
            done = subprocess.CompletedProcess(limited, -9, "", "")
        status, message, result = done.returncode, done.stderr.strip(), done.stdout
        if to:
            files = sorted(self.folder.glob(to.replace(".", "*.")))  # A film's frames are numbered.
            result, kind = files[0].read_text("latin-1") if files else "", pathlib.Path(to).suffix
        blamed = re.search(r"^(?:oscilla|error): (--[a-z-]+):", message, re.MULTILINE)
        if status not in (0, 2, 3):
            fault = "it hangs" if status in (-9, -24) else f"it crashes with status {status}"
        elif JARGON.search(message):
            fault = "the message has jargon"
        elif blamed and blamed[1] not in words:
            fault = f"the message blames {blamed[1]}, which was not given"
        elif len(set(message.splitlines())) < len(message.splitlines()):
            fault = "the message repeats itself"
        elif status:
            fault = None if len(message.split()) > 4 and not message.endswith("numbers to write") else "it fails with no reason"
        else:
            fault = emptiness(result, kind, is_explained=bool(message))
        self.outcomes.append(Outcome(self.name, label, " ".join(words), status, message, fault))
        return None if status or fault else result

    def require(self, condition, fault):
        if not condition:
            self.outcomes[-1] = self.outcomes[-1]._replace(fault=self.outcomes[-1].fault or fault)

    def try_runs(self):
        """These must all succeed. Learns the values that the other commands need."""
        saved = self.attempt("run", "run", to="whole.oscilla")
        self.require(saved, "the experiment can't be saved")
        if not saved:
            return False
        experiment = tomllib.loads((self.folder / "whole.oscilla").read_text())
        setup, declared = experiment["setup"], tomllib.loads(experiment["model"]["text"]).get("parameters", {})
        self.until = min(setup["until"], ROWS*setup["dt"])
        self.short = ["--until", self.until]
        values = {name: setup["set"].get(name) for name in declared}
        self.parameters = [(name, value) for name, value in values.items() if isinstance(value, float) and value > 0
                           and name not in SIZES][:2]
        table = self.attempt("run", "run", *self.short, to="run.csv")
        self.require(table, "the model does not run")
        for extension in ("json", "npz", "mat", "oscilla"):
            self.require(self.attempt("run", "run", *self.short, to=f"short.{extension}"), "the run is not written")
        replay = self.attempt("replay", "run", model=["short.oscilla"], to="replay.csv")
        self.require(replay == table, "the replay differs from the run")
        if table:
            header = table.partition("\n")[0].split(",")
            self.state = header[header.index("t") + 1]
        return bool(table)

    def vary(self, count, axes=1):
        return [word for name, value in self.parameters[:axes]
                for word in ("--vary", f"{name}={value}:{1.1*value}" + (f":{count}" if count else ""))]

    def try_reports(self):
        self.attempt("compare", "compare", *self.short, "--integrator", "rk4,implicit-midpoint,dopri5")
        self.attempt("derive", "derive")
        self.attempt("derive", "derive", "--latex")
        self.attempt("analyze", "analyze")
        self.attempt("bode", "bode", kind=".csv")
        self.attempt("lqr", "lqr")
        if self.attempt("control", "control") is None:
            self.attempt("control", "control", "--q", 1)
        self.attempt("control", "control", "--pid", "8,6,3,0.05", "--sample", 0.02, "--json", kind=".json")
        self.attempt("sweep", "sweep", *self.short, *self.vary(3), "--measure", f"max:{self.state}", kind=".csv")
        if self.parameters:
            self.attempt("continue", "continue", *self.vary(None), "--depth", 0, kind=".csv")
        for language in ("py", "m"):
            self.attempt("script", "script", *self.short, to=f"script.{language}")

    def try_fit(self):
        """From 2% off, a fit to the model's own trajectory must come back, or warn."""
        lines = (self.folder / "run.csv").read_text().splitlines()
        first = lines[0].split(",").index("t")
        rows = [line.split(",") for line in lines[:ROWS + 1]]
        (self.folder / "data.csv").write_text("".join(",".join(row[first:first + 2]) + "\n" for row in rows))
        self.match = ["--match", f"{self.state}={self.state}"]
        for name, value in self.parameters[:1]:
            text = self.attempt("fit", "fit", "data.csv", *self.match, "--free", name, "--set", f"{name}={1.02*value}",
                                "--json", kind=".json")
            if text:
                fit = json.loads(text)
                self.require(fit["warnings"] or math.isclose(fit["values"][name], value, rel_tol=5e-3),
                             f"the fit gives {fit['values'][name]} for {value}, with no warning")

    def try_charts(self, charts):
        """Each chart's numbers alone, since one refusal stops a whole figure. Then all that worked are drawn."""
        drawable = ["scene"]
        for chart in charts:
            chart = f"series:{self.state}" if chart == "series" else chart
            options = []
            if chart in SWEEP_CHARTS:
                options = [*self.vary(3, 2 if chart == "stability-map" else 1), "--settle", self.until/2]
            elif chart == "poincare":
                options = ["--settle", 0]
            elif chart == "data":
                options = ["--data", "data.csv", *self.match]
            numbers = self.attempt(chart.split(":")[0], "plot", *self.short, "--chart", chart, *options, to="chart.csv")
            if numbers and not options:
                drawable.append(chart)
            (self.folder / "chart.csv").unlink(missing_ok=True)
        for first in range(0, len(drawable), PANELS):
            panels = ",".join(drawable[first:first + PANELS])
            drawn = self.attempt("figure", "plot", *self.short, "--chart", panels, "--columns", 4, "--size", "1600x1100",
                                 "--dpi", 96, to=f"figure-{first//PANELS + 1}.png")
            self.require(drawn, "charts that have numbers are not drawn")
        for name in ("own.svg", "own.pdf"):
            self.require(self.attempt("figure", "plot", *self.short, "--caption", to=name), "its own figure is not drawn")
        film = self.attempt("animate", "animate", *self.short, "--speed", self.until, "--fps", 2, "--size", "480x270",
                            to="film.png")
        self.require(film, "it is not filmed")


def outcomes_of(oscilla, model, preset, charts, gallery):
    with tempfile.TemporaryDirectory() as folder:
        case = Case(oscilla, model, preset, pathlib.Path(folder))
        if case.try_runs():
            case.try_reports()
            case.try_fit()
            case.try_charts(charts)
        for figure in case.folder.glob("figure-*.png") if gallery else []:
            shutil.copy(figure, gallery / f"{case.name.replace(':', '.')}.{figure.name}")
    for outcome in case.outcomes:
        if outcome.fault:
            print(f"FAULT {outcome.fault}: oscilla {outcome.command}\n      {outcome.message}".rstrip(), flush=True)
    return case.outcomes


def print_messages(outcomes):
    """Lines that differ only in their numbers and quoted names count as one."""
    groups = collections.defaultdict(list)
    for outcome in outcomes:
        for line in outcome.message.splitlines():
            groups[re.sub(r"'[^' ]*'|-?\d[\d.e+-]*|" + outcome.case.split(":")[0], "#", line)].append((line, outcome))
    for _, group in sorted(groups.items()):
        line, first = group[0]
        labels = ", ".join(sorted({outcome.label for _, outcome in group}))
        print(f"\n{line}\n    {len(group)} times, from {labels}; as in: oscilla {first.command}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("oscilla", type=pathlib.Path, help="the program")
    parser.add_argument("cases", nargs="*", metavar="MODEL[:PRESET]", help="only these; by default all")
    parser.add_argument("--messages", action="store_true", help="print each distinct refusal and warning")
    parser.add_argument("--figures", type=pathlib.Path, metavar="FOLDER", help="keep the figures there")
    parser.add_argument("--jobs", type=int, default=1, help="cases at a time")
    arguments = parser.parse_args()
    oscilla = arguments.oscilla.resolve()
    listed = json.loads(subprocess.run([oscilla, "list", "--json"], capture_output=True, check=True).stdout)
    cases = [name.partition(":")[::2] for name in arguments.cases] or [
        (model["id"], preset) for model in listed["models"] for preset in ["", *model["presets"]]]
    charts = [chart["id"] for chart in listed["charts"]]
    if arguments.figures:
        arguments.figures.mkdir(parents=True, exist_ok=True)
    with concurrent.futures.ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = sum(pool.map(lambda case: outcomes_of(oscilla, *case, charts, arguments.figures), cases), [])
    if arguments.messages:
        print_messages(outcomes)
    faults = sum(bool(outcome.fault) for outcome in outcomes)
    refusals = sum(bool(outcome.status and not outcome.fault) for outcome in outcomes)
    print(f"\n{len(outcomes)} commands on {len(cases)} cases: {refusals} refuse with a reason, and {faults} are faulty.")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()

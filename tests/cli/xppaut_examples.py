"""xppaut_examples.py OSCILLA [NAME...]: runs the examples of Debian's xppaut package with both programs, and compares.

Every example either agrees in all its columns to XPPAUT's single precision, or is refused with its line. The model
file that `convert` writes must give the same bytes as the .ode file.
"""
import pathlib
import re
import subprocess
import sys
import tempfile

import numpy as np

EXAMPLES = pathlib.Path("/usr/share/doc/xppaut/examples/ode")
MUST_AGREE = 61  # docs/xppaut.md gives this count.
TOLERANCE = 2e-7  # Of a column's largest value. XPPAUT keeps floats, and prints 8 digits.

# Chaos parts two solutions in the end, so these are compared up to the given time. So are the ducks, in which
# XPPAUT's error in the time of each event adds up.
SHORTENED = {"duck": 300, "duckx": 300,
             "doubpend": 30, "idoubpend": 30, "geisel": 20, "itoy": 30, "toy_ok": 5, "lorenz": 15, "lorenz2": 15, "lor2": 15,
             "waterwheel": 20}
STIFF = {"fieldnoy"}
# XPPAUT finds an event by a straight line through a step, and so needs short ones.
STEPS_A_ROW = {"delta": 500, "duck": 5000, "duckx": 5000, "iaf": 500, "tyson": 500}


def run(*words, folder=None):
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=600, check=False)


def table_of_xppaut(text, options, folder):
    lines = re.sub(r"(?ms)^set .*?}", "", text).splitlines()  # With sets, it runs those instead.
    end = next((i for i, line in enumerate(lines) if re.fullmatch(r"d(one)?", line.strip())), len(lines))
    kept = [line for line in lines[:end] if not line.startswith("only ")]
    (folder / "example.ode").write_text("\n".join([*kept, "@ " + options, "done", ""]), "latin-1")
    (folder / "output.dat").unlink(missing_ok=True)
    run("xppaut", "-silent", "example.ode", folder=folder)  # It exits with 0 whatever happens.
    return np.loadtxt(folder / "output.dat", ndmin=2)


def difference(oscilla, path, folder):
    """The largest, relative to its column."""
    model = run(oscilla, "convert", path).stdout
    (folder / "converted.toml").write_text(model)
    method, step, until = re.search(r'integrator = "(.*)"\ndt = (.*)\nuntil = (.*)', model).groups()
    until = min(float(until), SHORTENED.get(path.stem, np.inf))
    ours = ["--until", str(until)]
    theirs = f"bound=1e300,maxstor=200000,trans=0,total={until}"
    steps = STEPS_A_ROW.get(path.stem, 1)
    if steps > 1:
        ours += ["--integrator", "dop853", "--rtol", "1e-12", "--atol", "1e-13"]
        theirs += f",meth=rungekutta,dt={float(step)/steps}"
    elif method not in ("rk4", "euler", "heun"):
        ours += ["--rtol", "1e-12", "--atol", "1e-13"]
        theirs += ",meth=cvode,toler=1e-12,atoler=1e-12" if path.stem in STIFF else ",meth=83dp,toler=1e-13,atoler=1e-13"
    result = run(oscilla, "run", path, *ours)
    if result.returncode != 0 or result.stdout != run(oscilla, "run", folder / "converted.toml", *ours).stdout:
        print(result.stderr)
        return np.inf
    own = np.loadtxt(result.stdout.splitlines()[1:], delimiter=",", ndmin=2)
    other = table_of_xppaut(path.read_text("latin-1"), f"{theirs},nout={steps}", folder)
    rows = min(len(own) - 1, len(other))  # Only Oscilla ends with a shorter step.
    if rows < len(own) - 2 or own.shape[1] != other.shape[1]:
        return np.inf
    other[:, 0] -= other[0, 0]
    return (abs(own[:rows] - other[:rows]).max(0)/np.maximum(abs(own).max(0), 1e-6)).max()


def main(oscilla, *names):
    paths = [EXAMPLES / f"{name}.ode" for name in names] or sorted(EXAMPLES.glob("*.ode"))
    if not paths:
        sys.exit("Install Debian's package xppaut, with its examples.")
    agreed = faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for path in paths:
            opened = run(oscilla, "convert", path)
            if opened.returncode == 0:
                gap = difference(oscilla, path, pathlib.Path(folder))
                good, words = gap <= TOLERANCE, f"differs by {gap:.1e}"
                agreed += good
            else:
                good = opened.returncode == 2 and re.search(re.escape(path.name) + r":\d+: ", opened.stderr)
                words = opened.stderr.strip().split(path.name)[-1]
            faults += not good
            print("ok   " if good else "FAULT", path.name, words, flush=True)
    print(f"{agreed} of {len(paths)} agree, and {faults} are faulty.")
    sys.exit(1 if faults or (agreed < MUST_AGREE and not names) else 0)


main(*sys.argv[1:])

"""Usage: check.py PROGRAM [--record]. Runs commands.txt and compares with expected/, or writes that folder."""
import json
import math
import re
import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
# They tell how long the work took, which no release promises.
COSTS = {"seconds", "iterations", "runs"}


def near(old, new, tolerance):
    return math.isclose(old, new, rel_tol=tolerance, abs_tol=tolerance)


def holds(old, new, tolerance):
    """Whether the JSON value `new` has all that `old` had."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(
            key in new and (key in COSTS or holds(value, new[key], tolerance)) for key, value in old.items())
    if isinstance(old, list) and old and isinstance(old[0], dict) and "id" in old[0]:
        by_id = {item["id"]: item for item in new}
        return all(holds(item, by_id.get(item["id"]), tolerance) for item in old)
    if isinstance(old, list) and old and isinstance(old[0], str):
        return [item for item in new if item in old] == old
    if isinstance(old, list):
        return len(old) == len(new) and all(holds(a, b, tolerance) for a, b in zip(old, new))
    if isinstance(old, (int, float)) and isinstance(new, (int, float)):
        return near(old, new, tolerance)
    return old == new


def same_cell(old, new, tolerance):
    try:
        return old == new or (tolerance > 0 and near(float(old), float(new), tolerance))
    except ValueError:
        return False


def difference(old, new, tolerance):
    """The first difference in words, or None."""
    (old_status, _, old_text), (new_status, _, new_text) = old.partition("\n"), new.partition("\n")
    if old_status != new_status:
        return f"{new_status}, not {old_status}"
    if old_text.startswith("{"):
        return None if holds(json.loads(old_text), json.loads(new_text), tolerance) else f"the JSON is\n{new_text}"
    old_lines, new_lines = old_text.splitlines(), new_text.splitlines()
    for old_line, new_line in zip(old_lines, new_lines):
        old_cells, new_cells = old_line.split(","), new_line.split(",")
        if len(old_cells) != len(new_cells) or not all(
                same_cell(a, b, tolerance) for a, b in zip(old_cells, new_cells)):
            return f"a line is\n  {new_line}\nand was\n  {old_line}"
    return None if len(old_lines) == len(new_lines) else f"{len(new_lines)} lines, not {len(old_lines)}"


def main():
    program = Path(sys.argv[1]).resolve()
    commands = re.findall(r"^([^#\s]+) (\S+) (.*)$", (HERE / "commands.txt").read_text("utf-8"), re.MULTILINE)
    failed = 0
    for name, tolerance, arguments in commands:
        result = subprocess.run([program, *shlex.split(arguments)], cwd=HERE, capture_output=True, encoding="utf-8")
        output = f"status {result.returncode}\n{result.stdout}"
        expected = HERE / "expected" / f"{name}.txt"
        if "--record" in sys.argv:
            expected.write_text(output, "utf-8")
        elif fault := difference(expected.read_text("utf-8"), output, float(tolerance)):
            print(f"oscilla {arguments}: {fault}\n{result.stderr}")
            failed += 1
    print(f"{len(commands) - failed} passed, {failed} failed")
    return 1 if failed or not commands else 0


sys.exit(main())

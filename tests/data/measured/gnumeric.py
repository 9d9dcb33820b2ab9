"""Makes gnumeric.xlsx in this folder. Gnumeric's ssconvert types the cells, works out the formulas and writes the file."""
import math
import subprocess
import tempfile
from pathlib import Path

DECAY = 0.08 / 0.5
OMEGA = math.sqrt(12 / 0.25 - DECAY**2)
rows = ["Clock,Position (m),Position (mm),Note"]
for i in range(200):
    t = i / 50
    x = 0.05 * math.exp(-DECAY * t) * (math.cos(OMEGA * t) + DECAY / OMEGA * math.sin(OMEGA * t))
    note = '"let go <early> & ""held"""' if i == 0 else "=1/0" if i == 1 else "TRUE" if i == 2 else ""
    rows.append(f"2025-03-14 12:{(58 + t) // 60:02.0f}:{(58 + t) % 60:06.3f},{x:.8f},=1000*B{i + 2},{note}")
with tempfile.TemporaryDirectory() as folder:
    Path(folder, "Cover").write_text("Spring lab,Group 3\nMass,0.25\nRate,50\n")
    Path(folder, "Data").write_text("\n".join(rows) + "\n")
    subprocess.run(["ssconvert", "-I", "Gnumeric_stf:stf_csvtab", "-T", "Gnumeric_Excel:xlsx2", "--recalc",
                    f"--merge-to={Path(__file__).resolve().with_suffix('.xlsx')}", "Cover", "Data"], cwd=folder, check=True)

"""Runs each script beside this file in PyTorch, and compares its end with Downhill's."""

import ast
import contextlib
import io
import pathlib
import runpy

here = pathlib.Path(__file__)
failed = False
for script in sorted(set(here.parent.glob("*.py")) - {here}):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(str(script))
    theirs, ours = (ast.literal_eval(line.split(":", 1)[1].strip()) for line in output.getvalue().splitlines()[:2])
    error = max(abs(theirs[name] - value) / max(abs(value), 1e-9) for name, value in ours.items())
    failed |= not error < 1e-9
    print(f"{script.name}: relative difference {error:.1e}")
raise SystemExit(failed)

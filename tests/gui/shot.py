"""Takes a screenshot: BASIN=build/src/app/basin tests/gui/shot.py OUT.png [OPTION...]"""

import argparse
import time

import harness

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("out")
parser.add_argument("--size", default="1280x720")
parser.add_argument("--open", nargs="*", default=[], metavar="FILE")
parser.add_argument(
    "--do", nargs="*", default=[], metavar="STEP", help="ACTION, ACTION=TARGET or key:KEY"
)
parser.add_argument("--pause", type=float, default=0.5, help="seconds after each step")
options = parser.parse_args()

harness.enter_session(options.size)
app = harness.App(*options.open)
try:
    time.sleep(options.pause)
    for step in options.do:
        if step.startswith("key:"):
            app.key(*step[4:].split(","))
        else:
            app.action(*step.split("=", 1))
        time.sleep(options.pause)
    harness.run("import", "-window", "root", options.out)
finally:
    app.kill()

"""Every benchmark, as Markdown: python -m benchmarks [--yardsticks DIR] [--icepool PYTHON] [SECTION ...]"""
import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import commands, engines, overnight

SECTIONS = {
    "sampler": engines.sampler,
    "cores": engines.cores,
    "exact": engines.exact,
    "wide": engines.wide,
    "auto": engines.auto,
    "startup": commands.startup,
    "commands": commands.every_command,
    "memory": commands.memory,
    "sweeps": overnight.sweeps,
    "tuner": overnight.tuner,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(SECTIONS)}")
    parser.add_argument(
        "--yardsticks", type=os.path.abspath, help="the folder of yardstick.c and icepool_duel.py"
    )
    parser.add_argument("--icepool", type=os.path.abspath, help="a Python that has icepool 2.2.2")
    options = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in options.sections or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            print(f"\n### {name}\n")
            for number, row in enumerate(SECTIONS[name](options)):
                print(
                    f"| {' | '.join(row)} |" + ("" if number else "\n" + "|---" * len(row) + "|"), flush=True
                )
            os.chdir(Path.home())


if __name__ == "__main__":
    main()

"""Run the benchmark's parts and print their figures as Markdown."""

import argparse
import platform
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from tests.benchmarks import tools

# Each is a module here, with a one-line docstring and `run()`.
PARTS = [
    "peers",
    "rules",
    "trees",
    "sweep",
    "scale",
    "predicting",
    "startup",
    "loading",
    "window",
    "grading",
]
LIBRARIES = (
    "numpy",
    "numba",
    "scikit-learn",
    "lightgbm",
    "xgboost" if sys.platform == "darwin" else "xgboost-cpu",
)


def processor():
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor()


def hardware():
    import numba
    import psutil
    from llvmlite import binding

    return (
        f"{processor()} ({binding.get_host_cpu_name()}), {numba.config.NUMBA_NUM_THREADS} threads, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB; {platform.system()} {platform.machine()}; "
        f"Python {platform.python_version()}, {', '.join(f'{name} {version(name)}' for name in LIBRARIES)}."
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--in-process", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part named {min(unknown)!r}; choose from {', '.join(PARTS)}")
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    if options.in_process:
        part = import_module(f"tests.benchmarks.{options.parts[0]}")
        print(f"### {part.__doc__.splitlines()[0].rstrip('.')}\n")
        part.run()
        return int(bool(tools.missed))
    print(f"{hardware()}\n")
    # A process each, so that no part finds another's imports or memory.
    command = [sys.executable, "-m", "tests.benchmarks", "--in-process"]
    failed = [name for name in options.parts or PARTS if subprocess.run([*command, name]).returncode]
    if failed:
        print(f"Failed, or missed a target: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())

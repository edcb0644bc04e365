"""Run the benchmarks: `python -m tests.benchmarks [NAME ...]`. Needs the extra `bench`."""

import platform
import sys

from tests.benchmarks import speed, strength

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        speed.engine,
        speed.open_spiel,
        speed.copying,
        speed.simulation,
        speed.processes,
        speed.environment,
        speed.cost,
        strength.strength,
        strength.house_rules,
        strength.endless,
    )
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"unknown benchmark {min(unknown)!r}: choose from {', '.join(BENCHMARKS)}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name in names:
        for label, result in BENCHMARKS[name]():
            print(f"{label}: {result}", flush=True)

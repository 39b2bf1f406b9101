#!/usr/bin/env python3
"""Scores `benchjudge run` on a Google Benchmark suite, with four benchmarks slowed in each trial.

The suite's "blind/" benchmarks, which wait or use threads, are slowed in every trial.
Options that this script does not know, such as --same-core and --budget, go to `benchjudge run`.
"""
import argparse
import json
import random
import shlex
import subprocess
import time
from collections import Counter


def run_trial(benchjudge: str, suite: str, slowed: list[str], percent: int,
              flags: list[str]) -> Counter[str]:
    command = [benchjudge, "run", "--harness", "google-benchmark", "--format", "json", *flags,
               "--baseline", shlex.quote(suite),
               "--candidate", f"PERCENT={percent} SLOW={','.join(slowed)} {shlex.quote(suite)}"]
    return score_run(command, slowed)


def score_run(command: list[str], slowed: list[str]) -> Counter[str]:
    start = time.monotonic()
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(done.returncode)
    tally: Counter[str] = Counter()
    for row in json.loads(done.stdout)["benchmarks"]:
        name = row["name"]
        group = "blind" if name.startswith("blind/") else "slowed" if name in slowed else "rest"
        tally[group] += 1
        tally[f"{group} {row['verdict']}"] += 1
        if row["verdict"] != ("unchanged" if group == "rest" else "regression"):
            codes = [note["code"] for note in row["notes"]]
            print(f"  {group}: {name} {row['verdict']} {row['interval']} {codes}")
    print(f"{time.monotonic() - start:.0f} s: {describe(tally)}", flush=True)
    return tally


def describe(tally: Counter[str]) -> str:
    hidden = ("slowed unchanged", "slowed improvement", "blind unchanged", "blind improvement")
    return (f"caught {tally['slowed regression']} of {tally['slowed']}, "
            f"waiting and threads {tally['blind regression']} of {tally['blind']}, "
            f"hidden {sum(tally[each] for each in hidden)}, "
            f"unchanged {tally['rest unchanged']} of {tally['rest']}, "
            f"false alarms {tally['rest regression'] + tally['rest improvement']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("benchjudge")
    parser.add_argument("suite")
    parser.add_argument("--trials", type=int, default=5)
    parser.add_argument("--percent", type=int, default=10, help="of extra work")
    parser.add_argument("--seed", type=int, default=1)
    arguments, flags = parser.parse_known_args()
    names = subprocess.check_output([arguments.suite, "--benchmark_list_tests"], text=True).split()
    blind = [name for name in names if name.startswith("blind/")]
    plain = [name for name in names if name not in blind]
    chooser = random.Random(arguments.seed)
    total: Counter[str] = Counter()
    for _ in range(arguments.trials):
        slowed = chooser.sample(plain, 4) + blind
        total += run_trial(arguments.benchjudge, arguments.suite, slowed, arguments.percent, flags)
    print(f"in all: {describe(total)}")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Scores `benchjudge run` on live_suite, with four benchmarks slowed by a tenth in each trial.

Options that this script does not know, such as --same-core and --budget, go to `benchjudge run`.
"""
import argparse
import json
import random
import shlex
import subprocess
import time
from collections import Counter


def run_trial(benchjudge: str, suite: str, slowed: list[str], flags: list[str]) -> Counter[str]:
    command = [benchjudge, "run", "--harness", "google-benchmark", "--format", "json", *flags,
               "--baseline", shlex.quote(suite),
               "--candidate", f"SLOW={','.join(slowed)} {shlex.quote(suite)}"]
    start = time.monotonic()
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(done.returncode)
    tally: Counter[str] = Counter()
    for row in json.loads(done.stdout)["benchmarks"]:
        group = "slowed" if row["name"] in slowed else "rest"
        tally[group] += 1
        tally[f"{group} {row['verdict']}"] += 1
        if row["verdict"] != ("regression" if group == "slowed" else "unchanged"):
            codes = [note["code"] for note in row["notes"]]
            print(f"  {group}: {row['name']} {row['verdict']} {row['interval']} {codes}")
    print(f"{time.monotonic() - start:.0f} s: {describe(tally)}", flush=True)
    return tally


def describe(tally: Counter[str]) -> str:
    return (f"caught {tally['slowed regression']} of {tally['slowed']}, "
            f"hidden {tally['slowed unchanged'] + tally['slowed improvement']}, "
            f"unchanged {tally['rest unchanged']} of {tally['rest']}, "
            f"false alarms {tally['rest regression'] + tally['rest improvement']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("benchjudge")
    parser.add_argument("suite")
    parser.add_argument("--trials", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    arguments, flags = parser.parse_known_args()
    names = subprocess.check_output([arguments.suite, "--benchmark_list_tests"], text=True).split()
    chooser = random.Random(arguments.seed)
    total: Counter[str] = Counter()
    for _ in range(arguments.trials):
        total += run_trial(arguments.benchjudge, arguments.suite, chooser.sample(names, 4), flags)
    print(f"in all: {describe(total)}")


if __name__ == "__main__":
    main()

"""Checks that each header includes only what its layer may (docs/architecture.md)."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"](.*?)[>"]', re.MULTILINE)
# What each layer may include besides itself, core/ and version.hpp.
LAYERS: dict[str, list[str]] = {
    "core/": [],
    "io/": [],
    "stats/": [],
    "measure/": ["io/save.hpp"],
    "compare/": ["stats/", "measure/", "experiment/"],
    "experiment/": ["stats/", "measure/", "compare/"],
    "history/": ["stats/", "compare/"],
    "report/": ["compare/result.hpp", "history/result.hpp", "io/detail/syntax/", "io/detail/text/"],
    "adapters/": [""],
    "benchjudge.hpp": ["collect.hpp", "compare/", "experiment/", "history/", "io/", "measure/",
                       "report/", "stats/"],
    "collect.hpp": ["measure/", "io/save.hpp"],
    "version.hpp": [],
}
# The one place where each library may be included.
INCLUDED_BY = {
    "boost/nowide/": "io/detail/text/encoding.hpp",
    "boost/": "stats/detail/distributions.hpp",
    "fmt/": "report/detail/format.hpp",
    "benchmark/": "adapters/",
    "catch2/": "adapters/",
}


def fault_of(header: str, included: str) -> str | None:
    layer = next((name for name in LAYERS if header.startswith(name)), None)
    if layer is None:
        return "it belongs to no layer"
    if included.startswith("benchjudge/"):
        ours = included.removeprefix("benchjudge/")
        allowed = (layer, "core/", "version.hpp", *LAYERS[layer])
        return None if ours.startswith(allowed) else f"{layer} may not depend on that"
    if re.fullmatch(r"[a-z_]+|(sys/)?[a-z_]+\.h", included):  # The standard library or the system.
        return None
    place = next((place for prefix, place in INCLUDED_BY.items()
                  if included.startswith(prefix)), None)
    if place is None:
        return "it is neither <benchjudge/...> nor a known dependency"
    return None if header.startswith(place) else f"only {place} may include that"


def main() -> int:
    assert fault_of("stats/a.hpp", "benchjudge/compare/result.hpp")
    assert fault_of("core/a.hpp", "fmt/format.h")
    assert fault_of("io/a.hpp", "../stats/a.hpp")
    root = ROOT / "include" / "benchjudge"
    includes = [(path.relative_to(root).as_posix(), included)
                for path in sorted(root.rglob("*.hpp"))
                for included in INCLUDE.findall(path.read_text("utf-8"))]
    faults = [f"{header} includes {included}, but {fault}" for header, included in includes
              if (fault := fault_of(header, included))]
    print(*faults, f"{len(includes)} includes, {len(faults)} faults", sep="\n")
    return 0 if includes and not faults else 1


if __name__ == "__main__":
    sys.exit(main())

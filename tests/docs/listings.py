"""listings.py OUTPUT: gathers the C++ listings of the manual into one source file."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    """Each fenced block's first line number and text."""
    text = page.read_text(encoding="utf-8")
    for found in re.finditer(rf"^```{language}\n(.*?)^```", text, re.M | re.S):
        yield text.count("\n", 0, found.start(1)) + 1, found[1]


def source():
    includes, bodies = ['#include "context.hpp"\n'], []
    for page in PAGES:
        for line, code in blocks(page, "cpp"):
            includes += re.findall(r"^#include.*\n", code, re.M)
            code = f'#line {line} "{page.as_posix()}"\n' + re.sub(r"(?m)^#include.*", "", code)
            if "int main()" in code:
                body = code.replace("int main()", "void program()")
            else:
                body = f"void fragment() {{\n{code}}}\n"
            bodies.append(f"namespace listing{len(bodies)} {{\n{body}}}\n")
    return "".join(includes + bodies) + "int main() {}\n"


if __name__ == "__main__":
    output, text = Path(sys.argv[1]), source()
    if not output.exists() or output.read_text(encoding="utf-8") != text:
        output.write_text(text, encoding="utf-8")

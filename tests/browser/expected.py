"""Where the sample reports are, and what `hostile_names` in samples.hpp must look like."""
import os
from pathlib import Path

REPORTS = Path(os.environ["BENCHJUDGE_REPORTS"])
TITLE = "@team <b>#1</b> *x*"
NAMES = [
    "a|b", "vector<int>", "*", "*a* _b_ ~~c~~", "@someone", "=1+1", " -1+1", "+1", "a\\|b\\",
    "`a`` b", "#12 GH-12 :smile: $x$", "[a](b) ![c](d) www.example.com a@example.com",
    "</td></table></details><script>document.title='run'</script>",
    "'\"><img src=x> &amp; ]]> -->",
    r"line\nbreak", r"\x1b[2J\r", r"\xff\u200b\uffff", 'a,"b";c', "排序",
]

"""The CPU JPEG decoder's files share one namespace for each vector target, with nothing local.

Of two inline functions with one name, the linker silently keeps one, wherever they are not inlined.
"""

import re
from collections import Counter
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "src/codecs/jpeg/cpu"
DEFINITION = re.compile(r"^(?:struct (\w+) \{|\w[^=(\n]* (\w+)\()", re.MULTILINE)


@pytest.mark.skipif(not FOLDER.exists(), reason="needs the source tree")
def test_no_two_files_of_the_jpeg_decoder_define_one_name():
    counts = Counter()
    for path in FOLDER.glob("*.cpp"):
        _, _, rest = path.read_text("utf-8").partition("HWY_BEFORE_NAMESPACE();")
        counts.update({a or b for a, b in DEFINITION.findall(rest.partition("HWY_AFTER")[0])})
    assert "move_of" in counts
    assert [name for name, count in counts.items() if count > 1] == []

"""Draw the README's picture from a real run: python examples/picture.py docs/diff.svg"""

import io
import re
import sys
from pathlib import Path

from rich.console import Console

from lexsimp import Simplifier
from lexsimp.report.terminal import report

simplifier = Simplifier()
result = simplifier.rewrite_file(Path(__file__).with_name("avviso.txt"))
console = Console(record=True, width=96, file=io.StringIO())
for piece in report("examples/avviso.txt", result.paragraphs, simplifier.reader):
    console.print(piece)
picture = console.export_svg(title="lexsimp rewrite examples/avviso.txt", unique_id="diff")
# Without its web fonts, the picture asks nothing of the network.
Path(sys.argv[1]).write_text(re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S), "utf-8")

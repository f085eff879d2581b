"""Wall time and peak memory of whole commands, on Linux: python benchmarks/commands.py [model]

With `model`, it times the default model, which must be on disk. Without, everything else.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

NOTICE = (Path(__file__).parents[1] / "examples" / "avviso.txt").read_text(encoding="utf-8")


def timed(name: str, *arguments: object, stdin: str = "", **environment: str) -> None:
    command = [sys.executable, *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, env=os.environ | environment, **quiet
    )
    with process.stdin as pipe:
        pipe.write(stdin.encode())
    _, status, usage = os.wait4(process.pid, 0)
    seconds, failed = time.perf_counter() - start, " FAILED" * bool(status)
    print(f"{name:44}{seconds:7.2f} s {usage.ru_maxrss / 1e6:6.2f} GB{failed}", flush=True)


def lexsimp(name: str, *arguments: object, **options: str) -> None:
    timed(name, "-m", "lexsimp", *arguments, **options)


def with_model(folder: Path) -> None:
    sentence, cache = NOTICE.split("\n\n")[1], {"LEXSIMP_CACHE": str(folder)}
    timed("import transformers' model classes", "-c", "from transformers import SmolLM3ForCausalLM")
    lexsimp("first run: converts the weights", "rewrite", stdin="Occorre espletare.", **cache)
    lexsimp("one new sentence", "rewrite", stdin=sentence, **cache)
    lexsimp("the same sentence again", "rewrite", stdin=sentence, **cache)
    lexsimp("the example notice", "rewrite", "--no-cache", stdin=NOTICE, **cache)
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        lexsimp("the same, with one core taken", "rewrite", "--no-cache", stdin=NOTICE, **cache)
        busy.kill()


def without_model(folder: Path) -> None:
    lexsimp("--version", "--version")
    lexsimp("--help", "--help")
    lexsimp("check, the example notice", "check", stdin=NOTICE)
    for words in (100_000, 1_000_000):
        text = f"{NOTICE}\n" * (words // len(NOTICE.split()))
        lexsimp(f"check, {words:,} words", "check", "--format", "json", stdin=text)
    # Once the notice is cached, what is left is the cost of the files themselves.
    lexsimp("rewrite, to fill the cache", "rewrite", stdin=NOTICE)
    for count in (100, 1000):
        (inputs := folder / f"in{count}").mkdir()
        for number in range(count):
            (inputs / f"{number}.md").write_text(NOTICE, encoding="utf-8")
        lexsimp(f"rewrite, {count} cached files", "rewrite", inputs, "-o", folder / f"out{count}")
    import docx

    for copies in (60, 600):
        document = docx.Document()
        for paragraph in NOTICE.split("\n\n") * copies:
            document.add_paragraph(paragraph.strip())
        document.save(source := str(folder / f"{copies}.docx"))
        name = f"rewrite, cached DOCX of {copies * len(NOTICE.split()):,} words"
        lexsimp(name, "rewrite", source, "-o", folder / f"{copies}-out.docx", "--track-changes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (with_model if sys.argv[1:] == ["model"] else without_model)(Path(scratch))

"""What the statistical benchmarks share: running many battles, and resuming after an interruption."""

import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Case = tuple[str | int, ...]
_SOURCES = (
    "game/defilade/rules",
    "game/defilade/terrain",
    "game/defilade/survey",
    "game/defilade/sim",
    "game/defilade/ai",
    "assets",
    "maps",
)


def run(
    name: str, fight: Callable[[Case], dict[str, Any]], cases: Sequence[Case], jobs: int
) -> dict[Case, dict[str, Any]]:
    """Each case's result. Finished ones are kept in .benchmarks/ for as long as the rules, AI and data stand."""
    log = ROOT / ".benchmarks" / f"{name}-{_fingerprint(Path(sys.argv[0]))}.jsonl"
    log.parent.mkdir(exist_ok=True)
    results = {}
    for line in log.read_text().splitlines() if log.exists() else ():
        if line.endswith("]"):  # an interruption can cut the last line short
            case, result = json.loads(line)
            results[tuple(case)] = result
    left = [case for case in cases if case not in results]
    with log.open("a") as file, ProcessPoolExecutor(jobs) as pool:
        for done, (case, result) in enumerate(zip(left, pool.map(fight, left), strict=True), 1):
            results[case] = result
            print("\n" + json.dumps([case, result]), end="", file=file, flush=True)
            if sys.stderr.isatty():
                print(f"\r{done} of {len(left)}", end="\n" * (done == len(left)), file=sys.stderr)
    return {case: results[case] for case in cases}


def table(rows: Sequence[tuple[str, str, str, bool]]) -> bool:
    """Print (what, must hold, measured, holds) as Markdown, and return whether they all hold."""
    print("| What | Must hold | Measured | Holds |\n|---|---|---|---|")
    for what, bar, measured, holds in rows:
        print(f"| {what} | {bar} | {measured} | {'yes' if holds else 'NO'} |")
    return all(holds for *_, holds in rows)


def _fingerprint(script: Path) -> str:
    digest = hashlib.sha256(script.read_bytes())
    for folder in (*_SOURCES, "game/defilade/content/generator", "game/defilade/campaign"):
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in (".py", ".toml", ".tmx"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]

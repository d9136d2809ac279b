"""How costs grow with the archive: builds a site of each size, and prints the figures side by side.

    python benchmarks/growth.py articles.jsonl events.jsonl scratch/growth --opml URL

large_site.py describes the two files. Sites in the folder are used again.
With --opml, a list of up to 50 local feeds, it also measures refreshing and serving, on a copy of each site;
set PNFS_ALLOWED_NETWORKS and PNFS_HOST_DELAY=0 for them.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

SIZES = (10_000, 100_000)


def run(script: str, site: Path, *arguments: object) -> str:
    command = [sys.executable, str(Path(__file__).with_name(script)), *map(str, arguments)]
    environment = {**os.environ, "PNFS_DATA_DIR": str(site), "DATABASE_URL": "", "REDIS_URL": ""}
    environment["OPENBLAS_NUM_THREADS"] = "1"  # as in the site; these scripts import NumPy before it
    return subprocess.check_output(command, env=environment, text=True)


def running_costs(site: Path, opml: str) -> dict[str, float]:
    with TemporaryDirectory(dir=site.parent) as copy:
        shutil.copytree(site, copy, dirs_exist_ok=True)
        return dict(json.loads(run("running_costs.py", Path(copy), opml)))


def print_pages(small: dict[str, Any], large: dict[str, Any]) -> None:
    print(
        "| CPU ms, median / p95 | 10,000 | 100,000 | Growth of p95 | Times Latest | Queries |\n"
        + "|---" * 6
        + "|"
    )
    for name, page in large.items():
        times = [f"{each['median']:.0f} / {each['p95']:.0f}" for each in (small[name], page)]
        ratios = page["p95"] / small[name]["p95"], page["median"] / large["Latest"]["median"]
        print("|", " | ".join([name, *times, *(f"{each:.2f}" for each in ratios), str(page["queries"])]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("articles", "events", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--opml")
    args = parser.parse_args()
    sites = [args.folder / str(size) for size in SIZES]
    for size, site in zip(SIZES, sites, strict=True):
        if not site.exists():
            run("large_site.py", site, args.articles, args.events, "--stored", size)
    print_pages(*(json.loads(run("page_times.py", site)) for site in sites))
    if args.opml:
        small, large = (running_costs(site, args.opml) for site in sites)
        print("\n| | 10,000 | 100,000 | Growth |\n" + "|---" * 4 + "|")
        for name in large:
            print(f"| {name} | {small[name]:,.1f} | {large[name]:,.1f} | {large[name] / small[name]:.2f} |")


if __name__ == "__main__":
    main()

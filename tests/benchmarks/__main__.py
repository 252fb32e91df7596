"""Runs each benchmark in a process of its own, so that one's memory and threads don't touch the next."""

import json
import os
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.figures import figures_of


def names():
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    return [file.stem for file in files if "\ndef measure(" in file.read_text("utf-8")]


def line(figure):
    target = "" if figure.at_most is None else f"{'within' if figure.holds else 'OVER'} {figure.at_most:g}"
    if figure.at_least is not None:
        target = f"{'reaches' if figure.holds else 'UNDER'} {figure.at_least:g}"
    return f"{figure.key:34}{figure.value:10.3f} {figure.unit:6}{target:13}{figure.detail}"


def main():
    parser = ArgumentParser("scripts/bench", description="Measure Headlong against its baselines.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(names())}")
    parser.add_argument("--quick", action="store_true", help="fewer repeats, and the smaller sizes")
    parser.add_argument("--json", action="store_true", help="print one JSON object, by key")
    options = parser.parse_args()
    if unknown := set(options.names) - set(names()):
        parser.error(f"no benchmark named {min(unknown)}")

    figures = []
    for name in options.names or names():
        with TemporaryDirectory() as home, ProcessPoolExecutor(1, get_context("spawn")) as process:
            os.environ["HEADLONG_HOME"] = home
            measured = process.submit(figures_of, name, options.quick).result()
        figures += measured
        print(*map(line, measured), sep="\n", file=sys.stderr if options.json else sys.stdout, flush=True)
    if options.json:
        values = {figure.key: figure.value for figure in figures}
        print(json.dumps(values | {"details": [asdict(figure) for figure in figures]}, indent=1))


if __name__ == "__main__":
    main()

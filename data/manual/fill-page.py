#!/usr/bin/env python3
"""Fills a manual page from a program's --help: fill-page.py TEMPLATE PROGRAM VERSION DATADIR OUT"""

import os
import re
import subprocess
import sys
from pathlib import Path


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")
    return re.sub(r"[^ -~]", lambda match: rf"\[u{ord(match[0]):04X}]", text)


def read_help(*command: str) -> str:
    # --help leaves by exit(), in the middle of parsing, which a leak checker would report.
    environment = {"LC_ALL": "C", "CHARSET": "UTF-8", "ASAN_OPTIONS": "detect_leaks=0"}
    return subprocess.check_output(
        [*command, "--help"], env={**os.environ, **environment}, encoding="utf-8"
    )


def format_options(help_text: str) -> list[str]:
    lines = []
    for name, value, meaning in re.findall(r"^  (--[\w-]+)(?:=(\S+))? +(.*)", help_text, re.M):
        term = rf"\fB{escape(name)}\fR" + (rf" \fI{escape(value)}\fR" if value else "")
        lines += [".TP", term, rf"\&{escape(meaning)}."]
    return lines


def format_commands(program: str) -> list[str]:
    lines = []
    for name, summary in re.findall(r"^  (\w+) +(.*)", read_help(program), re.M):
        help_text = read_help(program, name)
        usage = help_text.splitlines()[1].strip()
        lines += [f'.SS "{escape(usage)}"', f"{escape(summary)}.", *format_options(help_text)]
    return lines


def main(template: str, program: str, version: str, data_dir: str, out: str) -> None:
    program = os.path.abspath(program)
    fillers = {
        "VERSION": lambda: [version],
        "DATADIR": lambda: [escape(data_dir)],
        "OPTIONS": lambda: format_options(read_help(program)),
        "COMMANDS": lambda: format_commands(program),
    }
    text = Path(template).read_text(encoding="utf-8")
    page = re.sub(r"@([A-Z]+)@", lambda match: "\n".join(fillers[match[1]]()), text)
    Path(out).write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Checks that the window serves those who use no pointer, a screen reader, or another language."""

import re

import harness
from harness import Atspi

CONTROLS = {
    "check box", "combo box", "entry", "image", "list", "progress bar", "push button",
    "radio button", "slider", "spin button", "table", "text", "toggle button",
}  # fmt: skip
PAGES = {
    "semantic": "network twin unfolded basins space weights experiments edit",
    "two-units": "flow energy",
    "nef": "network memory demos",
}

"""Runs a command on the harness's private display: on_display.py WIDTHxHEIGHT COMMAND..."""

import os
import sys

import harness

harness.enter_session(sys.argv[1])
os.execv(sys.argv[2], sys.argv[2:])

"""A window to drag one file from. It touches FILE.entered, .begun and .accepted in turn."""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "4.0", "Gdk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402


def mark(stage, reached=True):
    if reached:
        Path(f"{sys.argv[1]}.{stage}").touch()


def watch(source, drag):
    mark("begun")
    drag.connect("notify::selected-action", lambda *_: mark("accepted", drag.get_selected_action()))


loop = GLib.MainLoop()
uris = GLib.Bytes(Gio.File.new_for_path(sys.argv[1]).get_uri().encode() + b"\r\n")
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris))
source.connect("drag-begin", watch)
source.connect("drag-end", lambda *_: loop.quit())
window = Gtk.Window(title="Drag source", default_width=200, default_height=200)
window.add_controller(source)
motion = Gtk.EventControllerMotion()
motion.connect("motion", lambda *_: mark("entered"))
window.add_controller(motion)
window.present()
loop.run()

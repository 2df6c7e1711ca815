"""Drives the real program on a private display and bus, with keys, clicks and actions.

A test file subclasses `WindowTest` and ends with `harness.main()`. Nothing here sleeps for a set
time: every look-up waits for its condition, so tests hold on a loaded machine.
$BASIN and $BASIN_CLI name the programs; screenshots go to $BASIN_SHOTS, if it is set.
"""

import csv
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import gi
from gi.repository import Gio, GLib

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi  # noqa: E402

APP_ID = "org.basin_workbench.Basin"
APP_PATH = "/" + APP_ID.replace(".", "/")
LEAVES = {"label", "image", "scroll bar", "combo box", "page tab", "slider"}
MOST_PADDING = 20
# GTK 4.8 leaks the X11 stream that it reads a drop from.
FOR_DROPS = {"ASAN_OPTIONS": "detect_leaks=0"}
# A resting pointer raises a tooltip, which would pass for a window and get into screenshots.
PARK = ("mousemove", 0, 0)
PATIENCE = float(os.environ.get("BASIN_PATIENCE", 90))


def run(*command):
    return subprocess.run(
        [str(part) for part in command], check=True, capture_output=True, text=True
    ).stdout


def get_focus():
    """The X window that has it, or "" if none has."""
    return subprocess.run(["xdotool", "getwindowfocus"], capture_output=True, text=True).stdout.strip()


def cli(*arguments):
    return run(os.environ["BASIN_CLI"], *arguments)


def make_spanish_locale(folder):
    """Builds it in the folder, since few machines have it, and gives the environment that uses it."""
    run("localedef", "-i", "es_ES", "-f", "UTF-8", folder / "es_ES.UTF-8")
    return {
        "LANGUAGE": "es",
        "LC_ALL": "es_ES.UTF-8",
        "LOCPATH": str(folder),
        "LSAN_OPTIONS": "detect_leaks=0",  # the C library leaks its copy of LOCPATH
    }


def enter_session(size="1280x720"):
    """Runs this script again inside a display, a bus and a home of its own."""
    if os.environ.get("BASIN_GUI_SESSION"):
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        reader, writer = os.pipe()
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-noreset"],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        environment = {
            name: value
            for name, value in os.environ.items()
            if not re.match("XDG_|WAYLAND_|LC_|AT_SPI|GTK_|NO_AT_BRIDGE", name)
        }
        environment.update(
            BASIN_GUI_SESSION="1",
            DISPLAY=":" + os.fdopen(reader).readline().strip(),
            HOME=home,
            XDG_RUNTIME_DIR=home,
            LANG="C.UTF-8",
            LANGUAGE="",
            GDK_BACKEND="x11",
            GDK_DEBUG="gl-disable",
            GDK_DISABLE="gl,vulkan",
            GIO_USE_VFS="local",
            GSETTINGS_BACKEND="memory",
            G_DEBUG="",
        )
        settings = Path(home, ".config/gtk-4.0/settings.ini")
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-enable-animations=0\ngtk-font-name=Cantarell 11\n")
        # Openbox crashes under the allocator settings that are meant to catch our own faults.
        manager = subprocess.Popen(
            ["openbox"],
            env={**environment, "G_SLICE": "", "MALLOC_PERTURB_": "0"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            # The bus's own chatter goes nowhere, and the script's goes where it did.
            script = ["sh", "-c", 'exec "$@" 2>&3', "sh", sys.executable, *sys.argv]
            quiet = ["sh", "-c", 'exec dbus-run-session -- "$@" 3>&2 2>/dev/null', "sh"]
            status = subprocess.call(quiet + script, env=environment)
        finally:
            for process in manager, server:
                process.terminate()
                process.wait()
    sys.exit(status)


def main(size="1280x720"):
    enter_session(size)
    unittest.main(verbosity=2)


def get_name(node):
    """GTK names a button with a mnemonic "_Save Save"."""
    name = node.get_name() or ""
    half = len(name) // 2
    return name[half + 1 :] if name[:half].replace("_", "") == name[half + 1 :] != "" else name


def get_role(node):
    """Only newer GTK tells toggle buttons from others."""
    return node.get_role_name().replace("toggle button", "push button")


def walk(node, into_lists, hidden_pages):
    """What is in sight. GTK lists a stack's hidden pages too, so their tabs tell them apart."""
    states, role, name = node.get_state_set(), node.get_role_name(), node.get_name()
    if not states.contains(Atspi.StateType.VISIBLE) or (role == "panel" and name in hidden_pages):
        return
    if role == "page tab" and not states.contains(Atspi.StateType.SELECTED):
        hidden_pages.add(name)
    yield node
    if role not in LEAVES and (into_lists or (role, name) != ("list", "Patterns")):
        for index in range(node.get_child_count()):
            child = node.get_child_at_index(index)
            if child:
                yield from walk(child, into_lists, hidden_pages)


def measure_lost_padding(node):
    """After 4.8, GTK's positions leave out the padding of each container around a widget.

    That is half of the room which a container's children leave, unless they are far from filling it.
    """
    lost = [0, 0]
    if node.get_application().get_toolkit_version().startswith("4.8."):
        return lost
    while (node := node.get_parent()).get_role_name() != "application":
        outer = node.get_extents(Atspi.CoordType.WINDOW)
        children = (node.get_child_at_index(i) for i in range(node.get_child_count()))
        boxes = [child.get_extents(Atspi.CoordType.WINDOW) for child in children if child]
        boxes = [box for box in boxes if 0 < box.width <= outer.width and box.height > 0]
        for axis, (start, size) in enumerate([("x", "width"), ("y", "height")] if boxes else []):
            first = min(getattr(box, start) for box in boxes)
            last = max(getattr(box, start) + getattr(box, size) for box in boxes)
            padding = getattr(outer, start) + (getattr(outer, size) - first - last) / 2
            lost[axis] += padding if 0 < padding <= MOST_PADDING else 0
    return lost


class App:
    """One run of the program. Names are regular expressions for a whole accessible name."""

    def __init__(self, *arguments, **environment):
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        self.process = None
        self.errors = tempfile.TemporaryFile("w+", errors="replace")
        self.wait(lambda: not self._has_owner(), "an earlier run to leave the bus")
        self.wait(lambda: run("xdotool", "get_desktop"), "the window manager")
        run("xdotool", *PARK)
        self.process = subprocess.Popen(
            [os.environ["BASIN"], *map(str, arguments)],
            env={**os.environ, "G_DEBUG": "fatal-warnings", **environment},
            stderr=self.errors,
        )
        self.window_id = self.wait(lambda: self.list_windows()[0], "the window")
        self.wait(self._get_root, "the accessible tree")

    def _has_owner(self):
        name = "org.freedesktop.DBus"
        return self._call(name, "/", name, "NameHasOwner", GLib.Variant("(s)", (APP_ID,)))[0]

    def _call(self, name, path, interface, method, arguments):
        return self.bus.call_sync(
            name, path, interface, method, arguments, None, 0, int(PATIENCE * 1000)
        ).unpack()

    def list_windows(self):
        return run("xdotool", "search", "--onlyvisible", "--pid", self.process.pid).split()

    def _get_root(self):
        desktop = Atspi.get_desktop(0)
        for index in range(desktop.get_child_count()):
            application = desktop.get_child_at_index(index)
            if application and application.get_process_id() == self.process.pid:
                return application
        return None

    def wait(self, condition, what="a condition", or_exit=False):
        """Gives the condition's first true value. Widgets may vanish while it looks at them."""
        deadline = time.monotonic() + PATIENCE
        trouble = None
        while time.monotonic() < deadline:
            if self.process and self.process.poll() is not None:
                if or_exit:
                    return None
                raise AssertionError(f"ended with {self.process.returncode}, awaiting {what}")
            try:
                value = condition()
                if value:
                    return value
            except (GLib.Error, subprocess.CalledProcessError, IndexError) as error:
                trouble = error
            time.sleep(0.03)
        self.screenshot("timeout")
        shown = [get_name(node) for node in self.list_nodes() if node.get_role_name() == "label"]
        self.kill()
        raise AssertionError(f"gave up waiting for {what} ({trouble}); saw {shown}")

    # Looking.

    def list_nodes(self, into_lists=False, within=None):
        root = within or self._get_root()
        for index in range(root.get_child_count() if root else 0):
            child = root.get_child_at_index(index)
            if child:
                yield from walk(child, into_lists, set())

    def list_names(self, **options):
        return [name for node in self.list_nodes(**options) if (name := get_name(node))]

    def find_all(self, name, role=None, **options):
        return [
            node
            for node in self.list_nodes(**options)
            if re.fullmatch(name, get_name(node), re.S) and role in (None, get_role(node))
        ]

    def find(self, name, role=None, index=0, **options):
        return self.wait(lambda: self.find_all(name, role, **options)[index], f"“{name}”")

    def expect(self, name, role=None):
        """Waits for a label or a control, and gives the match of its name."""

        def look():
            names = (get_name(node) for node in self.find_all(name, role))
            return next((re.fullmatch(name, text, re.S) for text in names), None)

        return self.wait(look, f"“{name}”")

    def expect_gone(self, name, role=None):
        self.wait(lambda: not self.find_all(name, role), f"“{name}” to go")

    def expect_figure(self, title, pattern):
        """Waits until a figure's description holds the pattern, and gives the match."""
        node = self.find(title, "image")

        def look():
            return re.search(pattern, node.get_description() or "", re.S)

        return self.wait(look, f"“{pattern}” in {title}, which began with “{node.get_description()}”")

    def read_text(self, name):
        node = self.find(name, "text")
        return Atspi.Text.get_text(node, 0, node.get_character_count())

    def screenshot(self, name):
        folder = os.environ.get("BASIN_SHOTS")
        if folder:
            run("import", "-window", "root", Path(folder, name + ".png"))

    # Acting.

    def action(self, name, target=None):
        """Activates one of the window's actions. A target is a string, or a GLib.Variant."""
        if isinstance(target, str):
            target = GLib.Variant("s", target)
        arguments = GLib.Variant("(sava{sv})", (name, [] if target is None else [target], {}))
        self._call(APP_ID, APP_PATH + "/window/1", "org.gtk.Actions", "Activate", arguments)

    def describe_action(self, name):
        """Gives whether it is enabled, and its state or None."""
        arguments = GLib.Variant("(s)", (name,))
        enabled, _, state = self._call(
            APP_ID, APP_PATH + "/window/1", "org.gtk.Actions", "Describe", arguments
        )[0]
        return enabled, state[0] if state else None

    def _await_focus(self):
        """On a busy machine the window manager may not hand the focus back after a dialog."""

        def has_focus():
            if get_focus() in self.list_windows():
                return True
            run("xdotool", "windowactivate", self.window_id)
            return False

        self.wait(has_focus, "focus")

    def key(self, *keys):
        self._await_focus()
        run("xdotool", "key", *keys)

    def type(self, text):
        self._await_focus()
        run("xdotool", "type", "--delay", 2, "--", text)

    def locate(self, node, across=0.5, down=0.5):
        """A point on the screen, by shares of a widget in the main window, once it has a size."""

        def measure():
            box = node.get_extents(Atspi.CoordType.WINDOW)
            return box if box.width > 0 and box.height > 0 else None

        box = self.wait(measure, "a size")
        frame = self._get_root().get_child_at_index(0).get_extents(Atspi.CoordType.WINDOW)
        lost_x, lost_y = self.wait(lambda: measure_lost_padding(node), "a position")
        shell = run("xdotool", "getwindowgeometry", "--shell", self.window_id)
        window = {key: int(value) for key, value in re.findall(r"(\w+)=(-?\d+)", shell)}
        left = window["X"] + (window["WIDTH"] - frame.width) // 2 - frame.x + lost_x
        top = window["Y"] + (window["HEIGHT"] - frame.height) // 2 - frame.y + lost_y
        return round(left + box.x + across * box.width), round(top + box.y + down * box.height)

    def click(self, name, role=None, across=0.5, down=0.5, button=1, **options):
        point = self.locate(self.find(name, role, **options), across, down)
        run("xdotool", "mousemove", *point, "click", button, *PARK)

    def drag(self, name, role, start, end, **options):
        """From one (across, down) of a widget to another."""
        node = self.find(name, role, **options)
        (x, y), (to_x, to_y) = self.locate(node, *start), self.locate(node, *end)
        run("xdotool", "mousemove", x, y, "mousedown", 1)
        for step in range(1, 5):
            run("xdotool", "mousemove", x + (to_x - x) * step // 4, y + (to_y - y) * step // 4)
        run("xdotool", "mouseup", 1, *PARK)

    def drop(self, path):
        """Drags a file onto the window from another program's."""
        source = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("drag_source.py"), path],
            env={**os.environ, "GTK_A11Y": "none", "GSK_RENDERER": "cairo"},
        )
        try:
            search = ["xdotool", "search", "--onlyvisible", "--name", "^Drag source$"]
            window = self.wait(lambda: run(*search).split()[0], "the source of the drag")
            x, y = self.locate(self.find("Network", "image"))

            def wiggle(stage, *first):
                run("xdotool", "mousemove", *first, "mousemove_relative", 12, 12)
                return Path(f"{path}.{stage}").exists()

            self.wait(lambda: wiggle("entered", "--window", window, 60, 60), "the source to wake")
            run("xdotool", "mousedown", 1)
            self.wait(lambda: wiggle("begun", "--window", window, 100, 100), "the drag to begin")
            self.wait(lambda: wiggle("accepted", x, y), "the window to accept the drag")
            run("xdotool", "mouseup", 1)
            source.wait(PATIENCE)
        finally:
            source.kill()
            source.wait()

    def press(self, name, role="push button", **options):
        """Presses a button wherever it is: in a dialog, a popover, or scrolled out of sight."""
        self.find(name, role, **options).do_action(0)

    def fill(self, name, text, **options):
        self.click(name, "text", **options)
        self.key("ctrl+a")
        self.type(str(text))
        self.key("Return")

    def choose(self, name, position, **options):
        """Picks an entry of a drop-down, counting from 0."""
        drop_down = self.find(name, "combo box", **options)

        def is_open():
            return any(node.get_role_name() == "list" for node in self.list_nodes(within=drop_down))

        next_click = 0.0

        def open_list():
            """A click is lost if the layout shifts under it."""
            nonlocal next_click
            if is_open():
                return True
            if time.monotonic() > next_click:
                run("xdotool", "mousemove", *self.locate(drop_down), "click", 1, *PARK)
                next_click = time.monotonic() + PATIENCE / 6
            return False

        self.wait(open_list, "the list")
        # In a long list, newer GTK gives the focus to the search entry first.
        roles = (node.get_role_name() for node in self.list_nodes(within=drop_down))
        if next(role for role in roles if role in ("entry", "list")) == "entry":
            self.key("Down", "Down")
        self.key("Home", *["Down"] * position, "Return")
        self.wait(lambda: not is_open(), "the list to close")

    def _list_dialogs(self):
        root = self._get_root()
        windows = (root.get_child_at_index(i) for i in range(1, root.get_child_count()))
        return [window for window in windows if window]

    def _get_focused_dialog(self):
        return {get_focus()} - {self.window_id} & set(self.list_windows())

    def _close_dialog(self, close):
        """Keys sent before the focus has left a closing dialog would be lost with it."""
        dialog = self.wait(self._get_focused_dialog, "a dialog")
        close()
        self.wait(lambda: get_focus() not in dialog, "the focus to leave the dialog")

    def _find_dialog(self, heading):
        return self.wait(
            lambda: [one for one in self._list_dialogs() if self.find_all(heading, within=one)][0],
            f"the dialog “{heading}”",
        )

    def _press_to_leave(self, button):
        """The program may end at any moment after the press, so nothing more is asked of it."""
        self.wait(lambda: button.do_action(0), "its button", or_exit=True)
        self.await_exit()

    def answer_and_leave(self, heading, button):
        self._press_to_leave(self.find(button, "push button", within=self._find_dialog(heading)))

    def answer(self, heading, button):
        """Waits for a message dialog, presses a button in it, and gives all that it said."""
        dialog = self._find_dialog(heading)
        text = "\n".join(self.list_names(within=dialog))
        self._close_dialog(lambda: self.press(button, within=dialog))
        self.expect_gone(heading, "label")
        return text

    def _list_choosers(self, title):
        return [one for one in self._list_dialogs() if re.search(title, get_name(one))]

    def _fill_chooser(self, title, path, button):
        """Waits for the file chooser with this title, types the path, and gives its button."""
        chooser = self.wait(lambda: self._list_choosers(title), f"the chooser “{title}”")[0]
        self.wait(lambda: re.search(title, run("xdotool", "getwindowfocus", "getwindowname")))
        self.key("ctrl+l")

        def list_entries():
            return [n for n in self.list_nodes(within=chooser) if n.get_role_name() == "text"]

        entry = self.wait(list_entries, "its entry")[0]
        entry.set_text_contents(str(path))
        return self.find(button, "push button", within=chooser)

    def choose_file(self, title, path, button="Open|Save"):
        accept = self._fill_chooser(title, path, button)
        self._close_dialog(lambda: self.wait(lambda: accept.do_action(0), "its button"))
        self.wait(lambda: not self._list_choosers(title), "the chooser to close")

    def save_on_leaving(self, path):
        self.answer("Save Changes\\?", "Save")
        self._press_to_leave(self._fill_chooser("Save Workspace", path, "Save"))

    def export_numbers(self, folder):
        """The rows of the page's picture, by way of a new file in the folder."""
        path = folder / f"numbers{len(list(folder.iterdir()))}.csv"
        self.action("export-as", "csv")
        self.choose_file("Export", path)
        self.wait(path.exists, "the file")
        return list(csv.DictReader(path.read_text().splitlines()))

    def await_exit(self):
        status = self.process.wait(PATIENCE)
        assert status == 0, f"the program ended with {status}"

    def _read_errors(self):
        self.errors.seek(0)
        return self.errors.read()

    def quit(self):
        """Leaves as a user would, so that a sanitizer can make its report."""
        self.key("ctrl+q")
        # A program on its way out is watched from outside, and not asked about its widgets.
        asks = self.wait(self._get_focused_dialog, "the end", or_exit=True)
        if asks and self.wait(lambda: self.find_all("Discard"), "“Discard”", or_exit=True):
            self.key("alt+d")
        self.await_exit()

    def kill(self):
        self.process.kill()
        self.process.wait()
        if not self.errors.closed:
            sys.stderr.write(self._read_errors())
            self.errors.close()


class WindowTest(unittest.TestCase):
    """Each test gets a folder, with a space and an accent in its name, and a clean state."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="café ")))
        self.apps = []

    def launch(self, *arguments, **environment):
        app = App(*arguments, XDG_STATE_HOME=str(self.folder / "state"), **environment)
        self.addCleanup(app.kill)
        self.apps.append(app)
        return app

    def tearDown(self):
        for app in self.apps:
            if app.process.returncode is None:
                app.quit()

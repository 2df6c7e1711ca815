"""Checks that the window serves those who use no pointer, a screen reader, or another language."""

import re
import zipfile

import harness

# Roles that only hold or decorate others.
SILENT = {
    "filler", "grouping", "label", "panel", "scroll bar", "scroll pane", "separator", "table cell",
}  # fmt: skip


def describe(node):
    return node.get_description() or ""


class AccessTest(harness.WindowTest):
    def open(self, model, title):
        app = self.launch()
        if model != "semantic":
            app.action("open-model", model)
        app.expect(title)
        return app

    def assert_named(self, app, where):
        def is_named(node):
            """GTK gives a widget with no name that of its class. A row is read by what it holds."""
            if node.get_role_name() == "list item":
                return app.list_names(within=node) or not node.get_child_count()
            if node.get_role_name() == "list" and not node.get_name():
                # Newer libadwaita names the group around a list instead.
                group = node.get_parent().get_parent().get_parent()
                return group.get_role_name() == "grouping" and group.get_name()
            return re.match("(?!Gtk|Adw|Basin[A-Z]).", harness.get_name(node))

        def list_nameless():
            return [[
                (node.get_role_name(), node.get_name(), node.get_parent().get_name())
                for node in app.list_nodes()
                if node.get_role_name() not in SILENT and not is_named(node)
            ]]  # fmt: skip

        self.assertEqual(app.wait(list_nameless)[0], [], where)

    def visit(self, model, title, pages):
        """A page is given as its name, the title of its picture, and any further views."""
        app = self.open(model, title)
        app.action("lesion")
        app.click("Share of links severed", "slider", across=0.3)
        for page, picture, *views in pages:
            app.action("page", page)
            if picture:
                app.expect_figure(picture, r"\w")
            self.assert_named(app, page)
            for view in views:
                app.press(view, None)
                self.assert_named(app, f"{page}: {view}")
        return app

    def test_names_in_a_large_network(self):
        app = self.visit(
            "semantic",
            "Semantic memory",
            [
                ("twin", "Twin view"),
                ("unfolded", "Unfolded network"),
                ("basins", "Basin map"),
                ("space", "State space"),
                ("weights", "Weights"),
                ("experiments", None),
                ("network", "Network"),
            ],
        )
        app.key("alt+Right")
        app.expect_figure("Time course", r"\w")
        app.expect_figure("Update equation", r"\w")
        for pane in "unit", "cue", "training":
            app.action("pane", pane)
            self.assert_named(app, pane)

    def test_names_in_the_classroom(self):
        app = self.launch()
        app.action("gallery")
        app.expect("Attractor Networks")
        self.assert_named(app, "gallery")
        app.click(r"1\. .*", "push button")
        app.expect("Step 1 of .*")
        self.assert_named(app, "lesson")
        app.action("hand-in")
        self.assert_named(app, "hand-in")

    def test_names_in_a_small_network(self):
        pages = [("flow", "Flow"), ("energy", None), ("edit", None)]
        app = self.visit("two-units", "Two units", pages)
        for section in "_?Patterns", "Single _?Weights":
            app.click(section, "page tab")
            self.assert_named(app, section)
        table = self.folder / "items.csv"
        table.write_text("name,fur,wings\ncat,1,0\nbat,1,1\n")
        app.action("open-model", str(table))
        app.expect("Spreadsheet")
        self.assert_named(app, "preview of a table")
        app.key("Escape")
        app.expect_gone("Spreadsheet")

    def test_names_in_a_memory(self):
        demos = "Overfitting", "Solvers", "Optimisers"
        pages = [("memory", "Tuning curves"), ("demos", "Playground", *demos)]
        self.visit("nef", "NEF population", pages)

    def point(self, app, title, key, wanted):
        """Presses a key until the keyboard's pointer is on what is wanted."""
        picture = app.find(title, "image")
        for _ in range(40):
            before = describe(picture)
            if re.search(wanted, before):
                return before
            app.key(key)
            app.wait(lambda: describe(picture) != before, "the pointer to move")
        self.fail(f"never reached {wanted}")

    def bring_out_pointer(self, app, title):
        picture = app.find(title, "image")
        whole = app.wait(lambda: describe(picture))
        app.key("Return")
        app.wait(lambda: describe(picture) != whole, "the pointer")

    def test_space_plays_from_the_start(self):
        app = self.launch()
        app.expect("State 0 of 28")
        app.key("space")
        app.expect("State 28 of 28")

    def test_paints_a_cue_with_keys(self):
        app = self.launch()
        app.action("pane", "cue")
        app.press("Blank")
        app.expect_figure("Network", "own cue")
        self.bring_out_pointer(app, "Network")
        self.point(app, "Network", "Up", r"^hidden \d+")
        app.key("space", "Right", "Right", "space", "Escape")
        app.expect_figure("Network", "own cue")
        clamped = [int(row["unit"]) for row in app.export_numbers(self.folder) if row["clamp"]]
        self.assertEqual([unit - clamped[0] for unit in clamped], [0, 1, 2])

    def test_chooses_a_point_of_a_sweep_with_keys(self):
        app = self.open("pictures", "Pictures")
        app.action("page", "experiments")
        app.action("run-sweep")
        app.expect("Click a point to list its trials.")
        app.action("page", "experiments")
        self.bring_out_pointer(app, "Lesion sweep")
        app.key("Right", "Return")
        app.expect("Trials at .*")

    def test_text_fields_keep_single_keys(self):
        app = self.launch()
        app.key("ctrl+f")
        app.type("Tip r")
        app.key("Left", "Home", "Right", "End")
        app.wait(lambda: app.find("Search patterns").get_character_count() == 5)
        app.expect_figure("Network", r"robin \(visual\)”, state 0 of 28")

    def test_lists_the_shortcuts(self):
        app = self.launch()
        app.key("F1")
        self.assertIn("Ctrl+T", app.list_names(within=app.find("Train or Stop", "list item")))
        self.assert_named(app, "shortcuts")
        app.key("Escape")
        app.expect_gone("Train or Stop")

    def test_fields_follow_the_locale_and_files_do_not(self):
        app = self.launch(**harness.make_spanish_locale(self.folder))
        app.expect("Estado 0 de 28")
        app.expect("Memoria semántica")
        self.assertEqual(app.read_text("Tasa de aprendizaje"), "0,001")
        app.fill("Tasa de aprendizaje", "0,0375")
        app.expect("Cambios sin guardar")
        path = self.folder / "mío.basinz"
        app.action("save")
        app.choose_file("Guardar el espacio", path, button="Guardar|Save")
        app.expect_gone(".*ambios sin guardar")
        with zipfile.ZipFile(path) as workspace:
            model = next(name for name in workspace.namelist() if name.endswith(".basin"))
            self.assertIn("learning-rate=0.0375\n", workspace.read(model).decode())


harness.main()

"""Stepping, training, lesioning and healing, as a lecturer would."""

import csv
import io

import harness
from harness import cli


def count_right(*options):
    rows = csv.DictReader(io.StringIO(cli("test", "semantic", *options)))
    return sum(row["outcome"] == "correct" for row in rows)


class Workbench(harness.WindowTest):
    def test_says_what_is_given_and_what_is_answered(self):
        app = self.launch()
        app.expect_figure("Error curve", "New Weights, then Train")
        app.expect_figure("Network", "No answer yet")
        app.action("settle")
        app.action("step-pattern")
        app.action("restart")
        app.expect_figure("Network", r"robin \(name\)”, state 0 .*Is given “robin”")
        app.action("settle")
        app.expect_figure("Network", "Says “robin”")

    def test_stepping(self):
        app = self.launch()
        app.expect("State 0 of 28")
        app.expect(f"{count_right()} of 144 right")
        for keys, state in [("Right", 1), ("i", 4), ("shift+Right", 8), ("Left", 7), ("I", 4)]:
            app.key(keys)
            app.expect(f"State {state} of 28")
        app.click("Step Forward")
        app.expect("State 5 of 28")
        app.key("p")
        app.expect_figure("Network", r"robin \(visual\).*28.*“robin”")
        app.key("p")
        app.expect_figure("Network", r"robin \(name\).*28")

        app.click("Restart Pattern")
        app.expect("State 0 of 28")
        app.key("ctrl+z")
        app.expect("State 28 of 28")

        app.drag("Timeline", "image", (0.9, 0.3), (0.0, 0.3))
        app.expect("State 0 of 28")
        app.key("space")
        app.expect("State 28 of 28")
        app.expect("Play")
        app.click("Run On")
        app.expect("State 56 of 56")
        app.key("r")
        app.expect("State 28 of 28")

        app.click("Speed and Ticks", "push button")
        app.find("Ticks per interval", "spin button").set_current_value(8)
        app.key("Escape")
        app.expect("State 56 of 56")

    def test_finding_a_pattern(self):
        app = self.launch()
        app.key("End", "ctrl+f")
        app.type("penguin verbal")
        app.wait(lambda: app.find("Patterns").get_child_count() == 2, "a heading and one row")
        app.key("Return")
        app.expect_figure("Network", r"penguin \(verbal\).*“penguin”")
        app.choose("Task", 1)
        rows = list(csv.DictReader(io.StringIO(cli("test", "semantic", "--task", "naming"))))
        app.expect(f"{sum(row['outcome'] == 'correct' for row in rows)} of {len(rows)} right")

    def test_training(self):
        app = self.launch()
        app.click("New Weights", "push button")
        app.expect("Untrained")
        app.expect("0 of 144 right")
        app.click("Pattern", "push button")
        app.expect("Epoch 1, pattern 1 of 144")
        app.click("Epoch", "push button")
        app.expect("Trained for 1 epoch")
        app.expect_gone("Untrained")

        app.fill("Learning rate", "fast")
        app.expect(".*“fast”.*", "label")
        self.assertEqual(app.read_text("Learning rate"), "0.001")
        app.fill("Epochs", 5)
        app.click("Train", "push button")
        app.expect("Trained for 5 epochs")
        app.expect_figure("Error curve", r"\b5\b")

        # However the work was divided, the window's weights are the command line's.
        app.press("Save Weights|Save…")
        app.choose_file("Weights “Intact”", self.folder / "window.mat")
        app.expect("Saved “window.mat”")
        cli("train", "semantic", "--set", "epochs=5", "--out", self.folder / "cli.mat")
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("window.mat", "cli.mat")))

        app.fill("Epochs", 1000000)
        app.click("Train", "push button")
        app.expect(r"Epoch \d\d+ of 1000000")
        app.click("Stop", "push button")
        app.expect(r"Trained for \d\d+ epochs|Epoch \d\d+, pattern \d+ of 144")
        app.click("Undo")
        app.expect("Trained for 5 epochs")

    def test_lesioning_and_healing(self):
        app = self.launch()
        intact = app.expect(r"\d+ of 144 right")[0]
        app.click("Lesion…", "push button")
        app.expect("Hits 0 of 31744 links")
        app.expect_gone("Damaged.*")
        said = app.expect_figure("Network", r".*28.*“robin”.*")[0]

        app.drag("Share of links severed", "slider", (0.04, 0.5), (1.1, 0.5))
        app.expect("Damaged by 1 lesion")
        app.expect("Hits 31744 of 31744 links")
        app.expect("0 of 144 right")
        app.click("Undo")
        app.expect("Hits 0 of 31744 links")

        app.fill("Share of links severed", 0.1)
        damaged = f"{count_right('--lesion', 'sever=0.1')} of 144 right"
        self.assertNotEqual(damaged, intact)
        app.expect(damaged)
        hits = app.expect(r"Hits ([1-9]\d*) of 31744 links")
        self.assertAlmostEqual(int(hits[1]), 3174, delta=220)
        app.click("Lesion on")
        app.expect(intact)
        app.click("Lesion on")
        app.expect(damaged)
        app.click("Redraw from a New Seed")
        app.expect(f"{count_right('--lesion', 'sever=0.1', '--seed', 2)} of 144 right")

        app.click("Place of lesion", "push button")
        app.find("hidden → hidden", "check box")
        app.key(*["Tab"] * 7, "space")
        app.expect(r"Hits \d+ of 4096 links")
        app.key("Escape")

        app.click("Add Lesion", "push button")
        app.choose("Kind of lesion", 4, index=1)
        app.expect("Hits 0 of 64 units")
        app.click("Network", "image", across=0.5, down=0.22)
        app.expect("Hits 1 of 64 units")
        app.expect("Damaged by 2 lesions")

        app.click("Heal", "push button")
        app.expect_gone("Damaged.*")
        app.expect(intact)
        app.wait(lambda: app.expect_figure("Network", ".*")[0] == said, "the intact answer")

    def test_retraining_keeps_the_intact_weights(self):
        app = self.launch()
        app.action("save-weights")
        app.choose_file("Weights “Intact”", self.folder / "before.mat")
        app.key("ctrl+l")
        app.fill("Share of links severed", 0.3)
        app.expect("Damaged by 1 lesion")
        app.action("train-epoch")
        app.expect("Retrained after damage")
        app.key("ctrl+h")
        app.expect_gone("Retrained after damage")
        app.action("save-weights")
        app.choose_file("Weights “Intact”", self.folder / "after.mat")
        app.expect("Saved “after.mat”")
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("before.mat", "after.mat")))

    def test_every_control_has_a_name(self):
        app = self.launch()
        roles = {"push button", "toggle button", "combo box", "text", "slider", "spin button"}

        def list_nameless():
            return [
                node.get_role_name()
                for node in app.list_nodes()
                if node.get_role_name() in roles and not node.get_name()
            ]

        app.find("Learning rate")
        self.assertEqual(list_nameless(), [])
        app.key("ctrl+l")
        app.find("Kind of lesion")
        self.assertEqual(list_nameless(), [])


harness.main()

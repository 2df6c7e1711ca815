"""Drives the real window through each view of the inside of the network."""

import re

import harness


class InsideTest(harness.WindowTest):
    def lesion(self, app):
        app.action("lesion")
        app.click("Share of links severed", "slider", across=0.45)

    def test_twins(self):
        app = self.launch()
        app.action("page", "twin")
        app.expect("Nothing Is Damaged")
        app.press("Add a Lesion")
        app.expect_figure("Twin view", "never part")
        self.lesion(app)
        app.action("settle")
        app.expect_figure("Twin view", r"Intact: “robin”\. Damaged: (?!“robin”).* part at state [1-4],")
        app.screenshot("twin")
        app.click("Difference")
        app.screenshot("difference")
        rows = app.export_numbers(self.folder)
        self.assertGreater(max(abs(float(row["difference"])) for row in rows), 0.5)
        app.action("heal")
        app.expect("Nothing Is Damaged")

    def test_unfolded(self):
        app = self.launch()
        app.action("page", "unfolded")
        app.expect_figure("Unfolded network", "Forward pass of “robin")
        app.click("Backward")
        app.expect_figure("Unfolded network", "Backward pass .* state 28")
        app.press("Step Backward")
        app.expect_figure("Unfolded network", "Backward pass .* state 27")
        app.screenshot("backward")
        rows = app.export_numbers(self.folder)
        self.assertTrue(any(float(row["delta"]) for row in rows if row["pool"] == "hidden"))
        self.assertEqual({float(row["delta"]) for row in rows if row["clamp"]}, {0})
        app.click("Weight Changes")
        app.expect_figure("Unfolded network", "Weight changes from .* states 1 to 28")

    def test_basins(self):
        app = self.launch()
        app.action("page", "basins")
        app.expect_figure("Basin map", "through robin, ")
        app.choose("Second item", 8)
        intact = app.expect_figure("Basin map", "through robin, dog and .*").group()
        app.click("Basin map", "image", across=0.2, down=0.72)
        app.expect("State 56: says “robin”")
        app.screenshot("basins")
        self.lesion(app)
        app.expect_figure("Basin map", f"(?!{re.escape(intact)})through robin, dog and ")
        app.screenshot("basins-damaged")
        rows = app.export_numbers(self.folder)
        self.assertTrue(any(row["spurious"] != "0" for row in rows))

    def test_a_model_without_a_map_offers_no_items(self):
        app = self.launch()
        app.action("page", "basins")
        app.expect_figure("Basin map", "through robin, ")
        app.expect("Through", "label")
        app.action("open-model", "necker")
        app.expect("8 of 8 right")
        app.action("page", "basins")
        app.expect_figure("Basin map", "three different items")
        app.expect_gone("Through", "label")

    def test_state_space(self):
        app = self.launch()
        app.action("page", "space")
        app.action("settle")
        app.expect_figure("State space", "Paths of the hidden pool, up to state 28")
        app.screenshot("paths")
        app.choose("Pool", 1)
        app.click("Dendrogram")
        app.expect_figure("State space", "Clusters of patterns in the name pool")
        app.click("Similarity")
        app.action("step-back-tick")
        app.expect_figure("State space", "Similarity .* at state 27")

        app.click("Paths")
        app.action("new-weights")
        app.expect(".*[Uu]ntrained.*")
        app.action("train-epoch")
        app.expect("Now")
        app.click("Training checkpoint", "slider", across=0.1)
        app.expect_figure("State space", "Epoch 0")
        app.screenshot("checkpoint")

    def test_weights(self):
        app = self.launch()
        app.action("page", "weights")
        app.expect_figure("Weights", "All projections: 31744 links")
        app.click("Weights", "image", across=0.1, down=0.3)
        app.expect_figure("Weights", "visual → hidden: 4096 links")
        app.click("Hinton")
        app.press("Zoom in.*")
        self.lesion(app)
        app.expect_figure("Weights", r"\d+ of 4096 links severed")
        app.screenshot("weights")
        rows = app.export_numbers(self.folder)
        self.assertEqual({row["weight"] for row in rows if row["severed"] == "1"}, {"0"})

    def test_unit(self):
        app = self.launch()
        app.action("settle")
        app.expect_figure("Network", "state 28")
        app.click("Network", "image", across=0.5, down=0.23)
        app.expect_figure("Update equation", "new input = bias")
        app.click("Pin")
        app.click("Network", "image", across=0.75, down=0.55)
        app.expect_figure("Time course", "“hidden .*“(?!hidden)")
        app.click("Incoming")
        app.wait(lambda: app.describe_action("show")[1] == "incoming", "the weights")
        app.screenshot("unit")
        app.click("Incoming")
        app.action("step-back-interval")
        app.press("At 1")
        app.expect_figure("Update equation", "Clamped.*activation = 1.00")
        app.screenshot("held")
        app.press("Release")
        app.expect_figure("Update equation", "new input = bias")
        app.press("Ablate")
        app.expect_figure("Update equation", "Ablated.*activation = 0.00")
        app.action("undo")
        app.expect_figure("Update equation", "new input = bias")

    def test_cues(self):
        app = self.launch()
        app.action("pane", "cue")
        app.action("settle")
        app.expect_figure("Nearest items", r"Nearest now: robin, .*Settled from state \d+")
        app.drag("Percentage of the other.*", "slider", (0.06, 0.5), (0.99, 0.5))
        app.expect_figure("Nearest items", "Nearest now: (?!robin)")
        app.press("Reset")
        app.expect_figure("Nearest items", "Nearest now: robin")

        app.press("Blank")
        app.expect_figure("Network", "own cue")
        app.drag("Network", "image", (0.12, 0.5), (0.2, 0.5))
        app.expect_figure("Network", "own cue”, state 11")
        app.screenshot("cue")
        rows = app.export_numbers(self.folder)
        painted = [row for row in rows if row["clamp"]]
        self.assertGreater(len(painted), 2)
        self.assertEqual({(row["pool"], row["clamp"]) for row in painted}, {("visual", "1")})
        app.press("Keep")
        app.expect_figure("Network", "own cue 145")


harness.main()

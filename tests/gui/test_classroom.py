"""The gallery, lessons, presenting and the hand-in, through the real window."""

import re
from pathlib import Path

import harness

LESSONS = sorted(Path(__file__).parents[2].glob("data/lessons/*.lesson"))


class Classroom(harness.WindowTest):
    def test_gallery(self):
        app = self.launch()
        app.click("Gallery", "push button")
        for line in harness.cli("models").splitlines()[1:]:
            app.find(re.escape(line.split(",", 2)[2].strip('"')), "push button")
        app.click("Two units", "push button")
        app.expect_figure("Flow", r"State 32: A = 0\.98 and B = 0\.02")
        app.click("Flow", "image", across=0.25, down=0.2)
        app.expect_figure("Flow", r"State 32: A = 0\.02 and B = 0\.98")

    def test_storage(self):
        app = self.launch()
        app.action("demonstrate", "pictures")
        app.expect_figure("Network", "heart")
        app.action("page", "energy")
        app.expect_figure("Energy", "no energy to draw")
        app.click("One Hebbian Step", "push button")
        app.expect_figure("Energy", "The energy starts at")
        app.click("Backpropagation", "push button")
        app.expect_figure("Energy", "no energy to draw")
        app.click("Capacity", "push button")
        app.expect_figure("Capacity", "random patterns in 144 units")

    def test_every_step_finds_its_controls(self):
        app = self.launch()
        for lesson in LESSONS:
            app.action("open-model", str(lesson))
            steps = lesson.read_text().split("\n## ")[1:]
            for number, step in enumerate(steps, 1):
                wanted = {f"Step {number} of {len(steps)}", step.split("\n")[0]}

                def look():
                    names = set(app.list_names())
                    return wanted <= names and "Setting the scene" not in names and names

                names = app.wait(look, f"step {number} of {lesson.name}")
                self.assertEqual([name for name in names if "is not in the window" in name], [])
                app.screenshot(f"{lesson.stem}-{number:02}")
                app.key("Next")

    def test_a_missing_control_is_named(self):
        lesson = self.folder / "slip.lesson"
        lesson.write_text("# A\n## B\n@model two-units\n## C\n@point slyder\n")
        app = self.launch(lesson)
        app.key("Next")
        app.expect("This scene’s “slyder” is not in the window")

    def test_detour_while_presenting(self):
        app = self.launch()
        app.key("F5")
        app.expect_gone("Patterns", "list")
        app.key("F9")
        app.expect("144 of 144 right")
        app.key("F9")
        app.expect_gone("144 of 144 right")
        app.key("alt+2")
        app.expect("Nothing Is Damaged")
        app.key("ctrl+f")
        app.expect("144 of 144 right")
        app.click("Pages and Commands")
        app.expect("Stop Presenting")
        app.screenshot("presenting-menu")
        app.key("Down", "Down", "Return")
        app.wait(lambda: app.describe_action("page")[1] == "unfolded")

    def test_a_new_scene_takes_the_keys_back_from_a_field(self):
        lesson = self.folder / "talk.lesson"
        scene = "@model two-units\n@pane training\n"
        lesson.write_text(f"# A\n## B\n{scene}## C\n{scene}@ticks-per-interval 1\n")
        app = self.launch(lesson)
        app.expect("State 0 of 32")
        app.click("Epochs", "text")
        app.action("next-scene")
        app.expect("State 0 of 8")
        app.key("space")
        app.expect("State 8 of 8")

    def test_presenting_with_a_clicker(self):
        lesson = self.folder / "talk.lesson"
        lesson.write_text(
            "# A\n## B\n@model two-units\n@page flow\n"
            "## C\n@point win.play\n@point win.add-figure\nWatch it go.\n"
        )
        app = self.launch(lesson)
        app.expect_figure("Flow", "State 0")
        app.key("F5")
        app.expect("1 / 2")
        app.key("Next")
        app.expect_figure("Flow", "State 32")
        self.assertEqual(app.find_all(".*is not in the window|Watch it go."), [])
        app.action("lesson-bar")
        app.expect("Watch it go.")

    def test_answers_and_hand_in(self):
        app = self.launch(LESSONS[0])
        app.click("Next", "push button")
        app.expect_figure("Flow", r"A = 0\.90")
        app.click("Your answer", "text")
        app.type("B wins <b>& fast")
        app.key("Next", "ctrl+g")
        app.expect("Added to the hand-in as figure 1")
        # Undo takes back the scene, and never an answer.
        app.action("undo")
        workspace = self.folder / "work.basinz"
        app.key("ctrl+s")
        app.choose_file("Save Workspace", workspace)
        app.expect("Saved “work.basinz”")
        app.quit()

        app = self.launch(workspace)
        app.expect("Step 3 of 13")
        app.action("hand-in")
        app.expect(r"Questions answered: 1 of \d+")
        app.fill("Your name", "A Student")
        app.fill("Notes", "It was close.")
        app.screenshot("hand-in")
        pdf = self.folder / "hand-in.pdf"
        app.click("Export PDF…", "push button")
        app.choose_file("Export the Hand-in", pdf)
        app.expect("Saved “hand-in.pdf”")
        text = harness.run("pdftotext", pdf, "-")
        for part in "A Student", "B wins <b>& fast", "(No answer)", "It was close.", "seed 1":
            self.assertIn(part, text)
        self.assertIn("Figure 1", text)

    def test_closing_keeps_an_answer(self):
        app = self.launch(LESSONS[0])
        app.key("Next")
        app.click("Your answer", "text")
        app.type("B wins")
        # Other scenes and Undo must not make it look saved.
        app.key("Next", "Next")
        app.expect("Step 4 of 13")
        app.expect_gone("Setting the scene")
        app.action("undo")
        app.key("ctrl+w")
        app.answer("Save Changes\\?", "Cancel")
        app.action("close-lesson")
        app.answer("Save Changes\\?", "Cancel")
        app.key("ctrl+q")
        workspace = self.folder / "answers.basinz"
        app.save_on_leaving(workspace)

        app = self.launch(workspace)
        app.key("Prior", "Prior")
        app.wait(lambda: app.read_text("Your answer") == "B wins", "the answer")

    def test_any_view_joins_the_hand_in(self):
        app = self.launch()
        app.click("Error curve", "image", button=3)
        app.press("Add to Hand-in", "menu item", within=app.find("Error curve", "image"))
        app.expect("Added to the hand-in as figure 1")
        self.assertEqual(app.find_all("Export PDF…"), [], "the page keeps its room")
        app.click(r"Hand-in \(1\)", "push button")
        app.wait(lambda: app.read_text("Caption") == "Error curve", "its caption")
        app.screenshot("hand-in-figure")
        app.click(r"Hand-in \(1\)", "push button")
        app.expect_gone("Export PDF…")

    def test_figures_move_with_their_captions(self):
        app = self.launch()
        for number, page in enumerate(("network", "weights"), 1):
            app.action("page", page)
            app.expect_figure(page.title(), ".")
            app.key("ctrl+g")
            app.expect(f"Added to the hand-in as figure {number}")
        app.action("hand-in")
        app.click("Move Figure Down", "push button")
        app.wait(lambda: app.read_text("Caption") == "Weights", "the new order")
        app.action("export-hand-in")
        app.choose_file("Export the Hand-in", self.folder / "moved.pdf")
        app.expect("Saved “moved.pdf”")
        text = harness.run("pdftotext", self.folder / "moved.pdf", "-")
        self.assertRegex(text, r"(?s)Figure 1\W+Weights.*Figure 2\W+Network")

    def test_the_hand_in_leaves_room_for_one_side_bar(self):
        app = self.launch()
        app.expect_figure("Network", "robin")
        app.key("ctrl+g")
        app.expect("Added to the hand-in as figure 1")
        patterns, pane = "144 of 144 right", "New Weights"
        for action, shown, hidden in (
            ("hand-in", patterns, pane),
            ("show-pane", pane, patterns),
            ("show-patterns", patterns, pane),
        ):
            app.action(action)
            app.expect(shown)
            app.expect_gone(hidden)
        app.action("lesson-bar")
        app.expect(pane)
        app.expect(patterns)

    def test_figures_are_vectors_but_for_large_grids(self):
        app = self.launch()
        app.expect_figure("Network", "robin")
        app.key("ctrl+g")
        app.expect("Added to the hand-in as figure 1")
        app.action("export-hand-in")
        app.choose_file("Export the Hand-in", self.folder / "lines.pdf")
        app.expect("Saved “lines.pdf”")
        self.assertNotIn(" image ", harness.run("pdfimages", "-list", self.folder / "lines.pdf"))
        harness.run("pdftoppm", "-r", 30, "-png", self.folder / "lines.pdf", self.folder / "page")
        measure = ["-fx", "b-r", "-format", "%[fx:maxima]", "info:"]
        bluest = harness.run("convert", self.folder / "page-1.png", *measure)
        self.assertGreater(float(bluest), 0.3, "the clamped units are on the page")

        app.action("page", "weights")
        app.expect_figure("Weights", "All projections")
        app.key("ctrl+g")
        app.expect("Added to the hand-in as figure 2")
        app.action("export-hand-in")
        app.choose_file("Export the Hand-in", self.folder / "both.pdf")
        app.expect("Saved “both.pdf”")
        images = harness.run("pdfimages", "-list", self.folder / "both.pdf")
        self.assertEqual(len(re.findall(r" 30\d +30\d ", images)), 1, "dots per inch")

    def test_recording_and_presenting(self):
        app = self.launch()
        app.action("page", "weights")
        app.choose("Projection", 2)
        app.click("Hinton.*", "push button")
        shown = app.expect_figure("Weights", ".*name → hidden.*")[0]
        app.key("F7")
        app.expect("Added as step 1")
        app.action("demonstrate", "two-units")
        app.expect_figure("Flow", "State 32")
        app.key("F7")
        app.expect("Added as step 2")
        lesson = self.folder / "mine.lesson"
        app.action("save-lesson")
        app.choose_file("Save the Lesson", lesson)
        app.expect("Saved “mine.lesson”")
        self.assertIn("@set hinton on", lesson.read_text())
        app.quit()

        app = self.launch(lesson)
        app.expect_figure("Weights", re.escape(shown))
        app.key("F5")
        app.expect("1 / 2")
        app.expect_gone("Gallery")
        app.key("Next")
        app.expect_figure("Flow", "State 32")
        app.screenshot("presenting")
        app.key("Left", "Left")
        app.expect_figure("Flow", "State 30")
        app.key("F6")
        app.expect_figure("Flow", "State 32")
        app.key("Prior")
        app.expect_figure("Weights", re.escape(shown))
        app.key("Escape")
        app.expect("Step 1 of 2")
        app.action("close-lesson")
        app.expect_gone("Step 1 of 2")

    def test_frames(self):
        lesson = self.folder / "brief.lesson"
        lesson.write_text("# A\n## B\n@model two-units\n@ticks-per-interval 1\n@page flow\n")
        app = self.launch(lesson)
        app.expect_figure("Flow", "State 0")
        app.action("export-frames")
        app.choose_file("New Folder for the Frames", self.folder / "slides")
        app.expect("Saved 9 frames in “slides”")
        frames = sorted((self.folder / "slides").iterdir())
        self.assertEqual([f.name for f in frames], [f"state-{n:03}.png" for n in range(9)])
        self.assertEqual(len({frame.read_bytes() for frame in frames}), 9)

    def test_closing_asks_before_it_stops_the_frames(self):
        lesson, slides = self.folder / "long.lesson", self.folder / "slides"
        lesson.write_text("# A\n## B\n@model two-units\n@ticks-per-interval 1000\n@page network\n")
        app = self.launch(lesson)
        app.expect("State 0 of 8000")
        app.action("export-frames")
        app.choose_file("New Folder for the Frames", slides)
        app.key("ctrl+w")
        app.answer("Stop the Frames\\?", "Cancel")
        drawn = len(list(slides.glob("*.png")))
        app.wait(lambda: len(list(slides.glob("*.png"))) > drawn + 1, "more frames")
        app.key("ctrl+w")
        app.answer_and_leave("Stop the Frames\\?", "Stop")


harness.main()

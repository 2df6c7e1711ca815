#include <math.h>
#include <string.h>

#include "figures/basin-figure.h"
#include "formats/lessons/basin-lesson-file.h"
#include "formats/lessons/basin-stage.h"
#include "formats/workspace/basin-workspace.h"
#include "support/basin-test-cli.h"

#define OPENING "# Title\n## One\n@model two-units\n"

static BasinNotebook *load(const char *text, GError **error) {
  g_autoptr(GFile) file = basin_test_dup_file("a.lesson", text);
  return basin_lesson_load(file, error);
}

static const BasinLessonStep *get_step(const BasinNotebook *notebook, guint index) {
  return notebook->plan->steps->pdata[index];
}

static void test_as_typed(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinNotebook) notebook = load(
      "\xef\xbb\xbf#Title\r\nIn brief.\r\n\r\n##  One \r\n@Model: two-units\r\n@STATE = Last\r\n"
      "@list\r\n@pattern b JUST ahead\r\n// A note.\r\nTwo\r\nlines.\r\n\r\n- a <b> & **c**\r\n- "
      "d\r\n"
      "## Two\r\n@predict Why?\r\n## Three\r\n@state 3\r\n",
      &error);
  g_assert_no_error(error);
  g_assert_cmpstr(notebook->plan->title, ==, "Title");
  g_assert_cmpstr(notebook->plan->summary->str, ==, "In brief.");
  const BasinLessonStep *one = get_step(notebook, 0), *two = get_step(notebook, 1);
  g_autofree char *markup = basin_lesson_dup_markup(one->text->str);
  g_assert_cmpstr(markup, ==, "Two lines.\n\n• a &lt;b&gt; &amp; <b>c</b>\n• d");
  g_assert_true(isnan(one->scene->state) && one->scene->list);
  g_assert_true(two->predicts && two->scene == one->scene);
  const BasinScene *third = get_step(notebook, 2)->scene;
  g_assert_cmpstr(third->model, ==, "two-units");
  g_assert_true(third->state == 3 && !third->list && !third->pattern);
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"Just words", "needs a “# title”"},
      {"# Title\n## One\nWords", "needs a “@model”"},
      {"# Title\n@page twin\n## One", "must stand in a step"},
      {OPENING "@patern 1", "nearest is “@pattern”"},
      {OPENING "@state 1\n@state 2", "already has “@state”"},
      {OPENING "@ask A\n@predict B", "one question at most"},
      {OPENING "@state 33", "no state 33: the last is 32"},
      {OPENING "@state 2.5", "whole number"},
      {OPENING "@pattern nobody", "no pattern “nobody”"},
      {OPENING "@lesion sever=2", "a.lesson"},
      {OPENING "@unit units[C]", "not one of the model’s units"},
      {OPENING "@start 1 2 3", "each of the 2 units"},
      {OPENING "@event H 1 1 units 0.5", "2, not 1"},
      {"# Title\n## One\n@model semantic\n@weights hebbian", "needs one pool"},
      {"# Title\n## One\n@model absent.basin", "absent.basin"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    GError *error = NULL;
    g_assert_null(load(cases[i][0], &error));
    basin_test_expect_error(&error, cases[i][1]);
  }
}

static BasinStage *stage_step(const BasinNotebook *notebook, guint index) {
  const BasinScene *scene = get_step(notebook, index)->scene;
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinDocument) base =
      basin_scene_open_model(scene, g_hash_table_lookup(notebook->models, scene->model), &error);
  g_assert_no_error(error);
  BasinStage *stage = basin_stage_new(scene, base, NULL, &error);
  g_assert_no_error(error);
  return stage;
}

static GBytes *dup_activations(const BasinStage *stage) {
  const BasinPattern *cue = stage->cue;
  const BasinRun run = {
      basin_document_get_network(stage->document), &cue, 1, {BASIN_RECORD_FORWARD}};
  g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
  return g_bytes_new(basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, stage->state, 0),
                     trace->width * sizeof(float));
}

/* Recording a scene, saving the lesson and loading it gives the same run. */
static void test_recording(gconstpointer training) {
  g_autofree char *text = g_strconcat(
      OPENING "@seed 7\n@lesion noise=0.5\n@lesion off sever=0.9 seed 3\n@lesion "
              "activation-noise=0.3@units\n"
              "@pattern 3\n@event S 1 2 units 0.125 -\n@state 9\n@task winner\n@unit units[B]\n",
      training, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinNotebook) original = load(text, &error);
  g_assert_no_error(error);
  g_autoptr(BasinStage) before = stage_step(original, 0);
  g_autoptr(BasinScene) scene = basin_scene_new();
  g_autoptr(GBytes) workspace = NULL;
  basin_stage_record(before, scene);
  g_assert_true(basin_scene_record_model(scene, before->document, &workspace, NULL));
  g_assert_cmpint(g_str_equal(scene->model, "two-units"), ==, !*(const char *)training);

  g_autoptr(BasinNotebook) recorded = basin_notebook_new();
  g_assert_true(basin_notebook_add_scene(recorded, "Mine", scene, workspace, NULL));
  g_autoptr(GFile) file = basin_test_dup_file("mine.lesson", NULL);
  g_assert_true(basin_lesson_save(file, recorded, NULL));
  g_autoptr(BasinNotebook) loaded = basin_lesson_load(file, NULL);
  g_autoptr(BasinStage) after = stage_step(loaded, 0);
  g_autoptr(GBytes) expected = dup_activations(before);
  g_autoptr(GBytes) found = dup_activations(after);
  g_assert_true(g_bytes_equal(expected, found));
  g_assert_cmpuint(after->document->seed, ==, 7);
  g_assert_cmpuint(after->document->damage->lesions->len, ==, 3);
  g_assert_true(after->pattern == 2 && after->task == 0 && after->has_unit &&
                after->unit.unit == 1);
}

/* A workspace carries the answers, and the teacher's own model. */
static void test_workspace(void) {
  g_autoptr(GFile) model = basin_test_dup_file(
      "own.basin", "[model]\nformat=1\nkind=recurrent\ntitle=Own\n[pool p]\nunits=3\nrole=inout\n");
  g_autoptr(GFile) lesson =
      basin_test_dup_file("own.lesson", "# T\n## A\n@model own.basin\n## B\n@ask Why?\n");
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinDocument) document = basin_lesson_open(lesson, &error);
  g_assert_no_error(error);
  g_assert_true(g_file_delete(model, NULL, NULL));

  static const char answer[] = " Porque sí;\n[b]\\n=#\t";
  g_autoptr(BasinNotebook) notebook = basin_notebook_read(document, NULL);
  g_autoptr(BasinFigure) figure = basin_notice_figure_new("Notice");
  g_autoptr(GBytes) picture =
      basin_figure_render(figure, &(BasinLook){0}, 40, 30, BASIN_PICTURE_PNG, NULL);
  g_free(notebook->answers->pdata[1]);
  notebook->answers->pdata[1] = g_strdup(answer);
  notebook->step = 1;
  g_free(notebook->notes);
  notebook->notes = g_strdup(answer);
  g_autoptr(GBytes) drawing = g_bytes_new_static("<svg/>", 6);
  basin_notebook_add_exhibit(notebook, picture, NULL, "Caption", "Seed 1");
  basin_notebook_add_exhibit(notebook, picture, drawing, "Caption", "Seed 2");
  g_autoptr(GHashTable) extras = basin_notebook_write(notebook);
  basin_document_put_notebook(document, extras);
  g_autoptr(GFile) saved = basin_test_dup_file("work.basinz", NULL);
  g_assert_true(basin_workspace_save(saved, document, NULL));

  g_autoptr(BasinDocument) reopened = basin_workspace_open(saved, NULL, NULL, NULL);
  g_autoptr(BasinNotebook) read = basin_notebook_read(reopened, NULL);
  g_assert_cmpstr(read->answers->pdata[1], ==, answer);
  g_assert_cmpuint(read->step, ==, 1);
  g_assert_cmpstr(((BasinExhibit *)read->exhibits->pdata[0])->method, ==, "Seed 1");
  g_assert_null(((BasinExhibit *)read->exhibits->pdata[0])->drawing);
  g_assert_true(g_bytes_equal(((BasinExhibit *)read->exhibits->pdata[1])->drawing, drawing));
  g_assert_cmpstr(read->notes, ==, answer);
  g_autoptr(BasinStage) stage = stage_step(read, 1);
  g_assert_cmpstr(stage->document->model->title, ==, "Own");

  g_assert_true(basin_lesson_save(lesson, read, NULL));
  g_autoptr(BasinNotebook) moved = basin_lesson_load(lesson, &error);
  g_assert_no_error(error);
  g_assert_true(g_str_has_prefix(get_step(moved, 0)->scene->model, "scene-"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lesson-files/as-typed", test_as_typed);
  g_test_add_func("/lesson-files/refusals", test_refusals);
  g_test_add_data_func("/lesson-files/recording/bundled", "", test_recording);
  g_test_add_data_func("/lesson-files/recording/trained", "@weights new\n@epochs 5\n",
                       test_recording);
  g_test_add_func("/lesson-files/workspace", test_workspace);
  return g_test_run();
}

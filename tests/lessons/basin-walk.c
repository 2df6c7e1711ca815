#include "lessons/basin-walk.h"

#include <math.h>
#include <string.h>

#include "analysis/tasks/basin-readout.h"
#include "network/basin-kind.h"

static void free_text(gpointer text) {
  g_string_free(text, TRUE);
}

Walk *walk_open(const char *name) {
  g_autofree char *uri =
      g_strdup_printf("resource:///org/basin_workbench/Basin/lessons/%s.lesson", name);
  g_autoptr(GPtrArray) registered = basin_lessons_list_bundled();
  g_autoptr(GFile) file = g_file_new_for_uri(uri);
  g_assert_true(g_ptr_array_find_with_equal_func(registered, file, (GEqualFunc)g_file_equal, NULL));
  g_autoptr(GError) error = NULL;
  Walk *walk = g_new0(Walk, 1);
  walk->notebook = basin_lesson_load(file, &error);
  g_assert_no_error(error);
  walk->unchecked = g_ptr_array_new_with_free_func(free_text);
  for (guint i = 0; i < basin_notebook_count_steps(walk->notebook); i++) {
    const BasinLessonStep *step = walk->notebook->plan->steps->pdata[i];
    GString *text = g_string_new(step->text->str);
    g_string_append_printf(text, " %s", step->question ? step->question : "");
    g_string_replace(text, "**", "", 0);
    g_ptr_array_add(walk->unchecked, text);
  }
  return walk;
}

void walk_close(Walk *walk) {
  for (guint i = 0; i < walk->unchecked->len; i++) {
    const char *digit = strpbrk(((GString *)walk->unchecked->pdata[i])->str, "0123456789");
    if (digit) {
      g_test_message("Step %u has an unchecked number: %s", i + 1, digit);
      g_test_fail();
    }
  }
  g_ptr_array_unref(walk->unchecked);
  basin_notebook_free(walk->notebook);
  basin_stage_free(walk->stage);
  basin_trace_unref(walk->trace);
  g_free(walk);
}

static void run(Walk *walk) {
  const BasinStage *stage = walk->stage;
  walk->model = stage->document->model;
  walk->network = basin_document_get_network(stage->document);
  const BasinPattern *pattern =
      stage->cue ? stage->cue : basin_pattern_set_get(stage->document->patterns, stage->pattern);
  const BasinRun request = {walk->network,
                            &pattern,
                            1,
                            {walk->model->kind->settles ? BASIN_RECORD_ALL : BASIN_RECORD_FORWARD},
                            basin_model_count_ticks(walk->model) + stage->run_on};
  g_clear_pointer(&walk->trace, basin_trace_unref);
  walk->trace = basin_run(&request, NULL);
  g_assert_nonnull(walk->trace);
}

void walk_to(Walk *walk, const char *title) {
  BasinNotebook *notebook = walk->notebook;
  for (notebook->step = 0; !g_str_equal(basin_notebook_get_step(notebook)->title, title);)
    if (++notebook->step == basin_notebook_count_steps(notebook))
      g_error("There is no step “%s”", title);
  walk->scene = basin_notebook_get_step(notebook)->scene;
  g_autoptr(GError) error = NULL;
  g_autoptr(BasinDocument) base = basin_scene_open_model(walk->scene, NULL, &error);
  g_assert_no_error(error);
  g_clear_pointer(&walk->stage, basin_stage_free);
  walk->stage = basin_stage_new(walk->scene, base, NULL, &error);
  g_assert_no_error(error);
  run(walk);
}

void walk_choose_pattern(Walk *walk, const char *name) {
  g_autoptr(BasinScene) scene = basin_scene_new();
  basin_scene_put(scene, "pattern", name);
  g_autoptr(BasinStage) found = basin_stage_new_view(scene, walk->stage->document, NULL);
  g_assert_nonnull(found);
  walk->stage->pattern = found->pattern;
  g_clear_pointer(&walk->stage->cue, basin_pattern_unref);
  run(walk);
}

void walk_set_amount(Walk *walk, double amount) {
  g_autoptr(BasinDamage) damage = basin_damage_copy(walk->network.damage);
  ((BasinLesion *)damage->lesions->pdata[0])->amount = amount;
  basin_document_set_damage(walk->stage->document, damage);
  run(walk);
}

void effect(Walk *walk, const char *phrase, gboolean holds) {
  const gboolean says =
      g_string_replace(walk->unchecked->pdata[walk->notebook->step], phrase, "…", 1);
  if (says && holds)
    return;
  g_test_message("Step %u %s: %s", walk->notebook->step + 1, says ? "is wrong" : "should say",
                 phrase);
  g_test_fail();
}

void claim(Walk *walk, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *phrase = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  effect(walk, phrase, TRUE);
}

static guint find_pool(const Walk *walk, const char *name) {
  const int pool = basin_model_find_pool(walk->model, name);
  g_assert_cmpint(pool, >=, 0);
  return pool;
}

const float *walk_get(const Walk *walk, BasinField field, guint state, const char *pool) {
  return basin_trace_get(walk->trace, field, 0, MIN(state, walk->trace->ticks),
                         find_pool(walk, pool));
}

guint walk_count_units(const Walk *walk, const char *pool) {
  return walk->model->pools[find_pool(walk, pool)].units;
}

double walk_get_unit(const Walk *walk, guint state, const char *pool, const char *label) {
  const BasinPool *own = &walk->model->pools[find_pool(walk, pool)];
  for (guint unit = 0; unit < own->units; unit++)
    if (g_str_equal(own->labels[unit], label))
      return walk_get(walk, BASIN_FIELD_ACTIVATION, state, pool)[unit];
  g_error("There is no unit “%s”", label);
}

const char *walk_says(const Walk *walk, guint state) {
  const BasinTask *task =
      walk->stage->task < 0 ? NULL : walk->model->tasks->pdata[walk->stage->task];
  g_auto(BasinReadout) readout = basin_readout_take(walk->trace, 0, MIN(state, walk->trace->ticks),
                                                    walk->stage->document->patterns, task);
  return g_intern_string(readout.response ? readout.response : "");
}

gboolean walk_meets_targets(const Walk *walk) {
  const float *ends =
      basin_trace_get(walk->trace, BASIN_FIELD_ACTIVATION, 0, walk->trace->ticks, 0);
  const float *targets = basin_trace_get(walk->trace, BASIN_FIELD_TARGET, 0, walk->trace->ticks, 0);
  guint met = 0, missed = 0;
  for (guint unit = 0; unit < basin_model_count_units(walk->model); unit++) {
    met += fabsf(ends[unit] - targets[unit]) < 0.5;
    missed += fabsf(ends[unit] - targets[unit]) >= 0.5;
  }
  return met > 0 && missed == 0;
}

BasinAnswers *walk_dup_answers(const Walk *walk) {
  const BasinTask *task =
      walk->stage->task < 0 ? NULL : walk->model->tasks->pdata[walk->stage->task];
  BasinAnswers *answers =
      basin_answers_new(&walk->network, walk->stage->document->patterns, task, 0, NULL, NULL);
  g_assert_nonnull(answers);
  return answers;
}

guint count_outcome(const BasinAnswers *answers, const char *outcome) {
  guint count = 0;
  for (guint i = 0; i < answers->n_answers; i++)
    count += g_str_equal(answers->answers[i].outcome, outcome);
  return count;
}

void claim_score(Walk *walk) {
  g_autoptr(BasinAnswers) answers = walk_dup_answers(walk);
  claim(walk, " %u of %u", answers->n_correct, answers->n_answers);
}

const char *walk_get_setting(const Walk *walk, const char *control) {
  for (GStrv setting = walk->scene->settings; setting && *setting; setting++)
    if (g_str_has_prefix(*setting, control) && (*setting)[strlen(control)] == ' ')
      return *setting + strlen(control) + 1;
  return NULL;
}

double measure_distance(const float *a, const float *b, guint count) {
  double sum = 0;
  for (guint i = 0; i < count; i++)
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sqrt(sum);
}

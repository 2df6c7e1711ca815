#include <math.h>

#include "editing/basin-cells.h"
#include "editing/basin-edit.h"
#include "editing/basin-pattern-edit.h"
#include "editing/basin-template.h"
#include "formats/workspace/basin-workspace.h"
#include "network/basin-task.h"
#include "support/basin-test-cli.h"

/* The pools and projections of the "clean-up" template. */
enum {
  INPUT,
  HIDDEN,
  OUTPUT,
  CLEANUP
};
enum {
  INPUT_HIDDEN,
  HIDDEN_OUTPUT,
  OUTPUT_CLEANUP,
  CLEANUP_OUTPUT
};

#define POOL(index) ((BasinPart){BASIN_GROUP_POOL, index})
#define PROJECTION(index) ((BasinPart){BASIN_GROUP_PROJECTION, index})
#define TASK ((BasinPart){BASIN_GROUP_TASK, 0})
#define MODEL ((BasinPart){BASIN_GROUP_MODEL, 0})

static void advance(BasinDocument **document, BasinDocument *edited) {
  g_assert_nonnull(edited);
  basin_document_unref(*document);
  *document = edited;
}

static BasinDocument *try_set(const BasinDocument *document, BasinPart part, const char *name,
                              const char *text, GError **error) {
  g_autoptr(GPtrArray) keys = basin_group_dup_editable_keys(part.group, document->model->kind);
  return basin_edit_set_key(document, part, basin_keys_find(keys, "", name, NULL), text, error);
}

static void set(BasinDocument **document, BasinPart part, const char *name, const char *text) {
  g_autoptr(GError) error = NULL;
  BasinDocument *edited = try_set(*document, part, name, text, &error);
  g_assert_no_error(error);
  advance(document, edited);
}

static void assert_refused(const BasinDocument *document, BasinPart part, const char *name,
                           const char *text, const char *words) {
  g_autoptr(GError) error = NULL;
  g_assert_null(try_set(document, part, name, text, &error));
  g_assert_nonnull(strstr(error->message, words));
}

static const BasinWeights *get_weights(const BasinDocument *document) {
  return basin_document_get_weight_set(document)->weights;
}

static float get_link(const BasinDocument *document, guint projection, guint from, guint to) {
  return basin_projection_weights_get(&get_weights(document)->projections[projection], from, to);
}

static const BasinEvent *get_target(const BasinDocument *document, guint pattern, guint pool) {
  return basin_pattern_find_event(basin_pattern_set_get(document->patterns, pattern),
                                  BASIN_EVENT_TARGET, pool);
}

static void assert_lesions(const BasinDocument *document, const char *expected) {
  g_autoptr(GString) all = g_string_new(NULL);
  for (guint i = 0; i < document->damage->lesions->len; i++) {
    g_autofree char *text = basin_lesion_dup_text(document->damage->lesions->pdata[i]);
    g_string_append_printf(all, "%s ", text);
  }
  g_assert_cmpstr(all->str, ==, expected);
}

/* Trained, with a checkpoint, a task and lesions. Each weight spells out its own place. */
static BasinDocument *new_work(void) {
  BasinDocument *document = basin_template_instantiate(basin_template_find("clean-up"));
  g_autoptr(BasinWeights) weights = basin_weights_new_zero(document->model);
  for (guint j = 0; j < weights->n_projections; j++)
    for (guint from = 0; from < weights->projections[j].senders; from++)
      for (guint to = 0; to < weights->projections[j].receivers; to++)
        weights->projections[j].values[from * weights->projections[j].receivers + to] =
            10000 * (j + 1) + 100 * from + to;
  weights->pools[OUTPUT].bias[1] = 7;
  g_autoptr(BasinWeightSet) trained = basin_weight_set_new("Intact", weights, 1);
  trained->trained = TRUE;
  basin_weight_set_add_checkpoint(trained, 0, weights);
  basin_document_put_weight_set(document, trained);

  const char *const lesions[] = {"sever=0.5@hidden:output", "ablate=1@output[2]@output[12]"};
  for (guint i = 0; i < G_N_ELEMENTS(lesions); i++)
    g_ptr_array_add(document->damage->lesions,
                    basin_lesion_parse(document->model, lesions[i], 1, TRUE, NULL));
  set(&document, POOL(OUTPUT), "labels", "a;b;c");
  advance(&document, basin_edit_add_task(document, NULL));
  set(&document, TASK, "units", "a;b;12");
  return document;
}

static void test_rename(void) {
  g_autoptr(BasinDocument) document = new_work();
  const BasinWeights *weights = get_weights(document);
  set(&document, POOL(OUTPUT), "name", "meaning");
  set(&document, POOL(OUTPUT), "labels", "x;b");
  const BasinTask *task = document->model->tasks->pdata[0];
  g_assert_true(get_weights(document) == weights);
  g_assert_cmpstr(task->pool, ==, "meaning");
  g_assert_cmpstrv(task->units, ((const char *[]){"x", "b", "12", NULL}));
  assert_lesions(document, "sever=0.5@hidden:meaning ablate=1@meaning[2]@meaning[12] ");
}

static void test_resize(void) {
  g_autoptr(BasinDocument) document = new_work();
  set(&document, POOL(OUTPUT), "units", "14");
  g_assert_cmpfloat(get_link(document, HIDDEN_OUTPUT, 5, 11), ==, 20511);
  g_assert_cmpfloat(get_link(document, OUTPUT_CLEANUP, 11, 7), ==, 31107);
  g_assert_cmpfloat(fabsf(get_link(document, HIDDEN_OUTPUT, 5, 13)), <, 5);
  g_assert_cmpfloat(get_link(document, HIDDEN_OUTPUT, 5, 13), !=, 0);
  g_assert_cmpfloat(get_target(document, 3, OUTPUT)->values[11], ==, 1);
  g_assert_cmpfloat(get_target(document, 3, OUTPUT)->values[13], ==, 0);

  set(&document, POOL(OUTPUT), "units", "2");
  const BasinWeightSet *carried = basin_document_get_weight_set(document);
  const BasinCheckpoint *checkpoint = &g_array_index(carried->checkpoints, BasinCheckpoint, 0);
  g_assert_cmpfloat(get_link(document, CLEANUP_OUTPUT, 7, 1), ==, 40701);
  g_assert_cmpfloat(carried->weights->pools[OUTPUT].bias[1], ==, 7);
  g_assert_true(basin_weights_equal(checkpoint->weights, carried->weights));
  g_assert_cmpstrv(document->model->pools[OUTPUT].labels, ((const char *[]){"a", "b", NULL}));
  g_assert_cmpstrv(((const BasinTask *)document->model->tasks->pdata[0])->units,
                   ((const char *[]){"a", "b", NULL}));
  assert_lesions(document, "sever=0.5@hidden:output ablate=1@output[2] ");
}

static void test_remove(void) {
  g_autoptr(BasinDocument) document = new_work();
  advance(&document, basin_edit_remove(document, POOL(HIDDEN), NULL));
  g_assert_cmpuint(document->model->n_projections, ==, 2);
  g_assert_cmpuint(document->model->projections[1].from, ==, 2);
  g_assert_cmpfloat(get_link(document, 1, 3, 4), ==, 40304);
  g_assert_cmpfloat(get_target(document, 0, 1)->values[6], ==, 1);
  assert_lesions(document, "ablate=1@output[2]@output[12] ");

  advance(&document, basin_edit_remove(document, POOL(1), NULL));
  g_assert_cmpuint(document->model->tasks->len, ==, 0);
  g_assert_cmpuint(basin_pattern_set_get(document->patterns, 0)->n_events, ==, 1);
  assert_lesions(document, "");
  advance(&document, basin_edit_remove(document, POOL(1), NULL));
  g_assert_null(basin_edit_remove(document, POOL(0), NULL));
}

static void test_rewire(void) {
  g_autoptr(BasinDocument) document = new_work();
  advance(&document, basin_edit_add_pool(document, BASIN_ROLE_HIDDEN, NULL));
  g_assert_cmpstr(document->model->pools[4].name, ==, "hidden 2");
  advance(&document, basin_edit_connect(document, 4, OUTPUT, NULL));
  g_assert_null(basin_edit_connect(document, 4, OUTPUT, NULL));
  advance(&document,
          basin_edit_arrange(document, (guint[]){2, 7, 2, 4, 7}, (double[]){9, 0, 3, 0, 1}, NULL));
  for (guint pool = 0; pool < 5; pool++)
    g_assert_cmpuint(document->model->pools[pool].layer, ==, ((guint[]){1, 3, 1, 2, 3})[pool]);
  advance(&document, basin_edit_remove(document, PROJECTION(INPUT_HIDDEN), NULL));
  g_assert_cmpuint(document->model->projections[0].to, ==, 0);
  g_assert_cmpfloat(get_link(document, 0, 2, 3), ==, 20203);
  g_assert_cmpfloat(get_weights(document)->pools[0].bias[1], ==, 7);
  g_assert_cmpfloat(get_target(document, 0, 0)->values[6], ==, 1);
}

static void test_periods(void) {
  g_autoptr(BasinDocument) document = basin_template_instantiate(basin_template_find("clean-up"));
  const BasinSlot first = {INPUT, BASIN_EVENT_HARD}, second = {INPUT, BASIN_EVENT_HARD, 1};
  const BasinRows rows = {FALSE, 1, 2};
  advance(&document, basin_edit_split_period(document, rows, first, NULL));
  g_assert_null(basin_pattern_find_slot(basin_pattern_set_get(document->patterns, 0), second));
  const BasinPattern *pattern = basin_pattern_set_get(document->patterns, 2);
  g_assert_cmpfloat(basin_pattern_find_slot(pattern, first)->duration, ==, 3);
  g_assert_cmpfloat(basin_pattern_find_slot(pattern, second)->start, ==, 3);
  g_assert_cmpfloat(basin_pattern_find_slot(pattern, second)->duration, ==, 3);
  g_assert_cmpfloat(basin_pattern_find_slot(pattern, second)->values[2], ==, 1);

  advance(&document, basin_edit_remove_period(document, rows, first));
  pattern = basin_pattern_set_get(document->patterns, 2);
  g_assert_cmpfloat(basin_pattern_find_slot(pattern, first)->start, ==, 3);
  g_assert_null(basin_pattern_find_slot(pattern, second));

  advance(&document, basin_edit_set_timing(document, rows, first,
                                           (BasinTiming){BASIN_EVENT_HARD, 0, 0.25}, NULL));
  g_assert_null(basin_edit_split_period(document, rows, first, NULL));
}

static void test_projection_keys(void) {
  g_autoptr(BasinDocument) document = new_work();
  set(&document, PROJECTION(HIDDEN_OUTPUT), "links", "one-to-one");
  g_assert_cmpuint(
      basin_projection_weights_count_links(&get_weights(document)->projections[HIDDEN_OUTPUT]), ==,
      12);
  g_assert_cmpfloat(get_link(document, HIDDEN_OUTPUT, 4, 4), ==, 20404);
  g_assert_cmpfloat(get_link(document, HIDDEN_OUTPUT, 4, 5), ==, 0);
  assert_refused(document, POOL(HIDDEN), "units", "5", "One-to-one");

  set(&document, PROJECTION(INPUT_HIDDEN), "weight-range", "3");
  set(&document, PROJECTION(INPUT_HIDDEN), "learning-rate", "0");
  g_assert_cmpfloat(get_link(document, INPUT_HIDDEN, 1, 1), ==, 10101);
  set(&document, PROJECTION(INPUT_HIDDEN), "sign", "negative");
  g_assert_cmpfloat(get_link(document, INPUT_HIDDEN, 1, 1), ==, 0);
  set(&document, PROJECTION(OUTPUT_CLEANUP), "weight", "2.5");
  g_assert_cmpfloat(get_link(document, OUTPUT_CLEANUP, 1, 1), ==, 2.5);
  set(&document, POOL(OUTPUT), "bias", "-2");
  g_assert_cmpfloat(get_weights(document)->pools[OUTPUT].bias[1], ==, -2);
}

static void test_timing(void) {
  g_autoptr(BasinDocument) document = new_work();
  const double rate = document->model->training.learning_rate;
  set(&document, MODEL, "intervals", "8");
  set(&document, MODEL, "ticks-per-interval", "8");
  g_assert_cmpfloat(document->model->training.learning_rate, ==, rate / 2);
  g_assert_cmpfloat(basin_pattern_set_get(document->patterns, 0)->events[0].duration, ==, 8);
  g_assert_cmpfloat(get_target(document, 0, OUTPUT)->start, ==, 6);

  const BasinSlot slot = {OUTPUT, BASIN_EVENT_TARGET};
  const BasinRows second = {FALSE, 1, 1};
  g_assert_null(
      basin_edit_set_timing(document, second, slot, (BasinTiming){slot.kind, 3, 9}, NULL));
  g_assert_null(
      basin_edit_set_timing(document, second, slot, (BasinTiming){slot.kind, 3, 3}, NULL));
  advance(&document,
          basin_edit_set_timing(document, second, slot, (BasinTiming){slot.kind, 1.5, 4}, NULL));
  g_assert_cmpfloat(get_target(document, 0, OUTPUT)->start, ==, 6);
  g_assert_cmpfloat(get_target(document, 1, OUTPUT)->start, ==, 1.5);
  g_assert_cmpfloat(get_target(document, 1, OUTPUT)->duration, ==, 2.5);
}

static void test_rate_follows_size(void) {
  g_autoptr(BasinDocument) document = basin_template_instantiate(basin_template_find("blank"));
  set(&document, POOL(0), "units", "112");
  g_assert_cmpfloat(document->model->training.learning_rate, ==, 0.005);
  g_assert_cmpfloat(document->model->training.weight_range, ==, 0.75);
  set(&document, (BasinPart){BASIN_GROUP_TRAINING}, "learning-rate", "0.2");
  set(&document, POOL(0), "units", "4");
  g_assert_cmpfloat(document->model->training.learning_rate, ==, 0.2);
  g_assert_cmpfloat(document->model->training.weight_range, ==, 1.5);
}

static void test_refusals(void) {
  g_autoptr(BasinDocument) document = new_work();
  assert_refused(document, POOL(HIDDEN), "name", "output", "two pools");
  assert_refused(document, POOL(HIDDEN), "name", " ", "needs a name");
  assert_refused(document, POOL(HIDDEN), "name", "a:b", "cannot be called");
  assert_refused(document, POOL(HIDDEN), "units", "0", "whole number");
  assert_refused(document, POOL(HIDDEN), "units", "1000000", "too many");
  assert_refused(document, POOL(INPUT), "labels", "1;2;3;4;5;6;7", "6, not 7");
  assert_refused(document, TASK, "where", "colour=red", "colour");
  advance(&document, basin_edit_add_task(document, NULL));
  assert_refused(document, TASK, "name", "task 2", "already");
}

static BasinDocument *reopen(const BasinDocument *document) {
  g_autoptr(GFile) file = basin_test_dup_file("work.basinz", NULL);
  g_autoptr(GError) error = NULL;
  basin_workspace_save(file, document, &error);
  g_assert_no_error(error);
  BasinDocument *read = basin_workspace_open(file, NULL, NULL, &error);
  g_assert_no_error(error);
  g_assert_true(basin_weights_equal(get_weights(read), get_weights(document)));
  return read;
}

static void test_reopens(void) {
  g_autoptr(BasinDocument) document = new_work();
  set(&document, POOL(OUTPUT), "units", "13");
  set(&document, POOL(CLEANUP), "layer", "2");
  set(&document, PROJECTION(INPUT_HIDDEN), "links", "0.5");
  advance(&document, basin_edit_add_pool(document, BASIN_ROLE_INOUT, NULL));
  advance(&document, basin_edit_copy_patterns(document, (BasinRows){FALSE, 2, 2}, TRUE, NULL));
  advance(&document, basin_edit_add_tag(document, FALSE, NULL));

  g_autoptr(BasinDocument) read = reopen(document);
  g_assert_cmpstrv(read->model->pools[OUTPUT].labels, document->model->pools[OUTPUT].labels);
  g_assert_cmpuint(read->model->pools[CLEANUP].layer, ==, 2);
  g_assert_cmpstr(basin_pattern_set_get(read->test_patterns, 1)->name, ==, "D");
}

static guint draw(GRand *dice, guint count) {
  return g_rand_int_range(dice, 0, (int)MAX(count, 1));
}

/* NULL if the edit is refused. */
static BasinDocument *shuffle_pools(const BasinDocument *document, GRand *dice) {
  g_autofree guint *layers = g_new(guint, document->model->n_pools);
  g_autofree double *along = g_new(double, document->model->n_pools);
  for (guint pool = 0; pool < document->model->n_pools; pool++) {
    layers[pool] = draw(dice, 2);
    along[pool] = draw(dice, 9);
  }
  return basin_edit_arrange(document, layers, along, NULL);
}

static BasinDocument *edit_at_random(const BasinDocument *document, GRand *dice) {
  static const char *const texts[] = {
      "",           "0",     "1",      "0.5",     "3",     "7",   "-1",       "a;b",         "bias",
      "one-to-one", "inout", "hidden", "learned", "#é \\", "end", "positive", "1\t0\n0\t1\n"};
  const char *text = texts[draw(dice, G_N_ELEMENTS(texts))];
  const BasinModel *model = document->model;
  const guint a = draw(dice, model->n_pools), b = draw(dice, model->n_pools);
  const BasinPart part = {draw(dice, BASIN_N_GROUPS), draw(dice, 2) ? a : 0};
  g_autoptr(GPtrArray) keys = basin_group_dup_editable_keys(part.group, model->kind);
  g_autoptr(BasinCells) cells = basin_pattern_cells_new(document, draw(dice, 2));
  const BasinRange cell = {(int)draw(dice, cells->n_rows + 2) - 1, draw(dice, cells->n_columns), 1,
                           1};
  const gboolean exists = basin_model_has_part(model, part);
  switch (draw(dice, 12)) {
  case 0:
    return basin_edit_add_pool(document, draw(dice, 4), NULL);
  case 1:
    return basin_edit_connect(document, a, b, NULL);
  case 2:
    return shuffle_pools(document, dice);
  case 3:
  case 4:
    return exists && part.group >= BASIN_GROUP_POOL ? basin_edit_remove(document, part, NULL)
                                                    : NULL;
  case 5:
    return basin_edit_add_task(document, NULL);
  case 6:
  case 7:
    return basin_cells_paste(cells, cell, text, NULL);
  default:
    return exists && keys->len > 0 && !strchr(text, '\n')
               ? basin_edit_set_key(document, part, keys->pdata[draw(dice, keys->len)], text, NULL)
               : NULL;
  }
}

static void test_careless(void) {
  for (guint seed = 1; seed <= (g_test_thorough() ? 300 : 6); seed++) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(BasinDocument) document = new_work();
    for (guint step = 1; step <= 120; step++) {
      BasinDocument *edited = edit_at_random(document, dice);
      if (edited)
        advance(&document, edited);
      const BasinNetwork network = basin_document_get_network(document);
      g_autoptr(BasinTrace) trace =
          basin_run_pattern(&network, basin_pattern_set_get(document->patterns, 0), NULL);
      g_assert_nonnull(trace);
      if (step % 30 > 0)
        continue;
      g_autoptr(BasinDocument) read = reopen(document);
      g_assert_cmpuint(basin_pattern_set_count(read->patterns), ==,
                       basin_pattern_set_count(document->patterns));
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edit/rename", test_rename);
  g_test_add_func("/edit/resize", test_resize);
  g_test_add_func("/edit/remove", test_remove);
  g_test_add_func("/edit/rewire", test_rewire);
  g_test_add_func("/edit/projection-keys", test_projection_keys);
  g_test_add_func("/edit/periods", test_periods);
  g_test_add_func("/edit/timing", test_timing);
  g_test_add_func("/edit/rate-follows-size", test_rate_follows_size);
  g_test_add_func("/edit/refusals", test_refusals);
  g_test_add_func("/edit/reopens", test_reopens);
  g_test_add_func("/edit/careless", test_careless);
  return g_test_run();
}

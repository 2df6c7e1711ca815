/* The rules are given states made by hand, so that the right score is plain. */
#include <math.h>

#include "analysis/tasks/basin-answers.h"
#include "analysis/tasks/basin-readout.h"
#include "analysis/tasks/basin-selection.h"
#include "analysis/tasks/basin-task-words.h"
#include "recurrent/basin-recurrent.h"
#include "support/basin-test-bundled.h"
#include "support/basin-test-cli.h"

static BasinScorer *new_scorer(const char *model, const char *task) {
  g_autoptr(BasinProject) project = basin_test_open_bundled(model);
  return basin_scorer_new(project->model, project->patterns,
                          basin_model_find_task(project->model, task, NULL), NULL);
}

static guint find_cue(const BasinScorer *scorer, const char *item) {
  guint cue = 0;
  while (!g_str_equal(
      item, basin_pattern_set_get_item(scorer->patterns, basin_scorer_get_pattern(scorer, cue))))
    cue++;
  return cue;
}

static guint get_pool(const BasinScorer *scorer) {
  return basin_model_find_pool(scorer->model, scorer->task->pool);
}

static guint find_unit(const BasinScorer *scorer, const char *label) {
  guint unit = 0;
  while (!g_str_equal(scorer->model->pools[get_pool(scorer)].labels[unit], label))
    unit++;
  return unit;
}

static float *dup_target(const BasinScorer *scorer, const char *item) {
  float *values = g_new(float, scorer->vocabulary->width);
  guint pattern = basin_scorer_get_pattern(scorer, find_cue(scorer, item));
  basin_vocabulary_gather_target(scorer->vocabulary, scorer->model,
                                 basin_pattern_set_get(scorer->patterns, pattern), values);
  return values;
}

static BasinTrace *settle_intact(const BasinScorer *scorer, const char *model) {
  g_autoptr(BasinProject) project = basin_test_open_bundled(model);
  return basin_scorer_settle(scorer, &(BasinRun){.network = {scorer->model, project->weights}},
                             NULL);
}

static const char *judge(const BasinScorer *scorer, BasinTrace *trace, const char *item,
                         const float *values) {
  guint cue = find_cue(scorer, item);
  basin_trace_put(trace, BASIN_FIELD_ACTIVATION, cue, trace->ticks, get_pool(scorer), values);
  g_autofree BasinScore *scores = g_new(BasinScore, scorer->cues->len);
  basin_scorer_score(scorer, trace, NULL, NULL, scores, NULL);
  return scorer->outcomes->pdata[scores[cue].outcome];
}

static void test_strongest_unit(void) {
  g_autoptr(BasinScorer) scorer = new_scorer("semantic", "naming");
  g_autoptr(BasinTrace) trace = settle_intact(scorer, "semantic");
  g_assert_cmpuint(scorer->cues->len, ==, 28);
  const struct {
    const char *said;
    float strength;
    const char *outcome;
  } cases[] = {{"duck", 0.51f, "correct"},      {"duck", 0.5f, "omission"},
               {"bird", 0.9f, "superordinate"}, {"mammal", 0.9f, "semantic"},
               {"eagle", 0.9f, "semantic"},     {"boat", 0.9f, "cross-domain"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    float names[40] = {0.4f};
    names[find_unit(scorer, cases[i].said)] = cases[i].strength;
    g_assert_cmpstr(judge(scorer, trace, "duck", names), ==, cases[i].outcome);
  }
}

static void test_nearest_pattern(void) {
  g_autoptr(BasinScorer) scorer = new_scorer("dyslexia", "reading");
  g_autoptr(BasinTrace) trace = settle_intact(scorer, "dyslexia");
  /* CAT looks like MAT, which is indoors with BED. No such word is of the body. */
  const char *cases[][2] = {{"cat", "correct"},
                            {"dog", "semantic"},
                            {"cot", "visual"},
                            {"rat", "mixed"},
                            {"bed", "visual-then-semantic"},
                            {"leg", "other"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree float *meaning = dup_target(scorer, cases[i][0]);
    g_assert_cmpstr(judge(scorer, trace, "cat", meaning), ==, cases[i][1]);
  }
  /* Halfway between two words is near enough to both, but leads neither. */
  g_autofree float *between = dup_target(scorer, "cat");
  g_autofree float *dog = dup_target(scorer, "dog");
  for (guint unit = 0; unit < 68; unit++)
    between[unit] = (between[unit] + dog[unit]) / 2;
  g_assert_cmpstr(judge(scorer, trace, "cat", between), ==, "omission");
  g_assert_cmpstr(judge(scorer, trace, "cat", (float[68]){1}), ==, "omission");
}

static void test_features(void) {
  g_autoptr(BasinScorer) scorer = new_scorer("semantic", "drawing");
  g_autoptr(BasinTrace) intact = settle_intact(scorer, "semantic");
  g_autoptr(BasinTrace) trace = settle_intact(scorer, "semantic");
  g_autofree float *drawn = dup_target(scorer, "duck");
  drawn[find_unit(scorer, "webbed feet")] = 0.2f;
  drawn[find_unit(scorer, "hump")] = 0.7f;
  guint duck = find_cue(scorer, "duck");
  basin_trace_put(trace, BASIN_FIELD_ACTIVATION, duck, trace->ticks, get_pool(scorer), drawn);
  BasinScore scores[28];
  float measures[28][8];
  basin_scorer_score(scorer, trace, intact, NULL, scores, *measures);
  /* A duck has 16 of the 64 features: 8 as an animal, 6 as a bird, and 2 more. */
  g_assert_cmpfloat(measures[duck][0], ==, 1.0f / 16);
  g_assert_cmpfloat(measures[duck][1], ==, 1.0f / 48);
  g_assert_cmpfloat(measures[duck][2], ==, 0);
  g_assert_cmpfloat(measures[duck][4], ==, 0);
  g_assert_cmpfloat(measures[duck][6], ==, 1.0f / 2);
  g_assert_cmpuint(scores[duck].outcome, !=, BASIN_OUTCOME_CORRECT);
  g_assert_cmpuint(scores[duck + 1].outcome, ==, BASIN_OUTCOME_CORRECT);
  g_autofree char *faults = basin_scorer_dup_faults(scorer, trace, intact, duck);
  g_assert_cmpstr(faults, ==, "− webbed feet, + hump");
}

static void test_forced_choice(void) {
  g_autoptr(BasinScorer) scorer = new_scorer("semantic", "matching-close");
  g_assert_cmpuint(((GArray *)scorer->options->pdata[0])->len, ==, 8);
  g_autoptr(BasinProject) project = basin_test_open_bundled("semantic");
  BasinPlan plan = {(char *)"matching-close", BASIN_LIST("ablate"), BASIN_LIST("0:1:2"), 40,
                    .seed = 1};
  g_autoptr(BasinSummary) summary = basin_test_sweep(project, NULL, &plan);
  g_assert_cmpfloat(basin_summary_estimate(summary, (BasinCurve){0}, 0).mean, ==, 1);
  /* With no hidden unit left every choice ties: 1,120 tosses of a coin. */
  g_assert_cmpfloat_with_epsilon(basin_summary_estimate(summary, (BasinCurve){0}, 1).mean, 0.5,
                                 0.05);
}

static void test_settling_time(void) {
  g_autoptr(BasinScorer) scorer = new_scorer("dyslexia", "settling");
  g_autoptr(BasinTrace) trace = settle_intact(scorer, "dyslexia");
  /* The limit is 0.05 an interval, so 0.025 a tick, and the last step above it is into state 5. */
  for (guint state = 0; state <= trace->ticks; state++)
    basin_trace_put(trace, BASIN_FIELD_ACTIVATION, 0, state, get_pool(scorer),
                    (float[68]){0.02f * state + (state >= 5 ? 0.01f : 0)});
  BasinScore scores[40];
  float times[40];
  basin_scorer_score(scorer, trace, NULL, NULL, scores, times);
  g_assert_cmpfloat(times[0], ==, 2.5);
}

static char *read_untasked(const float targets[2][2], const float *state) {
  g_autoptr(BasinModel) model = basin_model_new(&basin_recurrent_kind);
  basin_model_add_pool(model, "out", 2, BASIN_ROLE_OUTPUT);
  g_autoptr(BasinPatternSet) patterns = basin_pattern_set_new();
  for (guint i = 0; i < 2; i++) {
    BasinPattern *pattern = basin_pattern_new(i ? "second" : "first", i);
    memcpy(basin_pattern_add_event(pattern, BASIN_EVENT_TARGET, 0, 2, 0, 1)->values, targets[i],
           sizeof *targets);
    basin_pattern_set_add(patterns, pattern);
  }
  g_autoptr(BasinTrace) trace =
      basin_trace_new(model, basin_pattern_set_get_all(patterns), 1, 1,
                      &(BasinRecording){BASIN_RECORD(BASIN_FIELD_ACTIVATION)}, NULL);
  basin_trace_put(trace, BASIN_FIELD_ACTIVATION, 0, 1, 0, state);
  g_auto(BasinReadout) readout = basin_readout_take(trace, 0, 1, patterns, NULL);
  g_assert_cmpstr(readout.expected, ==, "first");
  return g_steal_pointer(&readout.response);
}

static void test_readout_without_tasks(void) {
  const float binary[2][2] = {{0, 0}, {1, 0}}, signed_[2][2] = {{1, -1}, {-1, 1}};
  g_autofree char *off = read_untasked(binary, (float[]){0.1f, 0});
  g_autofree char *on = read_untasked(binary, (float[]){0.9f, 0.1f});
  g_autofree char *unsure = read_untasked(binary, (float[]){0.4f, 0.6f});
  g_autofree char *faint = read_untasked(signed_, (float[]){-0.02f, 0.01f});
  g_assert_cmpstr(off, ==, "first");
  g_assert_cmpstr(on, ==, "second");
  g_assert_null(unsure);
  g_assert_cmpstr(faint, ==, "second");
}

static void test_bundled_models_are_right(gconstpointer name) {
  g_autoptr(BasinProject) project = basin_test_open_bundled(name);
  const GPtrArray *tasks = project->model->tasks;
  for (guint i = 0; i <= tasks->len; i++) {
    g_autoptr(BasinAnswers) answers =
        basin_answers_new(&(BasinNetwork){project->model, project->weights}, project->patterns,
                          i < tasks->len ? tasks->pdata[i] : NULL, 1, NULL, NULL);
    g_assert_cmpuint(answers->n_answers, >=, 20);
    g_assert_cmpuint(answers->n_correct, ==, answers->n_answers);
  }
}

/* The lesions that docs/models.md gives. */
static void test_cat_is_misread(void) {
  g_autoptr(BasinProject) project = basin_test_open_bundled("dyslexia");
  const struct {
    guint seed;
    const char *response, *outcome;
  } cases[] = {{169, "dog", "semantic"}, {9, "cot", "visual"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(BasinDamage) damage = basin_damage_new();
    g_ptr_array_add(damage->lesions,
                    basin_lesion_parse(project->model, "sever=0.3@letters:intermediate",
                                       cases[i].seed, TRUE, NULL));
    g_autoptr(BasinAnswers) answers =
        basin_answers_new(&(BasinNetwork){project->model, project->weights, damage},
                          project->patterns, project->model->tasks->pdata[0], 1, NULL, NULL);
    g_assert_cmpstr(answers->answers[0].expected, ==, "cat");
    g_assert_cmpstr(answers->answers[0].response, ==, cases[i].response);
    g_assert_cmpstr(answers->answers[0].outcome, ==, cases[i].outcome);
  }
}

static void expect_refusal(BasinTask *task, const char *part) {
  g_autoptr(BasinProject) project = basin_test_open_bundled("dyslexia");
  GError *error = NULL;
  g_assert_null(basin_scorer_new(project->model, project->patterns, task, &error));
  basin_test_expect_error(&error, part);
}

static void test_refusals(void) {

#define REFUSES(member, value, part)                                                               \
  do {                                                                                             \
    g_autoptr(BasinTask) made = basin_task_new("bad");                                             \
    made->pool = g_strdup("meaning");                                                              \
    made->member = g_strdupv(BASIN_LIST(value));                                                   \
    expect_refusal(made, part);                                                                    \
  } while (0)
  REFUSES(where, "colour=red", "Their tags are item, category");
  REFUSES(where, "category=verb", "No pattern takes part");
  REFUSES(where, "category", "not a condition");
  REFUSES(units, "purple", "“purple”");
  REFUSES(errors, "near: like category", "not a relation");
  REFUSES(errors, "same category", "NAME: RELATION");
}

static void test_readout_follows_the_task(void) {
  g_autoptr(BasinScorer) scorer = new_scorer("semantic", "naming");
  g_autoptr(BasinTrace) trace = settle_intact(scorer, "semantic");
  const BasinModel *model = scorer->model;
  const guint cue = find_cue(scorer, "duck");
  const struct {
    const char *task, *response, *expected;
  } cases[] = {{"naming", "duck", "duck"}, {"delayed-copy", "duck", NULL}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(BasinReadout) readout =
        basin_readout_take(trace, cue, trace->ticks, scorer->patterns,
                           basin_model_find_task(model, cases[i].task, NULL));
    g_assert_cmpstr(readout.response, ==, cases[i].response);
    g_assert_cmpstr(readout.expected, ==, cases[i].expected);
  }

  g_autoptr(BasinScorer) sorter = new_scorer("semantic", "sorting-pictures-general");
  g_autoptr(BasinTrace) sorted = settle_intact(sorter, "semantic");
  g_auto(BasinReadout) readout = basin_readout_take(sorted, find_cue(sorter, "duck"), sorted->ticks,
                                                    sorter->patterns, sorter->task);
  g_assert_cmpstr(readout.response, ==, "living");
  g_assert_cmpstr(readout.expected, ==, "living");
}

/* Returns the number of near misses. */
static guint compare_readouts(const char *model, const char *lesion) {
  g_autoptr(BasinProject) project = basin_test_open_bundled(model);
  g_autoptr(BasinDamage) damage = basin_damage_new();
  g_ptr_array_add(damage->lesions, basin_lesion_parse(project->model, lesion, 1, TRUE, NULL));
  const BasinNetwork network = {project->model, project->weights, damage};
  g_autoptr(BasinAnswers) answers =
      basin_answers_new(&network, project->patterns, NULL, 1, NULL, NULL);
  g_autoptr(BasinScorer) scorer = basin_scorer_new(project->model, project->patterns, NULL, NULL);
  g_autoptr(BasinTrace) trace =
      basin_scorer_settle(scorer, &(BasinRun){.network = network, .threads = 1}, NULL);
  guint near_misses = 0;
  for (guint cue = 0; cue < answers->n_answers; cue++) {
    const BasinAnswer *answer = &answers->answers[cue];
    g_auto(BasinReadout) readout =
        basin_readout_take(trace, cue, trace->ticks, project->patterns, NULL);
    g_assert_cmpint(basin_readout_is_right(&readout), ==, answer->correct);
    if (answer->faults)
      g_assert_cmpstr(readout.faults, ==, answer->faults);
    near_misses += answer->faults != NULL;
  }
  g_assert_cmpuint(answers->n_correct, >, 0);
  return near_misses;
}

static void test_readout_agrees_with_the_answers(void) {
  g_assert_cmpuint(compare_readouts("semantic", "sever=0.12"), >, 0);
  compare_readouts("dyslexia", "sever=0.02");
  compare_readouts("ideal", "noise=0.08");
}

static void test_words(void) {
  g_autoptr(BasinScorer) scorer = new_scorer("dyslexia", "reading");
  g_autofree char *words = basin_task_dup_description(scorer->task);
  g_assert_nonnull(strstr(words, "cosine is above 0.8"));
  g_assert_nonnull(strstr(words, "lead the next best by 0.05"));
  g_assert_nonnull(strstr(words, "\n“mixed”: The answer and the right item share at least 1 active "
                                 "input unit. The two have the same “category”.\n“visual”"));
  g_assert_nonnull(strstr(words, "Some third item and the right one share at least 2 active input "
                                 "units. The answer and that third item have the same “category”"));

  g_autoptr(BasinScorer) matching = new_scorer("semantic", "matching-distant");
  g_autofree char *choice = basin_task_dup_description(matching->task);
  g_assert_nonnull(strstr(choice, "named\u00a0=\u00a0own; category\u00a0≠\u00a0fruit."));
  g_assert_nonnull(strstr(choice, "Each foil and the right item have the same “domain”. The two "
                                  "differ in “category”.\n"));
}

/* As a spreadsheet's column may be typed. */
static void test_groups_ignore_case(void) {
  g_autoptr(GPtrArray) values = g_ptr_array_new();
  for (char **value = BASIN_LIST("Bird", "fish", "bird", "FISH", "tool"); *value; value++)
    g_ptr_array_add(values, *value);
  guint group_of[5];
  g_autoptr(GPtrArray) groups = basin_tag_group(&(BasinTag){.values = values}, NULL, group_of);
  const guint expected[] = {0, 1, 0, 1, 2};
  g_assert_cmpmem(group_of, sizeof group_of, expected, sizeof expected);
  g_assert_cmpuint(groups->len, ==, 3);
  g_assert_cmpstr(groups->pdata[0], ==, "Bird");
}

static void test_near_miss(void) {
  g_autoptr(BasinProject) project = basin_test_open_bundled("dyslexia");
  g_autoptr(BasinTask) task = basin_task_new_default();
  task->pool = g_strdup("meaning");
  task->errors = g_strdupv(BASIN_LIST("semantic: same category"));
  g_autoptr(BasinScorer) scorer = basin_scorer_new(project->model, project->patterns, task, NULL);
  g_autoptr(BasinTrace) trace = settle_intact(scorer, "dyslexia");
  g_autofree float *cat = dup_target(scorer, "cat");
  g_autofree float *dog = dup_target(scorer, "dog");
  cat[0] = 1 - cat[0];
  g_assert_cmpstr(judge(scorer, trace, "cat", cat), ==, "error");
  g_assert_cmpstr(judge(scorer, trace, "cat", dog), ==, "semantic");
}

/* The stored points are -0.95, -0.5, 0.05, 0.5 and 0.95. */
static void test_one_unit(void) {
  g_autoptr(BasinProject) project = basin_test_open_bundled("five-points");
  g_autoptr(BasinScorer) scorer = basin_scorer_new(project->model, project->patterns, NULL, NULL);
  const BasinReading reading = basin_vocabulary_read(scorer->vocabulary, &(float){-0.05f});
  g_assert_cmpstr(basin_vocabulary_get_name(scorer->vocabulary, reading.word), ==, "point 3");
  g_assert_cmpfloat_with_epsilon(reading.strength, 0.9, 1e-5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/tasks/strongest-unit", test_strongest_unit);
  g_test_add_func("/tasks/nearest-pattern", test_nearest_pattern);
  g_test_add_func("/tasks/readout-follows-the-task", test_readout_follows_the_task);
  g_test_add_func("/tasks/readout-agrees", test_readout_agrees_with_the_answers);
  g_test_add_func("/tasks/features", test_features);
  g_test_add_func("/tasks/forced-choice", test_forced_choice);
  g_test_add_func("/tasks/settling-time", test_settling_time);
  g_test_add_func("/tasks/readout-without-tasks", test_readout_without_tasks);
  g_test_add_data_func("/tasks/right/semantic", "semantic", test_bundled_models_are_right);
  g_test_add_data_func("/tasks/right/dyslexia", "dyslexia", test_bundled_models_are_right);
  g_test_add_data_func("/tasks/right/categories", "categories", test_bundled_models_are_right);
  g_test_add_func("/tasks/cat-is-misread", test_cat_is_misread);
  g_test_add_func("/tasks/refusals", test_refusals);
  g_test_add_func("/tasks/words", test_words);
  g_test_add_func("/tasks/groups-ignore-case", test_groups_ignore_case);
  g_test_add_func("/tasks/near-miss", test_near_miss);
  g_test_add_func("/tasks/one-unit", test_one_unit);
  return g_test_run();
}

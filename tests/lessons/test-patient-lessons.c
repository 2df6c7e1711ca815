/* What the lessons on semantic dementia and deep dyslexia claim. */
#include <string.h>

#include "analysis/dynamics/basin-map.h"
#include "analysis/sweeps/basin-summary.h"
#include "analysis/sweeps/basin-sweep-run.h"
#include "lessons/basin-walk.h"

static void claim_share(Walk *walk, const char *after) {
  claim(walk, "%.0f%% %s", 100 * ((BasinLesion *)walk->network.damage->lesions->pdata[0])->amount,
        after);
}

static gboolean mostly_omits(const Walk *walk) {
  g_autoptr(BasinAnswers) answers = walk_dup_answers(walk);
  return 2 * count_outcome(answers, "omission") > answers->n_answers - answers->n_correct;
}

/* What Run does with the scene's settings. */
static BasinSummary *run_experiment(const Walk *walk) {
  g_autofree char *levels =
      g_strdup_printf("0:%s:%s", walk_get_setting(walk, "to"), walk_get_setting(walk, "levels"));
  g_auto(BasinPlan) plan = {
      .task = g_strdup(walk_get_setting(walk, "task")),
      .damage = g_strsplit("sever", ";", -1),
      .levels = g_strsplit(levels, ";", -1),
      .repeats = g_ascii_strtoull(walk_get_setting(walk, "repeats"), NULL, 10),
      .seed = 1,
  };
  g_autoptr(GPtrArray) networks = g_ptr_array_new();
  g_ptr_array_add(networks, (gpointer)walk->network.weights);
  g_autoptr(BasinSweep) sweep =
      basin_sweep_new(walk->model, walk->stage->document->patterns, networks, &plan, NULL);
  g_assert_true(basin_sweep_run(sweep, &(BasinSweepRun){0}, NULL));
  return basin_summary_new(sweep);
}

static BasinCurve find_curve(const BasinSummary *summary, const char *outcome) {
  BasinCurve curve = {0, summary->all};
  g_assert_true(g_ptr_array_find_with_equal_func(summary->sweep->scorer->outcomes, outcome,
                                                 g_str_equal, &curve.outcome));
  return curve;
}

static double get_area(const BasinSummary *summary, const char *outcome) {
  return basin_summary_estimate_area(summary, find_curve(summary, outcome)).mean;
}

/* The share of the scene's map that still ends at either bird. */
static double measure_birds(const Walk *walk) {
  const BasinNetwork intact = basin_document_get_intact_network(walk->stage->document);
  g_autoptr(BasinAttractors) attractors =
      basin_attractors_new(&intact, walk->stage->document->patterns, 0, NULL, NULL);
  const BasinPlane plane = {attractors,
                            {basin_attractors_find(attractors, walk_get_setting(walk, "first")),
                             basin_attractors_find(attractors, walk_get_setting(walk, "second")),
                             basin_attractors_find(attractors, walk_get_setting(walk, "third"))}};
  g_autoptr(BasinMap) map = basin_map_new(&plane, &walk->network, BASIN_MAP_COARSE, 0, NULL, NULL);
  double count = 0;
  for (guint i = 0; i < map->size * map->size; i++)
    count += !map->points[i].spurious &&
             (map->points[i].item == plane.items[0] || map->points[i].item == plane.items[1]);
  return count / (map->size * map->size);
}

static void check_many_patients(Walk *walk) {
  walk_to(walk, "Why: basins give way");
  const double before = measure_birds(walk);
  walk_set_amount(walk, 0.3);
  effect(walk, "the basins of the two birds", before > 0.3 && measure_birds(walk) < before / 2);

  walk_to(walk, "One patient is not enough");
  g_autoptr(BasinSummary) summary = run_experiment(walk);
  const BasinCurve correct = find_curve(summary, "correct");
  const guint last = summary->sweep->n_levels - 1;
  gboolean falls = basin_summary_estimate(summary, correct, last).mean < 0.1;
  for (guint level = 0; level < last; level++)
    falls &= basin_summary_estimate(summary, correct, level + 1).mean <=
             basin_summary_estimate(summary, correct, level).mean;
  effect(walk, "Naming falls steadily", falls);
  effect(walk, "omissions take over",
         basin_summary_estimate(summary, find_curve(summary, "omission"), last).mean > 0.8);
}

static void test_dementia(void) {
  g_autoptr(Walk) walk = walk_open("4-semantic-dementia");
  walk_to(walk, "The patients");
  claim(walk, "It says “%s”", walk_says(walk, LAST));
  walk_to(walk, "A naming test");
  claim_score(walk);
  walk_to(walk, "“It is a bird”");
  claim_share(walk, "of its links cut");
  claim_score(walk);
  claim(walk, "calls the robin “%s”", walk_says(walk, LAST));
  effect(walk, "Most of its other failures are omissions", mostly_omits(walk));
  g_autoptr(BasinAnswers) answers = walk_dup_answers(walk);
  effect(walk, "never calls an animal by the name of a tool",
         count_outcome(answers, "cross-domain") == 0);

  walk_to(walk, "The disease advances");
  const char *middle = walk_says(walk, LAST);
  walk_set_amount(walk, 0);
  claim(walk, "from “%s” to “%s”", walk_says(walk, LAST), middle);
  walk_set_amount(walk, 0.6);
  effect(walk, "and then to nothing", !*walk_says(walk, LAST));
  walk_to(walk, "An easier question?");
  claim_share(walk, "of its links cut");
  claim_score(walk);
  walk_to(walk, "The general survives");
  claim_score(walk);
  effect(walk, "still says “living”", g_str_equal(walk_says(walk, LAST), "living"));

  walk_to(walk, "The four-legged duck");
  effect(walk, "lost its beak and wings",
         walk_get_unit(walk, LAST, "visual", "beak") < 0.5 &&
             walk_get_unit(walk, LAST, "visual", "wings") < 0.5);
  effect(walk, "“four legs” has come on", walk_get_unit(walk, LAST, "visual", "four legs") > 0.5);
  check_many_patients(walk);
}

static void claim_reading(Walk *walk, const char *outcome) {
  g_autoptr(BasinAnswers) answers = walk_dup_answers(walk);
  const BasinAnswer *answer = &answers->answers[walk->stage->pattern];
  g_assert_cmpstr(answer->outcome, ==, outcome);
  claim(walk, "reads %s as “%s”", walk->trace->patterns[0]->name, walk_says(walk, LAST));
}

static gboolean look_alike(const char *a, const char *b) {
  guint shared = 0;
  for (; *a && *b; a++, b++)
    shared += *a == *b;
  return shared > 1;
}

/* The mean distance in a pool between words that are alike, as a share of that between the rest. */
static double measure_closeness(const Walk *walk, const char *pool, gboolean by_spelling) {
  const BasinPatternSet *words = walk->stage->document->patterns;
  const BasinRun run = {walk->network,
                        basin_pattern_set_get_all(words),
                        basin_pattern_set_count(words),
                        {BASIN_RECORD(BASIN_FIELD_ACTIVATION), BASIN_EVERY_PATTERN}};
  g_autoptr(BasinTrace) trace = basin_run(&run, NULL);
  const guint index = basin_model_find_pool(walk->model, pool);
  double sums[2] = {0}, counts[2] = {0};
  for (guint i = 0; i < run.n_patterns; i++) {
    for (guint j = 0; j < i; j++) {
      const gboolean alike = by_spelling
                                 ? look_alike(run.patterns[i]->name, run.patterns[j]->name)
                                 : g_str_equal(basin_pattern_set_get_tag(words, i, "category"),
                                               basin_pattern_set_get_tag(words, j, "category"));
      sums[alike] +=
          measure_distance(basin_trace_get(trace, BASIN_FIELD_ACTIVATION, i, trace->ticks, index),
                           basin_trace_get(trace, BASIN_FIELD_ACTIVATION, j, trace->ticks, index),
                           walk_count_units(walk, pool));
      counts[alike]++;
    }
  }
  return sums[TRUE] / counts[TRUE] / (sums[FALSE] / counts[FALSE]);
}

static double measure_miss(const Walk *walk, guint state) {
  return measure_distance(walk_get(walk, BASIN_FIELD_ACTIVATION, state, "meaning"),
                          walk_get(walk, BASIN_FIELD_TARGET, LAST, "meaning"),
                          walk_count_units(walk, "meaning"));
}

static void test_dyslexia(void) {
  g_autoptr(Walk) walk = walk_open("5-deep-dyslexia");
  walk_to(walk, "A puzzle");
  claim_reading(walk, "correct");
  walk_to(walk, "A rough guess, cleaned up");
  effect(walk, "only a blur", measure_miss(walk, walk->stage->state) > 2);
  effect(walk, "sharpens the blur", measure_miss(walk, LAST) < 0.5);
  walk_to(walk, "Damage near the letters");
  claim_score(walk);
  walk_to(walk, "A visual error");
  claim_share(walk, "of the links");
  claim_reading(walk, "visual");
  effect(walk, "Most failures in the list are omissions", mostly_omits(walk));
  walk_to(walk, "The same lesion again");
  claim_reading(walk, "semantic");
  walk_to(walk, "Damage near meaning");
  claim_reading(walk, "correct");
  walk_to(walk, "Both kinds again");
  claim_reading(walk, "semantic");
  walk_choose_pattern(walk, "HEN");
  claim_reading(walk, "visual");

  walk_to(walk, "Neighbours in meaning");
  effect(walk, "mean alike lie close together", measure_closeness(walk, "meaning", FALSE) < 0.85);
  effect(walk, "look alike lie close together",
         measure_closeness(walk, "intermediate", TRUE) < 0.85);
  walk_to(walk, "Without attractors");
  claim_score(walk);
  g_autoptr(BasinAnswers) answers = walk_dup_answers(walk);
  effect(walk, "every failure is an omission",
         count_outcome(answers, "omission") == answers->n_answers - answers->n_correct);
  walk_to(walk, "Many patients");
  g_autoptr(BasinSummary) summary = run_experiment(walk);
  const double visual = get_area(summary, "visual"), semantic = get_area(summary, "semantic");
  effect(walk, "by far the commonest failure",
         get_area(summary, "omission") > 5 * (visual + semantic));
  effect(walk, "visual and semantic errors both appear", visual > 0 && semantic > 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lessons/semantic-dementia", test_dementia);
  g_test_add_func("/lessons/deep-dyslexia", test_dyslexia);
  return g_test_run();
}

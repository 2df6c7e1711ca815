/* What the lessons on feedforward attractors and cleanup claim. Controls that a scene leaves alone
 * are at their defaults here too. */
#include <math.h>
#include <string.h>

#include "lessons/basin-walk.h"
#include "memory/studies/basin-contest.h"
#include "memory/studies/basin-playground.h"
#include "memory/studies/basin-question.h"
#include "memory/studies/basin-shift-study.h"
#include "numeric/basin-floats.h"

static double measure_miss(const Walk *walk, const char *pool, guint state) {
  return measure_distance(walk_get(walk, BASIN_FIELD_ACTIVATION, state, pool),
                          walk_get(walk, BASIN_FIELD_TARGET, LAST, "output"),
                          walk_count_units(walk, pool));
}

static BasinPlayground play(BasinLineLearner learner) {
  BasinPlaygroundSetup setup = {learner, .n_points = 5, .seed = 1};
  memcpy(setup.points, basin_playground_usual_points, sizeof setup.points);
  return basin_playground_compute(&setup);
}

static BasinPlayground play_scene(const Walk *walk) {
  return play(g_ascii_strtoull(walk_get_setting(walk, "playground-learner") + 1, NULL, 10) - 1);
}

static void test_feedforward(void) {
  g_autoptr(Walk) walk = walk_open("6-feedforward");
  walk_to(walk, "One pass");
  effect(walk, "removes some of the noise",
         measure_miss(walk, "output", LAST) < measure_miss(walk, "cue", 0));
  effect(walk, "stays in the output", measure_miss(walk, "output", LAST) > 1);
  walk_to(walk, "Feed it its own output");
  claim(walk, "a clean %s", walk_says(walk, LAST));
  effect(walk, "comes to rest",
         measure_miss(walk, "output", LAST) < 0.1 * measure_miss(walk, "cue", 0));

  walk_to(walk, "The simplest case");
  const BasinPlayground plain = play_scene(walk);
  effect(walk, "map five stored points to themselves", plain.misfit < 0.005);
  claim(walk, "after %u passes", BASIN_PLAYGROUND_PASSES);
  walk_to(walk, "Copying is not attracting");
  effect(walk, "a slope near 1", fabs(plain.mean_slope - 1) < 0.1);
  effect(walk, "Fewer than a quarter", plain.captured < 0.25);
  walk_to(walk, "Flat steps");
  const BasinPlayground flat = play_scene(walk);
  effect(walk, "the slope must be zero", flat.steepest < 0.05);
  effect(walk, "Almost every start", flat.captured > 0.97);
  walk_to(walk, "Or train on noise");
  effect(walk, "almost every start", play_scene(walk).captured > 0.97);
  walk_to(walk, "Neurons that do not learn");
  effect(walk, "fewer than a quarter", play_scene(walk).captured < 0.25);
  effect(walk, "almost every start", play(BASIN_N_LINE_LEARNERS - 1).captured > 0.97);

  walk_to(walk, "Flat in a chosen direction");
  g_autoptr(BasinShiftStudy) study =
      basin_shift_study_new(walk->model, walk->stage->document->patterns, 3, NULL);
  gboolean closer = TRUE;
  for (guint i = 0; i < BASIN_SHIFT_STEPS; i++)
    closer &= study->shifts[i] < 0.5 || study->errors[TRUE][i] < study->errors[FALSE][i];
  effect(walk, "From half a pixel on", closer);
}

static BasinQuestion *ask(const Walk *walk, const char *role) {
  const char *structure = walk_get_setting(walk, "symbols-structure");
  BasinQuestion *question = basin_question_ask(&walk->network, structure, role, NULL, NULL);
  g_assert_nonnull(question);
  return question;
}

static double measure_cosine(BasinContender contender, guint symbols) {
  g_autoptr(BasinContest) contest =
      basin_contest_new(&(BasinContestSetup){contender, symbols, 128, 1}, NULL);
  BasinAccuracy accuracy;
  g_assert_true(basin_contest_measure(contest, NULL, 4, 300, &accuracy, NULL));
  return accuracy.cosine;
}

static void check_sentences(Walk *walk) {
  walk_to(walk, "Words as vectors");
  const guint dimensions = walk_count_units(walk, "cue");
  claim(walk, "here %u of them", dimensions);
  const float *clean = walk_get(walk, BASIN_FIELD_TARGET, LAST, "output");
  effect(walk, "1 for a perfect match", basin_floats_cosine(dimensions, clean, clean) > 0.999);
  effect(walk, "the output is the clean symbol",
         basin_floats_cosine(dimensions, clean,
                             walk_get(walk, BASIN_FIELD_ACTIVATION, LAST, "output")) > 0.99);
  walk_to(walk, "A sentence in one vector");
  g_autoptr(BasinQuestion) brief = ask(walk, "obj");
  claim(walk, "roughly “%s”, with a cosine of %.2f", brief->candidates[0].name,
        brief->candidates[0].before);
  claim(walk, "into “%s” itself", brief->answer);
  walk_to(walk, "Ask another question");
  g_autoptr(BasinQuestion) subject = ask(walk, "subj");
  effect(walk, "for “subj”", g_strcmp0(subject->answer, "dog") == 0);
  walk_to(walk, "A longer sentence");
  claim(walk, "the same %u numbers", dimensions);
  walk_to(walk, "More pairs, more noise");
  g_autoptr(BasinQuestion) longer = ask(walk, "obj");
  claim(walk, "“%s” has fallen to %.2f", longer->candidates[0].name, longer->candidates[0].before);
  claim(walk, "is still “%s”", longer->answer);
}

static guint count_active(const Walk *walk) {
  guint count = 0;
  for (guint unit = 0; unit < walk_count_units(walk, "neurons"); unit++)
    count += walk_get(walk, BASIN_FIELD_ACTIVATION, LAST, "neurons")[unit] > 0;
  return count;
}

static double measure_output(const Walk *walk) {
  const float *output = walk_get(walk, BASIN_FIELD_ACTIVATION, LAST, "output");
  return basin_floats_dot(walk_count_units(walk, "output"), output, output);
}

static void test_cleanup(void) {
  g_autoptr(Walk) walk = walk_open("7-cleanup");
  check_sentences(walk);
  walk_to(walk, "Which network can do it?");
  const double linear = measure_cosine(BASIN_CONTENDER_LINEAR, 1000);
  effect(walk, "The linear memory fades",
         linear < measure_cosine(BASIN_CONTENDER_LINEAR, 10) - 0.3);
  effect(walk, "stays far better", measure_cosine(BASIN_CONTENDER_ALIGNED, 1000) > linear + 0.4);

  walk_to(walk, "An adult’s vocabulary");
  effect(walk, "10,000 symbols, with ten neurons for each",
         walk_count_units(walk, "neurons") == 100000 &&
             basin_model_count_groups(walk->model, 1) == 10000);
  claim_score(walk);
  effect(walk, "Almost all the neurons stay silent", count_active(walk) < 100);
  walk_to(walk, "Losing neurons");
  claim_score(walk);
  const double whole = measure_output(walk);
  walk_to(walk, "Weaker, but still right");
  claim_score(walk);
  effect(walk, "the output is fainter", measure_output(walk) < whole);

  walk_to(walk, "With real spikes");
  const guint period = walk->model->ticks_per_interval;
  claim(walk, "every %u milliseconds", period);
  gboolean early = TRUE;
  for (guint state = period / 2; state < walk->trace->ticks; state += period)
    early &= basin_floats_cosine(walk_count_units(walk, "output"),
                                 walk_get(walk, BASIN_FIELD_ACTIVATION, state, "output"),
                                 walk_get(walk, BASIN_FIELD_TARGET, state, "output")) > 0.9;
  effect(walk, "well before the next cue comes", early);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lessons/feedforward", test_feedforward);
  g_test_add_func("/lessons/cleanup", test_cleanup);
  return g_test_run();
}

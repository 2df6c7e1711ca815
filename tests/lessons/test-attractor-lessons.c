/* What the first three lessons claim. */
#include <math.h>

#include "analysis/dynamics/basin-update.h"
#include "analysis/landscape/basin-capacity.h"
#include "analysis/landscape/basin-coupling.h"
#include "analysis/landscape/basin-portrait.h"
#include "lessons/basin-walk.h"

#define A(state) walk_get_unit(walk, state, "units", "A")
#define B(state) walk_get_unit(walk, state, "units", "B")

static double get_energy(const Walk *walk, guint state) {
  g_autoptr(BasinCoupling) coupling = basin_coupling_new(&walk->network);
  g_assert_true(basin_coupling_is_symmetric(coupling));
  return basin_coupling_measure_energy(
      coupling, walk_get(walk, BASIN_FIELD_ACTIVATION, state, walk->model->pools[0].name));
}

static guint count_attractors(const Walk *walk) {
  g_autoptr(BasinPortrait) portrait = basin_portrait_new(&walk->network, NULL, NULL);
  return portrait->n_attractors;
}

static void check_two_units(Walk *walk) {
  walk_to(walk, "A network as a dot");
  g_autoptr(BasinPortrait) portrait = basin_portrait_new(&walk->network, NULL, NULL);
  const float *weights = walk->network.weights->projections[0].values;
  effect(walk, "excites itself and inhibits the other",
         weights[0] > 0 && weights[1] < 0 && weights[2] < 0 && weights[3] > 0);
  effect(walk, "comes to rest on a star",
         hypot(A(LAST) - portrait->fixed[0].at[0], B(LAST) - portrait->fixed[0].at[1]) < 0.01);
  walk_to(walk, "Both units on");
  claim(walk, "A is at %.2f and B at %.2f", A(0), B(0));
  walk_to(walk, "A small lead wins");
  effect(walk, "first drag each other down", A(3) < A(0) && B(3) < B(0));
  claim(walk, "A is at %.2f and B is at %.2f", A(LAST), B(LAST));
  walk_to(walk, "Basins");
  gboolean leads = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(portrait->cells); i++)
    leads &=
        portrait->cells[i].attractor != 0 || portrait->cells[i].at[0] > portrait->cells[i].at[1];
  effect(walk, "lead to attractor 1", leads);
  walk_to(walk, "A dead heat");
  effect(walk, "start exactly equal", A(0) == B(0) && A(LAST) == B(LAST));
  claim(walk, "both units at %.2f", A(LAST));
  effect(walk, "saddle point", portrait->fixed[2].kind == BASIN_FIXED_SADDLE);
  walk_to(walk, "Weaker links");
  effect(walk, "the two attractors", count_attractors(walk) == 2);
  walk_to(walk, "Attractors can vanish");
  claim(walk, "multiplied by %.1f",
        ((BasinLesion *)walk->network.damage->lesions->pdata[0])->amount);
  effect(walk, "One attractor is left", count_attractors(walk) == 1);
  walk_set_amount(walk, 0.49);
  const guint below = count_attractors(walk);
  walk_set_amount(walk, 0.51);
  effect(walk, "passes 0.5, the attractor splits in two",
         below == 1 && count_attractors(walk) == 2);
}

static void check_pictures(Walk *walk) {
  walk_to(walk, "Memories as attractors");
  const guint units = walk_count_units(walk, "picture");
  claim(walk, "has %u units", units);
  claim(walk, "with %.0f pixels flipped",
        pow(measure_distance(walk_get(walk, BASIN_FIELD_CLAMP, 0, "picture"),
                             walk_get(walk, BASIN_FIELD_TARGET, LAST, "picture"), units),
            2));
  claim(walk, "rolls to the %s", walk_says(walk, LAST));
  g_autoptr(BasinAnswers) answers = walk_dup_answers(walk);
  effect(walk, "each is an attractor", answers->n_correct == answers->n_answers);

  walk_to(walk, "Storing in one step");
  claim(walk, "The %s comes back", walk_says(walk, LAST));
  gboolean falls = get_energy(walk, LAST) < get_energy(walk, 0);
  for (guint state = 0; state < walk->trace->ticks; state++)
    falls &= get_energy(walk, state + 1) < get_energy(walk, state) + 1e-3;
  effect(walk, "the energy never rises", falls);

  walk_to(walk, "How many will fit?");
  BasinCapacity sweep = {walk->stage->document->seed};
  g_assert_true(basin_capacity_advance(&sweep, walk->model, NULL, NULL));
  const guint last = sweep.levels = BASIN_CAPACITY_LEVELS - 1;
  g_assert_true(basin_capacity_advance(&sweep, walk->model, NULL, NULL));
  effect(walk, "Hebbian storage collapses",
         sweep.recalled[BASIN_STORAGE_HEBBIAN][0].mean > 0.9 &&
             sweep.recalled[BASIN_STORAGE_HEBBIAN][last].mean < 0.1);
  effect(walk, "holds more", sweep.recalled[BASIN_STORAGE_BACKPROPAGATION][last].mean > 0.5);
}

static void test_attractors(void) {
  g_autoptr(Walk) walk = walk_open("1-attractors");
  check_two_units(walk);
  walk_to(walk, "A cube with two readings");
  effect(walk, "one whole cube turns on, and the other turns off", walk_meets_targets(walk));
  effect(walk, "Settling runs downhill", get_energy(walk, LAST) < get_energy(walk, 0) - 5);
  check_pictures(walk);
}

static guint find_onset(const Walk *walk, const char *pool, const char *label) {
  guint state = 0;
  while (state < walk->trace->ticks && walk_get_unit(walk, state, pool, label) <= 0.5)
    state++;
  return state;
}

static double measure_change(const Walk *walk, const char *pool, guint state) {
  return measure_distance(walk_get(walk, BASIN_FIELD_ACTIVATION, 0, pool),
                          walk_get(walk, BASIN_FIELD_ACTIVATION, state, pool),
                          walk_count_units(walk, pool));
}

static void test_settling(void) {
  g_autoptr(Walk) walk = walk_open("2-settling");
  walk_to(walk, "One tick");
  effect(walk, "The hidden pool stirs first",
         measure_change(walk, "hidden", 2) > 3 * measure_change(walk, "name", 2));
  walk_to(walk, "When will it answer?");
  const guint onset = find_onset(walk, "name", "robin");
  effect(walk, "once a name unit passes 0.5",
         !*walk_says(walk, onset - 1) && *walk_says(walk, onset));
  walk_to(walk, "General before specific");
  claim(walk, "“Living” passes 0.5 at state %u", find_onset(walk, "verbal", "living"));
  claim(walk, "“Robin” gets there only at state %u", onset);
  walk_to(walk, "Taking the picture away");
  guint clamped = 0;
  while (!isnan(*walk_get(walk, BASIN_FIELD_CLAMP, clamped + 1, "visual")))
    clamped++;
  g_assert_cmpuint(walk->stage->state, ==, clamped);
  claim(walk, "This is state %u, the last with the clamp", clamped);
  walk_to(walk, "It holds itself up");
  effect(walk, "The robin stays, in the visual pool as well", walk_meets_targets(walk));
  walk_to(walk, "Inside one unit");
  const guint usual = walk->model->ticks_per_interval, trained = walk->trace->ticks;
  effect(walk, "a quarter of the way", usual == 4);
  walk_to(walk, "Finer ticks");
  claim(walk, "cut into %u ticks. Here it is cut into %u", usual, walk->model->ticks_per_interval);
  claim(walk, "still says “%s”", walk_says(walk, LAST));
  walk_to(walk, "Has it really settled?");
  claim(walk, "the first %u ticks", trained);
  claim(walk, "At state %u it still says “%s”", walk->trace->ticks, walk_says(walk, LAST));
  walk_to(walk, "Every path at once");
  g_autoptr(BasinTrace) robin = basin_trace_ref(walk->trace);
  walk_choose_pattern(walk, "car (name)");
  effect(walk, "all start at the same place",
         measure_distance(walk_get(walk, BASIN_FIELD_ACTIVATION, 0, "hidden"),
                          basin_trace_get(robin, BASIN_FIELD_ACTIVATION, 0, 0,
                                          basin_model_find_pool(walk->model, "hidden")),
                          walk_count_units(walk, "hidden")) == 0);
}

static double measure_deltas(const Walk *walk, const char *pool, guint state) {
  double sum = 0;
  for (guint unit = 0; unit < walk_count_units(walk, pool); unit++)
    sum += fabsf(walk_get(walk, BASIN_FIELD_DELTA, state, pool)[unit]);
  return sum;
}

static void check_blame(Walk *walk) {
  walk_to(walk, "The error");
  effect(walk, "hidden units have no targets",
         isnan(*walk_get(walk, BASIN_FIELD_TARGET, LAST, "hidden")));
  walk_to(walk, "Blame flows backwards");
  effect(walk, "start at the targets, pass into hidden",
         measure_deltas(walk, "name", LAST) > 0 && measure_deltas(walk, "hidden", LAST) == 0 &&
             measure_deltas(walk, "hidden", 10) > 0);
  effect(walk, "stop at the clamped name units",
         measure_deltas(walk, "name", 7) == 0 && measure_deltas(walk, "name", 8) > 0);
  walk_to(walk, "From blame to change");
  g_autoptr(BasinWeights) changes =
      basin_update_dup_weight_changes(walk->trace, 0, 1, walk->network.weights);
  const BasinProjectionWeights *links = &changes->projections[0];
  double ada = 0, others = 0;
  for (guint sender = 0; sender < links->senders; sender++) {
    double size = 0;
    for (guint receiver = 0; receiver < links->receivers; receiver++)
      size += fabsf(basin_projection_weights_get(links, sender, receiver));
    *(sender == 0 ? &ada : &others) = sender == 0 ? size : MAX(others, size);
  }
  effect(walk, "one column changes far more than the rest", ada > 5 * others);
}

/* Among the people who have one property, by the targets of their names. */
static guint count_people(Walk *walk, const char *pool, guint unit, const char *other_pool,
                          guint other) {
  const BasinPatternSet *patterns = walk->stage->document->patterns;
  guint count = 0;
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    const BasinEvent *first = basin_pattern_find_event(pattern, BASIN_EVENT_TARGET,
                                                       basin_model_find_pool(walk->model, pool));
    const BasinEvent *second = basin_pattern_find_event(
        pattern, BASIN_EVENT_TARGET, basin_model_find_pool(walk->model, other_pool));
    count += g_str_has_suffix(pattern->name, "(name)") && first->values[unit] == 1 &&
             second->values[other] == 1;
  }
  return count;
}

static void check_false_memory(Walk *walk) {
  enum {
    TWENTIES = 0,
    JET = 0,
    SHARK = 1,
    COURIER = 0,
    BUSKER = 1,
    MECHANIC = 2,
    OZ = 14
  };
  walk_to(walk, "A question that it was never asked");
  effect(walk, "“Shark” and “20s”",
         walk_get_unit(walk, 0, "gang", "Shark") == 1 && walk_get_unit(walk, 0, "age", "20s") == 1);
  effect(walk, "Most people in their 20s here are Jets. Only one, Oz, is a Shark",
         count_people(walk, "age", TWENTIES, "gang", JET) > 1 &&
             count_people(walk, "age", TWENTIES, "gang", SHARK) == 1);
  walk_to(walk, "Filling in");
  claim(walk, "It says “%s”", walk_says(walk, LAST));
  effect(walk, "sends him to college", walk_get_unit(walk, LAST, "schooling", "college") > 0.5);
  effect(walk, "makes him a courier", walk_get_unit(walk, LAST, "job", "courier") > 0.5);
  const guint couriers = count_people(walk, "age", TWENTIES, "job", COURIER);
  effect(walk, "the commonest job for his age",
         couriers > count_people(walk, "age", TWENTIES, "job", BUSKER) &&
             couriers > count_people(walk, "age", TWENTIES, "job", MECHANIC));
  effect(walk, "really a mechanic", count_people(walk, "name", OZ, "job", MECHANIC) == 1);
}

static void test_learning(void) {
  g_autoptr(Walk) walk = walk_open("3-learning");
  walk_to(walk, "The goal");
  claim(walk, "knows %u people", walk_count_units(walk, "name"));
  effect(walk, "each pool matches its target", walk_meets_targets(walk));
  walk_to(walk, "Before learning");
  effect(walk, "Ada fades away", walk_get_unit(walk, LAST, "name", "Ada") < 0.5);
  claim_score(walk);
  check_blame(walk);

  /* This scene is the training that the step before asks for. */
  walk_to(walk, "Watch the attractors form");
  const GArray *curve = basin_document_get_weight_set(walk->stage->document)->curve;
  const BasinErrorPoint last = g_array_index(curve, BasinErrorPoint, curve->len - 1);
  const double fall = last.errors.squared / g_array_index(curve, BasinErrorPoint, 0).errors.squared;
  const gboolean learned = walk_meets_targets(walk);
  walk_to(walk, "Train it");
  g_assert_cmpuint(last.epoch, ==, walk->model->training.epochs);
  claim(walk, "runs to epoch %u", last.epoch);
  effect(walk, "squared error falls to less than a tenth", fall < 0.1);
  effect(walk, "now match their targets", learned);
  check_false_memory(walk);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lessons/attractors", test_attractors);
  g_test_add_func("/lessons/settling", test_settling);
  g_test_add_func("/lessons/learning", test_learning);
  return g_test_run();
}

#include <math.h>

#include "analysis/sweeps/basin-patient.h"
#include "analysis/tasks/basin-answers.h"
#include "formats/sweeps/basin-observations-csv.h"
#include "formats/sweeps/basin-sweep-extras.h"
#include "support/basin-test-bundled.h"
#include "support/basin-test-cli.h"

static BasinSummary *sweep_reading(BasinPlan plan) {
  g_autoptr(BasinProject) project = basin_test_open_bundled("dyslexia");
  plan.task = (char *)"reading";
  plan.repeats = 3;
  plan.seed = 5;
  return basin_test_sweep(project, NULL, &plan);
}

static double get_accuracy(const BasinSummary *summary, const char *group, guint level) {
  return basin_summary_estimate(summary, basin_test_find_curve(summary, group, "correct"), level)
      .mean;
}

static void test_recovery_favours_what_is_practised(void) {
  g_autoptr(BasinSummary) summary = sweep_reading(
      (BasinPlan){NULL, BASIN_LIST("sever=0.3"), BASIN_LIST("0:200:3"), .by = (char *)"category",
                  .course = BASIN_COURSE_RECOVERY, .retrain = BASIN_LIST("category=animal")});
  g_assert_cmpfloat(get_accuracy(summary, "animal", 0), <, 0.4);
  g_assert_cmpfloat(get_accuracy(summary, "animal", 2), >, 0.9);
  g_assert_cmpfloat(get_accuracy(summary, "food", 2), <, 0.4);
}

/* With no training between its steps, damage that grows must add up to damage done at once. */
static void test_progression_adds_up(gconstpointer kind) {
  BasinPlan plan = {NULL, BASIN_LIST(kind),
                    BASIN_LIST(g_str_equal(kind, "scale") ? "1:0.4:4" : "0:0.6:4")};
  g_autoptr(BasinSummary) at_once = sweep_reading(plan);
  plan.course = BASIN_COURSE_PROGRESSION;
  g_autoptr(BasinSummary) grown = sweep_reading(plan);
  g_auto(BasinPatient) a = basin_patient_start(at_once->sweep, (BasinCaseId){0, 0, 1});
  g_auto(BasinPatient) b = basin_patient_start(grown->sweep, (BasinCaseId){0, 0, 1});
  g_assert_true(basin_patient_advance(&a, 3, NULL, NULL) &&
                basin_patient_advance(&b, 3, NULL, NULL));
  g_autoptr(BasinWeights) damaged =
      basin_damage_apply(a.damage, at_once->sweep->scorer->model, a.weights);
  g_assert_false(basin_weights_equal(damaged, a.weights));
  const BasinProjectionWeights *links = &damaged->projections[1];
  for (guint i = 0; i < links->senders * links->receivers; i++)
    g_assert_cmpfloat_with_epsilon(b.weights->projections[1].values[i], links->values[i], 1e-5);
  g_assert_cmpfloat_with_epsilon(get_accuracy(grown, NULL, 3), get_accuracy(at_once, NULL, 3),
                                 0.01);
}

static void test_training_slows_progression(void) {
  BasinPlan plan = {NULL, BASIN_LIST("sever"), BASIN_LIST("0:0.3:4"),
                    .course = BASIN_COURSE_PROGRESSION};
  g_autoptr(BasinSummary) idle = sweep_reading(plan);
  plan.epochs = 30;
  g_autoptr(BasinSummary) trained = sweep_reading(plan);
  g_assert_cmpfloat(get_accuracy(trained, NULL, 3), >, get_accuracy(idle, NULL, 3) + 0.4);
}

/* The window opens a trial by running its patient's network and cue. */
static void test_trial_reopens(gconstpointer damage) {
  g_autoptr(BasinSummary) summary = sweep_reading((BasinPlan){
      NULL, BASIN_LIST(damage), BASIN_LIST(strstr(damage, "activation") ? "0:6:3" : "0:0.8:3")});
  const BasinScorer *scorer = summary->sweep->scorer;
  g_assert_cmpfloat(get_accuracy(summary, NULL, 0), ==, 1);
  g_assert_cmpfloat(get_accuracy(summary, NULL, 2), <, 1);
  g_auto(BasinPatient) patient = basin_patient_start(summary->sweep, (BasinCaseId){0, 0, 2});
  g_assert_true(basin_patient_advance(&patient, 2, NULL, NULL));
  BasinNetwork network = basin_patient_get_network(&patient);
  for (guint cue = 0; cue < 40; cue++) {
    g_autoptr(BasinPattern) pattern = basin_patient_dup_cue(&patient, cue);
    g_autoptr(BasinTrace) trace = basin_run_pattern(&network, pattern, NULL);
    float meaning[68];
    basin_vocabulary_gather(scorer->vocabulary, trace, 0, trace->ticks, meaning);
    g_assert_cmpfloat((float)basin_vocabulary_read(scorer->vocabulary, meaning).strength, ==,
                      basin_sweep_get_case(summary->sweep, 2)->scores[2 * 40 + cue].strength);
  }
}

static void test_extras(void) {
  g_autoptr(BasinSummary) summary =
      sweep_reading((BasinPlan){NULL, BASIN_LIST("sever"), BASIN_LIST("0:0.4:3")});
  g_autoptr(GError) error = NULL;
  g_autoptr(GHashTable) extras = basin_sweep_pack(summary->sweep, 12, &error);
  g_autoptr(BasinSweep) sweep = basin_sweep_unpack(extras, 12, &error);
  g_autoptr(GArray) numbers = basin_extras_list_sweeps(extras);
  g_assert_cmpmem(numbers->data, numbers->len * sizeof(guint), &(guint){12}, sizeof(guint));
  g_assert_no_error(error);
  g_autoptr(BasinSummary) restored = basin_summary_new(sweep);
  g_assert_cmpuint(restored->n_done, ==, 3);
  g_assert_cmpfloat(get_accuracy(restored, NULL, 1), ==, get_accuracy(summary, NULL, 1));
}

static GArray *read_patients(const BasinSummary *summary, const char *text, GError **error) {
  g_autoptr(BasinSource) source = basin_test_source_new("patients.csv", text);
  return basin_observations_read(source, summary->sweep, error);
}

static void test_patients(void) {
  g_autoptr(BasinSummary) summary =
      sweep_reading((BasinPlan){NULL, BASIN_LIST("sever"), BASIN_LIST("0:0.2:2")});
  const char *files[] = {"patient,correct,visual\nAB,0.75,0.1\n",
                         "Clinic 2\n\nPatient;Correct;Visual\r\nAB;75 %;10,0%\r\n",
                         "patient,total,visual,correct\nAB,40,4,30\n"};
  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(GArray) seen = read_patients(summary, files[i], NULL);
    g_assert_cmpuint(seen->len, ==, 2);
    g_assert_cmpfloat(g_array_index(seen, BasinObservation, 1).value, ==, 0.1);
    g_autofree double *levels = basin_observations_dup_levels(seen, summary, 0);
    g_assert_cmpfloat_with_epsilon(levels[1], 0.2 * 0.25 / (1 - get_accuracy(summary, NULL, 1)),
                                   1e-9);
  }
  g_autoptr(GArray) twice =
      read_patients(summary, "patient,correct,visual\nAB,0.7,NA\nab.,0.5,\n", NULL);
  g_assert_cmpuint(twice->len, ==, 2);
  g_assert_cmpstr(g_array_index(twice, BasinObservation, 1).patient, ==, "AB");
  GError *error = NULL;
  g_assert_null(read_patients(summary, "patient,correct\nAB,75\n", &error));
  basin_test_expect_error(&error, "“total” column");
  g_assert_null(read_patients(summary, "patient,group,correct\nAB,verbs,0.5\n", &error));
  basin_test_expect_error(&error, "no group “verbs”");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sweeps/recovery", test_recovery_favours_what_is_practised);
  g_test_add_data_func("/sweeps/progression/sever", "sever", test_progression_adds_up);
  g_test_add_data_func("/sweeps/progression/noise", "noise", test_progression_adds_up);
  g_test_add_data_func("/sweeps/progression/scale", "scale", test_progression_adds_up);
  g_test_add_func("/sweeps/progression/trained", test_training_slows_progression);
  g_test_add_data_func("/sweeps/trial/ablate", "ablate", test_trial_reopens);
  g_test_add_data_func("/sweeps/trial/cue-noise", "cue-noise", test_trial_reopens);
  g_test_add_data_func("/sweeps/trial/activation-noise", "activation-noise@meaning",
                       test_trial_reopens);
  g_test_add_func("/sweeps/extras", test_extras);
  g_test_add_func("/sweeps/patients", test_patients);
  return g_test_run();
}

#include "analysis/sweeps/basin-sweep-run.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "analysis/sweeps/basin-patient.h"
#include "analysis/tasks/basin-answers.h"
#include "network/basin-error.h"
#include "numeric/basin-instruction-set.h"
#include "numeric/basin-workers.h"

/* Work is counted in patterns settled. Learning one costs about this many. */
#define TRAINING_COST 6.0
#define EPOCHS_PER_REPORT 25

/* What a network's cases have in common. */
typedef struct {
  float learned;
  BasinTrace *intact;
} Baseline;

typedef struct {
  BasinSweep *sweep;
  const BasinSweepRun *run;
  GArray *networks, *cases; /* guint: the wave under way */
  Baseline *baselines;      /* [network] */

  GMutex lock; /* over the rest */
  GError *error;
  BasinSweepProgress progress;
  double whole_work, work_to_do, work_done;
  gint64 started;
} Runner;

static double weigh_training(const BasinPatternSet *patterns, double epochs) {
  return TRAINING_COST * epochs * basin_pattern_set_count(patterns);
}

static double weigh_case(const BasinSweep *sweep) {
  double work = (double)sweep->n_levels * sweep->scorer->cues->len;
  if (sweep->plan.course == BASIN_COURSE_RECOVERY)
    work += weigh_training(sweep->retraining, sweep->levels[sweep->n_levels - 1]);
  else if (sweep->plan.course == BASIN_COURSE_PROGRESSION)
    work += weigh_training(sweep->retraining, (double)sweep->plan.epochs * sweep->n_levels);
  return work;
}

static void report(Runner *runner, double work, int networks_begun, guint cases_done) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
  runner->work_done += work;
  double left = MAX(runner->work_to_do - runner->work_done, 0);
  double elapsed = (double)(g_get_monotonic_time() - runner->started) / G_USEC_PER_SEC;
  runner->progress.networks_training += networks_begun;
  runner->progress.cases_done += cases_done;
  runner->progress.share = 1 - left / runner->whole_work;
  runner->progress.seconds_left = runner->work_done > 0 ? elapsed * left / runner->work_done : NAN;
  if (runner->run->report)
    runner->run->report(&runner->progress, runner->run->data);
}

static gboolean has_failed(Runner *runner) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
  return runner->error != NULL;
}

static void fail(Runner *runner, const GError *error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
  if (!runner->error)
    runner->error = g_error_copy(error);
}

static gboolean keep(Runner *runner,
                     gboolean (*callback)(const BasinSweep *, guint, gpointer, GError **),
                     guint number, GError **error) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
  return !callback || callback(runner->sweep, number, runner->run->data, error);
}

static gboolean train_network(Runner *runner, guint index, GError **error) {
  const BasinScorer *scorer = runner->sweep->scorer;
  g_auto(BasinProgress) progress = {.seed = runner->sweep->plan.seed + index};
  g_autoptr(BasinWeights) weights = basin_weights_new_random(scorer->model, progress.seed);
  report(runner, 0, 1, 0);
  for (guint left = scorer->model->training.epochs; left > 0;) {
    guint epochs = MIN(left, EPOCHS_PER_REPORT);
    BasinWeights *trained =
        basin_network_train(&(BasinNetwork){scorer->model, weights}, scorer->patterns, epochs,
                            &progress, runner->run->cancellable, error);
    if (!trained)
      return FALSE;
    basin_weights_unref(weights);
    weights = trained;
    left -= epochs;
    report(runner, weigh_training(scorer->patterns, epochs), 0, 0);
  }
  report(runner, 0, -1, 0);
  basin_sweep_add_network(runner->sweep, index, g_steal_pointer(&weights));
  return keep(runner, runner->run->keep_network, index, error);
}

static gboolean prepare_network(Runner *runner, guint index, GError **error) {
  const BasinScorer *scorer = runner->sweep->scorer;
  if (!basin_sweep_get_network(runner->sweep, index) && !train_network(runner, index, error))
    return FALSE;
  BasinRun run = {.network = {scorer->model, basin_sweep_get_network(runner->sweep, index)},
                  .threads = 1,
                  .cancellable = runner->run->cancellable};
  g_autoptr(BasinAnswers) answers =
      basin_answers_new(&run.network, scorer->patterns, NULL, 1, run.cancellable, error);
  if (!answers)
    return FALSE;
  Baseline *baseline = &runner->baselines[index];
  baseline->learned = (float)answers->n_correct / answers->n_answers;
  baseline->intact = basin_scorer_settle(scorer, &run, error);
  return baseline->intact != NULL;
}

static void score_row(const BasinScorer *scorer, const BasinTrace *trace, const Baseline *baseline,
                      const BasinDamage *damage, guint row, BasinCase *result) {
  gsize first = (gsize)row * scorer->cues->len;
  basin_scorer_score(scorer, trace, baseline->intact, damage, result->scores + first,
                     result->measures + first * scorer->n_measures);
}

static BasinTrace *settle(const BasinPatient *patient, const Baseline *baseline,
                          GCancellable *cancellable, GError **error) {
  const BasinSweep *sweep = patient->sweep;
  const BasinScorer *scorer = sweep->scorer;
  /* The first level is usually no damage at all. */
  if (sweep->plan.course == BASIN_COURSE_LESION && sweep->swept->pdata[patient->id.damage] &&
      !basin_damage_is_active(patient->damage))
    return basin_trace_ref(baseline->intact);
  g_autoptr(GPtrArray) cues =
      g_ptr_array_new_full(scorer->cues->len, (GDestroyNotify)basin_pattern_unref);
  for (guint cue = 0; cue < scorer->cues->len; cue++)
    g_ptr_array_add(cues, basin_patient_dup_cue(patient, cue));
  BasinRun run = {.network = basin_patient_get_network(patient),
                  .patterns = (const BasinPattern *const *)cues->pdata,
                  .threads = 1,
                  .cancellable = cancellable};
  return basin_scorer_settle(scorer, &run, error);
}

static gboolean do_case(Runner *runner, guint number, GError **error) {
  BasinSweep *sweep = runner->sweep;
  g_auto(BasinPatient) patient = basin_patient_start(sweep, basin_sweep_identify(sweep, number));
  const Baseline *baseline = &runner->baselines[patient.id.network];
  g_autoptr(BasinCase) result = basin_case_new(sweep);
  result->learned = baseline->learned;
  for (guint level = 0; level < sweep->n_levels; level++) {
    if (!basin_patient_advance(&patient, level, runner->run->cancellable, error))
      return FALSE;
    g_autoptr(BasinTrace) trace = settle(&patient, baseline, runner->run->cancellable, error);
    if (!trace)
      return FALSE;
    score_row(sweep->scorer, trace, baseline, patient.damage, level, result);
    report(runner, weigh_case(sweep) / sweep->n_levels, 0, 0);
  }
  score_row(sweep->scorer, baseline->intact, baseline, patient.damage, sweep->n_levels, result);
  basin_sweep_add_case(sweep, number, g_steal_pointer(&result));
  report(runner, 0, 0, 1);
  return keep(runner, runner->run->keep_case, number, error);
}

static void network_job(guint job, guint worker, gpointer data) {
  Runner *runner = data;
  g_autoptr(GError) error = NULL;
  if (!has_failed(runner) &&
      !prepare_network(runner, g_array_index(runner->networks, guint, job), &error))
    fail(runner, error);
}

static void case_job(guint job, guint worker, gpointer data) {
  Runner *runner = data;
  g_autoptr(GError) error = NULL;
  if (!has_failed(runner) && !do_case(runner, g_array_index(runner->cases, guint, job), &error))
    fail(runner, error);
}

static void run_wave(Runner *runner) {
  basin_workers_run(runner->run->threads, runner->networks->len, network_job, runner);
  basin_workers_run(runner->run->threads, runner->cases->len, case_job, runner);
  for (guint i = 0; i < runner->networks->len; i++)
    g_clear_pointer(&runner->baselines[g_array_index(runner->networks, guint, i)].intact,
                    basin_trace_unref);
  g_array_set_size(runner->networks, 0);
  g_array_set_size(runner->cases, 0);
}

/* Networks are trained a few at a time, so that results come in from the start. */
static void run_waves(Runner *runner, guint first, guint end) {
  const BasinSweep *sweep = runner->sweep;
  guint width = basin_workers_count(runner->run->threads), untrained = 0, previous = G_MAXUINT;
  for (guint number = first; number < end && !runner->error; number++) {
    guint network = basin_sweep_identify(sweep, number).network;
    if (basin_sweep_get_case(sweep, number))
      continue;
    if (network != previous) {
      if (untrained == width) {
        run_wave(runner);
        untrained = 0;
      }
      untrained += !basin_sweep_get_network(sweep, network);
      g_array_append_val(runner->networks, network);
      previous = network;
    }
    g_array_append_val(runner->cases, number);
  }
  run_wave(runner);
}

static void weigh_work(Runner *runner, guint first, guint end) {
  const BasinSweep *sweep = runner->sweep;
  double training = weigh_training(sweep->scorer->patterns, sweep->scorer->model->training.epochs);
  guint previous = G_MAXUINT;
  runner->progress.cases = end - first;
  for (guint number = first; number < end; number++) {
    gboolean done = basin_sweep_get_case(sweep, number) != NULL;
    runner->progress.cases_done += done;
    runner->whole_work += weigh_case(sweep);
    runner->work_to_do += done ? 0 : weigh_case(sweep);
    guint network = basin_sweep_identify(sweep, number).network;
    if (network != previous && sweep->plan.networks) {
      runner->whole_work += training;
      runner->work_to_do += done || basin_sweep_get_network(sweep, network) ? 0 : training;
    }
    previous = network;
  }
}

gboolean basin_sweep_run(BasinSweep *sweep, const BasinSweepRun *run, GError **error) {
  guint first = basin_sweep_find_shard_start(sweep, run->shard, MAX(run->n_shards, 1));
  guint end = basin_sweep_find_shard_start(sweep, run->shard + 1, MAX(run->n_shards, 1));
  Runner runner = {sweep, run, .started = g_get_monotonic_time()};
  weigh_work(&runner, first, end);
  const char *kernels = basin_instruction_set_get_name(basin_instruction_set_get());
  if (runner.work_to_do > 0 && !g_str_equal(kernels, sweep->kernels))
    return basin_input_fail(
        error,
        _("This sweep was begun with the %s kernels, and the %s kernels in use here round "
          "differently. Set BASIN_KERNELS=%s, or start it afresh."),
        sweep->kernels, kernels, sweep->kernels);
  g_autoptr(GArray) networks = runner.networks = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GArray) cases = runner.cases = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree Baseline *baselines = runner.baselines = g_new0(Baseline, sweep->n_networks);
  g_mutex_init(&runner.lock);
  run_waves(&runner, first, end);
  g_mutex_clear(&runner.lock);
  if (!runner.error)
    return TRUE;
  g_propagate_error(error, runner.error);
  return FALSE;
}

char *basin_sweep_progress_dup_text(const BasinSweepProgress *progress) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("%u of %u lesions done."), progress->cases_done, progress->cases);
  if (progress->networks_training > 0)
    basin_prose_add(
        text,
        ngettext("Training %u network.", "Training %u networks.", progress->networks_training),
        progress->networks_training);
  if (!isnan(progress->seconds_left)) {
    gboolean soon = progress->seconds_left < 100;
    guint left = ceil(MIN(progress->seconds_left, G_MAXINT) / (soon ? 1 : 60));
    basin_prose_add(text,
                    soon ? ngettext("About %u second left.", "About %u seconds left.", left)
                         : ngettext("About %u minute left.", "About %u minutes left.", left),
                    left);
  }
  return g_string_free(text, FALSE);
}

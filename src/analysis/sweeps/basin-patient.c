#include "analysis/sweeps/basin-patient.h"

#include <math.h>

#include "analysis/dynamics/basin-cue.h"
#include "network/basin-error.h"
#include "numeric/basin-random.h"

static guint64 get_key(const BasinPatient *patient, const char *purpose) {
  guint64 key = basin_key_mix_text(patient->sweep->plan.seed, purpose);
  return basin_key_mix(basin_key_mix(key, patient->id.network), patient->id.repeat);
}

BasinPatient basin_patient_start(const BasinSweep *sweep, BasinCaseId id) {
  BasinPatient patient = {sweep, id};
  patient.weights = basin_weights_ref(basin_sweep_get_network(sweep, id.network));
  patient.progress.seed = get_key(&patient, "retraining");
  return patient;
}

void basin_patient_clear(BasinPatient *patient) {
  g_clear_pointer(&patient->weights, basin_weights_unref);
  g_clear_pointer(&patient->damage, basin_damage_unref);
  basin_progress_clear(&patient->progress);
}

BasinNetwork basin_patient_get_network(const BasinPatient *patient) {
  return (BasinNetwork){patient->sweep->scorer->model, patient->weights, patient->damage};
}

BasinWeights *basin_network_train(const BasinNetwork *network, const BasinPatternSet *patterns,
                                  guint epochs, BasinProgress *progress, GCancellable *cancellable,
                                  GError **error) {
  g_autoptr(BasinTrainer) trainer = basin_trainer_new(network, patterns, progress, 1, error);
  if (!trainer)
    return NULL;
  for (guint epoch = 0; epoch < epochs && !basin_trainer_has_converged(trainer); epoch++) {
    g_autoptr(GError) failure = NULL;
    if (!basin_trainer_advance(trainer, BASIN_REST_OF_EPOCH, cancellable, &failure)) {
      if (g_error_matches(failure, BASIN_ERROR, BASIN_ERROR_DIVERGED))
        break;
      g_propagate_error(error, g_steal_pointer(&failure));
      return NULL;
    }
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
  }
  basin_progress_clear(progress);
  *progress = basin_progress_copy(basin_trainer_get_progress(trainer));
  return basin_weights_ref(basin_trainer_get_weights(trainer));
}

/* The standing lesions, and last the swept one. */
static BasinDamage *new_damage(const BasinPatient *patient, guint level) {
  const BasinSweep *sweep = patient->sweep;
  BasinDamage *damage = basin_damage_copy(sweep->standing);
  damage->network = patient->id.network;
  damage->repeat = patient->id.repeat;
  if (sweep->swept->pdata[patient->id.damage]) {
    BasinLesion *lesion = basin_lesion_copy(sweep->swept->pdata[patient->id.damage]);
    if (sweep->plan.course != BASIN_COURSE_RECOVERY)
      lesion->amount = basin_sweep_get_levels(sweep, patient->id.damage)[level];
    g_ptr_array_add(damage->lesions, lesion);
  }
  return damage;
}

/* Turns a level's damage into what it adds to the level before. Draws never depend on the amount,
 * so severing and ablating again hit the old places and some more. */
static void keep_increment(BasinDamage *damage, double before) {
  for (guint i = 0; i + 1 < damage->lesions->len; i++)
    ((BasinLesion *)damage->lesions->pdata[i])->enabled = FALSE;
  BasinLesion *lesion = damage->lesions->pdata[damage->lesions->len - 1];
  if (lesion->kind == BASIN_LESION_SCALE)
    lesion->amount /= before;
  else if (lesion->kind == BASIN_LESION_NOISE || lesion->kind == BASIN_LESION_UNIFORM_NOISE)
    lesion->amount -= before;
}

static void replace_weights(BasinPatient *patient, BasinWeights *weights) {
  basin_weights_unref(patient->weights);
  patient->weights = weights;
}

static gboolean step_with_training(BasinPatient *patient, guint level, GCancellable *cancellable,
                                   GError **error) {
  const BasinSweep *sweep = patient->sweep;
  const double *levels = basin_sweep_get_levels(sweep, patient->id.damage);
  gboolean recovers = sweep->plan.course == BASIN_COURSE_RECOVERY;
  if (level == 0 || !recovers) {
    g_autoptr(BasinDamage) added = new_damage(patient, level);
    if (level > 0)
      keep_increment(added, levels[level - 1]);
    replace_weights(patient, basin_damage_apply(added, sweep->scorer->model, patient->weights));
  }
  g_clear_pointer(&patient->damage, basin_damage_unref);
  patient->damage = new_damage(patient, level);
  for (guint i = 0; i < patient->damage->lesions->len; i++) {
    BasinLesion *lesion = patient->damage->lesions->pdata[i];
    lesion->enabled = lesion->kind == BASIN_LESION_ACTIVATION_NOISE;
  }
  guint epochs =
      recovers ? (guint)(levels[level] - (level ? levels[level - 1] : 0)) : sweep->plan.epochs;
  if (epochs == 0)
    return TRUE;
  /* Fresh damage must be retrained even if the criterion had been met before it. */
  if (!recovers)
    patient->progress.last = (BasinErrors){INFINITY, INFINITY};
  BasinNetwork network = basin_patient_get_network(patient);
  BasinWeights *trained = basin_network_train(&network, sweep->retraining, epochs,
                                              &patient->progress, cancellable, error);
  if (trained)
    replace_weights(patient, trained);
  return trained != NULL;
}

gboolean basin_patient_advance(BasinPatient *patient, guint level, GCancellable *cancellable,
                               GError **error) {
  if (patient->sweep->plan.course == BASIN_COURSE_LESION) {
    g_clear_pointer(&patient->damage, basin_damage_unref);
    patient->damage = new_damage(patient, level);
    patient->reached = level + 1;
  }
  for (; patient->reached <= level; patient->reached++)
    if (!step_with_training(patient, patient->reached, cancellable, error))
      return FALSE;
  return TRUE;
}

BasinPattern *basin_patient_dup_cue(const BasinPatient *patient, guint cue) {
  const BasinSweep *sweep = patient->sweep;
  const BasinScorer *scorer = sweep->scorer;
  guint index = basin_scorer_get_pattern(scorer, cue);
  const BasinPattern *clean = basin_pattern_set_get(scorer->patterns, index);
  if (sweep->swept->pdata[patient->id.damage])
    return basin_pattern_ref(clean);

  double deviation = basin_sweep_get_levels(sweep, patient->id.damage)[patient->reached - 1];
  BasinRandom random = {basin_key_mix(get_key(patient, BASIN_CUE_NOISE), index)};
  BasinPattern *noisy = basin_pattern_copy(clean);
  for (guint e = 0; e < noisy->n_events; e++)
    basin_event_add_noise(&noisy->events[e], deviation, !scorer->vocabulary->is_signed, &random);
  return noisy;
}

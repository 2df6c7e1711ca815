#include "analysis/sweeps/basin-sweep.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/tasks/basin-answers.h"
#include "analysis/tasks/basin-selection.h"
#include "network/basin-error.h"
#include "numeric/basin-instruction-set.h"
#include "numeric/basin-statistics.h"

static gboolean check_levels(const BasinSweep *sweep, const BasinLesion *lesion,
                             const BasinLevels *range, const double *levels, GError **error) {
  if (sweep->plan.course == BASIN_COURSE_RECOVERY) {
    for (guint i = 0; i < range->count; i++)
      if (levels[i] != floor(levels[i]) || levels[i] > G_MAXINT || range->to < range->from)
        return basin_usage_fail(error,
                                _("The levels of a recovery are epochs, and must rise in whole "
                                  "numbers, as 0:50:11 does."));
    return TRUE;
  }
  if (!lesion)
    return TRUE;
  g_autoptr(BasinLesion) strongest = basin_lesion_copy(lesion);
  strongest->amount = MAX(range->from, range->to);
  if (!basin_lesion_check(strongest, sweep->scorer->model, error))
    return FALSE;
  double harmless = basin_lesion_kind_get_info(lesion->kind)->harmless;
  if (sweep->plan.course == BASIN_COURSE_PROGRESSION &&
      (fabs(range->to - harmless) < fabs(range->from - harmless) ||
       (harmless > 0 && range->from == 0 && range->count > 1)))
    return basin_usage_fail(error,
                            _("The levels of a progression must run from less damage to more."));
  return TRUE;
}

static gboolean add_damage(BasinSweep *sweep, guint index, GError **error) {
  const BasinPlan *plan = &sweep->plan;
  gboolean recovers = plan->course == BASIN_COURSE_RECOVERY;
  BasinLesion *lesion = NULL;
  if (!g_str_equal(plan->damage[index], BASIN_CUE_NOISE)) {
    lesion =
        basin_lesion_parse(sweep->scorer->model, plan->damage[index], plan->seed, recovers, error);
    if (!lesion)
      return FALSE;
  }
  g_ptr_array_add(sweep->swept, lesion);
  if (!lesion && plan->course != BASIN_COURSE_LESION)
    return basin_usage_fail(error,
                            _("Noise in the cue leaves the network whole, so it has no recovery or "
                              "progression."));
  if (lesion && !recovers && !isnan(lesion->amount))
    return basin_usage_fail(error,
                            _("The levels give the amounts, so write the damage without one, as in "
                              "“sever” or “ablate@hidden”."));

  BasinLevels range;
  if (!basin_levels_parse(plan->levels[plan->levels[1] ? index : 0], &range, error))
    return FALSE;
  if (index == 0) {
    sweep->n_levels = range.count;
    sweep->levels = g_new(double, (gsize)sweep->n_damages *range.count);
  } else if (range.count != sweep->n_levels) {
    return basin_usage_fail(error, _("Every kind of damage needs the same number of levels."));
  }
  double *levels = sweep->levels + (gsize)index * range.count;
  for (guint i = 0; i < range.count; i++)
    levels[i] = basin_levels_get(&range, i);
  return check_levels(sweep, lesion, &range, levels, error);
}

static gboolean prepare_damage(BasinSweep *sweep, GError **error) {
  const BasinPlan *plan = &sweep->plan;
  if (!plan->damage || !plan->levels || plan->repeats == 0)
    return basin_usage_fail(
        error, _("A sweep needs a kind of damage, its levels, and at least one repeat."));
  sweep->n_damages = g_strv_length(plan->damage);
  if (plan->levels[1] && g_strv_length(plan->levels) != sweep->n_damages)
    return basin_usage_fail(error, _("Give the levels once, or once for each kind of damage."));
  for (guint i = 0; i < sweep->n_damages; i++)
    if (!add_damage(sweep, i, error))
      return FALSE;
  for (char **text = plan->lesions; text && *text; text++) {
    BasinLesion *lesion = basin_lesion_parse(sweep->scorer->model, *text, plan->seed, TRUE, error);
    if (!lesion)
      return FALSE;
    g_ptr_array_add(sweep->standing->lesions, lesion);
  }
  return TRUE;
}

static gboolean prepare_groups(BasinSweep *sweep, GError **error) {
  const BasinScorer *scorer = sweep->scorer;
  sweep->cue_groups = g_new0(guint, scorer->cues->len);
  if (!sweep->plan.by)
    return TRUE;
  const BasinTag *tag = basin_pattern_set_require_tag(scorer->patterns, sweep->plan.by, error);
  if (!tag)
    return FALSE;
  g_ptr_array_extend_and_steal(sweep->groups,
                               basin_tag_group(tag, scorer->cues, sweep->cue_groups));
  if (sweep->groups->len <= BASIN_MAX_GROUPS)
    return TRUE;
  g_set_error(error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE,
              _("The tag “%s” makes more than %d groups."), tag->name, BASIN_MAX_GROUPS);
  return FALSE;
}

static gboolean prepare_retraining(BasinSweep *sweep, GError **error) {
  if (sweep->plan.course == BASIN_COURSE_LESION)
    return !sweep->plan.retrain ||
           basin_usage_fail(error,
                            _("Only a recovery or a progression has patterns to retrain on."));
  const BasinPatternSet *patterns = sweep->scorer->patterns;
  g_autoptr(GArray) chosen =
      basin_pattern_set_select(patterns, (const char *const *)sweep->plan.retrain, error);
  if (!chosen)
    return FALSE;
  sweep->retraining = basin_pattern_set_new();
  for (guint i = 0; i < chosen->len; i++)
    basin_pattern_set_add(sweep->retraining, basin_pattern_ref(basin_pattern_set_get(
                                                 patterns, g_array_index(chosen, guint, i))));
  return chosen->len > 0 ||
         basin_usage_fail(error, _("No pattern meets the conditions for retraining."));
}

static gboolean prepare_cases(BasinSweep *sweep, const GPtrArray *given, GError **error) {
  guint n_networks = sweep->plan.networks ? sweep->plan.networks : given->len;
  double n_cases = (double)n_networks * sweep->n_damages * sweep->plan.repeats;
  double n_trials = n_cases * sweep->n_levels * sweep->scorer->cues->len;
  if (n_trials == 0)
    return basin_usage_fail(error, _("A sweep needs at least one network and one pattern."));
  if (n_trials > BASIN_MAX_TRIALS || n_networks > BASIN_MAX_SWEEP_NETWORKS) {
    g_set_error(error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE,
                _("This sweep has %u networks and %.0f trials. The limits are %d and %d."),
                n_networks, n_trials, BASIN_MAX_SWEEP_NETWORKS, BASIN_MAX_TRIALS);
    return FALSE;
  }
  sweep->n_networks = n_networks;
  sweep->n_cases = n_cases;
  sweep->networks = g_new0(BasinWeights *, n_networks);
  sweep->cases = g_new0(BasinCase *, sweep->n_cases);
  for (guint i = 0; !sweep->plan.networks && i < n_networks; i++)
    sweep->networks[i] = basin_weights_ref(given->pdata[i]);
  return TRUE;
}

static void free_swept(gpointer lesion) {
  if (lesion)
    basin_lesion_free(lesion);
}

BasinSweep *basin_sweep_new(const BasinModel *model, const BasinPatternSet *patterns,
                            const GPtrArray *networks, const BasinPlan *plan, GError **error) {
  g_autoptr(BasinSweep) sweep = g_atomic_rc_box_new0(BasinSweep);
  basin_plan_copy(plan, &sweep->plan);
  sweep->standing = basin_damage_new();
  sweep->swept = g_ptr_array_new_with_free_func(free_swept);
  sweep->groups = g_ptr_array_new();
  sweep->kernels = g_strdup(basin_instruction_set_get_name(basin_instruction_set_get()));
  const BasinTask *task = NULL;
  if (plan->task && !(task = basin_model_find_task(model, plan->task, error)))
    return NULL;
  sweep->scorer = basin_scorer_new(model, patterns, task, error);
  if (!sweep->scorer || !prepare_damage(sweep, error) || !prepare_groups(sweep, error) ||
      !prepare_retraining(sweep, error) || !prepare_cases(sweep, networks, error))
    return NULL;
  return g_steal_pointer(&sweep);
}

BasinSweep *basin_sweep_ref(const BasinSweep *sweep) {
  return g_atomic_rc_box_acquire((BasinSweep *)sweep);
}

static void clear_sweep(gpointer data) {
  BasinSweep *sweep = data;
  for (guint i = 0; i < sweep->n_cases; i++)
    g_clear_pointer(&sweep->cases[i], basin_case_free);
  for (guint i = 0; i < sweep->n_networks; i++)
    g_clear_pointer(&sweep->networks[i], basin_weights_unref);
  g_free(sweep->cases);
  g_free(sweep->networks);
  g_free(sweep->kernels);
  g_free(sweep->cue_groups);
  g_ptr_array_unref(sweep->groups);
  g_free(sweep->levels);
  g_clear_pointer(&sweep->retraining, basin_pattern_set_unref);
  g_ptr_array_unref(sweep->swept);
  basin_damage_unref(sweep->standing);
  g_clear_pointer(&sweep->scorer, basin_scorer_free);
  basin_plan_clear(&sweep->plan);
}

void basin_sweep_unref(BasinSweep *sweep) {
  g_atomic_rc_box_release_full(sweep, clear_sweep);
}

BasinCaseId basin_sweep_identify(const BasinSweep *sweep, guint number) {
  guint series = number / sweep->plan.repeats;
  return (BasinCaseId){series / sweep->n_damages, series % sweep->n_damages,
                       number % sweep->plan.repeats};
}

guint basin_sweep_number(const BasinSweep *sweep, BasinCaseId id) {
  return (id.network * sweep->n_damages + id.damage) * sweep->plan.repeats + id.repeat;
}

const double *basin_sweep_get_levels(const BasinSweep *sweep, guint damage) {
  return sweep->levels + (gsize)damage * sweep->n_levels;
}

double basin_sweep_find_fall(const BasinSweep *sweep, guint damage, const double *values,
                             double value) {
  if (sweep->plan.course == BASIN_COURSE_RECOVERY)
    return NAN;
  const BasinLesion *lesion = sweep->swept->pdata[damage];
  const double *levels = basin_sweep_get_levels(sweep, damage);
  double harmless = lesion ? basin_lesion_kind_get_info(lesion->kind)->harmless : 0;
  guint count = sweep->n_levels;
  gboolean backward = fabs(levels[count - 1] - harmless) < fabs(levels[0] - harmless);
  g_autofree double *x = g_new(double, count);
  g_autofree double *y = g_new(double, count);
  for (guint i = 0; i < count; i++) {
    x[i] = levels[backward ? count - 1 - i : i];
    y[i] = values[backward ? count - 1 - i : i];
  }
  return basin_curve_find_fall(x, y, count, value);
}

const BasinWeights *basin_sweep_get_network(const BasinSweep *sweep, guint network) {
  return g_atomic_pointer_get(&sweep->networks[network]);
}

const BasinCase *basin_sweep_get_case(const BasinSweep *sweep, guint number) {
  return g_atomic_pointer_get(&sweep->cases[number]);
}

guint basin_sweep_count_done(const BasinSweep *sweep) {
  guint done = 0;
  for (guint i = 0; i < sweep->n_cases; i++)
    done += basin_sweep_get_case(sweep, i) != NULL;
  return done;
}

BasinCase *basin_case_new(const BasinSweep *sweep) {
  gsize answers = (gsize)(sweep->n_levels + 1) * sweep->scorer->cues->len;
  BasinCase *result = g_new0(BasinCase, 1);
  result->scores = g_new(BasinScore, answers);
  /* Never NULL, so that rows can be addressed alike in a task without measures. */
  result->measures = g_new(float, answers * sweep->scorer->n_measures + 1);
  return result;
}

void basin_case_free(BasinCase *result) {
  g_free(result->scores);
  g_free(result->measures);
  g_free(result->means);
  g_free(result);
}

void basin_sweep_add_network(BasinSweep *sweep, guint network, BasinWeights *weights) {
  if (!g_atomic_pointer_compare_and_exchange(&sweep->networks[network], NULL, weights))
    basin_weights_unref(weights);
}

static void average_row(const BasinSweep *sweep, const BasinScore *scores, const float *measures,
                        double *means) {
  const BasinScorer *scorer = sweep->scorer;
  guint n_outcomes = scorer->outcomes->len, all = sweep->groups->len;
  g_autofree guint *counts = g_new0(guint, (all + 1) * n_outcomes);
  for (guint cue = 0; cue < scorer->cues->len; cue++) {
    for (guint outcome = 0; outcome < n_outcomes; outcome++) {
      float value =
          outcome < scorer->n_classes ? (float)(scores[cue].outcome == outcome) : *measures++;
      if (isnan(value))
        continue;
      means[all * n_outcomes + outcome] += value;
      counts[all * n_outcomes + outcome]++;
      if (all > 0) {
        means[sweep->cue_groups[cue] * n_outcomes + outcome] += value;
        counts[sweep->cue_groups[cue] * n_outcomes + outcome]++;
      }
    }
  }
  for (guint i = 0; i < (all + 1) * n_outcomes; i++)
    means[i] = counts[i] ? means[i] / counts[i] : NAN;
}

void basin_sweep_add_case(BasinSweep *sweep, guint number, BasinCase *result) {
  const BasinScorer *scorer = sweep->scorer;
  gsize n_cues = scorer->cues->len, width = (gsize)(sweep->groups->len + 1) * scorer->outcomes->len;
  result->means = g_new0(double, (sweep->n_levels + 1) * width);
  for (guint row = 0; row <= sweep->n_levels; row++)
    average_row(sweep, result->scores + row * n_cues,
                result->measures + row * n_cues * scorer->n_measures, result->means + row * width);
  if (!g_atomic_pointer_compare_and_exchange(&sweep->cases[number], NULL, result))
    basin_case_free(result);
}

guint basin_sweep_find_shard_start(const BasinSweep *sweep, guint index, guint count) {
  return (guint64)sweep->n_cases * index / count;
}

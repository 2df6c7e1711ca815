#include "analysis/sweeps/basin-sweep-words.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "analysis/tasks/basin-task-words.h"

/* More groups than this make too many pairs to read. */
#define MAX_GROUPS_COMPARED 4

char *basin_sweep_dup_damage_title(const BasinSweep *sweep, guint damage) {
  const BasinLesion *lesion = sweep->swept->pdata[damage];
  if (!lesion)
    return g_strdup(_("Noise in the cue"));
  if (sweep->plan.course == BASIN_COURSE_RECOVERY)
    return basin_lesion_dup_description(lesion);
  const BasinLesionInfo *info = basin_lesion_kind_get_info(lesion->kind);
  g_autofree char *places = basin_lesion_dup_places(lesion);
  const char *usual = info->on_pools ? _("hidden pools") : _("all projections");
  return g_strconcat(_(info->title), ": ", *places ? places : usual, NULL);
}

const char *basin_sweep_get_level_title(const BasinSweep *sweep, guint damage) {
  const BasinLesion *lesion = sweep->swept->pdata[damage];
  if (sweep->plan.course == BASIN_COURSE_RECOVERY)
    return _("Epochs of retraining");
  return lesion ? _(basin_lesion_kind_get_info(lesion->kind)->amount)
                : _("Standard deviation of noise in the cue");
}

char *basin_summary_dup_interval_title(const BasinSummary *summary, guint damage) {
  guint n = basin_summary_estimate(summary, (BasinCurve){damage, summary->all}, 0).n;
  return g_strdup_printf(summary->over_networks ? _("95%% CI over networks, n = %u")
                                                : _("95%% CI over lesions, n = %u"),
                         n);
}

char *basin_summary_dup_failures(const BasinSummary *summary) {
  if (summary->n_failed == 0)
    return NULL;
  g_autoptr(GString) numbers = g_string_new(NULL);
  for (guint network = 0; network < summary->sweep->n_networks; network++)
    if (summary->learned[network] < (float)BASIN_LEARNED_SHARE)
      g_string_append_printf(numbers, "%s%u", numbers->len ? ", " : "", network + 1);
  return g_strdup_printf(
      ngettext("%u network failed to learn %g%% of the patterns, and is included (number %s).",
               "%u networks failed to learn %g%% of the patterns, and are included (numbers %s).",
               summary->n_failed),
      summary->n_failed, 100 * BASIN_LEARNED_SHARE, numbers->str);
}

static char *dup_estimate(BasinEstimate estimate) {
  if (isnan(estimate.low))
    return g_strdup_printf("%.3f", estimate.mean);
  return g_strdup_printf(_("%.3f (%.3f to %.3f)"), estimate.mean, estimate.low, estimate.high);
}

static void add_findings(GString *text, const BasinSummary *summary, guint damage) {
  for (guint group = 0; group < basin_summary_count_groups(summary); group++) {
    BasinCurve curve = {damage, group, BASIN_OUTCOME_CORRECT};
    g_autofree char *area = dup_estimate(basin_summary_estimate_area(summary, curve));
    basin_prose_add(text, _("%s: the area under the curve is %s."),
                    summary->all ? basin_summary_get_group(summary, group) : _("All patterns"),
                    area);
    BasinEstimate halving = basin_summary_estimate_halving(summary, curve);
    g_autofree char *level = dup_estimate(halving);
    if (!isnan(halving.mean))
      basin_prose_add(text, _("Accuracy halves at %s."), level);
    g_string_append_c(text, '\n');
  }
  for (guint group = 0; group < summary->all && summary->all <= MAX_GROUPS_COMPARED; group++)
    for (guint other = group + 1; other < summary->all; other++) {
      g_autofree char *difference =
          dup_estimate(basin_summary_compare_areas(summary, (BasinCurve){damage, group}, other));
      basin_prose_add(text, _("%s minus %s: the paired difference in area is %s."),
                      basin_summary_get_group(summary, group),
                      basin_summary_get_group(summary, other), difference);
      g_string_append_c(text, '\n');
    }
}

char *basin_summary_dup_findings(const BasinSummary *summary) {
  GString *text = g_string_new(NULL);
  for (guint damage = 0; damage < summary->sweep->n_damages; damage++) {
    if (basin_summary_estimate(summary, (BasinCurve){damage, summary->all}, 0).n == 0)
      continue;
    g_autofree char *title = basin_sweep_dup_damage_title(summary->sweep, damage);
    g_autofree char *interval = basin_summary_dup_interval_title(summary, damage);
    g_string_append_printf(text, "%s (%s)\n", title, interval);
    add_findings(text, summary, damage);
  }
  return g_strchomp(g_string_free(text, FALSE));
}

static void say_networks(GString *text, const BasinSweep *sweep) {
  const BasinModel *model = sweep->scorer->model;
  g_autoptr(GString) pools = g_string_new(NULL);
  for (guint i = 0; i < model->n_pools; i++)
    g_string_append_printf(pools, "%s%s (%u)", i ? ", " : "", model->pools[i].name,
                           model->pools[i].units);
  basin_prose_add(text, _("Simulations were run in Basin %s with the %s kernels."), BASIN_VERSION,
                  sweep->kernels);
  basin_prose_add(text, _("The model, “%s”, had these pools of units: %s."),
                  model->title ? model->title : "", pools->str);
  basin_prose_add(text, _("Each pattern ran for %u intervals of %u ticks."), model->intervals,
                  model->ticks_per_interval);
  if (sweep->plan.networks)
    basin_prose_add(
        text,
        ngettext("%u network was trained from random weights for up to %u epochs.",
                 "%u networks were trained from different random weights for up to %u epochs.",
                 sweep->n_networks),
        sweep->n_networks, model->training.epochs);
  else
    basin_prose_add(text,
                    ngettext("%u previously trained network was tested.",
                             "%u previously trained networks were tested.", sweep->n_networks),
                    sweep->n_networks);
  if (sweep->plan.networks || sweep->retraining)
    basin_prose_add(
        text,
        model->training.error == BASIN_MEASURE_SQUARED
            ? _("Training minimised squared error (learning rate %g, momentum %g, decay %g).")
            : _("Training minimised cross-entropy (learning rate %g, momentum %g, decay %g)."),
        model->training.learning_rate, model->training.momentum, model->training.weight_decay);
}

static void say_damage(GString *text, const BasinSweep *sweep) {
  const BasinPlan *plan = &sweep->plan;
  for (guint i = 0; i < sweep->standing->lesions->len; i++) {
    g_autofree char *lesion = basin_lesion_dup_description(sweep->standing->lesions->pdata[i]);
    basin_prose_add(text, _("Every level also had this lesion: “%s”."), lesion);
  }
  for (guint damage = 0; damage < sweep->n_damages; damage++) {
    g_autofree char *title = basin_sweep_dup_damage_title(sweep, damage);
    const double *levels = basin_sweep_get_levels(sweep, damage);
    basin_prose_add(
        text,
        ngettext("The damage “%s” was tested at %u level (%s: %g to %g).",
                 "The damage “%s” was tested at %u evenly spaced levels (%s: %g to %g).",
                 sweep->n_levels),
        title, sweep->n_levels, basin_sweep_get_level_title(sweep, damage), levels[0],
        levels[sweep->n_levels - 1]);
  }
  basin_prose_add(
      text,
      ngettext("Each network received %u random draw of the damage, which was kept across levels.",
               "Each network received %u independent draws of the damage, each kept across levels.",
               plan->repeats),
      plan->repeats);
  if (plan->course == BASIN_COURSE_PROGRESSION)
    basin_prose_add(text,
                    ngettext("Damage accumulated, with %u epoch of training after each step.",
                             "Damage accumulated, with %u epochs of training after each step.",
                             plan->epochs),
                    plan->epochs);
  g_autofree char *chosen = plan->retrain ? g_strjoinv("; ", plan->retrain) : NULL;
  if (sweep->retraining)
    basin_prose_add(
        text, _("Retraining used %u of the %u patterns (%s); lost links and units stayed lost."),
        basin_pattern_set_count(sweep->retraining),
        basin_pattern_set_count(sweep->scorer->patterns), chosen ? chosen : _("all"));
}

char *basin_summary_dup_methods(const BasinSummary *summary) {
  const BasinSweep *sweep = summary->sweep;
  GString *text = g_string_new(NULL);
  say_networks(text, sweep);
  g_autofree char *failures = basin_summary_dup_failures(summary);
  if (failures)
    basin_prose_add(text, "%s", failures);
  say_damage(text, sweep);
  g_autofree char *rule = basin_task_dup_description(sweep->scorer->task);
  basin_prose_add(text,
                  ngettext("The task “%s” had %u pattern.", "The task “%s” had %u patterns.",
                           sweep->scorer->cues->len),
                  sweep->scorer->task->name, sweep->scorer->cues->len);
  basin_prose_add(text, "%s", g_strdelimit(rule, "\n", ' '));
  if (sweep->plan.by)
    basin_prose_add(text,
                    _("Patterns were grouped by %s, and differences between groups were paired."),
                    sweep->plan.by);
  basin_prose_add(
      text,
      summary->over_networks
          ? _("Lesions were averaged within each network, and intervals are 95%% t intervals over "
              "networks (n = %u).")
          : _("Intervals are 95%% t intervals over the lesions of the one network (n = %u)."),
      summary->n_samples);
  g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, sweep->plan.seed);
  basin_prose_add(text, _("Areas were taken by the trapezoid rule. The random seed was %s."), seed);
  if (summary->n_done < sweep->n_cases)
    basin_prose_add(text, _("The sweep is unfinished: %u of its %u lesions are done."),
                    summary->n_done, sweep->n_cases);
  return g_string_free(text, FALSE);
}

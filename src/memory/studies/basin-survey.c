#include "memory/studies/basin-survey.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define INHIBITED BASIN_N_CONTENDERS
#define LEVELS 6

BasinSurvey basin_survey_begin(const BasinSurveySetup *setup) {
  static const char *const titles[BASIN_SURVEY_MEMORIES] = {
      [BASIN_CONTENDER_IDEAL] = N_("Ideal"),
      [BASIN_CONTENDER_LINEAR] = N_("Linear"),
      [BASIN_CONTENDER_NEF] = N_("Plain NEF"),
      [BASIN_CONTENDER_MLP] = N_("MLP, 32 units"),
      [BASIN_CONTENDER_ALIGNED] = N_("Aligned"),
      [BASIN_CONTENDER_SPIKING] = N_("Aligned, spiking"),
      [INHIBITED] = N_("Aligned, with inhibition"),
  };

  static const double levels[BASIN_N_VARIED][LEVELS] = {
      [BASIN_VARY_SYMBOLS] = {10, 30, 100, 300, 1000, 10000},
      [BASIN_VARY_DIMENSIONS] = {16, 32, 64, 128, 256, 500},
      [BASIN_VARY_NOISE] = {1, 2, 4, 8, 14, 20},
  };
  BasinSurvey survey = {*setup, .n_levels = LEVELS};
  for (guint memory = 0; memory < BASIN_SURVEY_MEMORIES; memory++)
    survey.titles[memory] = _(titles[memory]);
  for (guint level = 0; level < LEVELS; level++) {
    survey.levels[level] = levels[setup->varied][level];
    for (guint memory = 0; memory < BASIN_SURVEY_MEMORIES; memory++)
      survey.cosine[memory][level] = survey.correct[memory][level] = NAN;
  }
  return survey;
}

gboolean basin_survey_measure(BasinSurvey *survey, BasinSurveyReport report, gpointer data,
                              GCancellable *cancellable, GError **error) {
  static const guint order[BASIN_SURVEY_MEMORIES] = {
      BASIN_CONTENDER_IDEAL,  BASIN_CONTENDER_ALIGNED, INHIBITED,          BASIN_CONTENDER_SPIKING,
      BASIN_CONTENDER_LINEAR, BASIN_CONTENDER_MLP,     BASIN_CONTENDER_NEF};
  BasinSurveySetup setup = survey->setup;
  const guint total = BASIN_SURVEY_MEMORIES * LEVELS;
  g_autoptr(BasinContest) contest = NULL;
  for (guint point = 0; point < total; point++) {
    const guint memory = order[point / LEVELS], level = point % LEVELS;
    setup.fixed[setup.varied] = (guint)survey->levels[level];
    if (level == 0 || setup.varied != BASIN_VARY_NOISE) {
      g_clear_pointer(&contest, basin_contest_free);
      contest = basin_contest_new(
          &(BasinContestSetup){memory == INHIBITED ? BASIN_CONTENDER_ALIGNED : memory,
                               setup.fixed[BASIN_VARY_SYMBOLS], setup.fixed[BASIN_VARY_DIMENSIONS],
                               setup.seed, .inhibition = memory == INHIBITED,
                               .cancellable = cancellable},
          error);
    }
    BasinAccuracy accuracy;
    if (!contest || !basin_contest_measure(contest, NULL, setup.fixed[BASIN_VARY_NOISE],
                                           setup.probes, &accuracy, error))
      return FALSE;
    survey->cosine[memory][level] = accuracy.cosine;
    survey->correct[memory][level] = accuracy.correct;
    if (report)
      report(survey, data);
  }
  return TRUE;
}

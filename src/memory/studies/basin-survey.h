/* Every memory's accuracy, as one of the number of symbols, their dimensions or the noise grows. */
#pragma once

#include "memory/studies/basin-contest.h"

#define BASIN_SURVEY_LEVELS 6

typedef enum {
  BASIN_VARY_SYMBOLS,
  BASIN_VARY_DIMENSIONS,
  BASIN_VARY_NOISE,
  BASIN_N_VARIED,
} BasinVaried;

typedef struct {
  BasinVaried varied;
  guint fixed[BASIN_N_VARIED]; /* the one that varies is not used */
  guint probes;
  guint seed;
} BasinSurveySetup;

/* The contenders, and after them the aligned memory with inhibition. */
#define BASIN_SURVEY_MEMORIES (BASIN_N_CONTENDERS + 1)

/* Translated. */
const char *basin_survey_get_title(guint memory);

typedef struct {
  BasinSurveySetup setup;
  double levels[BASIN_SURVEY_LEVELS];
  /* NAN until measured. */
  double cosine[BASIN_SURVEY_MEMORIES][BASIN_SURVEY_LEVELS];
  double correct[BASIN_SURVEY_MEMORIES][BASIN_SURVEY_LEVELS];
} BasinSurvey;

BasinSurvey basin_survey_begin(const BasinSurveySetup *setup);

/* Called on the measuring thread after each point. */
typedef void (*BasinSurveyReport)(const BasinSurvey *survey, gpointer data);

/* Measures the quick memories first. `report` may be NULL. */
gboolean basin_survey_measure(BasinSurvey *survey, BasinSurveyReport report, gpointer data,
                              GCancellable *cancellable, GError **error);

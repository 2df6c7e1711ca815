/* Every memory's accuracy, as one of the number of symbols, their dimensions or the noise grows. */
#pragma once

#include "memory/studies/basin-contest.h"

#define BASIN_MOST_SURVEY_LEVELS 30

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

typedef struct {
  BasinSurveySetup setup;
  const char *titles[BASIN_SURVEY_MEMORIES]; /* NULL for a memory that takes no part */
  guint n_levels;
  double levels[BASIN_MOST_SURVEY_LEVELS];
  /* NAN until measured. */
  double cosine[BASIN_SURVEY_MEMORIES][BASIN_MOST_SURVEY_LEVELS];
  double correct[BASIN_SURVEY_MEMORIES][BASIN_MOST_SURVEY_LEVELS];
} BasinSurvey;

/* Of every memory, at the usual levels. */
BasinSurvey basin_survey_begin(const BasinSurveySetup *setup);

/* Called on the measuring thread after each point. */
typedef void (*BasinSurveyReport)(const BasinSurvey *survey, gpointer data);

/* Measures the quick memories first. `report` may be NULL. */
gboolean basin_survey_measure(BasinSurvey *survey, BasinSurveyReport report, gpointer data,
                              GCancellable *cancellable, GError **error);

/* Scores of real patients, to be drawn over a sweep's curves. */
#pragma once

#include "analysis/sweeps/basin-summary.h"

typedef struct {
  char *patient;
  double level;  /* NAN if the patient's file gives none */
  guint group;   /* one of the sweep's, or the one after them for all patterns together */
  guint outcome; /* one of the task's */
  double value;
} BasinObservation;

/* Gives each observation a level: its own, or else the one at which the model is as accurate as
 * the patient, over the groups that the patient was tested on. NAN if it never is. */
double *basin_observations_dup_levels(const GArray *observations, const BasinSummary *summary,
                                      guint damage);
/* `patient,damage,level,group,outcome,value` */
BasinTable *basin_observations_tabulate(const GArray *observations, const BasinSummary *summary);

/* What a sweep is to do, as a user would write it down. */
#pragma once

#include <glib.h>

typedef enum {
  BASIN_COURSE_LESION,      /* each level damages the intact network afresh */
  BASIN_COURSE_RECOVERY,    /* one lesion; the levels are epochs of retraining */
  BASIN_COURSE_PROGRESSION, /* the damage grows from level to level, with training after each */
} BasinCourse;

/* A kind of damage that only sweeps have: Gaussian noise on every input value. */
#define BASIN_CUE_NOISE "cue-noise"

typedef struct {
  char *task;   /* NULL: every unit on its target's side */
  GStrv damage; /* KIND[@PLACE], or for recovery KIND=AMOUNT[@PLACE] */
  GStrv levels; /* FROM:TO:COUNT, one for all kinds of damage or one for each */
  guint repeats;
  guint networks; /* how many to train, from seeds `seed`, `seed` + 1, ...; 0 if they are given */
  guint64 seed;
  char *by;      /* the tag that groups the patterns, or NULL */
  GStrv lesions; /* present at every level, under the damage that is swept */
  BasinCourse course;
  guint epochs;  /* after each step of a progression */
  GStrv retrain; /* TAG=VALUE: the patterns to retrain on; NULL for all */
} BasinPlan;

void basin_plan_copy(const BasinPlan *plan, BasinPlan *copy);
void basin_plan_clear(BasinPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinPlan, basin_plan_clear)

typedef struct {
  double from, to;
  guint count;
} BasinLevels;

gboolean basin_levels_parse(const char *text, BasinLevels *levels, GError **error);
char *basin_levels_dup_text(const BasinLevels *levels);
/* Evenly spaced, and rounded as a person would write them: 0.15, not 0.15000000000000002. */
double basin_levels_get(const BasinLevels *levels, guint index);

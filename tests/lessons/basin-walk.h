/* Takes a bundled lesson step by step, and holds its words to what the scenes do. */
#pragma once

#include "analysis/tasks/basin-answers.h"
#include "formats/lessons/basin-lesson-file.h"
#include "formats/lessons/basin-stage.h"

typedef struct {
  BasinNotebook *notebook;
  GPtrArray *unchecked; /* [step] GString: its text, less what has been checked */
  BasinStage *stage;
  const BasinScene *scene;
  const BasinModel *model;
  BasinNetwork network;
  BasinTrace *trace; /* with deltas, if the network settles */
} Walk;

Walk *walk_open(const char *name);
/* Fails the test if any step still holds a digit that nothing has checked. */
void walk_close(Walk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walk, walk_close)

/* Sets the scene of the step with this title. */
void walk_to(Walk *walk, const char *title);
/* What a student would do in the scene. */
void walk_choose_pattern(Walk *walk, const char *name);
void walk_set_amount(Walk *walk, double amount);

/* The step must say exactly this, which is made from measured values. */
void claim(Walk *walk, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The step must say this, and it must hold. */
void effect(Walk *walk, const char *phrase, gboolean holds);

#define LAST G_MAXUINT

const float *walk_get(const Walk *walk, BasinField field, guint state, const char *pool);
guint walk_count_units(const Walk *walk, const char *pool);
double walk_get_unit(const Walk *walk, guint state, const char *pool, const char *label);
/* The read-out, or "". The text lasts. */
const char *walk_says(const Walk *walk, guint state);
/* Whether every unit ends on its target's side of 0.5. */
gboolean walk_meets_targets(const Walk *walk);
/* To the scene's task. */
BasinAnswers *walk_dup_answers(const Walk *walk);
guint count_outcome(const BasinAnswers *answers, const char *outcome);
/* The step must give the list's score, as "19 of 28". */
void claim_score(Walk *walk);
/* The value that the scene gives a control, or NULL. */
const char *walk_get_setting(const Walk *walk, const char *control);

double measure_distance(const float *a, const float *b, guint count);

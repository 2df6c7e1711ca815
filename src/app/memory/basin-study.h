/* A view of the memories, as data: some controls, and a figure that a worker makes from them. */
#pragma once

#include "app/session/basin-session.h"
#include "app/session/basin-worker.h"
#include "memory/studies/basin-playground.h"

#define BASIN_MOST_CONTROLS 5

typedef enum {
  BASIN_CONTROL_CHOICE,
  BASIN_CONTROL_SLIDER,
  BASIN_CONTROL_SPIN,
  BASIN_CONTROL_TEXT,
} BasinControlKind;

typedef struct {
  const char *name;  /* by which scenes and lessons know it */
  const char *title; /* untranslated */
  BasinControlKind kind;
  double initial, min, max, step;         /* choices count from 0 */
  const char *(*get_choice)(guint index); /* translated */
  const char *text;                       /* at first */
} BasinControl;

/* All that a figure is made from. */
typedef struct {
  double values[BASIN_MOST_CONTROLS]; /* in the controls' order, as are the texts */
  char *texts[BASIN_MOST_CONTROLS];
  double points[BASIN_MOST_POINTS]; /* that the user can drag */
  BasinDocument *document;
  BasinTrace *trace; /* may be NULL */
  guint state;
} BasinStudyInput;

typedef struct {
  const char *name;
  const char *title, *hint;                       /* untranslated; the hint may be NULL */
  BasinControl controls[BASIN_MOST_CONTROLS + 1]; /* ends with an empty one */
  /* On a worker. It may report earlier versions of the figure. */
  BasinFigure *(*make)(const BasinStudyInput *input, BasinWork *work, GError **error);
  gboolean slow;       /* a change cancels the work under way */
  BasinChange follows; /* the session's changes that alter the figure */
  gboolean (*applies)(const BasinDocument *document); /* NULL: to every memory */
  /* May be NULL. It can change the input's values and points, and then returns TRUE. `grip` is
   * what the press picked. */
  gboolean (*point)(BasinSession *session, const BasinPointer *pointer, guint grip,
                    BasinStudyInput *input);
  const double *points; /* at first; may be NULL */
} BasinStudy;

/* Those of the open model, and those that bring their own data. Each list ends with NULL. */
extern const BasinStudy *const basin_model_studies[];
extern const BasinStudy *const basin_demo_studies[];

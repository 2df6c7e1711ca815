/* A lesson as read from its text: steps, each with a scene. docs/formats.md describes the text. */
#pragma once

#include "formats/io/basin-source.h"
#include "formats/lessons/basin-scene.h"

typedef struct {
  char *title;
  guint line;
  guint model_line;  /* of its own @model, or 0 */
  GString *text;     /* paragraphs, parted by blank lines, in which **this** is bold */
  char *question;    /* may be NULL */
  gboolean predicts; /* the question comes before the result */
  GPtrArray *points; /* names of controls */
  BasinScene *scene; /* the very same as the step before, if it sets none */
} BasinLessonStep;

typedef struct {
  char *title;
  GString *summary;
  GPtrArray *steps; /* BasinLessonStep; at least one */
} BasinLessonPlan;

BasinLessonPlan *basin_lesson_plan_read(const BasinSource *source, GError **error);
void basin_lesson_plan_free(BasinLessonPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinLessonPlan, basin_lesson_plan_free)

/* A step's text as Pango markup, in which nothing but the bold marks has a meaning. */
char *basin_lesson_dup_markup(const char *text);

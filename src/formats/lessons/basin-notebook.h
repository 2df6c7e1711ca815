/* A lesson under way, with its answers and figures. It lives in a document's extras, and so in the
 * workspace, and holds every model that its scenes need: it never reads anything outside itself. */
#pragma once

#include "formats/basin-document.h"
#include "formats/lessons/basin-lesson-plan.h"

typedef struct {
  GBytes *picture; /* PNG */
  GBytes *drawing; /* the same as SVG, or NULL */
  char *caption;   /* the student's */
  char *method;    /* how it came about, with its seeds */
} BasinExhibit;

typedef struct {
  GBytes *text; /* NULL while there are only figures, like the next */
  BasinLessonPlan *plan;
  GHashTable *models; /* a @model that is not bundled -> GBytes of a workspace */
  guint step;
  char *student;
  char *notes;         /* in their own words, under no question */
  GPtrArray *answers;  /* a string per step */
  GPtrArray *exhibits; /* BasinExhibit */
} BasinNotebook;

BasinNotebook *basin_notebook_new(void);
void basin_notebook_free(BasinNotebook *notebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinNotebook, basin_notebook_free)

gboolean basin_document_has_notebook(const BasinDocument *document);
BasinNotebook *basin_notebook_read(const BasinDocument *document, GError **error);
/* Its extras, as names mapped to GBytes. */
GHashTable *basin_notebook_write(const BasinNotebook *notebook);
/* Replaces the notebook of a document that is not yet shared with the one among `extras`. NULL
 * removes it. */
void basin_document_put_notebook(BasinDocument *document, GHashTable *extras);

/* Keeps the answers, by position. */
gboolean basin_notebook_set_lesson(BasinNotebook *notebook, const BasinSource *source,
                                   GError **error);
/* NULL if there is no lesson. */
const BasinLessonStep *basin_notebook_get_step(const BasinNotebook *notebook);
guint basin_notebook_count_steps(const BasinNotebook *notebook);
void basin_notebook_add_exhibit(BasinNotebook *notebook, GBytes *picture, GBytes *drawing,
                                const char *caption, const char *method);

/* Opens a scene's model. `workspace` is its entry among the notebook's models, or NULL. */
BasinDocument *basin_scene_open_model(const BasinScene *scene, GBytes *workspace, GError **error);

/* Lessons as files: opening them, recording scenes into them, and saving them. */
#pragma once

#include "formats/lessons/basin-notebook.h"

#define BASIN_LESSON_EXTENSION ".lesson"

/* The bundled lessons (GFile), in the order in which to take them. */
GPtrArray *basin_lessons_list_bundled(void);

/* Reads the lesson and the models that it names, and checks every scene. */
BasinNotebook *basin_lesson_load(GFile *file, GError **error);
/* The same, as the work of its first scene with the notebook in it. */
BasinDocument *basin_lesson_open(GFile *file, GError **error);

/* Sets the scene's model to the bundled one that the document is, lesions and seed apart, and
 * `workspace` to NULL. Failing that, it gives the work as a workspace and names that. */
gboolean basin_scene_record_model(BasinScene *scene, const BasinDocument *document,
                                  GBytes **workspace, GError **error);
/* Appends a step, starting a lesson if there is none, and goes to it. `workspace` may be NULL. */
gboolean basin_notebook_add_scene(BasinNotebook *notebook, const char *title,
                                  const BasinScene *scene, GBytes *workspace, GError **error);

/* Writes the text, and beside it as workspaces any models that would not be found from there. */
gboolean basin_lesson_save(GFile *file, const BasinNotebook *notebook, GError **error);

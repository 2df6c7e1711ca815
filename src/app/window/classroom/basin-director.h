/* Takes a window through a lesson: keeps the notebook, sets scenes and points at controls.
 *
 * Signal: "changed", for anything but what the student types. */
#pragma once

#include "app/window/basin-window.h"
#include "formats/lessons/basin-notebook.h"

#define BASIN_TYPE_DIRECTOR (basin_director_get_type())
G_DECLARE_FINAL_TYPE(BasinDirector, basin_director, BASIN, DIRECTOR, GObject)

/* The window disposes of it before it goes. */
BasinDirector *basin_director_new(BasinWindow *window);

/* Takes up the notebook of work that has just been opened, if it has one. Leaves the work as it is,
 * and looks where the notebook's step does. */
void basin_director_adopt(BasinDirector *self);

/* NULL while there is none. */
BasinNotebook *basin_director_get_notebook(BasinDirector *self);
BasinNotebook *basin_director_ensure_notebook(BasinDirector *self);
/* After typing into the notebook: puts it in the document, out of Undo's reach. */
void basin_director_keep(BasinDirector *self);
/* The same after any other change. */
void basin_director_announce(BasinDirector *self);

/* Sets the step's scene, unless it shares that of the present step. */
void basin_director_go(BasinDirector *self, guint step);
void basin_director_restore(BasinDirector *self);
/* Whether a scene is still being set. */
gboolean basin_director_is_busy(BasinDirector *self);

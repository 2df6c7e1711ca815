/* A page's own settings are its named controls, so a page needs no code to be part of a scene.
 *
 * A control's name is its id in its template, or its widget name, or the action that it activates,
 * as in "win.play". */
#pragma once

#include <gtk/gtk.h>

#include "formats/lessons/basin-scene.h"

/* The first of that name in sight within `root`, or NULL. */
GtkWidget *basin_control_find(GtkWidget *root, const char *name);

/* Adds a setting to the scene for each control that holds a value. */
void basin_page_settings_record(GtkWidget *page, BasinScene *scene);
/* Sets "NAME VALUE" as the user would. FALSE if the control, or that value, is not there yet. */
gboolean basin_page_settings_apply(GtkWidget *page, const char *setting);

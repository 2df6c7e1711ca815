/* The workbench: one session, with its pages, side bars and timeline. */
#pragma once

#include "app/session/basin-experiment.h"
#include "app/widgets/basin-panel.h"

#define BASIN_TYPE_WINDOW (basin_window_get_type())
G_DECLARE_FINAL_TYPE(BasinWindow, basin_window, BASIN, WINDOW, AdwApplicationWindow)

/* Presents a window on `file`, or on the default model if that is NULL or cannot be opened. */
BasinWindow *basin_window_new(GtkApplication *application, GFile *file);

BasinSession *basin_window_get_session(BasinWindow *self);

/* Opens a model, a workspace, a recipe or patterns, or loads weights; in the background. */
void basin_window_open(gpointer window, GFile *file);
/* Takes up new work on a page, after asking about unsaved changes. `origin` may be NULL. */
void basin_window_start(BasinWindow *self, const BasinDocument *document, GFile *origin,
                        const char *page);
/* If an earlier run left unsaved work behind, asks what to do with it. */
void basin_window_offer_recovery(BasinWindow *self);

/* These bring a panel into sight, and give it; or NULL if it does not apply to the model. */
BasinPanel *basin_window_show_page(BasinWindow *self, const char *name);
BasinPanel *basin_window_show_pane(BasinWindow *self, const char *name);

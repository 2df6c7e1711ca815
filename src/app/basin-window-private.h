/* Shared by the files that make up BasinWindow. */
#pragma once

#include "app/basin-window.h"

struct _BasinWindow {
  AdwApplicationWindow parent;
  BasinSession *session;
  gboolean presenting;
  gboolean pane_called; /* asked for by name since presenting began */

  AdwWindowTitle *title;
  GtkWidget *undo, *redo;
  GtkWidget *untrained_badge, *damage_badge;
  GtkLabel *damage_label;
  GMenu *models_menu, *export_menu;
  GtkWidget *page_tabs;
  GtkStack *pages, *panes;
  AdwBin *patterns, *transport;
  GtkWidget *pane_bar;
};

/* Shows or hides the bars, as the settings, the page and presenting call for. */
void basin_window_arrange(BasinWindow *self);
/* Makes a number that is still being typed take effect. */
void basin_window_finish_typing(BasinWindow *self);

void basin_window_add_actions(BasinWindow *self);
void basin_window_refresh_actions(BasinWindow *self);
void basin_window_add_keys(BasinWindow *self);

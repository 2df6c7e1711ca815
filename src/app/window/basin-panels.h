/* The tables of pages and side panes. A panel is built when it is first shown. */
#pragma once

#include "app/widgets/basin-panel.h"

typedef struct {
  const char *name;  /* the target of the window's `page` or `pane` action */
  const char *title; /* untranslated, and short: all the tabs share one row */
  GType (*get_type)(void);
  gboolean (*applies)(const BasinDocument *document); /* NULL: to every model */
  gboolean wide; /* a page that takes the room of the side bars and the timeline */
} BasinPanelInfo;

/* Each ends with an empty entry, and its first applies to every model. */
extern const BasinPanelInfo basin_pages[];
extern const BasinPanelInfo basin_panes[];

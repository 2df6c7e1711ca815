/* Every shortcut, in one table that both binds the keys and lists them for the user. */
#pragma once

#include <gtk/gtk.h>

/* The controls that have their own use for a key, and keep it while they have the focus. */
typedef enum {
  BASIN_RIVAL_TEXT = 1 << 0,
  BASIN_RIVAL_SLIDERS = 1 << 1,
  BASIN_RIVAL_BUTTONS = 1 << 2,
  BASIN_RIVAL_LONG_TEXT = 1 << 3,
} BasinRivals;

typedef struct {
  const char *title;  /* untranslated: pass through _() */
  const char *keys;   /* alternatives are separated by |; a row with none is a heading */
  const char *action; /* NULL if the keys are some widget's own, or are bound by number */
  BasinRivals rivals; /* with none, the keys work everywhere and menus show them */
} BasinShortcut;

/* Ends with an empty row. */
extern const BasinShortcut basin_shortcuts[];

void basin_shortcuts_show(GtkWindow *parent);

/* A user who does things at random to the real window. */
#pragma once

#include "app/window/basin-window.h"

typedef struct {
  GRand *random;
  GPtrArray *files; /* GFile: all that there is to open, including what the user has saved */
  GString *move;    /* the latest, in words */
  gboolean verbose;
} BasinCareless;

/* Gives a number below `count`. */
guint basin_careless_draw(BasinCareless *user, guint count);
/* Something that nobody should type. */
const char *basin_careless_draw_text(BasinCareless *user);
/* Says what is about to be done. */
void basin_careless_tell(BasinCareless *user, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Uses one of the controls that are in sight within a widget. */
void basin_careless_use_control(BasinCareless *user, GtkWidget *within);

/* A pointer that the keyboard moves over a figure, so that whatever a mouse does there, keys do.
 * Enter brings it out and then clicks, the arrows move it, Space holds on and lets go, and Escape
 * puts it away. */
#pragma once

#include "app/widgets/basin-figure-view.h"
#include "figures/basin-canvas.h"

typedef struct {
  BasinFigureView *view;
  BasinPoint at;
  gboolean placed, out, holding;
  gboolean inviting; /* Tab has just brought the focus, so the view says what Enter does */
} BasinKeyPointer;

/* `self` must last as long as the view. */
void basin_key_pointer_init(BasinKeyPointer *self, BasinFigureView *view);
void basin_key_pointer_put_away(BasinKeyPointer *self);
/* What lies under it, or the keys if that has no words; NULL while it is put away. */
char *basin_key_pointer_dup_text(const BasinKeyPointer *self);
void basin_key_pointer_snapshot(const BasinKeyPointer *self, GtkSnapshot *snapshot);

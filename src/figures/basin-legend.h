/* What colours and marks mean. */
#pragma once

#include "figures/basin-canvas.h"

typedef enum {
  BASIN_KEY_SERIES, /* its line and marker */
  BASIN_KEY_PATCH,  /* a filled square */
  BASIN_KEY_BAND,   /* a translucent one */
  BASIN_KEY_FRAME,  /* an outlined one */
} BasinLegendKeyShape;

typedef struct {
  const char *label;
  BasinLegendKeyShape shape;
  BasinColor color;
  BasinLine line;
  BasinMarker marker;
} BasinLegendKey;

/* Keys flow in rows. Those that do not fit in the room's height are counted instead. */
void basin_legend_draw(const BasinCanvas *canvas, const BasinLegendKey *keys, guint n_keys,
                       BasinRect room);
/* These cut the rows that the keys need off `room`, up to a height of `most`. */
void basin_legend_draw_above(const BasinCanvas *canvas, const BasinLegendKey *keys, guint n_keys,
                             double most, BasinRect *room);
void basin_legend_draw_below(const BasinCanvas *canvas, const BasinLegendKey *keys, guint n_keys,
                             double most, BasinRect *room);

/* One line, "title low [colours] high", at the right of `room`. Returns the space that it takes. */
BasinRect basin_legend_draw_scale(const BasinCanvas *canvas, const BasinScale *scale,
                                  const char *title, BasinRect room);

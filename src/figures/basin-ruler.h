/* One axis of a plot: its range, its ticks and their labels. */
#pragma once

#include "figures/basin-plot.h"

typedef struct {
  BasinAxis axis;     /* owns its strings */
  double least, most; /* of the data so far */
  double low, high;   /* as laid out */
  double step;        /* between ticks; 0 on a logarithmic axis */
  GArray *ticks;      /* double */
} BasinRuler;

void basin_ruler_init(BasinRuler *ruler, const BasinAxis *axis);
void basin_ruler_clear(BasinRuler *ruler);

/* Whether the value has a place on this kind of axis. */
gboolean basin_ruler_accepts(const BasinRuler *ruler, double value);
void basin_ruler_include(BasinRuler *ruler, double value);
/* Chooses the range, with `margin` of it to spare at ends that follow the data, and the ticks. */
void basin_ruler_lay_out(BasinRuler *ruler, double most_ticks, double margin);

/* From a value to its share of the way along the axis, and back. */
double basin_ruler_place(const BasinRuler *ruler, double value);
double basin_ruler_read(const BasinRuler *ruler, double share);

char *basin_ruler_dup_tick_label(const BasinRuler *ruler, double value);
char *basin_ruler_dup_value_label(const BasinRuler *ruler, double value);

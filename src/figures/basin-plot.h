/* The one plot: axes, series, bands, a legend and hover. A figure fills it once, and forwards its
 * own draw and pick to it. */
#pragma once

#include "figures/basin-legend.h"

/* Zero is the default of every member but the title. */
typedef struct {
  const char *title;
  double low, high; /* if they are equal, the axis fits the data */
  gboolean from_zero;
  gboolean logarithmic;
  gboolean whole;                /* ticks at whole numbers only */
  gboolean percent;              /* 0.5 reads 50% */
  const char *const *categories; /* names of the positions 0, 1, ..., ending with NULL */
  gboolean unmarked;             /* no ticks: the figure labels the axis itself */
} BasinAxis;

/* Zero is the default of every member. A NAN breaks the line. */
typedef struct {
  const char *label; /* NULL keeps it out of the legend */
  gsize count;
  const double *x; /* NULL: 0, 1, ... */
  const double *y;
  const double *low, *high; /* an interval around each point: a band, or whiskers without a line */
  BasinInk ink;
  BasinLine line;
  BasinMarker marker;
  gboolean faint;
  gboolean badged;  /* the line carries a few of its ink's markers, so that colour is not needed */
  double bar_width; /* above 0: bars from zero, this wide in the units of x, instead of a line */
  double weight;    /* of the line; 0 is 1 */
} BasinSeries;

BasinLegendKey basin_series_get_key(const BasinSeries *series, const BasinCanvas *canvas);

typedef struct BasinPlot BasinPlot;

/* The plot copies all that it is given. */
BasinPlot *basin_plot_new(const BasinAxis *x, const BasinAxis *y);
void basin_plot_free(BasinPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinPlot, basin_plot_free)

void basin_plot_set_title(BasinPlot *plot, const char *title);
/* What the bands and whiskers are, for the legend: "95% confidence interval". */
void basin_plot_set_interval_label(BasinPlot *plot, const char *label);
/* For small multiples that share one legend. */
void basin_plot_hide_legend(BasinPlot *plot);
/* Gives the labels of y this width in ems, so that stacked plots line up. */
void basin_plot_set_label_width(BasinPlot *plot, double ems);
/* Makes a unit of x as long as a unit of y, by narrowing the axes' area. */
void basin_plot_keep_shape(BasinPlot *plot);
void basin_plot_add(BasinPlot *plot, const BasinSeries *series);
/* Makes room on the axes for a point that the figure draws itself. */
void basin_plot_include(BasinPlot *plot, double x, double y);
/* Makes room along y for all that another plot holds, so that the two can be compared by eye. */
void basin_plot_include_heights(BasinPlot *plot, const BasinPlot *other);
/* A legend entry of its own, for what several series share. */
void basin_plot_add_key(BasinPlot *plot, const char *label, BasinInk ink, BasinLine line,
                        BasinMarker marker);
/* Shades a stretch of x; if it has no length, draws a vertical line. `label` may be NULL. */
void basin_plot_add_span(BasinPlot *plot, double from, double to, BasinInk ink, const char *label);

void basin_plot_draw(BasinPlot *plot, const BasinCanvas *canvas, BasinRect room);
/* The same in two steps, so that the axes of plots in a row can line up. The head is the title and
 * the legend, and is cut off `room`. */
void basin_plot_draw_head(const BasinPlot *plot, const BasinCanvas *canvas, BasinRect *room);
void basin_plot_draw_body(BasinPlot *plot, const BasinCanvas *canvas, BasinRect room);

/* These refer to the layout last drawn, and let a figure add marks of its own. */
BasinRect basin_plot_get_area(const BasinPlot *plot);
BasinPoint basin_plot_place(const BasinPlot *plot, double x, double y);
BasinPoint basin_plot_read(const BasinPlot *plot, double x, double y);
/* The nearest point, as BASIN_PICK_POINT with its series in `index` and its position in `second`;
 * nothing outside the axes. */
BasinPick basin_plot_pick(const BasinPlot *plot, double x, double y);
/* The same as BASIN_PICK_STATE, for a plot of states along x. */
BasinPick basin_plot_pick_state(const BasinPlot *plot, double x, double y);

/* The network at one state: pools, projections and what it answers. Making one is cheap, so make
 * a new one for each change. */
#pragma once

#include "figures/basin-canvas.h"
#include "network/basin-damage.h"
#include "network/basin-pattern-set.h"
#include "network/basin-task.h"
#include "network/basin-trace.h"

typedef enum {
  BASIN_SHOW_ACTIVATION,
  BASIN_SHOW_NET_INPUT,
  BASIN_SHOW_ERROR, /* target minus activation */
  BASIN_SHOW_DELTA, /* the trace must hold deltas */
  /* The weights to or from the focus unit, painted on the units at their other ends. */
  BASIN_SHOW_INCOMING,
  BASIN_SHOW_OUTGOING,
  BASIN_SHOW_DIFFERENCE, /* activation minus that in the `intact` trace */
} BasinShow;

/* Zero is the default of every member but the trace. The figure keeps references or copies. */
typedef struct {
  const BasinTrace *trace; /* of all pools */
  guint pattern;           /* within the trace */
  guint state;
  BasinShow show;
  const BasinPatternSet *stored;        /* for the read-out; NULL leaves it out */
  const BasinDamage *damage;            /* marked on the places that it hits */
  const BasinWeights *weights;          /* as damaged; for BASIN_SHOW_INCOMING and _OUTGOING */
  const BasinTrace *intact;             /* for BASIN_SHOW_DIFFERENCE; scales also span it */
  const gboolean *selected_pools;       /* a flag per pool */
  const gboolean *selected_projections; /* a flag per projection */
  const BasinUnit *selected_units;
  guint n_selected_units;
  const BasinUnit *focus;
  const char *caption;   /* in place of the pattern and the state */
  gboolean compact;      /* as in BasinLayoutOptions, and with no legend */
  const BasinTask *task; /* that the read-out follows */
} BasinNetworkView;

/* Picks units, pools and projections. */
BasinFigure *basin_network_figure_new(const BasinNetworkView *view);

/* Cuts its legend off the bottom of `room`. */
void basin_network_figure_draw_legend(const BasinFigure *figure, const BasinCanvas *canvas,
                                      BasinRect *room);

/* The unit that an arrow key leads to in the layout last drawn, passing from pool to pool. */
BasinUnit basin_network_figure_step(const BasinFigure *figure, BasinUnit from, int right, int down);
/* Where each pool would be if one were dropped at a point of the layout last drawn: in a layer,
 * counted from 1 with gaps, and so far along it. FALSE if that was not of this model. */
gboolean basin_network_figure_drop_pool(const BasinFigure *figure, const BasinModel *model,
                                        guint pool, double x, double y, guint *layers,
                                        double *along);
/* The unit's label and numbers, as hovering gives them. */
char *basin_network_figure_describe_unit(const BasinFigure *figure, BasinUnit unit);

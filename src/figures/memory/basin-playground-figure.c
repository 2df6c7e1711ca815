#include "figures/memory/basin-memory-figures.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "figures/basin-board.h"

#define FLAT_SLOPE 0.25
#define LIMIT 1.1 /* of the axes */

enum {
  FUNCTION,
  BASINS
};

typedef struct {
  BasinBoard board;
  BasinPlaygroundSetup setup;
  double grip; /* the radius of a point's handle, as last drawn */
} PlaygroundFigure;

static void draw(BasinBoard *board, const BasinCanvas *canvas, BasinRect room) {
  PlaygroundFigure *self = (PlaygroundFigure *)board;
  basin_board_draw_plots(board, canvas, room);
  self->grip = 0.55 * canvas->em;
  for (guint i = 0; i < self->setup.n_points; i++) {
    const double value = self->setup.points[i];
    const BasinPoint at = basin_plot_place(board->plots->pdata[FUNCTION], value, value);
    basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, at, self->grip + 2 * canvas->line,
                        canvas->palette->background);
    basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, at, self->grip, basin_canvas_ink(canvas, i));
  }
}

static BasinPick pick(const BasinBoard *board, double x, double y) {
  const PlaygroundFigure *self = (const PlaygroundFigure *)board;
  const BasinPlot *function = board->plots->pdata[FUNCTION], *basins = board->plots->pdata[BASINS];
  const double place =
      basin_plot_read(x < basin_plot_get_area(basins).x ? function : basins, x, y).x;
  BasinPick found = {BASIN_PICK_POINT, G_MAXUINT, .x = CLAMP(place, -1, 1)};
  double nearest = 2 * self->grip;
  for (guint i = 0; i < self->setup.n_points; i++) {
    const BasinPoint at = basin_plot_place(function, self->setup.points[i], self->setup.points[i]);
    if (hypot(at.x - x, at.y - y) < nearest) {
      nearest = hypot(at.x - x, at.y - y);
      found.index = i;
    }
  }
  if (found.index != G_MAXUINT)
    found.text =
        g_strdup_printf(_("The stored point %s. Drag it to move it."),
                        basin_number_format_fixed(self->setup.points[found.index], 2).text);
  return found;
}

static void add_function(BasinBoard *board, BasinPlot *plot, const BasinPlayground *playground) {
  static const double ends[] = {-1, 1};
  double flat[BASIN_LINE_STARTS];
  for (guint i = 0; i < BASIN_LINE_STARTS; i++)
    flat[i] = fabs(playground->slope[i]) < FLAT_SLOPE ? playground->y[i] : NAN;
  g_autofree char *flat_label =
      g_strdup_printf(_("Flat: slope under %s"), basin_number_format(FLAT_SLOPE).text);

  /* The cobweb goes up or down to the function, and across to the diagonal. */
  double x[2 * BASIN_PLAYGROUND_PASSES + 1], y[G_N_ELEMENTS(x)];
  for (guint i = 0; i < G_N_ELEMENTS(x); i++) {
    x[i] = playground->roll[i / 2];
    y[i] = i == 0 ? -LIMIT : playground->roll[(i + 1) / 2];
  }
  const BasinSeries all[] = {
      {_("Output equals input"), 2, ends, ends, .ink = BASIN_INK_MUTED, .line = BASIN_LINE_DASHED},
      {flat_label, BASIN_LINE_STARTS, playground->x, flat, .ink = BASIN_INK_TARGET, .weight = 4},
      {_("The network"), BASIN_LINE_STARTS, playground->x, playground->y, .ink = BASIN_INK_TEXT},
      {_("A rolled start"), G_N_ELEMENTS(x), x, y, .ink = BASIN_INK_DAMAGE},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
    basin_board_add_series(board, plot, &all[i]);
}

static void add_basins(BasinBoard *board, BasinPlot *plot, const BasinPlayground *playground) {
  const BasinPlaygroundSetup *setup = &playground->setup;
  const double half_step = 1.0 / (BASIN_LINE_STARTS - 1);
  for (guint first = 0, end = 0; first < BASIN_LINE_STARTS; first = end) {
    while (end < BASIN_LINE_STARTS && playground->captor[end] == playground->captor[first])
      end++;
    if (playground->captor[first] >= 0)
      basin_plot_add_span(plot, playground->x[first] - half_step,
                          playground->x[end - 1] + half_step, playground->captor[first], NULL);
  }
  basin_plot_add(plot, &(BasinSeries){NULL, BASIN_LINE_STARTS, playground->x, playground->ends,
                                      .ink = BASIN_INK_TEXT});
  for (guint i = 0; i < setup->n_points; i++) {
    g_autofree char *label =
        g_strdup_printf(_("Basin of %s"), basin_number_format_fixed(setup->points[i], 2).text);
    basin_board_add_series(board, plot,
                           &(BasinSeries){label, 1, &setup->points[i], &setup->points[i], .ink = i,
                                          .line = BASIN_LINE_NONE, .marker = BASIN_MARKER_CIRCLE});
  }
  basin_plot_add_span(plot, setup->start, setup->start, BASIN_INK_DAMAGE, NULL);
}

BasinFigure *basin_playground_figure_new(const BasinPlayground *playground) {
  PlaygroundFigure *self =
      basin_board_new(sizeof *self, 2, (const char *[]){"x", "y", "slope", "end", "captor", NULL});
  BasinBoard *board = &self->board;
  self->setup = playground->setup;
  board->draw = draw;
  board->pick = pick;
  board->finding =
      g_strdup_printf(_("%s: %.0f%% of starts reach a stored point, and %.0f%% the nearest one."),
                      basin_line_learner_get_title(self->setup.learner), 100 * playground->captured,
                      100 * playground->nearest);
  board->note =
      g_strdup_printf(_("The mean slope at the stored points is %s. The start %s ends at %s."),
                      basin_number_format_fixed(playground->mean_slope, 2).text,
                      basin_number_format_fixed(self->setup.start, 2).text,
                      basin_number_format_fixed(playground->roll[BASIN_PLAYGROUND_PASSES], 2).text);

  g_autofree char *after = g_strdup_printf(_("Output after %d passes"), BASIN_PLAYGROUND_PASSES);
  add_function(board,
               basin_board_add_plot(board, _("One pass"), &(BasinAxis){_("Input"), -LIMIT, LIMIT},
                                    &(BasinAxis){_("Output"), -LIMIT, LIMIT}),
               playground);
  add_basins(board,
             basin_board_add_plot(board, _("Basins"), &(BasinAxis){_("Start"), -LIMIT, LIMIT},
                                  &(BasinAxis){after, -LIMIT, LIMIT}),
             playground);
  for (guint i = 0; i < BASIN_LINE_STARTS; i++) {
    const int captor = playground->captor[i];
    basin_board_add_cells(board, NULL, 5,
                          (double[]){playground->x[i], playground->y[i], playground->slope[i],
                                     playground->ends[i],
                                     captor < 0 ? NAN : self->setup.points[captor]});
  }
  return &board->figure;
}

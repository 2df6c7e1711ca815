#include "figures/memory/basin-memory-figures.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "figures/basin-board.h"
#include "memory/basin-symbols.h"
#include "memory/studies/basin-queries.h"

/* With more symbols firing than this, rows are neurons' numbers rather than symbols' names. */
#define MOST_NAMED_ROWS 12
#define FUTURE_ALPHA 0.22

typedef struct {
  guint symbol;
  BasinInk ink;
} Row;

typedef struct {
  BasinBoard board;
  BasinTrace *trace;
  const GArray *spikes;
  guint state;
  GArray *queries;
  Row rows[MOST_NAMED_ROWS];
  guint n_rows; /* 0: too many to name */
} RasterFigure;

static guint find_row(const RasterFigure *self, guint neuron) {
  guint row = 0;
  while (row < self->n_rows && self->rows[row].symbol != neuron / BASIN_NEURONS_PER_SYMBOL)
    row++;
  return row;
}

static void draw_spikes(const RasterFigure *self, const BasinCanvas *canvas) {
  const BasinPlot *plot = self->board.plots->pdata[0];
  const double pitch = 0.9 / BASIN_NEURONS_PER_SYMBOL;
  const double height = MAX(
      fabs(basin_plot_place(plot, 0, self->n_rows ? pitch : 1).y - basin_plot_place(plot, 0, 0).y),
      3 * canvas->line);
  const double width = 2.2 * canvas->line;
  for (guint i = 0; i < self->spikes->len; i++) {
    const BasinSpike *spike = &g_array_index(self->spikes, BasinSpike, i);
    const guint neuron = spike->unit.unit, row = find_row(self, neuron);
    const double within = neuron % BASIN_NEURONS_PER_SYMBOL - (BASIN_NEURONS_PER_SYMBOL - 1) / 2.0;
    const BasinPoint at =
        basin_plot_place(plot, spike->state, self->n_rows ? row + within * pitch : neuron + 1);
    const BasinColor color =
        basin_canvas_ink(canvas, self->n_rows ? self->rows[row].ink : BASIN_INK_TEXT);
    basin_canvas_fill(canvas, (BasinRect){at.x - width, at.y - height / 2, width, height}, 0,
                      basin_color_fade(color, spike->state > self->state ? FUTURE_ALPHA : 1));
  }
}

static void draw(BasinBoard *board, const BasinCanvas *canvas, BasinRect room) {
  basin_board_draw_plots(board, canvas, room);
  draw_spikes((RasterFigure *)board, canvas);
}

static void clear(BasinBoard *board) {
  RasterFigure *self = (RasterFigure *)board;
  g_array_unref(self->queries);
  basin_trace_unref(self->trace);
}

/* A row for each symbol that fires, in the order of their first spikes. */
static GStrv dup_row_names(RasterFigure *self) {
  for (guint i = 0; i < self->spikes->len; i++) {
    const guint neuron = g_array_index(self->spikes, BasinSpike, i).unit.unit;
    if (find_row(self, neuron) < self->n_rows)
      continue;
    if (self->n_rows == MOST_NAMED_ROWS) {
      self->n_rows = 0;
      break;
    }
    self->rows[self->n_rows++] = (Row){neuron / BASIN_NEURONS_PER_SYMBOL, BASIN_INK_MUTED};
  }
  GStrv names = self->n_rows ? g_new0(char *, self->n_rows + 1) : NULL;
  for (guint row = 0; row < self->n_rows; row++) {
    names[row] = basin_question_applies(self->trace->model)
                     ? basin_symbol_dup_name(self->rows[row].symbol)
                     : g_strdup_printf("%u", self->rows[row].symbol + 1);
    for (guint i = 0; i < self->queries->len; i++)
      if (g_str_equal(g_array_index(self->queries, BasinQuery, i).name, names[row]))
        self->rows[row].ink = i;
  }
  return names;
}

static void add_queries(RasterFigure *self, BasinPlot *plot) {
  BasinBoard *board = &self->board;
  const guint states = self->trace->ticks + 1;
  for (guint i = 0; i < self->queries->len; i++) {
    const BasinQuery *query = &g_array_index(self->queries, BasinQuery, i);
    g_autofree char *label = isnan(query->latency)
                                 ? g_strdup_printf(_("%s: no answer"), query->name)
                                 : g_strdup_printf(_("%s: %.0f ms"), query->name, query->latency);
    basin_plot_add_span(plot, query->start, query->end, i, NULL);
    basin_plot_add(plot,
                   &(BasinSeries){NULL, states, NULL, query->overlap, .ink = i, .faint = TRUE});
    basin_board_add_series(
        board, plot,
        &(BasinSeries){label, self->state + 1, NULL, query->overlap, .ink = i, .badged = TRUE});
    for (guint state = 0; state < states; state++) {
      basin_board_add_cells(board, "similarity", 0, NULL);
      basin_board_add_cells(board, query->name, 3, (double[]){state, NAN, query->overlap[state]});
    }
    if (isnan(query->latency))
      continue;
    const double moment = query->start + query->latency;
    basin_plot_add(plot, &(BasinSeries){NULL, 1, &moment, query->overlap + (guint)moment,
                                        .ink = BASIN_INK_TEXT, .marker = BASIN_MARKER_RING});
    basin_board_add_cells(board, "latency", 0, NULL);
    basin_board_add_cells(board, query->name, 3, (double[]){moment, NAN, query->latency});
  }
}

static char *dup_finding(const RasterFigure *self) {
  guint fired = 0, answered = 0;
  while (fired < self->spikes->len &&
         g_array_index(self->spikes, BasinSpike, fired).state <= self->state)
    fired++;
  double total = 0;
  for (guint i = 0; i < self->queries->len; i++) {
    const double latency = g_array_index(self->queries, BasinQuery, i).latency;
    answered += !isnan(latency);
    total += isnan(latency) ? 0 : latency;
  }
  g_autofree char *so_far =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "At %u ms there has been %u spike.",
                                  "At %u ms there have been %u spikes.", fired),
                      self->state, fired);
  g_autofree char *latency =
      answered ? g_strdup_printf(_("The mean latency is %.0f ms."), total / answered) : NULL;
  return g_strjoin(" ", so_far, latency, NULL);
}

BasinFigure *basin_raster_figure_new(const BasinTrace *trace, guint pattern, guint state,
                                     const BasinPatternSet *stored) {
  RasterFigure *self = basin_board_new(
      sizeof *self, 1, (const char *[]){"measure", "query", "time_ms", "neuron", "value", NULL});
  BasinBoard *board = &self->board;
  board->draw = draw;
  board->picks_states = TRUE;
  board->clear = clear;
  self->trace = basin_trace_ref(trace);
  self->spikes = trace->spikes[pattern];
  self->state = state;
  self->queries = basin_queries_measure(trace, pattern, stored);
  board->finding = dup_finding(self);
  /* xgettext: no-c-format */
  board->note = g_strdup(_("Shading shows which query is asked. A ring marks its latency: when its "
                           "curve first reaches 90% of the level in the query’s later half."));

  g_auto(GStrv) names = dup_row_names(self);
  const guint neurons = trace->model->pools[basin_memory_get_parts(trace->model).hidden].units;
  const BasinAxis time = {_("Time (ms)"), 0, trace->ticks, .whole = TRUE};
  basin_board_add_plot(
      board, NULL, &time,
      names ? &(BasinAxis){_("Neurons, by symbol"), .categories = (const char *const *)names}
            : &(BasinAxis){_("Neuron"), 0, neurons + 1, .whole = TRUE});
  add_queries(self, basin_board_add_plot(board, NULL, &time,
                                         &(BasinAxis){_("Output · symbol"), .from_zero = TRUE}));
  for (guint i = 0; i < board->plots->len; i++)
    basin_plot_add_span(board->plots->pdata[i], state, state, BASIN_INK_TEXT, NULL);
  for (guint i = 0; i < self->spikes->len; i++) {
    const BasinSpike *spike = &g_array_index(self->spikes, BasinSpike, i);
    basin_board_add_cells(board, "spike", 0, NULL);
    basin_board_add_cells(board, "", 3, (double[]){spike->state, spike->unit.unit + 1, 1});
  }
  return &board->figure;
}

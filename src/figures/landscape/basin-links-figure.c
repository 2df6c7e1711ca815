#include <glib/gi18n-lib.h>
#include <math.h>

#include "analysis/tasks/basin-readout.h"
#include "figures/basin-legend.h"
#include "figures/landscape/basin-landscape-figures.h"

enum {
  MOST_UNITS = 64
};

typedef struct {
  BasinFigure figure;
  BasinTrace *trace;
  const BasinPool *pool;
  const float *activations;
  double *weights; /* as in BasinCoupling */
  char *heading;
  BasinPoint places[MOST_UNITS];
  double radius;
} LinksFigure;

gboolean basin_links_figure_applies(const BasinModel *model) {
  return basin_coupling_applies(model) && model->n_pools == 1 &&
         model->pools[0].units <= MOST_UNITS && basin_pool_has_positions(&model->pools[0]);
}

static void lay_out(LinksFigure *self, BasinRect room) {
  BasinPoint low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
  for (guint u = 0; u < self->pool->units; u++) {
    BasinPoint *place = &self->places[u];
    basin_pool_get_position(self->pool, u, &place->x, &place->y);
    low = (BasinPoint){MIN(low.x, place->x), MIN(low.y, place->y)};
    high = (BasinPoint){MAX(high.x, place->x), MAX(high.y, place->y)};
  }
  const double scale =
      MIN(room.width / MAX(high.x - low.x, 1e-9), room.height / MAX(high.y - low.y, 1e-9));
  const BasinPoint centre = basin_rect_get_centre(room);
  for (guint u = 0; u < self->pool->units; u++) {
    BasinPoint *place = &self->places[u];
    *place = (BasinPoint){centre.x + scale * (place->x - (low.x + high.x) / 2),
                          centre.y - scale * (place->y - (low.y + high.y) / 2)};
  }
}

/* A link is bold while both its ends are active, so that the winning coalition stands out. */
static void draw_links(const LinksFigure *self, const BasinCanvas *canvas) {
  const gsize units = self->pool->units;
  for (gsize i = 0; i < units; i++) {
    for (gsize j = 0; j < i; j++) {
      const double weight = self->weights[i * units + j] + self->weights[j * units + i];
      if (weight == 0)
        continue;
      const BasinPoint a = self->places[i], b = self->places[j];
      const double both = self->activations[i] * self->activations[j];
      /* Bowed, since rivals often lie in a row with other units. */
      const double bow = weight < 0 ? 0.09 * fabs(b.x - a.x) : 0;
      cairo_move_to(canvas->cr, a.x, a.y);
      cairo_curve_to(canvas->cr, (2 * a.x + b.x) / 3, (2 * a.y + b.y) / 3 - bow,
                     (a.x + 2 * b.x) / 3, (a.y + 2 * b.y) / 3 - bow, b.x, b.y);
      const BasinColor color = weight > 0 ? canvas->palette->text : canvas->palette->damage;
      basin_canvas_stroke(canvas, weight > 0 ? BASIN_LINE_SOLID : BASIN_LINE_DASHED,
                          (1 + 3 * both) * canvas->line,
                          basin_color_fade(color, 0.35 + 0.65 * both));
    }
  }
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  LinksFigure *self = (LinksFigure *)figure;
  const BasinPalette *palette = canvas->palette;
  BasinRect room = basin_canvas_get_room(canvas);
  basin_canvas_paragraph(canvas, self->heading, (BasinText){1.25, TRUE}, &room);
  const BasinLegendKey keys[] = {
      {_("Excitation"), BASIN_KEY_SERIES, palette->text, BASIN_LINE_SOLID},
      {_("Inhibition"), BASIN_KEY_SERIES, palette->damage, BASIN_LINE_DASHED},
  };
  BasinRect foot = basin_rect_cut_bottom(&room, 1.6 * canvas->em);
  basin_rect_cut_right(
      &foot, basin_legend_draw_scale(canvas, &BASIN_UNIT_SCALE, _("Activation"), foot).width);
  basin_legend_draw(canvas, keys, G_N_ELEMENTS(keys), foot);

  self->radius = 0.8 * canvas->em;
  lay_out(self, basin_rect_inset(room, 2 * canvas->em, 2.4 * canvas->em));
  draw_links(self, canvas);
  for (guint u = 0; u < self->pool->units; u++) {
    const BasinPoint at = self->places[u];
    basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, at, self->radius + canvas->line,
                        palette->text);
    basin_canvas_marker(
        canvas, BASIN_MARKER_CIRCLE, at, self->radius,
        basin_scale_get_color(&BASIN_UNIT_SCALE, &canvas->look, self->activations[u]));
    g_autofree char *label = basin_pool_dup_label(self->pool, u);
    basin_canvas_text(canvas, label, at.x, at.y + 1.2 * self->radius,
                      &(BasinText){BASIN_SMALL, self->activations[u] > 0.5, .across = 0.5,
                                   .width = 6 * canvas->em, .halo = TRUE});
  }
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const LinksFigure *self = (const LinksFigure *)figure;
  for (guint u = 0; u < self->pool->units; u++) {
    if (hypot(x - self->places[u].x, y - self->places[u].y) > self->radius)
      continue;
    g_autofree char *label = basin_pool_dup_label(self->pool, u);
    return (BasinPick){
        BASIN_PICK_UNIT, 0, u,
        .text = g_strdup_printf("%s: %s", label, basin_number_format(self->activations[u]).text)};
  }
  return (BasinPick){0};
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const LinksFigure *self = (const LinksFigure *)figure;
  BasinTable *table = basin_table_new((const char *[]){"unit", "label", "activation", NULL});
  for (guint u = 0; u < self->pool->units; u++) {
    g_autofree char *label = basin_pool_dup_label(self->pool, u);
    basin_table_add_number(table, u + 1);
    basin_table_add_text(table, label);
    basin_table_add_float(table, self->activations[u]);
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  return g_strdup(((const LinksFigure *)figure)->heading);
}

static void clear(BasinFigure *figure) {
  LinksFigure *self = (LinksFigure *)figure;
  basin_trace_unref(self->trace);
  g_free(self->weights);
  g_free(self->heading);
}

BasinFigure *basin_links_figure_new(const BasinCoupling *coupling, const BasinTrace *trace,
                                    guint state, const BasinPatternSet *stored) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  LinksFigure *self = basin_figure_new(&class, sizeof *self);
  self->trace = basin_trace_ref(trace);
  self->pool = &trace->model->pools[0];
  self->activations = basin_trace_get(trace, BASIN_FIELD_ACTIVATION, 0, state, 0);
  self->weights = g_memdup2(coupling->weights, sizeof(double) * coupling->units * coupling->units);
  self->heading = basin_readout_dup_heading(trace, 0, state, stored);
  return &self->figure;
}

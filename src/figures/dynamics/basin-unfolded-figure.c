#include "figures/dynamics/basin-unfolded-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "figures/basin-legend.h"
#include "figures/basin-network-layout.h"
#include "network/basin-kind.h"

typedef struct {
  BasinFigure figure;
  BasinTrace *trace;
  guint pattern, state;
  gboolean backward, damaged;
  BasinScale scale;
  gboolean all_zero;
  /* [pool]. Where pools differ in kind, as rates do from vectors, each is shown against its own
   * largest value; otherwise this is NULL. */
  double *reaches;
  BasinGrid *bands; /* [pool]: a row per unit and a column per state */
} UnfoldedFigure;

static const float *get(const UnfoldedFigure *self, BasinField field, guint state, guint pool) {
  return basin_trace_get(self->trace, field, self->pattern, state, pool);
}

static BasinField get_field(const UnfoldedFigure *self) {
  return self->backward ? BASIN_FIELD_DELTA : BASIN_FIELD_ACTIVATION;
}

static gboolean has_any(const UnfoldedFigure *self, BasinField field, guint state, guint pool) {
  const float *values = get(self, field, state, pool);
  const guint8 *ablated = basin_trace_get_ablated(self->trace, pool);
  for (guint u = 0; values && u < self->trace->model->pools[pool].units; u++)
    if (!isnan(values[u]) && !ablated[u])
      return TRUE;
  return FALSE;
}

static BasinRect get_columns(const BasinGrid *band, guint first, guint end) {
  double width = band->rect.width / band->columns;
  return (BasinRect){round(band->rect.x + first * width), band->rect.y,
                     round((end - first) * width), band->rect.height};
}

static void frame_periods(const UnfoldedFigure *self, guint pool, BasinField field, BasinLine line,
                          BasinColor color, const BasinCanvas *canvas) {
  const BasinGrid *band = &self->bands[pool];
  for (guint first = 0, end; first < band->columns; first = end + 1) {
    for (end = first; end < band->columns && has_any(self, field, end, pool);)
      end++;
    double grow = canvas->line * (field == BASIN_FIELD_TARGET ? 1 : 2);
    if (end == first)
      continue;
    BasinRect frame = basin_rect_inset(get_columns(band, first, end), -grow, -grow);
    cairo_rectangle(canvas->cr, frame.x, frame.y, frame.width, frame.height);
    basin_canvas_stroke(canvas, line, 2 * canvas->line, color);
  }
}

/* Where units must share a row of pixels, the strongest shows, so that none is overlooked. */
static guint32 shade_units(const UnfoldedFigure *self, const BasinCanvas *canvas, guint pool,
                           const float *values, const guint8 *ablated, gsize first, gsize end) {
  gsize best = first;
  for (gsize u = first + 1; u < end; u++)
    if (ablated[best] || fabsf(values[u]) > fabsf(values[best]))
      best = u;
  guint32 pixel = basin_color_to_pixel(canvas->palette->damage);
  float value = self->reaches ? values[best] / self->reaches[pool] : values[best];
  if (!ablated[best])
    basin_scale_fill_pixels(&self->scale, &canvas->look, &value, 1, &pixel);
  return pixel;
}

static void draw_band(const UnfoldedFigure *self, guint pool, const BasinCanvas *canvas) {
  const BasinPalette *palette = canvas->palette;
  const BasinGrid *band = &self->bands[pool];
  const guint8 *ablated = basin_trace_get_ablated(self->trace, pool);
  guint units = self->trace->model->pools[pool].units,
        rows = (guint)CLAMP(band->rect.height, 1, units);
  BasinGrid image = {band->rect, band->columns, band->columns * rows};
  g_autofree guint32 *pixels = g_new(guint32, image.count);
  guint32 blank = basin_color_to_pixel(palette->background);
  for (guint state = 0; state < band->columns; state++) {
    const float *values = get(self, get_field(self), state, pool);
    gboolean reached = values && (!self->backward || state >= self->state);
    for (gsize row = 0; row < rows; row++)
      pixels[row * band->columns + state] =
          reached ? shade_units(self, canvas, pool, values, ablated, row * units / rows,
                                (row + 1) * units / rows)
                  : blank;
  }
  basin_grid_paint_pixels(&image, canvas, pixels);
  for (guint state = 1; band->rect.width >= 8 * band->columns && state < band->columns; state++) {
    BasinRect rect = get_columns(band, state, state + 1);
    basin_canvas_fill(canvas, (BasinRect){rect.x - 1, rect.y, 2, rect.height}, 0,
                      palette->background);
  }
  basin_canvas_outline(canvas, basin_rect_inset(band->rect, -0.5, -0.5), 0, 1, palette->rule);
  frame_periods(self, pool, BASIN_FIELD_TARGET, BASIN_LINE_DASHED, palette->target, canvas);
  frame_periods(self, pool, BASIN_FIELD_SOFT_INPUT, BASIN_LINE_DOTTED, palette->clamp, canvas);
  frame_periods(self, pool, BASIN_FIELD_CLAMP, BASIN_LINE_SOLID, palette->clamp, canvas);
}

/* More units than rows of pixels show no more, and would squeeze the other pools. */
static double weigh_band(const BasinPool *pool) {
  return pow(MIN(pool->units, 1000), 0.7);
}

/* The first layer is at the bottom, as in the picture of the network. */
static void lay_out(UnfoldedFigure *self, BasinRect area, double gap) {
  const BasinModel *model = self->trace->model;
  g_autofree guint *layers = g_new(guint, model->n_pools);
  guint n_layers = basin_model_assign_layers(model, layers), states = self->trace->ticks + 1;
  gap = MIN(gap, 0.3 * area.height / model->n_pools);
  double total = 0, height = area.height - gap * (model->n_pools - 1), y = area.y;
  for (guint p = 0; p < model->n_pools; p++)
    total += weigh_band(&model->pools[p]);
  for (guint layer = n_layers; layer-- > 0;) {
    for (guint p = 0; p < model->n_pools; p++) {
      if (layers[p] != layer)
        continue;
      double share = height * weigh_band(&model->pools[p]) / total;
      self->bands[p] = (BasinGrid){{round(area.x), round(y), round(area.width), round(share)},
                                   states,
                                   states * model->pools[p].units};
      y += share + gap;
    }
  }
}

static void draw_time(const UnfoldedFigure *self, const BasinCanvas *canvas, BasinRect area) {
  const BasinPalette *palette = canvas->palette;
  double em = canvas->em, bottom = area.y + area.height + 0.4 * em;
  BasinGrid all = {area, self->trace->ticks + 1};
  BasinRect cursor = get_columns(&all, self->state, self->state + 1);
  BasinPoint now = basin_rect_get_centre(cursor);
  guint per_interval = self->trace->model->ticks_per_interval;
  guint step =
      per_interval * (guint)ceil(2.5 * em * all.columns / MAX(area.width, 1) / per_interval);
  for (guint state = 0; state < all.columns; state += step) {
    double x = basin_rect_get_centre(get_columns(&all, state, state + 1)).x;
    if (fabs(x - now.x) > 1.3 * em)
      basin_canvas_text(canvas, basin_number_format(state).text, x, bottom,
                        &(BasinText){BASIN_SMALL, FALSE, palette->muted, 0.5});
  }
  basin_canvas_text(canvas, basin_number_format(self->state).text, now.x, bottom,
                    &(BasinText){BASIN_SMALL, TRUE, palette->accent, 0.5});
  basin_canvas_text(canvas, basin_kind_get_tick_title(self->trace->model->kind), area.x - 0.7 * em,
                    bottom, &(BasinText){BASIN_SMALL, .across = 1});
  basin_canvas_outline(canvas, basin_rect_inset(cursor, 0, -0.3 * em), 3, 2 * canvas->line,
                       palette->accent);

  double way = self->backward ? -1 : 1, y = area.y - 0.75 * em;
  BasinPoint tail = {now.x - way * 0.7 * em, y}, tip = {now.x + way * 0.9 * em, y};
  basin_canvas_line(canvas, tail, (BasinPoint){now.x + way * 0.5 * em, y}, 0.14 * em,
                    palette->accent);
  basin_canvas_arrowhead(canvas, tail, tip, 0.6 * em, palette->accent);
}

static char *describe(const BasinFigure *figure) {
  const UnfoldedFigure *self = (const UnfoldedFigure *)figure;
  const char *name = self->trace->patterns[self->pattern]->name;
  if (!self->backward)
    return g_strdup_printf(_("Forward pass of “%s”, at state %u"), name, self->state);
  return g_strdup_printf(_("Backward pass of “%s”, back to state %u"), name, self->state);
}

static void draw_words(const UnfoldedFigure *self, const BasinCanvas *canvas, BasinRect *room) {
  const BasinPalette *palette = canvas->palette;
  g_autofree char *title = describe(&self->figure);
  if (self->damaged)
    basin_canvas_text(canvas, _("Damaged"), room->x + room->width, room->y,
                      &(BasinText){1, TRUE, palette->damage, 1});
  basin_canvas_paragraph(canvas, title, (BasinText){1.15, TRUE}, room);
  const char *hint =
      !self->trace->model->kind->settles ? _("Units run down and time runs across.")
      : !self->backward
          ? _("Units run down and time runs across: each column is computed from the one before.")
      : self->all_zero
          ? _("Every delta is zero: no unit misses a target by more than the margin.")
          : _("Deltas start at the targets, flow to the left, and are zero in clamped units.");
  basin_canvas_paragraph(canvas, hint, (BasinText){BASIN_SMALL, .color = palette->muted}, room);

  BasinRect line = basin_rect_cut_bottom(room, 1.4 * canvas->em);
  const char *quantity = self->backward  ? _("Delta")
                         : self->reaches ? _("Share of the pool’s largest")
                                         : _("Activation");
  basin_rect_cut_right(&line, basin_legend_draw_scale(canvas, &self->scale, quantity, line).width);
  const BasinLegendKey by_kind[] = {
      [BASIN_EVENT_HARD] = {_("Clamped"), BASIN_KEY_FRAME, palette->clamp},
      [BASIN_EVENT_SOFT] = {_("Soft input"), BASIN_KEY_SERIES, palette->clamp, BASIN_LINE_DOTTED},
      [BASIN_EVENT_TARGET] = {_("Has a target"), BASIN_KEY_SERIES, palette->target,
                              BASIN_LINE_DASHED}};
  const BasinPattern *pattern = self->trace->patterns[self->pattern];
  guint kinds = 0, count = 0;
  for (guint i = 0; i < pattern->n_events; i++)
    kinds |= 1u << pattern->events[i].kind;
  BasinLegendKey keys[G_N_ELEMENTS(by_kind) + 1];
  for (guint kind = 0; kind < G_N_ELEMENTS(by_kind); kind++)
    if (kinds & 1u << kind)
      keys[count++] = by_kind[kind];
  if (memchr(self->trace->ablated, 1, basin_model_count_units(self->trace->model)))
    keys[count++] = (BasinLegendKey){_("Ablated"), BASIN_KEY_PATCH, palette->damage};
  basin_legend_draw(canvas, keys, count, line);
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  UnfoldedFigure *self = (UnfoldedFigure *)figure;
  const BasinModel *model = self->trace->model;
  double em = canvas->em, widest = 2.5 * em;
  BasinRect area = basin_canvas_get_room(canvas);
  draw_words(self, canvas, &area);
  BasinText style = {BASIN_SMALL, TRUE, .across = 1, .down = 0.5, .width = area.width / 5};
  for (guint p = 0; p < model->n_pools; p++)
    widest = fmax(widest, basin_canvas_measure(canvas, model->pools[p].name, 0, 0, &style).width);
  basin_rect_cut_left(&area, widest + 0.7 * em);
  basin_rect_cut_top(&area, 1.1 * em);
  basin_rect_cut_bottom(&area, 1.9 * em);
  lay_out(self, area, round(0.75 * em));
  for (guint p = 0; p < model->n_pools; p++) {
    draw_band(self, p, canvas);
    basin_canvas_text(canvas, model->pools[p].name, area.x - 0.7 * em,
                      basin_rect_get_centre(self->bands[p].rect).y, &style);
  }
  draw_time(self, canvas, area);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const UnfoldedFigure *self = (const UnfoldedFigure *)figure;
  for (guint p = 0; p < self->trace->model->n_pools; p++) {
    int cell = basin_grid_find(&self->bands[p], x, y);
    if (cell < 0)
      continue;
    guint unit = cell / self->bands[p].columns, state = cell % self->bands[p].columns;
    float value = basin_trace_get_value(self->trace, get_field(self), self->pattern, state,
                                        (BasinUnit){p, unit});
    g_autofree char *label = basin_pool_dup_label(&self->trace->model->pools[p], unit);
    char *text = g_strdup_printf(self->backward ? _("%s at state %u\nDelta: %s")
                                                : _("%s at state %u\nActivation: %s"),
                                 label, state, basin_number_format(value).text);
    return (BasinPick){BASIN_PICK_UNIT, p, unit, .state = state, .text = text};
  }
  return (BasinPick){0};
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const UnfoldedFigure *self = (const UnfoldedFigure *)figure;
  const BasinField fields[] = {get_field(self), BASIN_FIELD_CLAMP, BASIN_FIELD_TARGET};
  BasinTable *table = basin_table_new((const char *[]){
      "state", "pool", "unit", self->backward ? "delta" : "activation", "clamp", "target", NULL});
  for (guint state = 0; state <= self->trace->ticks; state++) {
    for (guint p = 0; p < self->trace->model->n_pools; p++) {
      for (guint u = 0; u < self->trace->model->pools[p].units; u++) {
        basin_table_add_number(table, state);
        basin_table_add_text(table, self->trace->model->pools[p].name);
        basin_table_add_number(table, u + 1);
        for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
          basin_table_add_float(table, basin_trace_get_value(self->trace, fields[i], self->pattern,
                                                             state, (BasinUnit){p, u}));
      }
    }
  }
  return table;
}

static void clear(BasinFigure *figure) {
  UnfoldedFigure *self = (UnfoldedFigure *)figure;
  basin_trace_unref(self->trace);
  g_free(self->bands);
  g_free(self->reaches);
}

static void scale_each_pool(UnfoldedFigure *self) {
  const BasinModel *model = self->trace->model;
  self->scale = basin_scale_around_zero(1);
  self->reaches = g_new(double, model->n_pools);
  for (guint pool = 0; pool < model->n_pools; pool++) {
    self->reaches[pool] = G_MINFLOAT;
    for (guint state = 0; state <= self->trace->ticks; state++)
      self->reaches[pool] = basin_values_get_reach(get(self, BASIN_FIELD_ACTIVATION, state, pool),
                                                   model->pools[pool].units, self->reaches[pool]);
  }
}

static void choose_scale(UnfoldedFigure *self) {
  const float *values = get(self, get_field(self), 0, 0);
  gsize total = values ? self->trace->n_states * self->trace->width : 0, count = 0;
  g_autofree float *sizes = g_new(float, self->backward ? total : 0);
  float low = 0, high = 0;
  for (gsize i = 0; i < total; i++) {
    if (!isfinite(values[i]) || values[i] == 0)
      continue;
    low = MIN(low, values[i]);
    high = MAX(high, values[i]);
    if (self->backward)
      sizes[count++] = fabsf(values[i]);
  }
  self->all_zero = low == high;
  self->scale =
      self->backward ? basin_scale_for_most(sizes, count, 0.95) : basin_scale_for_range(low, high);
}

BasinFigure *basin_unfolded_figure_new(const BasinTrace *trace, guint pattern, guint state,
                                       gboolean backward, gboolean damaged) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  UnfoldedFigure *self = basin_figure_new(&class, sizeof *self);
  *self = (UnfoldedFigure){self->figure,
                           basin_trace_ref(trace),
                           pattern,
                           state,
                           backward,
                           damaged,
                           .bands = g_new0(BasinGrid, trace->model->n_pools)};
  if (backward || trace->model->kind->settles)
    choose_scale(self);
  else
    scale_each_pool(self);
  return &self->figure;
}

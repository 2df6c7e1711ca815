#include <glib/gi18n-lib.h>
#include <math.h>

#include "figures/basin-grid.h"
#include "figures/basin-plot.h"
#include "figures/landscape/basin-landscape-figures.h"

enum {
  SIDE = BASIN_PORTRAIT_SIDE,
  ARROW_SPACING = 5 /* cells */
};

static const struct {
  const char *name, *title;
  BasinMarker marker;
} kinds[] = {
    {"attractor", N_("Attractor"), BASIN_MARKER_STAR},
    {"saddle", N_("Saddle point"), BASIN_MARKER_CROSS},
    {"repeller", N_("Repeller"), BASIN_MARKER_RING},
};

typedef struct {
  BasinFigure figure;
  BasinPortrait *portrait;
  BasinTrace *trace;
  guint state;
  char *labels[2];
  BasinPlot *plot;
} PortraitFigure;

static const float *get_state(const PortraitFigure *self, guint state) {
  return basin_trace_get(self->trace, BASIN_FIELD_ACTIVATION, 0, state, 0);
}

static BasinPoint place_state(const PortraitFigure *self, guint state) {
  return basin_plot_place(self->plot, get_state(self, state)[0], get_state(self, state)[1]);
}

static char *dup_place(const PortraitFigure *self, double x, double y) {
  return g_strdup_printf(_("%s = %s and %s = %s"), self->labels[0],
                         basin_number_format_fixed(x, 2).text, self->labels[1],
                         basin_number_format_fixed(y, 2).text);
}

static BasinColor get_basin_color(const BasinCanvas *canvas, int attractor) {
  const BasinColor ground = canvas->palette->background;
  return attractor < 0 ? ground : basin_color_mix(ground, basin_canvas_ink(canvas, attractor), 0.3);
}

static void draw_flow(const PortraitFigure *self, const BasinCanvas *canvas) {
  const BasinPortraitCell *cells = self->portrait->cells;
  const BasinGrid grid = {basin_plot_get_area(self->plot), SIDE, SIDE * SIDE};
  g_autofree guint32 *pixels = g_new(guint32, grid.count);
  double fastest = G_MINDOUBLE;
  for (guint i = 0; i < grid.count; i++) {
    pixels[i] = basin_color_to_pixel(get_basin_color(canvas, cells[i].attractor));
    fastest = MAX(fastest, hypotf(cells[i].move[0], cells[i].move[1]));
  }
  basin_grid_paint_pixels(&grid, canvas, pixels);

  const double longest = 0.85 * grid.rect.width * ARROW_SPACING / SIDE;
  for (guint row = ARROW_SPACING / 2; row < SIDE; row += ARROW_SPACING) {
    for (guint column = ARROW_SPACING / 2; column < SIDE; column += ARROW_SPACING) {
      const BasinPortraitCell *cell = &cells[row * SIDE + column];
      const double speed = hypotf(cell->move[0], cell->move[1]);
      if (speed < 1e-3 * fastest)
        continue;
      const double half = longest * (0.3 + 0.7 * speed / fastest) / 2;
      const double right = half * cell->move[0] / speed, up = half * cell->move[1] / speed;
      const BasinPoint at = basin_plot_place(self->plot, cell->at[0], cell->at[1]);
      const BasinPoint tail = {at.x - right, at.y + up}, tip = {at.x + right, at.y - up};
      basin_canvas_line(canvas, tail, tip, canvas->line, canvas->palette->muted);
      basin_canvas_arrowhead(canvas, tail, tip, 0.25 * longest, canvas->palette->muted);
    }
  }
}

static void draw_marks(const PortraitFigure *self, const BasinCanvas *canvas) {
  const BasinPalette *palette = canvas->palette;
  for (guint i = 0; i < self->portrait->n_fixed; i++) {
    const BasinFixedPoint *point = &self->portrait->fixed[i];
    const BasinPoint at = basin_plot_place(self->plot, point->at[0], point->at[1]);
    const gboolean attracts = point->kind == BASIN_FIXED_ATTRACTOR;
    basin_canvas_marker(canvas, kinds[point->kind].marker, at, (attracts ? 0.75 : 0.5) * canvas->em,
                        palette->text);
    if (!attracts)
      continue;
    g_autofree char *number = g_strdup_printf("%u", i + 1);
    basin_canvas_text(canvas, number, at.x + (point->at[0] > 0.5 ? -1.0 : 1.0) * canvas->em,
                      at.y + (point->at[1] > 0.5 ? 1.5 : -1.5) * canvas->em,
                      &(BasinText){.bold = TRUE, .across = 0.5, .down = 0.5, .halo = TRUE});
  }
  cairo_new_path(canvas->cr);
  for (guint state = 0; state <= self->state; state++)
    cairo_line_to(canvas->cr, place_state(self, state).x, place_state(self, state).y);
  basin_canvas_stroke(canvas, BASIN_LINE_SOLID, 3 * canvas->line, palette->damage);
  const BasinPoint now = place_state(self, self->state);
  basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, now, 0.6 * canvas->em, palette->background);
  basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, now, 0.45 * canvas->em, palette->damage);
}

static void add_key(GArray *keys, BasinLegendKey key) {
  g_array_append_val(keys, key);
}

static gboolean has_strays(const BasinPortrait *portrait) {
  for (guint i = 0; i < SIDE * SIDE; i++)
    if (portrait->cells[i].attractor < 0)
      return TRUE;
  return FALSE;
}

static void draw_legend(const PortraitFigure *self, const BasinCanvas *canvas, BasinRect *room) {
  const BasinPortrait *portrait = self->portrait;
  g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(BasinLegendKey));
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  add_key(keys, (BasinLegendKey){_("The state and its path"), BASIN_KEY_SERIES,
                                 canvas->palette->damage, BASIN_LINE_SOLID, BASIN_MARKER_CIRCLE});
  for (guint i = 0; i < portrait->n_fixed; i++) {
    const BasinFixedKind kind = portrait->fixed[i].kind;
    if (i == 0 || kind != portrait->fixed[i - 1].kind)
      add_key(keys, (BasinLegendKey){_(kinds[kind].title), BASIN_KEY_SERIES, canvas->palette->text,
                                     BASIN_LINE_NONE, kinds[kind].marker});
  }
  for (guint i = 0; i < portrait->n_attractors; i++) {
    g_ptr_array_add(names, g_strdup_printf(_("Basin of attractor %u"), i + 1));
    add_key(keys, (BasinLegendKey){names->pdata[i], BASIN_KEY_PATCH, get_basin_color(canvas, i)});
  }
  if (has_strays(portrait))
    add_key(keys,
            (BasinLegendKey){_("Reaches no attractor"), BASIN_KEY_FRAME, canvas->palette->rule});
  const BasinLegendKey *all = (const BasinLegendKey *)keys->data;
  /* The plane is square, so a wide picture has room to spare at its side. */
  const double side = 13 * canvas->em;
  const gboolean beside = room->width > room->height + side;
  const char *arrows = _("Arrows show the flow: longer is faster.");
  if (!beside) {
    basin_canvas_footnote(canvas, arrows, 1, room);
    basin_legend_draw_below(canvas, all, keys->len, INFINITY, room);
    return;
  }
  *room =
      basin_rect_inset(*room, MAX(room->width - room->height - side - 3 * canvas->em, 0) / 2, 0);
  BasinRect strip =
      basin_rect_inset(basin_rect_cut_right(room, side), 0.5 * canvas->em, canvas->em);
  basin_legend_draw_above(canvas, all, keys->len, INFINITY, &strip);
  basin_canvas_paragraph(canvas, arrows,
                         (BasinText){BASIN_SMALL, .color = canvas->palette->muted, .lines = 4},
                         &strip);
}

static char *dup_heading(const PortraitFigure *self) {
  const float *now = get_state(self, self->state);
  g_autofree char *place = dup_place(self, now[0], now[1]);
  return g_strdup_printf(_("State %u: %s"), self->state, place);
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  PortraitFigure *self = (PortraitFigure *)figure;
  BasinRect room = basin_canvas_get_room(canvas);
  g_autofree char *heading = dup_heading(self);
  basin_canvas_paragraph(canvas, heading, (BasinText){1.25, TRUE}, &room);
  basin_rect_cut_top(&room, 0.5 * canvas->em);
  draw_legend(self, canvas, &room);
  basin_plot_draw(self->plot, canvas, room);
  draw_flow(self, canvas);
  draw_marks(self, canvas);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const PortraitFigure *self = (const PortraitFigure *)figure;
  if (!basin_rect_contains(basin_plot_get_area(self->plot), x, y))
    return (BasinPick){0};
  const BasinPoint at = basin_plot_read(self->plot, x, y);
  return (BasinPick){BASIN_PICK_POINT, .x = at.x, .y = at.y, .text = dup_place(self, at.x, at.y)};
}

static void add_row(BasinTable *table, const char *what, double x, double y) {
  basin_table_add_text(table, what);
  basin_table_add_float(table, x);
  basin_table_add_float(table, y);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const PortraitFigure *self = (const PortraitFigure *)figure;
  BasinTable *table = basin_table_new((const char *[]){"point", "first", "second", NULL});
  for (guint i = 0; i < self->portrait->n_fixed; i++) {
    const BasinFixedPoint *point = &self->portrait->fixed[i];
    add_row(table, kinds[point->kind].name, point->at[0], point->at[1]);
  }
  for (guint state = 0; state <= self->state; state++)
    add_row(table, "path", get_state(self, state)[0], get_state(self, state)[1]);
  return table;
}

static char *describe(const BasinFigure *figure) {
  const PortraitFigure *self = (const PortraitFigure *)figure;
  g_autofree char *heading = dup_heading(self);
  GString *text = g_string_new(heading);
  for (guint i = 0; i < self->portrait->n_fixed; i++) {
    const BasinFixedPoint *point = &self->portrait->fixed[i];
    g_autofree char *place = dup_place(self, point->at[0], point->at[1]);
    g_string_append_printf(text, ". %s: %s", _(kinds[point->kind].title), place);
  }
  return g_string_free(g_string_append_c(text, '.'), FALSE);
}

static void clear(BasinFigure *figure) {
  PortraitFigure *self = (PortraitFigure *)figure;
  basin_portrait_unref(self->portrait);
  basin_trace_unref(self->trace);
  g_free(self->labels[0]);
  g_free(self->labels[1]);
  basin_plot_free(self->plot);
}

BasinFigure *basin_portrait_figure_new(const BasinPortrait *portrait, const BasinTrace *trace,
                                       guint state) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  PortraitFigure *self = basin_figure_new(&class, sizeof *self);
  self->portrait = basin_portrait_ref(portrait);
  self->trace = basin_trace_ref(trace);
  self->state = state;
  for (guint axis = 0; axis < 2; axis++) {
    const BasinUnit unit = basin_portrait_get_unit(trace->model, axis);
    self->labels[axis] = basin_pool_dup_label(&trace->model->pools[unit.pool], unit.unit);
  }
  g_autofree char *across = g_strdup_printf(_("Activation of %s"), self->labels[0]);
  g_autofree char *up = g_strdup_printf(_("Activation of %s"), self->labels[1]);
  self->plot = basin_plot_new(&(BasinAxis){across, 0, 1}, &(BasinAxis){up, 0, 1});
  basin_plot_keep_shape(self->plot);
  return &self->figure;
}

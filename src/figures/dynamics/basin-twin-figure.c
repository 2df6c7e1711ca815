#include "figures/dynamics/basin-twin-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/dynamics/basin-course.h"
#include "analysis/tasks/basin-readout.h"
#include "figures/basin-canvas.h"

enum {
  INTACT,
  DAMAGED,
  N_TWINS
};

typedef struct {
  BasinFigure figure;
  BasinFigure *twins[N_TWINS];
  gboolean side_by_side;
  char *answers, *parting;
  BasinRect places[N_TWINS];
} TwinFigure;

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  TwinFigure *self = (TwinFigure *)figure;
  double em = canvas->em;
  BasinRect room = canvas->bounds;
  BasinRect footer = basin_rect_cut_bottom(&room, round((self->side_by_side ? 2.1 : 3.6) * em));
  if (self->side_by_side) {
    BasinRect shared = basin_rect_inset(room, em, 0.2 * em);
    basin_network_figure_draw_legend(self->twins[DAMAGED], canvas, &shared);
    room.height = round(shared.y + shared.height);
  }
  self->places[INTACT] = basin_rect_cut_left(&room, self->side_by_side ? floor(room.width / 2) : 0);
  self->places[DAMAGED] = room;
  /* Text follows the room, and half of a large picture would get that of a small window. */
  BasinLook look = canvas->look;
  if (self->side_by_side)
    look.text_scale =
        (look.text_scale > 0 ? look.text_scale : 1) * CLAMP(room.height / 640, 1, 1.2);
  for (guint i = self->side_by_side ? INTACT : DAMAGED; i < N_TWINS; i++) {
    cairo_save(canvas->cr);
    cairo_translate(canvas->cr, self->places[i].x, 0);
    basin_figure_draw(self->twins[i], &look,
                      self->places[INTACT].width > 0 ? self->places[INTACT].width : room.width,
                      room.height, canvas->cr);
    cairo_restore(canvas->cr);
  }
  if (self->side_by_side)
    basin_canvas_fill(canvas, (BasinRect){room.x, 0.6 * em, 1, room.height - 1.2 * em}, 0,
                      canvas->palette->rule);

  basin_canvas_fill(canvas, footer, 0, canvas->palette->panel);
  footer = basin_rect_inset(footer, em, 0.4 * em);
  if (!self->side_by_side)
    basin_canvas_paragraph(canvas, self->answers, (BasinText){1.1, TRUE}, &footer);
  basin_canvas_paragraph(canvas, self->parting, (BasinText){0}, &footer);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const TwinFigure *self = (const TwinFigure *)figure;
  for (guint i = 0; i < N_TWINS; i++)
    if (basin_rect_contains(self->places[i], x, y))
      return basin_figure_pick(self->twins[i], x - self->places[i].x, y);
  return (BasinPick){0};
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const TwinFigure *self = (const TwinFigure *)figure;
  if (!self->side_by_side)
    return basin_figure_tabulate(self->twins[DAMAGED]);
  BasinTable *both = NULL;
  for (guint i = 0; i < N_TWINS; i++) {
    g_autoptr(BasinTable) one = basin_figure_tabulate(self->twins[i]);
    if (!both) {
      g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
      g_strv_builder_add(builder, "network");
      g_strv_builder_addv(builder, (const char **)one->columns);
      g_auto(GStrv) columns = g_strv_builder_end(builder);
      both = basin_table_new((const char *const *)columns);
    }
    for (guint c = 0; c < one->cells->len; c++) {
      const BasinCell *cell = &g_array_index(one->cells, BasinCell, c);
      if (c % one->n_columns == 0)
        basin_table_add_text(both, i == INTACT ? "intact" : "damaged");
      basin_table_add_cell(both, cell);
    }
  }
  return both;
}

static char *describe(const BasinFigure *figure) {
  const TwinFigure *self = (const TwinFigure *)figure;
  return g_strjoin(" ", self->answers, self->parting, NULL);
}

static void clear(BasinFigure *figure) {
  TwinFigure *self = (TwinFigure *)figure;
  for (guint i = 0; i < N_TWINS; i++)
    basin_figure_unref(self->twins[i]);
  g_free(self->answers);
  g_free(self->parting);
}

static char *dup_parting(const BasinNetworkView *view) {
  BasinParting parting = basin_course_find_parting(view->intact, view->trace, view->pattern);
  BasinNumber gap = basin_number_format(BASIN_PARTED_BEYOND);
  if (parting.state < 0)
    return g_strdup_printf(_("They never part: no working unit differs by more than %s."),
                           gap.text);
  g_autofree char *label =
      basin_pool_dup_label(&view->trace->model->pools[parting.unit.pool], parting.unit.unit);
  return g_strdup_printf(_("They first part at state %d, where “%s” differs by more than %s."),
                         parting.state, label, gap.text);
}

BasinFigure *basin_twin_figure_new(const BasinNetworkView *view,
                                   const BasinWeights *intact_weights) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  TwinFigure *self = basin_figure_new(&class, sizeof *self);
  self->side_by_side = view->show != BASIN_SHOW_DIFFERENCE;
  self->parting = dup_parting(view);
  g_autofree char *before = basin_readout_dup_quoted(view->intact, view->pattern, view->state,
                                                     view->stored, view->task),
                  *after = basin_readout_dup_quoted(view->trace, view->pattern, view->state,
                                                    view->stored, view->task);
  self->answers = g_strdup_printf(_("Intact: %s. Damaged: %s."), before, after);

  BasinNetworkView damaged = *view, intact = *view;
  if (self->side_by_side)
    damaged.caption = view->trace == view->intact ? _("Not damaged yet") : _("Damaged");
  else
    damaged.stored = NULL;
  damaged.compact = intact.compact = self->side_by_side;
  intact.trace = view->intact;
  intact.intact = view->trace;
  intact.damage = NULL;
  intact.weights = intact_weights;
  g_autofree char *caption =
      g_strdup_printf(_("Intact, given “%s”"), view->trace->patterns[view->pattern]->name);
  intact.caption = caption;
  self->twins[INTACT] = basin_network_figure_new(&intact);
  self->twins[DAMAGED] = basin_network_figure_new(&damaged);
  return &self->figure;
}

BasinFigure *basin_twin_figure_get_damaged(const BasinFigure *figure) {
  return ((const TwinFigure *)figure)->twins[DAMAGED];
}

#include "figures/basin-figure.h"

#include "figures/basin-canvas.h"

void basin_pick_clear(BasinPick *pick) {
  g_free(pick->text);
  *pick = (BasinPick){0};
}

gpointer basin_figure_new(const BasinFigureClass *class, gsize size) {
  BasinFigure *figure = g_atomic_rc_box_alloc0(size);
  figure->class = class;
  return figure;
}

BasinFigure *basin_figure_ref(BasinFigure *figure) {
  return g_atomic_rc_box_acquire(figure);
}

static void clear_figure(gpointer data) {
  BasinFigure *figure = data;
  figure->class->clear(figure);
}

void basin_figure_unref(BasinFigure *figure) {
  g_atomic_rc_box_release_full(figure, clear_figure);
}

void basin_figure_draw(BasinFigure *figure, const BasinLook *look, double width, double height,
                       cairo_t *cr) {
  g_auto(BasinCanvas) canvas;
  basin_canvas_init(&canvas, cr, look, width, height);
  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, width, height);
  cairo_clip(cr);
  basin_canvas_fill(&canvas, canvas.bounds, 0, canvas.palette->background);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  figure->class->draw(figure, &canvas);
  cairo_restore(cr);
}

BasinPick basin_figure_pick(const BasinFigure *figure, double x, double y) {
  return figure->class->pick ? figure->class->pick(figure, x, y) : (BasinPick){0};
}

BasinTable *basin_figure_tabulate(const BasinFigure *figure) {
  return figure->class->tabulate(figure);
}

char *basin_figure_describe(const BasinFigure *figure) {
  return figure->class->describe(figure);
}

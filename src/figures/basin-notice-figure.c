#include "figures/basin-canvas.h"

typedef struct {
  BasinFigure figure;
  char *text;
} NoticeFigure;

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  basin_canvas_notice(canvas, ((NoticeFigure *)figure)->text, canvas->bounds);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  BasinTable *table = basin_table_new((const char *[]){"notice", NULL});
  basin_table_add_text(table, ((const NoticeFigure *)figure)->text);
  return table;
}

static char *describe(const BasinFigure *figure) {
  return g_strdup(((const NoticeFigure *)figure)->text);
}

static void clear(BasinFigure *figure) {
  g_free(((NoticeFigure *)figure)->text);
}

BasinFigure *basin_notice_figure_new(const char *text) {
  static const BasinFigureClass class = {draw, NULL, tabulate, describe, clear};
  NoticeFigure *self = basin_figure_new(&class, sizeof *self);
  self->text = g_strdup(text);
  return &self->figure;
}

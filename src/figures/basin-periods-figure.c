#include "figures/basin-periods-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "figures/basin-canvas.h"

#define GRIP_PIXELS 9

typedef struct {
  BasinFigure figure;
  BasinPeriodBar *bars;
  GStringChunk *titles;
  guint n_bars, intervals;
  int selected;
  BasinRect track; /* of all the rows */
} PeriodsFigure;

static double place(const PeriodsFigure *self, double time) {
  return round(self->track.x + self->track.width * time / self->intervals);
}

static void draw_axis(const PeriodsFigure *self, const BasinCanvas *canvas, double left) {
  const double top = self->track.y + self->track.height + 3;
  const guint step = (guint)ceil(3 * canvas->em * self->intervals / self->track.width);
  BasinText style = {BASIN_SMALL, .color = canvas->palette->muted};
  basin_canvas_text(canvas, _("Time, in intervals"), left, top, &style);
  style.across = 0.5;
  for (guint time = 0; time <= self->intervals; time += step) {
    basin_canvas_fill(canvas, (BasinRect){place(self, time), self->track.y, 1, self->track.height},
                      0, canvas->palette->rule);
    basin_canvas_text(canvas, basin_number_format_fixed(time, 0).text, place(self, time), top,
                      &style);
  }
}

static void draw_bar(const PeriodsFigure *self, const BasinCanvas *canvas, guint index,
                     double left) {
  const BasinPeriodBar *bar = &self->bars[index];
  const double height = self->track.height / self->n_bars, top = self->track.y + index * height;
  const gboolean selected = (int)index == self->selected;
  const BasinColor color = bar->is_target ? canvas->palette->target : canvas->palette->clamp;
  const double start = place(self, bar->start), end = place(self, bar->end);
  const BasinRect rect =
      basin_rect_inset((BasinRect){start, top, MAX(end - start, 2), height}, 0, height / 10);
  basin_canvas_fill(canvas, rect, 3, basin_color_fade(color, selected ? 0.55 : 0.26));
  basin_canvas_fill(canvas, (BasinRect){start - 2, rect.y, 5, rect.height}, 2, color);
  basin_canvas_fill(canvas, (BasinRect){end - 2, rect.y, 5, rect.height}, 2, color);
  if (height >= canvas->em || selected)
    basin_canvas_text(
        canvas, bar->title, left, top + height / 2,
        &(BasinText){.bold = selected, .down = 0.5, .width = self->track.x - left - canvas->em});
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  PeriodsFigure *self = (PeriodsFigure *)figure;
  BasinRect room = basin_rect_inset(canvas->bounds, canvas->em, 4);
  const double left = basin_rect_cut_left(&room, 11 * canvas->em).x;
  basin_rect_cut_bottom(&room, 1.3 * canvas->em);
  self->track = room;
  if (room.width < 1 || room.height < 1)
    return;
  draw_axis(self, canvas, left);
  for (guint i = 0; i < self->n_bars; i++)
    draw_bar(self, canvas, i, left);
}

static char *describe_bar(const BasinPeriodBar *bar) {
  return g_strdup_printf(_("%s from %s to %s"), bar->title, basin_number_format(bar->start).text,
                         basin_number_format(bar->end).text);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const PeriodsFigure *self = (const PeriodsFigure *)figure;
  BasinPick found = {BASIN_PICK_POINT,
                     .x = (x - self->track.x) / MAX(self->track.width, 1) * self->intervals};
  const double row = floor((y - self->track.y) / MAX(self->track.height, 1) * self->n_bars);
  if (row < 0 || row >= self->n_bars)
    return found;
  found.index = (guint)row;
  const BasinPeriodBar *bar = &self->bars[found.index];
  const double after_start = x - place(self, bar->start), before_end = place(self, bar->end) - x;
  if (MIN(fabs(after_start), fabs(before_end)) <= GRIP_PIXELS)
    found.second = fabs(after_start) < fabs(before_end) ? BASIN_GRIP_START : BASIN_GRIP_END;
  else
    found.second = after_start > 0 && before_end > 0 ? BASIN_GRIP_BAR : BASIN_GRIP_ROW;
  g_autofree char *words = describe_bar(bar);
  found.text = g_strjoin("\n", words, _("Drag the bar, or either end"), NULL);
  return found;
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const PeriodsFigure *self = (const PeriodsFigure *)figure;
  BasinTable *table = basin_table_new((const char *[]){"event", "start", "end", NULL});
  for (guint i = 0; i < self->n_bars; i++) {
    basin_table_add_text(table, self->bars[i].title);
    basin_table_add_number(table, self->bars[i].start);
    basin_table_add_number(table, self->bars[i].end);
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const PeriodsFigure *self = (const PeriodsFigure *)figure;
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < self->n_bars; i++) {
    g_autofree char *words = describe_bar(&self->bars[i]);
    basin_prose_add(text, "%s.", words);
  }
  return g_string_free(text, FALSE);
}

static void clear(BasinFigure *figure) {
  g_free(((PeriodsFigure *)figure)->bars);
  g_string_chunk_free(((PeriodsFigure *)figure)->titles);
}

BasinFigure *basin_periods_figure_new(const BasinPeriodBar *bars, guint n_bars, int selected,
                                      guint intervals) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  PeriodsFigure *self = basin_figure_new(&class, sizeof *self);
  *self = (PeriodsFigure){self->figure,
                          g_memdup2(bars, n_bars * sizeof *bars),
                          g_string_chunk_new(256),
                          n_bars,
                          intervals,
                          selected};
  for (guint i = 0; i < n_bars; i++)
    self->bars[i].title = g_string_chunk_insert(self->titles, bars[i].title);
  return &self->figure;
}

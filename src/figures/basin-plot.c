#include "figures/basin-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "figures/basin-ruler.h"

typedef struct {
  double from, to;
  BasinInk ink;
  const char *label;
} Span;

struct BasinPlot {
  BasinRuler x, y;
  const char *title, *interval_label;
  gboolean legend_hidden, keeps_shape;
  double label_width; /* 0: that of the widest */
  GArray *series;     /* BasinSeries */
  GArray *spans;
  GPtrArray *copies; /* of the caller's strings and numbers */
  BasinRect area;
};

BasinPlot *basin_plot_new(const BasinAxis *x, const BasinAxis *y) {
  BasinPlot *plot = g_new0(BasinPlot, 1);
  basin_ruler_init(&plot->x, x);
  basin_ruler_init(&plot->y, y);
  plot->series = g_array_new(FALSE, FALSE, sizeof(BasinSeries));
  plot->spans = g_array_new(FALSE, FALSE, sizeof(Span));
  plot->copies = g_ptr_array_new_with_free_func(g_free);
  return plot;
}

void basin_plot_free(BasinPlot *plot) {
  if (!plot)
    return;
  basin_ruler_clear(&plot->x);
  basin_ruler_clear(&plot->y);
  g_array_unref(plot->series);
  g_array_unref(plot->spans);
  g_ptr_array_unref(plot->copies);
  g_free(plot);
}

static gconstpointer keep(BasinPlot *plot, gconstpointer data, gsize size) {
  gpointer copy = g_memdup2(data, size);
  g_ptr_array_add(plot->copies, copy);
  return copy;
}

static const char *keep_text(BasinPlot *plot, const char *text) {
  return text ? keep(plot, text, strlen(text) + 1) : NULL;
}

void basin_plot_set_title(BasinPlot *plot, const char *title) {
  plot->title = keep_text(plot, title);
}

void basin_plot_set_interval_label(BasinPlot *plot, const char *label) {
  plot->interval_label = keep_text(plot, label);
}

void basin_plot_hide_legend(BasinPlot *plot) {
  plot->legend_hidden = TRUE;
}

void basin_plot_set_label_width(BasinPlot *plot, double ems) {
  plot->label_width = ems;
}

void basin_plot_keep_shape(BasinPlot *plot) {
  plot->keeps_shape = TRUE;
}

static double get_x(const BasinSeries *series, guint i) {
  return series->x ? series->x[i] : i;
}

void basin_plot_add(BasinPlot *plot, const BasinSeries *series) {
  BasinSeries copy = *series;
  gsize size = series->count * sizeof(double);
  copy.label = keep_text(plot, series->label);
  copy.x = keep(plot, series->x, size);
  copy.y = keep(plot, series->y, size);
  copy.low = keep(plot, series->low, size);
  copy.high = keep(plot, series->high, size);
  g_array_append_val(plot->series, copy);

  for (guint i = 0; i < series->count; i++) {
    basin_ruler_include(&plot->x, get_x(series, i) - series->bar_width / 2);
    basin_ruler_include(&plot->x, get_x(series, i) + series->bar_width / 2);
    basin_ruler_include(&plot->y, series->y[i]);
    if (series->low) {
      basin_ruler_include(&plot->y, series->low[i]);
      basin_ruler_include(&plot->y, series->high[i]);
    }
  }
  if (series->bar_width > 0)
    plot->y.axis.from_zero = TRUE;
}

void basin_plot_include(BasinPlot *plot, double x, double y) {
  basin_ruler_include(&plot->x, x);
  basin_ruler_include(&plot->y, y);
}

void basin_plot_include_heights(BasinPlot *plot, const BasinPlot *other) {
  basin_ruler_include(&plot->y, other->y.least);
  basin_ruler_include(&plot->y, other->y.most);
}

void basin_plot_add_key(BasinPlot *plot, const char *label, BasinInk ink, BasinLine line,
                        BasinMarker marker) {
  basin_plot_add(plot, &(BasinSeries){.label = label, .ink = ink, .line = line, .marker = marker});
}

void basin_plot_add_span(BasinPlot *plot, double from, double to, BasinInk ink, const char *label) {
  Span span = {from, to, ink, keep_text(plot, label)};
  g_array_append_val(plot->spans, span);
}

BasinRect basin_plot_get_area(const BasinPlot *plot) {
  return plot->area;
}

BasinPoint basin_plot_place(const BasinPlot *plot, double x, double y) {
  /* Cairo's fixed-point coordinates overflow far outside the picture. */
  double across = basin_ruler_place(&plot->x, x), up = basin_ruler_place(&plot->y, y);
  return (BasinPoint){plot->area.x + CLAMP(across, -100, 100) * plot->area.width,
                      plot->area.y + (1 - CLAMP(up, -100, 100)) * plot->area.height};
}

BasinPoint basin_plot_read(const BasinPlot *plot, double x, double y) {
  return (BasinPoint){basin_ruler_read(&plot->x, (x - plot->area.x) / plot->area.width),
                      basin_ruler_read(&plot->y, 1 - (y - plot->area.y) / plot->area.height)};
}

static gboolean has_point(const BasinPlot *plot, const BasinSeries *series, guint i) {
  return basin_ruler_accepts(&plot->x, get_x(series, i)) &&
         basin_ruler_accepts(&plot->y, series->y[i]);
}

static gboolean has_interval(const BasinPlot *plot, const BasinSeries *series, guint i) {
  return has_point(plot, series, i) && series->low && isfinite(series->low[i]) &&
         isfinite(series->high[i]);
}

BasinLegendKey basin_series_get_key(const BasinSeries *series, const BasinCanvas *canvas) {
  return (BasinLegendKey){series->label, series->bar_width > 0 ? BASIN_KEY_PATCH : BASIN_KEY_SERIES,
                          basin_canvas_ink(canvas, series->ink), series->line,
                          series->badged ? basin_ink_get_marker(series->ink) : series->marker};
}

static gboolean has_line(const BasinSeries *series) {
  return series->line != BASIN_LINE_NONE && series->bar_width == 0;
}

static void draw_legend(const BasinPlot *plot, const BasinCanvas *canvas, BasinRect *room) {
  g_autofree BasinLegendKey *keys = g_new(BasinLegendKey, plot->series->len + plot->spans->len + 1);
  guint n_keys = 0;
  gboolean banded = FALSE;
  for (guint i = 0; i < plot->series->len; i++) {
    const BasinSeries *series = &g_array_index(plot->series, BasinSeries, i);
    banded |= series->low && has_line(series);
    if (series->label)
      keys[n_keys++] = basin_series_get_key(series, canvas);
  }
  for (guint i = 0; i < plot->spans->len; i++) {
    const Span *span = &g_array_index(plot->spans, Span, i);
    if (span->label)
      keys[n_keys++] =
          (BasinLegendKey){span->label, span->from < span->to ? BASIN_KEY_BAND : BASIN_KEY_SERIES,
                           basin_canvas_ink(canvas, span->ink)};
  }
  if (plot->interval_label)
    keys[n_keys++] = (BasinLegendKey){
        plot->interval_label, banded ? BASIN_KEY_BAND : BASIN_KEY_SERIES, canvas->palette->muted};
  basin_legend_draw_above(canvas, keys, n_keys, 0.4 * room->height, room);
}

static double measure_widest_tick(const BasinCanvas *canvas, const BasinRuler *ruler) {
  double widest = 0;
  for (guint i = 0; i < ruler->ticks->len; i++) {
    g_autofree char *label =
        basin_ruler_dup_tick_label(ruler, g_array_index(ruler->ticks, double, i));
    widest = fmax(
        widest, basin_canvas_measure(canvas, label, 0, 0, &(BasinText){.size = BASIN_SMALL}).width);
  }
  return widest;
}

/* Long numbers get fewer ticks. Categories are cut to fit instead. */
static void lay_out_x(BasinPlot *plot, const BasinCanvas *canvas, double width) {
  const double usual = 3.4 * canvas->em;
  basin_ruler_lay_out(&plot->x, MIN(width / usual, 11), 0.03);
  const double needed =
      plot->x.axis.categories ? 0 : measure_widest_tick(canvas, &plot->x) + 0.6 * canvas->em;
  if (needed > usual)
    basin_ruler_lay_out(&plot->x, MIN(width / needed, 11), 0.03);
}

static void lay_out(BasinPlot *plot, const BasinCanvas *canvas, BasinRect room) {
  double em = canvas->em;
  basin_rect_cut_top(&room, 0.6 * em);
  basin_rect_cut_bottom(&room, (*plot->x.axis.title ? 2.7 : 1.5) * em);
  basin_ruler_lay_out(&plot->y, MIN(room.height / (2 * em), 8), 0.05);
  const double widest =
      plot->label_width > 0 ? plot->label_width * em : measure_widest_tick(canvas, &plot->y);
  basin_rect_cut_left(&room, MIN(widest, room.width / 3) + (*plot->y.axis.title ? 1.9 : 0.5) * em);
  basin_rect_cut_right(&room, 0.9 * em);
  lay_out_x(plot, canvas, room.width);
  if (plot->keeps_shape) {
    double shape = (plot->x.high - plot->x.low) / (plot->y.high - plot->y.low);
    room.width = MIN(room.width, room.height * shape);
    room.height = room.width / shape;
    lay_out_x(plot, canvas, room.width);
  }
  plot->area = (BasinRect){round(room.x), round(room.y), MAX(round(room.width), 1),
                           MAX(round(room.height), 1)};
}

static void draw_axes(const BasinPlot *plot, const BasinCanvas *canvas, BasinRect room) {
  const BasinPalette *palette = canvas->palette;
  BasinRect area = plot->area;
  double em = canvas->em, bottom = area.y + area.height;
  BasinText style = {.size = BASIN_SMALL, .color = palette->muted, .across = 1, .down = 0.5};
  style.width = area.x - room.x;
  for (guint i = 0; i < plot->y.ticks->len; i++) {
    double tick = g_array_index(plot->y.ticks, double, i);
    double y = round(basin_plot_place(plot, plot->x.low, tick).y);
    g_autofree char *label = basin_ruler_dup_tick_label(&plot->y, tick);
    basin_canvas_fill(canvas, (BasinRect){area.x, y, area.width, 1}, 0,
                      basin_color_fade(palette->rule, tick == 0 ? 1 : 0.6));
    basin_canvas_text(canvas, label, area.x - 0.4 * em, y, &style);
  }

  style = (BasinText){.size = BASIN_SMALL, .color = palette->muted, .across = 0.5};
  if (plot->x.axis.categories)
    style.width = area.width / MAX(plot->x.ticks->len, 1) - 2;
  basin_canvas_fill(canvas, (BasinRect){area.x, bottom, area.width, 1}, 0, palette->muted);
  for (guint i = 0; i < plot->x.ticks->len; i++) {
    double tick = g_array_index(plot->x.ticks, double, i);
    double x = round(basin_plot_place(plot, tick, plot->y.low).x);
    g_autofree char *label = basin_ruler_dup_tick_label(&plot->x, tick);
    basin_canvas_fill(canvas, (BasinRect){x, bottom, 1, round(0.25 * em)}, 0, palette->muted);
    /* The last label must not run off the figure. */
    const double half = basin_canvas_measure(canvas, label, 0, 0, &style).width / 2;
    basin_canvas_text(canvas, label, MIN(x, room.x + room.width - half), bottom + 0.3 * em, &style);
  }

  BasinPoint centre = basin_rect_get_centre(area);
  style = (BasinText){.size = BASIN_SMALL, .across = 0.5, .down = 1, .width = area.width + 2 * em};
  basin_canvas_text(canvas, plot->x.axis.title, centre.x, bottom + 2.7 * em, &style);
  style = (BasinText){
      .size = BASIN_SMALL, .across = 0.5, .width = area.height + 3 * em, .upright = TRUE};
  basin_canvas_text(canvas, plot->y.axis.title, room.x, centre.y, &style);
}

static void draw_spans(const BasinPlot *plot, const BasinCanvas *canvas) {
  for (guint i = 0; i < plot->spans->len; i++) {
    const Span *span = &g_array_index(plot->spans, Span, i);
    BasinColor color = basin_canvas_ink(canvas, span->ink);
    double left = round(basin_plot_place(plot, MAX(span->from, plot->x.low), plot->y.low).x);
    double right = round(basin_plot_place(plot, MIN(span->to, plot->x.high), plot->y.low).x);
    if (right < left)
      continue;
    BasinRect rect = {left, plot->area.y, right - left, plot->area.height};
    if (span->from < span->to)
      basin_canvas_fill(canvas, rect, 0, basin_color_fade(color, 0.14));
    else
      basin_canvas_fill(canvas, basin_rect_inset(rect, -canvas->line, 0), 0, color);
  }
}

static void draw_band(const BasinPlot *plot, const BasinCanvas *canvas, const BasinSeries *series) {
  for (guint first = 0, end; first < series->count; first = end + 1) {
    for (end = first; end < series->count && has_interval(plot, series, end); end++) {
      BasinPoint at = basin_plot_place(plot, get_x(series, end), series->high[end]);
      cairo_line_to(canvas->cr, at.x, at.y);
    }
    for (guint i = end; i-- > first;) {
      BasinPoint at = basin_plot_place(plot, get_x(series, i), series->low[i]);
      cairo_line_to(canvas->cr, at.x, at.y);
    }
    basin_canvas_set_color(canvas, basin_color_fade(basin_canvas_ink(canvas, series->ink), 0.2));
    cairo_fill(canvas->cr);
  }
}

static void draw_whisker(const BasinPlot *plot, const BasinCanvas *canvas,
                         const BasinSeries *series, guint i, BasinColor color) {
  BasinPoint ends[] = {basin_plot_place(plot, get_x(series, i), series->low[i]),
                       basin_plot_place(plot, get_x(series, i), series->high[i])};
  for (guint end = 0; end < 2; end++) {
    cairo_move_to(canvas->cr, ends[end].x - 0.25 * canvas->em, ends[end].y);
    cairo_rel_line_to(canvas->cr, 0.5 * canvas->em, 0);
  }
  basin_canvas_line(canvas, ends[0], ends[1], 1.5 * canvas->line, color);
}

static gboolean is_long_curve(const BasinPlot *plot, const BasinSeries *series) {
  if (series->count < 1.5 * plot->area.width)
    return FALSE;
  for (guint i = 1; i < series->count; i++)
    if (get_x(series, i) < get_x(series, i - 1))
      return FALSE;
  return TRUE;
}

/* A bar from the least to the greatest value in each column of pixels looks like the line, and is
 * hundreds of times as fast. */
static void trace_long_curve(const BasinPlot *plot, cairo_t *cr, const BasinSeries *series,
                             double width) {
  double column = NAN, top = 0, bottom = 0, last = 0;
  for (guint i = 0; i <= series->count; i++) {
    gboolean present = i < series->count && has_point(plot, series, i);
    BasinPoint at =
        present ? basin_plot_place(plot, get_x(series, i), series->y[i]) : (BasinPoint){NAN, NAN};
    if (floor(at.x) != column) {
      if (!isnan(column))
        cairo_rectangle(cr, column, round(top - width / 2),
                        present ? MAX(floor(at.x) - column, round(width)) : 1,
                        round(bottom - top + width));
      top = bottom = isnan(column) ? at.y : last;
      column = floor(at.x);
    }
    top = MIN(top, at.y);
    bottom = MAX(bottom, at.y);
    last = at.y;
  }
}

static void draw_line(const BasinPlot *plot, const BasinCanvas *canvas, const BasinSeries *series,
                      BasinColor color) {
  double width = 0.14 * canvas->em * (series->weight > 0 ? series->weight : 1);
  const gboolean is_long = is_long_curve(plot, series);
  if (is_long && series->line == BASIN_LINE_SOLID) {
    trace_long_curve(plot, canvas->cr, series, width);
    basin_canvas_set_color(canvas, color);
    cairo_fill(canvas->cr);
    return;
  }
  /* Among points closer than its dashes, a broken line would fill its own gaps. */
  const guint stride = is_long ? (guint)(2 * width * series->count / plot->area.width) + 1 : 1;
  for (guint i = 0; i < series->count; i++) {
    if (has_point(plot, series, i)) {
      if (i % stride > 0 && i + 1 < series->count)
        continue;
      BasinPoint at = basin_plot_place(plot, get_x(series, i), series->y[i]);
      cairo_line_to(canvas->cr, at.x, at.y);
    } else {
      cairo_new_sub_path(canvas->cr);
    }
  }
  basin_canvas_stroke(canvas, series->line, width, color);
}

/* Each ink's come at places of their own, so that lines that run together still show them all. */
static void draw_badges(const BasinPlot *plot, const BasinCanvas *canvas, const BasinSeries *series,
                        BasinColor color) {
  const double spacing = 5 * canvas->em;
  double next = plot->area.x + spacing * (1 + MAX(series->ink, 0) % 5) / 6;
  for (guint i = 0; i < series->count; i += series->count / 500 + 1) {
    const BasinPoint at = basin_plot_place(plot, get_x(series, i), series->y[i]);
    if (!has_point(plot, series, i) || (at.x < next && series->count > 1))
      continue;
    basin_canvas_marker(canvas, basin_ink_get_marker(series->ink), at, 0.25 * canvas->em, color);
    next += spacing * (1 + floor((at.x - next) / spacing));
  }
}

static void draw_series(const BasinPlot *plot, const BasinCanvas *canvas,
                        const BasinSeries *series) {
  BasinColor color =
      basin_color_fade(basin_canvas_ink(canvas, series->ink), series->faint ? 0.35 : 1);
  if (has_line(series))
    draw_line(plot, canvas, series, color);
  if (series->badged)
    draw_badges(plot, canvas, series, color);
  /* Markers along a line thin out rather than run together. */
  guint stride = has_line(series) ? (guint)(series->count * canvas->em / plot->area.width) + 1 : 1;
  for (guint i = 0; i < series->count; i += stride) {
    if (!has_point(plot, series, i))
      continue;
    double x = get_x(series, i);
    if (series->bar_width > 0) {
      BasinPoint a = basin_plot_place(plot, x - series->bar_width / 2, series->y[i]);
      BasinPoint b = basin_plot_place(plot, x + series->bar_width / 2, MAX(plot->y.low, 0));
      BasinRect bar = {round(a.x), a.y, MAX(round(b.x) - round(a.x), 1), b.y - a.y};
      basin_canvas_fill(canvas, bar, 0, color);
    }
    if (!has_line(series) && has_interval(plot, series, i))
      draw_whisker(plot, canvas, series, i, series->bar_width > 0 ? canvas->palette->text : color);
    gboolean lone = has_line(series) && series->count == 1 && series->marker == BASIN_MARKER_NONE &&
                    !series->badged;
    basin_canvas_marker(canvas, lone ? BASIN_MARKER_CIRCLE : series->marker,
                        basin_plot_place(plot, x, series->y[i]), 0.25 * canvas->em, color);
  }
}

void basin_plot_draw_head(const BasinPlot *plot, const BasinCanvas *canvas, BasinRect *room) {
  if (plot->title)
    basin_canvas_paragraph(canvas, plot->title, (BasinText){.bold = TRUE, .lines = 2}, room);
  if (!plot->legend_hidden)
    draw_legend(plot, canvas, room);
}

void basin_plot_draw_body(BasinPlot *plot, const BasinCanvas *canvas, BasinRect room) {
  lay_out(plot, canvas, room);
  draw_spans(plot, canvas);
  draw_axes(plot, canvas, room);

  BasinRect clip = basin_rect_inset(plot->area, -round(0.4 * canvas->em), -round(0.4 * canvas->em));
  cairo_save(canvas->cr);
  cairo_rectangle(canvas->cr, clip.x, clip.y, clip.width, clip.height);
  cairo_clip(canvas->cr);
  const BasinSeries *all = (const BasinSeries *)plot->series->data;
  for (guint i = 0; i < plot->series->len; i++)
    if (all[i].low && has_line(&all[i]))
      draw_band(plot, canvas, &all[i]);
  for (guint i = 0; i < plot->series->len; i++)
    draw_series(plot, canvas, &all[i]);
  cairo_restore(canvas->cr);
}

void basin_plot_draw(BasinPlot *plot, const BasinCanvas *canvas, BasinRect room) {
  basin_plot_draw_head(plot, canvas, &room);
  basin_plot_draw_body(plot, canvas, room);
}

static char *describe_point(const BasinPlot *plot, const BasinSeries *series, guint i) {
  GString *text = g_string_new(series->label);
  const BasinRuler *rulers[] = {&plot->x, &plot->y};
  for (guint r = 0; r < 2; r++) {
    g_autofree char *value =
        basin_ruler_dup_value_label(rulers[r], r == 0 ? get_x(series, i) : series->y[i]);
    g_string_append_printf(text, "%s%s%s%s", text->len ? "\n" : "", rulers[r]->axis.title,
                           *rulers[r]->axis.title ? ": " : "", value);
  }
  if (has_interval(plot, series, i)) {
    g_autofree char *low = basin_ruler_dup_value_label(&plot->y, series->low[i]);
    g_autofree char *high = basin_ruler_dup_value_label(&plot->y, series->high[i]);
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("%s: %s to %s"),
                           plot->interval_label ? plot->interval_label : _("Interval"), low, high);
  }
  return g_string_free(text, FALSE);
}

BasinPick basin_plot_pick(const BasinPlot *plot, double x, double y) {
  BasinPick pick = {0};
  if (!basin_rect_contains(basin_rect_inset(plot->area, -4, -4), x, y))
    return pick;
  double nearest = INFINITY;
  for (guint s = 0; s < plot->series->len; s++) {
    const BasinSeries *series = &g_array_index(plot->series, BasinSeries, s);
    for (guint i = 0; i < series->count; i++) {
      if (!has_point(plot, series, i))
        continue;
      BasinPoint at = basin_plot_place(plot, get_x(series, i), series->y[i]);
      /* A bar is hit anywhere along its height. */
      double distance = hypot(at.x - x, (at.y - y) * (series->bar_width > 0 ? 0.01 : 1));
      if (distance < nearest) {
        nearest = distance;
        pick = (BasinPick){BASIN_PICK_POINT, s, i, .x = get_x(series, i), .y = series->y[i]};
      }
    }
  }
  if (pick.kind == BASIN_PICK_POINT)
    pick.text =
        describe_point(plot, &g_array_index(plot->series, BasinSeries, pick.index), pick.second);
  return pick;
}

BasinPick basin_plot_pick_state(const BasinPlot *plot, double x, double y) {
  BasinPick pick = basin_plot_pick(plot, x, y);
  if (pick.kind == BASIN_PICK_POINT) {
    pick.kind = BASIN_PICK_STATE;
    pick.state = (guint)pick.x;
  }
  return pick;
}

#include "figures/basin-legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW 1.4 /* ems */

static double get_sample_width(const BasinCanvas *canvas, const BasinLegendKey *key) {
  gboolean has_line = key->shape == BASIN_KEY_SERIES && key->line != BASIN_LINE_NONE;
  return canvas->em * (has_line ? 1.7 : 0.85);
}

static void draw_sample(const BasinCanvas *canvas, const BasinLegendKey *key, BasinPoint left) {
  double em = canvas->em, width = get_sample_width(canvas, key);
  BasinRect box = {round(left.x), round(left.y - width / 2), round(width), round(width)};
  switch (key->shape) {
  case BASIN_KEY_SERIES:
    cairo_move_to(canvas->cr, left.x, left.y);
    cairo_line_to(canvas->cr, left.x + width, left.y);
    basin_canvas_stroke(canvas, key->line, 0.15 * em, key->color);
    basin_canvas_marker(canvas, key->marker, (BasinPoint){left.x + width / 2, left.y}, 0.3 * em,
                        key->color);
    break;
  case BASIN_KEY_PATCH:
  case BASIN_KEY_BAND:
    basin_canvas_fill(canvas, box, 0.15 * em,
                      basin_color_fade(key->color, key->shape == BASIN_KEY_BAND ? 0.28 : 1));
    break;
  case BASIN_KEY_FRAME:
    basin_canvas_outline(canvas, box, 0.1 * em, 2 * canvas->line, key->color);
    break;
  }
}

/* Returns the height used. */
static double flow(const BasinCanvas *canvas, const BasinLegendKey *keys, guint n_keys,
                   BasinRect room, gboolean drawing) {
  double em = canvas->em, x = 0, y = 0;
  for (guint i = 0; i < n_keys; i++) {
    double indent = get_sample_width(canvas, &keys[i]) + 0.35 * em;
    BasinText style = {.size = BASIN_SMALL, .down = 0.5, .width = room.width - indent};
    double width = indent + basin_canvas_measure(canvas, keys[i].label, 0, 0, &style).width;
    gboolean last_row = y + 2 * ROW * em > room.height + 1;
    double reserved = last_row && i + 1 < n_keys ? 4 * em : 0;
    if (x > 0 && x + width + reserved > room.width) {
      if (last_row) {
        g_autofree char *rest =
            g_strdup_printf(ngettext("%u more", "%u more", n_keys - i), n_keys - i);
        style.color = canvas->palette->muted;
        if (drawing)
          basin_canvas_text(canvas, rest, room.x + x, room.y + y + ROW * em / 2, &style);
        break;
      }
      x = 0;
      y += ROW * em;
    }
    if (drawing) {
      BasinPoint left = {room.x + x, room.y + y + ROW * em / 2};
      draw_sample(canvas, &keys[i], left);
      basin_canvas_text(canvas, keys[i].label, left.x + indent, left.y, &style);
    }
    x += width + 0.9 * em;
  }
  return n_keys > 0 ? y + ROW * em : 0;
}

void basin_legend_draw_above(const BasinCanvas *canvas, const BasinLegendKey *keys, guint n_keys,
                             double most, BasinRect *room) {
  basin_rect_cut_top(
      room, flow(canvas, keys, n_keys, (BasinRect){room->x, room->y, room->width, most}, TRUE));
}

void basin_legend_draw_below(const BasinCanvas *canvas, const BasinLegendKey *keys, guint n_keys,
                             double most, BasinRect *room) {
  BasinRect strip = basin_rect_cut_bottom(
      room, flow(canvas, keys, n_keys, (BasinRect){0, 0, room->width, most}, FALSE));
  basin_legend_draw_above(canvas, keys, n_keys, most, &strip);
}

void basin_legend_draw(const BasinCanvas *canvas, const BasinLegendKey *keys, guint n_keys,
                       BasinRect room) {
  flow(canvas, keys, n_keys, room, TRUE);
}

BasinRect basin_legend_draw_scale(const BasinCanvas *canvas, const BasinScale *scale,
                                  const char *title, BasinRect room) {
  enum {
    STOPS = 16
  };
  double em = canvas->em, right = room.x + room.width, middle = room.y + room.height / 2;
  BasinText style = {.size = BASIN_SMALL, .across = 1, .down = 0.5};
  g_autofree char *high =
      g_strconcat(scale->open_ended ? "≥ " : "", basin_number_format(scale->high).text, NULL);
  g_autofree char *low =
      g_strconcat(scale->open_ended ? "≤ " : "", basin_number_format(scale->low).text, NULL);
  double x = basin_canvas_text(canvas, high, right, middle, &style).x;

  double width = round(CLAMP(0.25 * room.width, 2.5 * em, 6.5 * em));
  BasinRect bar = {round(x - 0.35 * em - width), round(middle - 0.38 * em), width,
                   round(0.76 * em)};
  cairo_pattern_t *ramp = cairo_pattern_create_linear(bar.x, 0, bar.x + bar.width, 0);
  for (int i = 0; i <= STOPS; i++) {
    double share = (double)i / STOPS;
    BasinColor color = basin_scale_get_color(scale, &canvas->look,
                                             scale->low + share * (scale->high - scale->low));
    cairo_pattern_add_color_stop_rgb(ramp, share, color.red, color.green, color.blue);
  }
  cairo_set_source(canvas->cr, ramp);
  cairo_rectangle(canvas->cr, bar.x, bar.y, bar.width, bar.height);
  cairo_fill(canvas->cr);
  cairo_pattern_destroy(ramp);

  x = basin_canvas_text(canvas, low, bar.x - 0.35 * em, middle, &style).x;
  style.width = x - 0.6 * em - room.x;
  style.color = canvas->palette->muted;
  if (*title && style.width > em)
    x = basin_canvas_text(canvas, title, x - 0.6 * em, middle, &style).x;
  return (BasinRect){x, room.y, right - x, room.height};
}

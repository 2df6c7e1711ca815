#include "figures/basin-canvas.h"

#include <math.h>
#include <pango/pangocairo.h>

#define MOST_MEASURED 24

gboolean basin_rect_contains(BasinRect rect, double x, double y) {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

gboolean basin_rect_overlaps(BasinRect a, BasinRect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

BasinRect basin_rect_inset(BasinRect rect, double across, double down) {
  return (BasinRect){rect.x + across, rect.y + down, MAX(rect.width - 2 * across, 0),
                     MAX(rect.height - 2 * down, 0)};
}

BasinPoint basin_rect_get_centre(BasinRect rect) {
  return (BasinPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

BasinRect basin_rect_cut_top(BasinRect *rect, double height) {
  BasinRect strip = {rect->x, rect->y, rect->width, MIN(height, rect->height)};
  rect->y += strip.height;
  rect->height -= strip.height;
  return strip;
}

BasinRect basin_rect_cut_bottom(BasinRect *rect, double height) {
  height = MIN(height, rect->height);
  rect->height -= height;
  return (BasinRect){rect->x, rect->y + rect->height, rect->width, height};
}

BasinRect basin_rect_cut_left(BasinRect *rect, double width) {
  BasinRect strip = {rect->x, rect->y, MIN(width, rect->width), rect->height};
  rect->x += strip.width;
  rect->width -= strip.width;
  return strip;
}

BasinRect basin_rect_cut_right(BasinRect *rect, double width) {
  width = MIN(width, rect->width);
  rect->width -= width;
  return (BasinRect){rect->x + rect->width, rect->y, width, rect->height};
}

void basin_canvas_init(BasinCanvas *canvas, cairo_t *cr, const BasinLook *look, double width,
                       double height) {
  /* Text grows more slowly than the room, so that a larger picture also shows more. */
  double room = MIN(width / 760, height / 520);
  double em = MAX(15.3 * pow(room, 0.57), BASIN_SMALLEST_EM) *
              (look->text_scale > 0 ? look->text_scale : 1);
  *canvas = (BasinCanvas){
      .cr = cr,
      .look = *look,
      .palette = basin_palette_get(look),
      .bounds = {0, 0, width, height},
      .em = round(em),
      .line = MAX(round(em / 14), 1) * (look->high_contrast ? 1.5 : 1),
      .layout = pango_cairo_create_layout(cr),
  };

  /* Unhinted, so that text takes the same room on screen and on paper. */
  PangoContext *context = pango_layout_get_context(canvas->layout);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_layout_set_wrap(canvas->layout, PANGO_WRAP_WORD_CHAR);
}

BasinRect basin_canvas_get_room(const BasinCanvas *canvas) {
  return basin_rect_inset(canvas->bounds, round(canvas->em), round(0.55 * canvas->em));
}

void basin_canvas_clear(BasinCanvas *canvas) {
  g_clear_object(&canvas->layout);
}

static void set_font(const BasinCanvas *canvas, const BasinText *style) {
  PangoFontDescription *font = pango_font_description_new();
  pango_font_description_set_family_static(font, "Cantarell,Sans");
  pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  /* Whole pixels, since each new size has to be loaded. */
  double size = MAX(round(canvas->em * (style->size > 0 ? style->size : 1)), 1);
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
  pango_layout_set_font_description(canvas->layout, font);
  pango_font_description_free(font);
}

BasinRect basin_canvas_measure(const BasinCanvas *canvas, const char *text, double x, double y,
                               const BasinText *style) {
  PangoLayout *layout = canvas->layout;
  gboolean limited = style->width != 0;
  set_font(canvas, style);
  pango_layout_set_width(layout, limited ? pango_units_from_double(MAX(style->width, 1)) : -1);
  pango_layout_set_ellipsize(layout, limited ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  pango_layout_set_height(layout, -(int)MAX(style->lines, 1));
  pango_layout_set_single_paragraph_mode(layout, style->lines <= 1);
  pango_layout_set_alignment(layout, style->across == 0.5 ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
  pango_layout_set_text(layout, text, -1);

  PangoRectangle extents;
  pango_layout_get_extents(layout, NULL, &extents);
  double length = pango_units_to_double(extents.width);
  double height = pango_units_to_double(extents.height);
  if (style->upright)
    return (BasinRect){x - style->down * height, y - (1 - style->across) * length, height, length};
  return (BasinRect){x - style->across * length, y - style->down * height, length, height};
}

BasinRect basin_canvas_text(const BasinCanvas *canvas, const char *text, double x, double y,
                            const BasinText *style) {
  cairo_t *cr = canvas->cr;
  BasinRect rect = basin_canvas_measure(canvas, text, x, y, style);
  if (style->halo)
    basin_canvas_fill(canvas, basin_rect_inset(rect, -0.25 * canvas->em, 0), 0.3 * canvas->em,
                      basin_color_fade(canvas->palette->background, 0.85));

  PangoRectangle extents;
  pango_layout_get_extents(canvas->layout, NULL, &extents);
  double baseline = pango_units_to_double(pango_layout_get_baseline(canvas->layout));
  cairo_save(cr);
  basin_canvas_set_color(canvas, style->color.alpha > 0 ? style->color : canvas->palette->text);
  if (style->upright) {
    cairo_translate(cr, round(rect.x + baseline), round(rect.y + rect.height));
    cairo_rotate(cr, -G_PI / 2);
  } else {
    cairo_translate(cr, round(rect.x), round(rect.y + baseline));
  }
  cairo_move_to(cr, -pango_units_to_double(extents.x), -baseline);
  pango_cairo_show_layout(cr, canvas->layout);
  cairo_new_path(cr);
  cairo_restore(cr);
  return rect;
}

double basin_canvas_fit_labels(const BasinCanvas *canvas, const char *const *labels, guint count,
                               double most) {
  size_t longest = 0;
  for (guint i = 0; i < count; i++)
    longest = MAX(longest, strlen(labels[i]));
  /* Measuring is slow, so among many only the longest are tried. */
  double widest = 0;
  for (guint i = 0, tried = 0; i < count && tried < MOST_MEASURED; i++) {
    if (count > MOST_MEASURED && strlen(labels[i]) + 1 < longest)
      continue;
    tried++;
    widest =
        fmax(widest,
             basin_canvas_measure(canvas, labels[i], 0, 0, &(BasinText){BASIN_SMALL, TRUE}).width);
  }
  return MIN(ceil(widest) + 1, most);
}

void basin_canvas_paragraph(const BasinCanvas *canvas, const char *text, BasinText style,
                            BasinRect *room) {
  style.width = MAX(room->width, 1);
  BasinRect used = basin_canvas_text(canvas, text, room->x, room->y, &style);
  basin_rect_cut_top(room, used.height + 0.25 * canvas->em);
}

void basin_canvas_footnote(const BasinCanvas *canvas, const char *text, guint lines,
                           BasinRect *room) {
  const BasinText style = {BASIN_SMALL, .color = canvas->palette->muted, .down = 1,
                           .width = MAX(room->width, 1), .lines = lines};
  BasinRect used = basin_canvas_text(canvas, text, room->x, room->y + room->height, &style);
  basin_rect_cut_bottom(room, used.height + 0.3 * canvas->em);
}

void basin_canvas_notice(const BasinCanvas *canvas, const char *text, BasinRect rect) {
  BasinPoint centre = basin_rect_get_centre(rect);
  basin_canvas_text(canvas, text, centre.x, centre.y,
                    &(BasinText){.color = canvas->palette->muted,
                                 .across = 0.5,
                                 .down = 0.5,
                                 .width = MIN(rect.width - 2 * canvas->em, 30 * canvas->em),
                                 .lines = 6});
}

void basin_canvas_set_color(const BasinCanvas *canvas, BasinColor color) {
  cairo_set_source_rgba(canvas->cr, color.red, color.green, color.blue, color.alpha);
}

BasinColor basin_canvas_ink(const BasinCanvas *canvas, BasinInk ink) {
  return basin_ink_get_color(ink, &canvas->look);
}

static void trace_rect(cairo_t *cr, BasinRect rect, double radius) {
  radius = MIN(radius, MIN(rect.width, rect.height) / 2);
  if (radius <= 0) {
    cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
    return;
  }
  BasinRect inner = basin_rect_inset(rect, radius, radius);
  cairo_new_sub_path(cr);
  cairo_arc(cr, inner.x + inner.width, inner.y, radius, -G_PI / 2, 0);
  cairo_arc(cr, inner.x + inner.width, inner.y + inner.height, radius, 0, G_PI / 2);
  cairo_arc(cr, inner.x, inner.y + inner.height, radius, G_PI / 2, G_PI);
  cairo_arc(cr, inner.x, inner.y, radius, G_PI, 1.5 * G_PI);
  cairo_close_path(cr);
}

void basin_canvas_fill(const BasinCanvas *canvas, BasinRect rect, double radius, BasinColor color) {
  trace_rect(canvas->cr, rect, radius);
  basin_canvas_set_color(canvas, color);
  cairo_fill(canvas->cr);
}

void basin_canvas_outline(const BasinCanvas *canvas, BasinRect rect, double radius, double width,
                          BasinColor color) {
  trace_rect(canvas->cr, rect, radius);
  basin_canvas_stroke(canvas, BASIN_LINE_SOLID, width, color);
}

void basin_canvas_line(const BasinCanvas *canvas, BasinPoint from, BasinPoint to, double width,
                       BasinColor color) {
  cairo_move_to(canvas->cr, from.x, from.y);
  cairo_line_to(canvas->cr, to.x, to.y);
  basin_canvas_stroke(canvas, BASIN_LINE_SOLID, width, color);
}

void basin_canvas_arrowhead(const BasinCanvas *canvas, BasinPoint from, BasinPoint tip, double size,
                            BasinColor color) {
  cairo_t *cr = canvas->cr;
  cairo_save(cr);
  cairo_translate(cr, tip.x, tip.y);
  cairo_rotate(cr, atan2(tip.y - from.y, tip.x - from.x));
  cairo_move_to(cr, 0, 0);
  cairo_line_to(cr, -size, 0.45 * size);
  cairo_line_to(cr, -0.8 * size, 0);
  cairo_line_to(cr, -size, -0.45 * size);
  basin_canvas_set_color(canvas, color);
  cairo_fill(cr);
  cairo_restore(cr);
}

/* Every second corner is at `inner` times the radius. */
static void trace_polygon(cairo_t *cr, BasinPoint at, double radius, int corners, double inner) {
  for (int i = 0; i < corners; i++) {
    double angle = 2 * G_PI * i / corners, reach = i % 2 ? inner * radius : radius;
    cairo_line_to(cr, at.x + reach * sin(angle), at.y - reach * cos(angle));
  }
}

BasinMarker basin_ink_get_marker(BasinInk ink) {
  static const BasinMarker markers[] = {BASIN_MARKER_CIRCLE,   BASIN_MARKER_SQUARE,
                                        BASIN_MARKER_TRIANGLE, BASIN_MARKER_DIAMOND,
                                        BASIN_MARKER_STAR,     BASIN_MARKER_CROSS};
  return markers[MAX(ink, 0) % G_N_ELEMENTS(markers)];
}

void basin_canvas_marker(const BasinCanvas *canvas, BasinMarker marker, BasinPoint at,
                         double radius, BasinColor color) {
  cairo_t *cr = canvas->cr;
  gboolean open = marker & BASIN_MARKER_OPEN;
  marker &= ~BASIN_MARKER_OPEN;
  radius *= open ? 1.5 : 1;
  cairo_new_path(cr);
  switch (marker) {
  case BASIN_MARKER_NONE:
  case BASIN_MARKER_OPEN:
    return;
  case BASIN_MARKER_CIRCLE:
  case BASIN_MARKER_RING:
    cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    break;
  case BASIN_MARKER_SQUARE:
    cairo_rectangle(cr, at.x - 0.9 * radius, at.y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
    break;
  case BASIN_MARKER_TRIANGLE:
    trace_polygon(cr, at, 1.35 * radius, 3, 1);
    break;
  case BASIN_MARKER_DIAMOND:
    trace_polygon(cr, at, 1.3 * radius, 4, 1);
    break;
  case BASIN_MARKER_STAR:
    trace_polygon(cr, at, 1.55 * radius, 10, 0.45);
    break;
  case BASIN_MARKER_CROSS:
    cairo_move_to(cr, at.x - radius, at.y - radius);
    cairo_line_to(cr, at.x + radius, at.y + radius);
    cairo_move_to(cr, at.x - radius, at.y + radius);
    cairo_line_to(cr, at.x + radius, at.y - radius);
    if (open)
      cairo_rectangle(cr, at.x - radius, at.y - radius, 2 * radius, 2 * radius);
    break;
  }
  if (open) {
    basin_canvas_set_color(canvas, canvas->palette->background);
    cairo_fill_preserve(cr);
    basin_canvas_stroke(canvas, BASIN_LINE_SOLID, 1.6 * canvas->line, color);
    return;
  }
  if (marker == BASIN_MARKER_CROSS || marker == BASIN_MARKER_RING) {
    basin_canvas_stroke(canvas, BASIN_LINE_SOLID, CLAMP(0.45 * radius, 1, 3 * canvas->line), color);
    return;
  }
  basin_canvas_set_color(canvas, color);
  cairo_fill(cr);
}

void basin_canvas_stroke(const BasinCanvas *canvas, BasinLine line, double width,
                         BasinColor color) {
  static const struct {
    int count;
    double lengths[4];
  } patterns[] = {{0}, {2, {3.2, 2}}, {2, {1, 1.6}}, {4, {4, 1.6, 1, 1.6}}};
  cairo_t *cr = canvas->cr;
  if (line == BASIN_LINE_NONE) {
    cairo_new_path(cr);
    return;
  }
  double dashes[4];
  for (int i = 0; i < 4; i++)
    dashes[i] = patterns[line].lengths[i] * MAX(width, 1.5);
  cairo_set_dash(cr, dashes, patterns[line].count, 0);
  cairo_set_line_width(cr, width);
  basin_canvas_set_color(canvas, color);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
}

BasinNumber basin_number_format_fixed(double value, int decimals) {
  BasinNumber number;
  gboolean negative = value <= -0.5 * pow(10, -decimals);
  g_snprintf(number.text, sizeof number.text, "%s%.*f", negative ? "−" : "", decimals, fabs(value));
  return number;
}

BasinNumber basin_number_format(double value) {
  if (fabs(value) >= 100 && fabs(value) < 1e7)
    return basin_number_format_fixed(value, 0);
  BasinNumber number;
  g_snprintf(number.text, sizeof number.text, "%s%.3g", value < 0 ? "−" : "", fabs(value));
  return number;
}

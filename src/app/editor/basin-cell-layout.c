#include "app/editor/basin-cell-layout.h"

#include <glib/gi18n.h>
#include <math.h>

/* In ems. */
#define ROW_HEIGHT 1.85
#define UPRIGHT_HEIGHT 5.8
#define NARROWEST_BAND 8.5

static gboolean is_narrow(const BasinBand *band) {
  return band->kind >= BASIN_BAND_INPUTS;
}

static double get_ems(const BasinBand *band) {
  static const double widths[] = {
      [BASIN_BAND_TEXT] = 8,      [BASIN_BAND_NUMBERS] = 5.8, [BASIN_BAND_INPUTS] = 2.3,
      [BASIN_BAND_TARGETS] = 2.3, [BASIN_BAND_WEIGHTS] = 3.7,
  };
  const double width = band->first == 0 && band->kind == BASIN_BAND_TEXT
                           ? 10
                           : widths[band->unbounded ? BASIN_BAND_WEIGHTS : band->kind];
  return MAX(width, band->title ? NARROWEST_BAND / band->count : 0);
}

static gboolean may_turn_headings(const BasinBand *band) {
  return is_narrow(band) && get_ems(band) < 4;
}

gboolean basin_cells_need_upright_headings(const BasinCells *cells) {
  for (guint column = 0; column < MIN(cells->n_columns, 2000); column++) {
    g_autofree char *heading = basin_cells_dup_text(cells, BASIN_HEADING_ROW, column);
    if (may_turn_headings(basin_cells_get_band(cells, column)) && g_utf8_strlen(heading, -1) > 4)
      return TRUE;
  }
  return FALSE;
}

guint basin_cells_count_lines(const BasinCells *cells) {
  return cells->n_rows + (cells->grows ? 1 : 0);
}

static double get_width(const BasinCellLayout *layout, const BasinBand *band) {
  return round(layout->em * get_ems(band));
}

static const BasinBand *get_band(const BasinCellLayout *layout, guint index) {
  return &g_array_index(layout->cells->bands, BasinBand, index);
}

static double get_row_height(const BasinCellLayout *layout) {
  return round(ROW_HEIGHT * layout->em);
}

static double get_top(const BasinCellLayout *layout) {
  return get_row_height(layout) +
         round((layout->upright ? UPRIGHT_HEIGHT : ROW_HEIGHT) * layout->em);
}

/* Before scrolling. The column may be one past the last. */
static double get_left(const BasinCellLayout *layout, guint column) {
  double x = 0;
  for (guint i = 0; i < layout->cells->bands->len && get_band(layout, i)->first < column; i++) {
    const BasinBand *band = get_band(layout, i);
    x += get_width(layout, band) * MIN(band->count, column - band->first);
  }
  return x;
}

BasinRect basin_cell_layout_get_extent(const BasinCellLayout *layout) {
  return (BasinRect){
      get_left(layout, 1), get_top(layout), get_left(layout, layout->cells->n_columns),
      get_top(layout) + get_row_height(layout) * basin_cells_count_lines(layout->cells)};
}

BasinRect basin_cell_layout_get_cell(const BasinCellLayout *layout, BasinCellPlace place) {
  const double height = get_row_height(layout), top = get_top(layout);
  const double x = get_left(layout, place.column) - (place.column ? round(layout->scroll_x) : 0);
  const double width = get_width(layout, basin_cells_get_band(layout->cells, place.column));
  if (place.row == BASIN_HEADING_ROW)
    return (BasinRect){x, height, width, top - height};
  return (BasinRect){x, top + height * place.row - round(layout->scroll_y), width, height};
}

BasinCellPlace basin_cell_layout_find(const BasinCellLayout *layout, double x, double y) {
  BasinCellPlace place = {BASIN_HEADING_ROW, layout->cells->n_columns - 1};
  if (y >= get_top(layout))
    place.row = (int)MIN(floor((y - get_top(layout) + layout->scroll_y) / get_row_height(layout)),
                         basin_cells_count_lines(layout->cells) - 1.0);
  x = x < get_left(layout, 1) ? 0 : x + layout->scroll_x;
  for (guint i = 0; i < layout->cells->bands->len; i++) {
    const BasinBand *band = get_band(layout, i);
    const double width = get_width(layout, band);
    if (x < width * band->count)
      return (BasinCellPlace){place.row, band->first + (guint)(x / width)};
    x -= width * band->count;
  }
  return place;
}

static BasinColor get_band_color(const BasinBand *band, const BasinPalette *palette) {
  if (band->kind == BASIN_BAND_INPUTS)
    return palette->clamp;
  return band->kind == BASIN_BAND_TARGETS ? palette->target : palette->muted;
}

static void draw_number(const BasinCanvas *canvas, const BasinBand *band, float number,
                        BasinRect rect) {
  BasinText style = {.across = 0.5, .down = 0.5};
  const gboolean whole = number == roundf(number);
  BasinNumber text = basin_number_format(number);
  if (whole ? fabsf(number) < 1e7 : is_narrow(band))
    text = basin_number_format_fixed(number, whole ? 0 : fabsf(number) < 10 ? 2 : 1);
  if (is_narrow(band)) {
    const BasinPalette *palette = canvas->palette;
    const BasinScale scale = basin_scale_around_zero(5);
    const BasinColor fill =
        band->kind == BASIN_BAND_WEIGHTS || number < 0
            ? basin_scale_get_color(&scale, &canvas->look, number)
            : basin_color_mix(palette->background, get_band_color(band, palette),
                              0.45 * MIN(number, 1));
    basin_canvas_fill(canvas, rect, 0, fill);
    style.color = number == 0 ? palette->muted : basin_color_get_contrast(fill);
    style.size = whole ? 1 : BASIN_SMALL;
  }
  const BasinPoint centre = basin_rect_get_centre(rect);
  basin_canvas_text(canvas, text.text, centre.x, centre.y, &style);
}

static void draw_content(const BasinCellLayout *layout, const BasinCanvas *canvas,
                         BasinCellPlace place, BasinRect rect) {
  const BasinBand *band = basin_cells_get_band(layout->cells, place.column);
  const double margin = is_narrow(band) ? 2 : 0.5 * layout->em;
  BasinText style = {.down = 0.5, .width = rect.width - 2 * margin};
  BasinPoint at = {rect.x + margin, rect.y + rect.height / 2};
  if (place.row == (int)layout->cells->n_rows) {
    style.color = canvas->palette->muted;
    if (place.column == 0)
      basin_canvas_text(canvas, _("Type or paste here"), at.x, at.y, &style);
    return;
  }
  const BasinContent content = basin_cells_read(layout->cells, place.row, place.column);
  g_autofree char *text = content.text;
  if (!text && !isnan(content.number))
    draw_number(canvas, band, content.number, rect);
  if (!text)
    return;
  if (band->kind != BASIN_BAND_TEXT) {
    at.x = rect.x + rect.width / 2;
    style.across = 0.5;
  }
  if (place.row == BASIN_HEADING_ROW) {
    at.y = rect.y + rect.height - get_row_height(layout) / 2;
    style.size = BASIN_SMALL;
    style.bold = !is_narrow(band);
  }
  if (place.row == BASIN_HEADING_ROW && layout->upright && may_turn_headings(band)) {
    style = (BasinText){BASIN_SMALL, .down = 0.5, .width = rect.height - 6, .upright = TRUE};
    at.y = rect.y + rect.height - 4;
  }
  basin_canvas_text(canvas, text, at.x, at.y, &style);
}

static BasinRect get_range(const BasinCellLayout *layout, BasinRange range) {
  const BasinRect first =
      basin_cell_layout_get_cell(layout, (BasinCellPlace){range.row, range.column});
  const BasinRect last = basin_cell_layout_get_cell(
      layout, (BasinCellPlace){range.row + (int)range.rows - 1, range.column + range.columns - 1});
  return (BasinRect){first.x, first.y, last.x + last.width - first.x,
                     last.y + last.height - first.y};
}

static gboolean holds(BasinRange range, BasinCellPlace place) {
  return place.row >= range.row && place.row < range.row + (int)range.rows &&
         place.column >= range.column && place.column < range.column + range.columns;
}

typedef struct {
  const BasinCellLayout *layout;
  const BasinCanvas *canvas;
  BasinRange selection;
  BasinCellPlace cursor;
  gboolean focused;
} Painter;

static void draw_cell(const Painter *painter, BasinCellPlace place) {
  const BasinCanvas *canvas = painter->canvas;
  const BasinPalette *palette = canvas->palette;
  const BasinRect rect = basin_cell_layout_get_cell(painter->layout, place);
  const BasinBand *band = basin_cells_get_band(painter->layout->cells, place.column);
  const gboolean on_edge = place.row == BASIN_HEADING_ROW || place.column == 0;
  const gboolean in_line = place.row == BASIN_HEADING_ROW ? place.column == painter->cursor.column
                                                          : place.row == painter->cursor.row;
  if (on_edge)
    basin_canvas_fill(canvas, rect, 0,
                      basin_color_mix(palette->panel, palette->accent, in_line ? 0.14 : 0));
  draw_content(painter->layout, canvas, place, rect);
  if (holds(painter->selection, place))
    basin_canvas_fill(canvas, rect, 0, basin_color_fade(palette->accent, 0.2));
  const gboolean ends_band = place.column + 1 == band->first + band->count;
  basin_canvas_fill(canvas, (BasinRect){rect.x + rect.width - 1, rect.y, 1, rect.height}, 0,
                    ends_band ? palette->muted : palette->rule);
  basin_canvas_fill(canvas, (BasinRect){rect.x, rect.y + rect.height - 1, rect.width, 1}, 0,
                    place.row == BASIN_HEADING_ROW ? palette->muted : palette->rule);
  if (place.row == painter->cursor.row && place.column == painter->cursor.column)
    basin_canvas_outline(canvas, basin_rect_inset(rect, 1, 1), 0, 2,
                         painter->focused ? palette->accent : palette->muted);
}

static void draw_band_titles(const BasinCellLayout *layout, const BasinCanvas *canvas,
                             BasinRect pane) {
  for (guint i = 1; i < layout->cells->bands->len; i++) {
    const BasinBand *band = get_band(layout, i);
    BasinRect rect =
        get_range(layout, (BasinRange){BASIN_HEADING_ROW, band->first, 1, band->count});
    const double right = MIN(rect.x + rect.width, pane.x + pane.width);
    rect = (BasinRect){MAX(rect.x, pane.x), 0, right - MAX(rect.x, pane.x) - 1, rect.y};
    if (!band->title || rect.width < 2 * layout->em)
      continue;
    basin_canvas_fill(canvas, rect, 0,
                      basin_color_fade(get_band_color(band, canvas->palette), 0.26));
    basin_canvas_text(
        canvas, band->title, rect.x + 0.5 * layout->em, rect.height / 2,
        &(BasinText){0.93, TRUE, .down = 0.5, .width = rect.width - 0.7 * layout->em});
  }
}

static void draw_pane(const Painter *painter, BasinRect pane) {
  if (pane.width < 1 || pane.height < 1)
    return;
  cairo_t *cr = painter->canvas->cr;
  const BasinCellPlace first = basin_cell_layout_find(painter->layout, pane.x, pane.y);
  const BasinCellPlace last =
      basin_cell_layout_find(painter->layout, pane.x + pane.width - 1, pane.y + pane.height - 1);
  cairo_save(cr);
  cairo_rectangle(cr, pane.x, pane.y, pane.width, pane.height);
  cairo_clip(cr);
  for (int row = first.row; row <= last.row; row++)
    for (guint column = first.column; column <= last.column; column++)
      draw_cell(painter, (BasinCellPlace){row, column});
  if (pane.y == 0 && pane.x > 0)
    draw_band_titles(painter->layout, painter->canvas, pane);
  cairo_restore(cr);
}

void basin_cell_layout_draw(const BasinCellLayout *layout, const BasinCanvas *canvas,
                            BasinRange selection, BasinCellPlace cursor, gboolean focused) {
  const Painter painter = {layout, canvas, selection, cursor, focused};
  const BasinRect extent = basin_cell_layout_get_extent(layout);
  basin_canvas_fill(canvas, canvas->bounds, 0, canvas->palette->background);
  BasinRect body = canvas->bounds;
  BasinRect head = basin_rect_cut_top(&body, extent.y);
  draw_pane(&painter, basin_rect_cut_left(&head, extent.x));
  draw_pane(&painter, basin_rect_cut_left(&body, extent.x));
  draw_pane(&painter, head);
  draw_pane(&painter, body);
}

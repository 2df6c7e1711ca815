#include "figures/basin-grid.h"

#include <math.h>

/* Viewers of SVG and PDF blur small images, so up to this many cells become rectangles there. */
#define MOST_VECTOR_CELLS 40000

guint basin_grid_count_rows(const BasinGrid *grid) {
  return MAX((grid->count + grid->columns - 1) / grid->columns, 1);
}

static double fit_cell(BasinRect room, guint count, guint columns) {
  BasinGrid grid = {.columns = columns, .count = count};
  return MIN(room.width / columns, room.height / basin_grid_count_rows(&grid));
}

BasinGrid basin_grid_fit(BasinRect room, guint count, guint columns) {
  if (columns == 0) {
    double best = 0;
    columns = 1;
    for (guint tried = 1; tried <= count; tried++) {
      /* Full rows are worth slightly smaller cells. */
      double merit = fit_cell(room, count, tried) * (count % tried == 0 ? 1.12 : 1);
      if (merit > best) {
        best = merit;
        columns = tried;
      }
    }
  }
  double cell = fit_cell(room, count, columns);
  if (cell >= 6)
    cell = floor(cell);
  BasinGrid grid = {.columns = columns, .count = count};
  double width = cell * columns, height = cell * basin_grid_count_rows(&grid);
  grid.rect = (BasinRect){round(room.x + (room.width - width) / 2),
                          round(room.y + (room.height - height) / 2), width, height};
  return grid;
}

BasinRect basin_grid_get_cell(const BasinGrid *grid, guint index) {
  double width = grid->rect.width / grid->columns;
  double height = grid->rect.height / basin_grid_count_rows(grid);
  guint row = index / grid->columns, column = index % grid->columns;
  return (BasinRect){grid->rect.x + column * width, grid->rect.y + row * height, width, height};
}

int basin_grid_find(const BasinGrid *grid, double x, double y) {
  if (!basin_rect_contains(grid->rect, x, y))
    return -1;
  guint column = (guint)((x - grid->rect.x) / grid->rect.width * grid->columns);
  guint row = (guint)((y - grid->rect.y) / grid->rect.height * basin_grid_count_rows(grid));
  guint index = row * grid->columns + column;
  return index < grid->count ? (int)index : -1;
}

static void paint_rectangles(const BasinGrid *grid, cairo_t *cr, const guint32 *pixels) {
  for (guint first = 0, end; first < grid->count; first = end) {
    end = first + 1;
    while (end < grid->count && end % grid->columns != 0 && pixels[end] == pixels[first])
      end++;
    /* Each reaches under its later neighbours, so that no seams show. */
    BasinRect cell = basin_grid_get_cell(grid, first);
    double right = end % grid->columns != 0 && end < grid->count ? 0.3 : 0;
    double below = end - 1 + grid->columns < grid->count ? 0.3 : 0;
    cairo_rectangle(cr, cell.x, cell.y, cell.width * (end - first + right),
                    cell.height * (1 + below));
    cairo_set_source_rgb(cr, (pixels[first] >> 16 & 255) / 255.0,
                         (pixels[first] >> 8 & 255) / 255.0, (pixels[first] & 255) / 255.0);
    cairo_fill(cr);
  }
}

static void paint_image(const BasinGrid *grid, cairo_t *cr, const guint32 *pixels) {
  guint rows = basin_grid_count_rows(grid);
  BasinRect cell = basin_grid_get_cell(grid, 0);
  /* Cairo's images have at most 32,767 pixels a side; a screen has fewer still. */
  guint skip_across = grid->columns / 8192 + 1, skip_down = rows / 8192 + 1;
  guint width = (grid->columns - 1) / skip_across + 1, height = (rows - 1) / skip_down + 1;
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  guint32 *data = (guint32 *)cairo_image_surface_get_data(image);
  for (gsize y = 0; data && y < height; y++) {
    for (gsize x = 0; x < width; x++) {
      gsize index = y * skip_down * grid->columns + x * skip_across;
      data[y * width + x] = index < grid->count ? pixels[index] : 0;
    }
  }
  cairo_surface_mark_dirty(image);

  cairo_save(cr);
  cairo_translate(cr, grid->rect.x, grid->rect.y);
  cairo_scale(cr, grid->rect.width / width, grid->rect.height / height);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
  /* Cells smaller than a pixel are averaged rather than dropped. */
  gboolean tiny = MAX(cell.width, cell.height) < 1;
  cairo_pattern_set_filter(cairo_get_source(cr),
                           tiny ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
  cairo_rectangle(cr, 0, 0, width, height);
  cairo_fill(cr);
  cairo_restore(cr);
  cairo_surface_destroy(image);
}

void basin_grid_paint_pixels(const BasinGrid *grid, const BasinCanvas *canvas,
                             const guint32 *pixels) {
  if (grid->count == 0 || grid->rect.width < 0.5 || grid->rect.height < 0.5)
    return;
  cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(canvas->cr));
  if ((type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_PDF) &&
      grid->count <= MOST_VECTOR_CELLS)
    paint_rectangles(grid, canvas->cr, pixels);
  else
    paint_image(grid, canvas->cr, pixels);
}

void basin_grid_paint(const BasinGrid *grid, const BasinCanvas *canvas, const BasinScale *scale,
                      const float *values) {
  g_autofree guint32 *pixels = g_new(guint32, grid->count);
  basin_scale_fill_pixels(scale, &canvas->look, values, grid->count, pixels);
  basin_grid_paint_pixels(grid, canvas, pixels);
  basin_grid_mark_signs(grid, canvas, scale, values);
}

void basin_grid_rule(const BasinGrid *grid, const BasinCanvas *canvas, BasinColor color) {
  BasinRect cell = basin_grid_get_cell(grid, 0), rect = grid->rect;
  double size = MIN(cell.width, cell.height);
  if (size < 6)
    return;
  double width = size < 16 ? 1 : round(sqrt(size) / 2.6), before = floor(width / 2);
  for (guint column = 1; column < grid->columns; column++)
    cairo_rectangle(canvas->cr, round(rect.x + column * cell.width) - before, rect.y, width,
                    rect.height);
  for (guint row = 1; row < basin_grid_count_rows(grid); row++)
    cairo_rectangle(canvas->cr, rect.x, round(rect.y + row * cell.height) - before, rect.width,
                    width);
  basin_canvas_set_color(canvas, color);
  cairo_fill(canvas->cr);
}

void basin_grid_mark_signs(const BasinGrid *grid, const BasinCanvas *canvas,
                           const BasinScale *scale, const float *values) {
  const BasinRect first = basin_grid_get_cell(grid, 0);
  const double side = MIN(MIN(first.width, first.height), 2 * canvas->em);
  if (!scale->diverging || side < 7)
    return;
  for (guint i = 0; i < grid->count; i++) {
    if (!(values[i] < 0.1 * scale->low))
      continue;
    const BasinPoint centre = basin_rect_get_centre(basin_grid_get_cell(grid, i));
    basin_canvas_fill(
        canvas,
        (BasinRect){round(centre.x - side / 4), round(centre.y - side / 20), round(side / 2),
                    ceil(side / 10)},
        0, basin_color_get_contrast(basin_scale_get_color(scale, &canvas->look, values[i])));
  }
}

#include "figures/dynamics/basin-map-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "figures/basin-grid.h"
#include "figures/basin-plot.h"

/* All the points that end at one item, or in spurious states that are nearest to it. */
typedef struct {
  guint key;
  guint count;
  guint heart; /* the point farthest from any border */
  guint depth; /* how far, in points */
} Region;

typedef struct {
  BasinFigure figure;
  BasinMap *map;
  GArray *regions; /* largest first */
  GArray *path;    /* BasinPoint, in the plane's coordinates */
  guint state;
  BasinPlot *plot;
} MapFigure;

static guint get_key(const BasinMap *map, guint point) {
  const BasinMapPoint *end = &map->points[point];
  const guint count = map->plane.attractors->count;
  return end->stray ? 2 * count : end->item + (end->spurious ? count : 0);
}

static const char *get_name(const BasinMap *map, guint item) {
  return map->plane.attractors->names[item];
}

static BasinColor get_item_color(const BasinMap *map, const BasinCanvas *canvas, guint item) {
  for (int corner = 0; corner < 3; corner++)
    if (map->plane.items[corner] == item)
      return basin_canvas_ink(canvas, corner);
  /* Others get blends that cannot be taken for one of the three. */
  static const BasinInk others[] = {3, 6, 4, BASIN_INK_MUTED, 7, BASIN_INK_TARGET};
  guint count = G_N_ELEMENTS(others);
  return basin_color_mix(basin_canvas_ink(canvas, others[item % count]),
                         basin_canvas_ink(canvas, others[item / count % count]), 0.3);
}

static BasinColor get_point_color(const BasinMap *map, const BasinCanvas *canvas, guint point) {
  const BasinMapPoint *end = &map->points[point];
  if (end->stray)
    return canvas->palette->rule;
  double far = end->distance / map->plane.attractors->spacing;
  double strength = end->spurious ? 0.26 * exp(BASIN_MAP_SPURIOUS_BEYOND - far) : 0.85 - 0.6 * far;
  return basin_color_mix(canvas->palette->background, get_item_color(map, canvas, end->item),
                         isnan(strength) ? 0 : strength);
}

static char *dup_end_name(const BasinMap *map, guint point) {
  const BasinMapPoint *end = &map->points[point];

  if (end->stray)
    return g_strdup(_("none of the items"));
  return end->spurious ? g_strdup_printf(_("spurious, %s-like"), get_name(map, end->item))
                       : g_strdup(get_name(map, end->item));
}

/* City-block distance to the nearest border or edge, in one pass from each corner. */
static guint *dup_depths(const BasinMap *map) {
  guint size = map->size, total = size * size;
  g_assert(size > 0);
  guint *depths = g_new0(guint, total);
  for (guint pass = 0; pass < 2; pass++) {
    for (guint i = 0; i < total; i++) {
      guint point = pass ? total - 1 - i : i, depth = 1;
      guint beside = pass ? point + 1 : point - 1, over = pass ? point + size : point - size;
      if (i % size > 0 && i >= size && get_key(map, beside) == get_key(map, point) &&
          get_key(map, over) == get_key(map, point))
        depth = MIN(depths[beside], depths[over]) + 1;
      depths[point] = pass ? MIN(depths[point], depth) : depth;
    }
  }
  return depths;
}

static int compare_regions(gconstpointer a, gconstpointer b) {
  return (int)((const Region *)b)->count - (int)((const Region *)a)->count;
}

static GArray *find_regions(const BasinMap *map) {
  g_autofree guint *depths = dup_depths(map);
  GArray *regions = g_array_new(FALSE, TRUE, sizeof(Region));
  g_array_set_size(regions, 2 * map->plane.attractors->count + 1);
  for (guint point = 0; point < map->size * map->size; point++) {
    Region *region = &g_array_index(regions, Region, get_key(map, point));
    if (depths[point] > region->depth)
      *region = (Region){get_key(map, point), region->count, point, depths[point]};
    region->count++;
  }
  g_array_sort(regions, compare_regions);
  guint used = 0;
  while (used < regions->len && g_array_index(regions, Region, used).count > 0)
    used++;
  return g_array_set_size(regions, used);
}

static const Region *find_region(const MapFigure *self, guint key) {
  for (guint i = 0; i < self->regions->len; i++)
    if (g_array_index(self->regions, Region, i).key == key)
      return &g_array_index(self->regions, Region, i);
  return NULL;
}

static void hatch(const BasinCanvas *canvas, BasinRect rect) {
  double step = round(0.6 * canvas->em);
  for (int i = 1; i * step < rect.width + rect.height; i++) {
    double along = i * step;
    cairo_move_to(canvas->cr, rect.x + MIN(along, rect.width), rect.y + MAX(along - rect.width, 0));
    cairo_line_to(canvas->cr, rect.x + MAX(along - rect.height, 0),
                  rect.y + MIN(along, rect.height));
  }
  basin_canvas_stroke(canvas, BASIN_LINE_SOLID, 1, basin_color_fade(canvas->palette->muted, 0.45));
}

static void draw_basins(const BasinMap *map, const BasinGrid *grid, const BasinCanvas *canvas) {
  cairo_t *cr = canvas->cr;
  g_autofree guint32 *pixels = g_new(guint32, grid->count);
  for (guint point = 0; point < grid->count; point++)
    pixels[point] = basin_color_to_pixel(get_point_color(map, canvas, point));
  basin_grid_paint_pixels(grid, canvas, pixels);

  cairo_save(cr);
  for (guint first = 0, end; first < grid->count; first = end) {
    gboolean spurious = map->points[first].spurious;
    end = first + 1;
    while (end % map->size != 0 && map->points[end].spurious == spurious)
      end++;
    BasinRect a = basin_grid_get_cell(grid, first), b = basin_grid_get_cell(grid, end - 1);
    if (spurious)
      cairo_rectangle(cr, round(a.x), round(a.y), round(b.x + b.width) - round(a.x),
                      round(a.y + a.height) - round(a.y));
  }
  cairo_clip(cr);
  hatch(canvas, grid->rect);
  cairo_restore(cr);

  for (guint point = 0; point < grid->count; point++) {
    BasinRect cell = basin_grid_get_cell(grid, point);
    double x = round(cell.x), y = round(cell.y);
    if (point % map->size > 0 && get_key(map, point - 1) != get_key(map, point))
      cairo_rectangle(cr, x, y, 1, round(cell.y + cell.height) - y);
    if (point >= map->size && get_key(map, point - map->size) != get_key(map, point))
      cairo_rectangle(cr, x, y, round(cell.x + cell.width) - x, 1);
  }
  basin_canvas_set_color(canvas, basin_color_fade(canvas->palette->text, 0.35));
  cairo_fill(cr);
  basin_canvas_outline(canvas, basin_rect_inset(grid->rect, 0.5, 0.5), 0, 1,
                       canvas->palette->muted);
}

/* Draws a label inside `area` unless it would cover one of those `taken`. */
static gboolean place_label(const BasinCanvas *canvas, const char *text, BasinPoint at,
                            BasinText style, BasinRect area, GArray *taken) {
  style.width = area.width / 2;
  BasinRect rect = basin_canvas_measure(canvas, text, at.x, at.y, &style);
  at.x += MAX(area.x + 5 - rect.x, 0) - MAX(rect.x + rect.width + 5 - area.x - area.width, 0);
  at.y += MAX(area.y + 2 - rect.y, 0) - MAX(rect.y + rect.height + 2 - area.y - area.height, 0);
  rect = basin_rect_inset(basin_canvas_measure(canvas, text, at.x, at.y, &style), -4, -1);
  for (guint i = 0; i < taken->len; i++)
    if (basin_rect_overlaps(rect, g_array_index(taken, BasinRect, i)))
      return FALSE;
  basin_canvas_text(canvas, text, at.x, at.y, &style);
  g_array_append_val(taken, rect);
  return TRUE;
}

static gboolean is_inside(const BasinMap *map, const BasinGrid *grid, BasinPoint at,
                          const Region *region) {
  const int point = basin_grid_find(grid, at.x, at.y);
  return point >= 0 && get_key(map, point) == region->key;
}

static void draw_names(const MapFigure *self, const BasinGrid *grid, const BasinCanvas *canvas) {
  const BasinMap *map = self->map;
  double em = canvas->em;
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(BasinRect));
  for (guint corner = 0; corner < 3; corner++) {
    guint item = map->plane.items[corner];
    BasinPoint at;
    basin_plane_get_corner(corner, &at.x, &at.y);
    at = basin_plot_place(self->plot, at.x, at.y);
    basin_canvas_marker(canvas, BASIN_MARKER_STAR, at, 0.52 * em, canvas->palette->background);
    basin_canvas_marker(canvas, BASIN_MARKER_STAR, at, 0.36 * em, canvas->palette->text);
    g_autofree char *name = find_region(self, item)
                                ? g_strdup(get_name(map, item))
                                : g_strdup_printf(_("%s (no basin here)"), get_name(map, item));
    place_label(canvas, name, (BasinPoint){at.x, at.y + 0.85 * em},
                (BasinText){1.1, TRUE, .across = 0.5, .halo = TRUE}, grid->rect, taken);
    g_array_append_vals(taken, &(BasinRect){at.x - 0.7 * em, at.y - 0.7 * em, 1.4 * em, 1.4 * em},
                        1);
  }

  for (guint i = 0; i < self->regions->len; i++) {
    const Region *region = &g_array_index(self->regions, Region, i);
    gboolean starred = FALSE;
    for (guint corner = 0; corner < 3; corner++) {
      BasinPoint at;
      basin_plane_get_corner(corner, &at.x, &at.y);
      at = basin_plot_place(self->plot, at.x, at.y);
      starred |= region->key == map->plane.items[corner] && is_inside(map, grid, at, region);
    }
    /* A label across a thin stripe would seem to name its neighbours. */
    if (starred || region->depth * 32 < map->size)
      continue;
    gboolean spurious = map->points[region->heart].spurious;
    g_autofree char *name =
        spurious && !map->points[region->heart].stray && region->count * 12 < grid->count
            ? g_strdup(_("spurious"))
            : dup_end_name(map, region->heart);
    /* If a star or its name is in the way, above or below will do, while that is still inside. */
    static const double shifts[] = {0, -2, 2, -3.5, 3.5};
    for (guint s = 0; s < G_N_ELEMENTS(shifts); s++) {
      BasinPoint at = basin_rect_get_centre(basin_grid_get_cell(grid, region->heart));
      at.y += shifts[s] * em;
      if (is_inside(map, grid, at, region) && (s == 0 || region->depth * 8 >= map->size) &&
          place_label(canvas, name, at,
                      (BasinText){BASIN_SMALL, .across = 0.5, .down = 0.5, .halo = TRUE},
                      grid->rect, taken))
        break;
    }
  }
}

static void draw_path(const MapFigure *self, const BasinCanvas *canvas, BasinRect area) {
  const BasinPalette *palette = canvas->palette;
  BasinPoint at = {0}, start = {0};
  for (guint pass = 0; pass < 2; pass++) {
    for (guint i = 0; i <= MIN(self->state, self->path->len - 1); i++) {
      BasinPoint point = g_array_index(self->path, BasinPoint, i);
      at = basin_plot_place(self->plot, point.x, point.y);
      at = (BasinPoint){CLAMP(at.x, area.x, area.x + area.width),
                        CLAMP(at.y, area.y, area.y + area.height)};
      start = i == 0 ? at : start;
      cairo_line_to(canvas->cr, at.x, at.y);
    }
    basin_canvas_stroke(canvas, BASIN_LINE_SOLID, (pass ? 0.16 : 0.36) * canvas->em,
                        pass ? palette->text : palette->background);
  }
  basin_canvas_marker(canvas, BASIN_MARKER_RING, start, 0.3 * canvas->em, palette->text);
  basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, at, 0.52 * canvas->em, palette->background);
  basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, at, 0.38 * canvas->em, palette->text);
}

static void draw_share(const MapFigure *self, const Region *region, const BasinCanvas *canvas,
                       BasinRect *room) {
  const BasinMap *map = self->map;
  const BasinRect row = basin_rect_cut_top(room, 1.5 * canvas->em);
  double em = canvas->em, middle = row.y + row.height / 2;
  BasinRect patch = {round(row.x), round(middle - 0.5 * em), em, em};
  basin_canvas_fill(canvas, patch, 0, get_point_color(map, canvas, region->heart));
  if (map->points[region->heart].spurious)
    hatch(canvas, patch);
  basin_canvas_outline(canvas, basin_rect_inset(patch, 0.5, 0.5), 0, 1, canvas->palette->rule);
  double percent = 100.0 * region->count / (map->size * map->size);
  g_autofree char *share =
      g_strdup_printf(_("%s%%"), basin_number_format_fixed(percent, percent < 1).text);
  g_autofree char *name = dup_end_name(map, region->heart);
  BasinRect number =
      basin_canvas_text(canvas, share, row.x + row.width, middle,
                        &(BasinText){BASIN_SMALL, FALSE, canvas->palette->muted, 1, 0.5});
  const BasinText style = {BASIN_SMALL, .width = number.x - row.x - 1.7 * em,
                           .lines = room->height >= 3 * em ? 2 : 1};
  const BasinRect used = basin_canvas_text(canvas, name, row.x + 1.4 * em, number.y, &style);
  basin_rect_cut_top(room, MAX(used.height - number.height, 0));
}

static char *dup_explanation(const BasinMap *map) {
  const guint ticks = basin_plane_count_ticks(&map->plane);
  GString *text = g_string_new(NULL);
  basin_prose_add(text, _("A flat slice through %u dimensions."), map->plane.attractors->units);
  basin_prose_add(text,
                  basin_plane_keeps_input(&map->plane)
                      ? _("From each point the network ran for %u ticks, with that mix of the "
                          "three cues kept on.")
                      : _("From each point the network ran for %u ticks with no input."),
                  ticks);
  gboolean inferred = FALSE;
  for (guint point = 0; point < map->size * map->size; point++)
    inferred |= map->points[point].inferred;
  if (inferred)
    basin_prose_add(text, _("Points between like ends were filled in."));
  basin_prose_add(text,
                  _("Fainter: it ended farther from the intact item. Hatched: near no item."));
  return g_string_free(text, FALSE);
}

static void draw_key(const MapFigure *self, const BasinCanvas *canvas, BasinRect room) {
  double em = canvas->em;
  g_autofree char *explanation = dup_explanation(self->map);
  basin_canvas_footnote(canvas, explanation, 11, &room);
  BasinLegendKey keys[] = {{_("Intact item"), BASIN_KEY_SERIES, canvas->palette->text,
                            BASIN_LINE_NONE, BASIN_MARKER_STAR},
                           {_("Path, seen from this slice"), BASIN_KEY_SERIES,
                            canvas->palette->text, BASIN_LINE_SOLID, BASIN_MARKER_CIRCLE}};
  basin_legend_draw_below(canvas, keys, self->path->len > 0 ? 2 : 1, INFINITY, &room);

  const guint *items = self->map->plane.items;
  if (!self->map->damaged && !basin_plane_keeps_input(&self->map->plane) &&
      !find_region(self, items[0]) && !find_region(self, items[1]) && !find_region(self, items[2]))
    basin_canvas_paragraph(canvas, _("Without input, this network holds none of the three items."),
                           (BasinText){.lines = 4}, &room);
  basin_canvas_paragraph(canvas, _("Where it ends"), (BasinText){.bold = TRUE}, &room);
  for (guint i = 0; i < self->regions->len && room.height >= 1.5 * em; i++) {
    guint left = self->regions->len - i;
    const gboolean slivers =
        g_array_index(self->regions, Region, i).count * 1000 < self->map->size * self->map->size;
    if (slivers || (room.height < 3 * em && left > 1)) {
      g_autofree char *rest = g_strdup_printf(ngettext("%u more", "%u more", left), left);
      basin_canvas_paragraph(canvas, rest,
                             (BasinText){BASIN_SMALL, .color = canvas->palette->muted}, &room);
      break;
    }
    draw_share(self, &g_array_index(self->regions, Region, i), canvas, &room);
  }
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  MapFigure *self = (MapFigure *)figure;
  double em = canvas->em;
  BasinRect room = basin_canvas_get_room(canvas);
  room = basin_rect_inset(room, MAX(room.width - room.height - 19 * em, 0) / 2, 0);
  basin_canvas_paragraph(
      canvas,
      self->map->damaged ? _("Basins of the damaged network") : _("Basins of the intact network"),
      (BasinText){1.15, TRUE, self->map->damaged ? canvas->palette->damage : canvas->palette->text},
      &room);
  BasinRect key = basin_rect_cut_right(&room, MIN(13 * em, room.width / 2.6));
  basin_plot_draw(self->plot, canvas, room);

  BasinGrid grid = {basin_plot_get_area(self->plot), self->map->size,
                    self->map->size * self->map->size};
  draw_basins(self->map, &grid, canvas);
  draw_names(self, &grid, canvas);
  if (self->path->len > 0)
    draw_path(self, canvas, grid.rect);
  double left = grid.rect.x + grid.rect.width + 1.4 * em;
  draw_key(self, canvas,
           (BasinRect){left, grid.rect.y, MIN(key.x + key.width - left, 16 * em),
                       key.y + key.height - grid.rect.y});
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const MapFigure *self = (const MapFigure *)figure;
  const BasinMap *map = self->map;
  BasinGrid grid = {basin_plot_get_area(self->plot), map->size, map->size * map->size};
  int point = basin_grid_find(&grid, x, y);
  if (point < 0)
    return (BasinPick){0};
  BasinPick found = {BASIN_PICK_POINT, point};
  basin_map_locate(map, point, &found.x, &found.y);
  g_autofree char *name = dup_end_name(map, point);
  found.text = g_strdup_printf(_("Ends at: %s\nDistance from the intact %s: %s"), name,
                               get_name(map, map->points[point].item),
                               basin_number_format(map->points[point].distance).text);
  return found;
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const BasinMap *map = ((const MapFigure *)figure)->map;
  BasinTable *table = basin_table_new(
      (const char *[]){"x", "y", "nearest_item", "distance", "spurious", "inferred", NULL});
  for (guint point = 0; point < map->size * map->size; point++) {
    double x, y;
    basin_map_locate(map, point, &x, &y);
    basin_table_add_float(table, (float)x);
    basin_table_add_float(table, (float)y);
    basin_table_add_text(table, get_name(map, map->points[point].item));
    basin_table_add_float(table, map->points[point].distance);
    basin_table_add_number(table, map->points[point].spurious);
    basin_table_add_number(table, map->points[point].inferred);
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const MapFigure *self = (const MapFigure *)figure;
  const BasinMap *map = self->map;
  const Region *largest = &g_array_index(self->regions, Region, 0);
  g_autofree char *name = dup_end_name(map, largest->heart);
  return g_strdup_printf(
      _("Basins in the slice through %s, %s and %s. The largest, with %.0f%% of it, is: %s."),
      get_name(map, map->plane.items[0]), get_name(map, map->plane.items[1]),
      get_name(map, map->plane.items[2]), 100.0 * largest->count / (map->size * map->size), name);
}

static void clear(BasinFigure *figure) {
  MapFigure *self = (MapFigure *)figure;
  basin_map_unref(self->map);
  g_array_unref(self->regions);
  g_array_unref(self->path);
  basin_plot_free(self->plot);
}

BasinFigure *basin_map_figure_new(const BasinMap *map, const BasinTrace *path, guint state) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  MapFigure *self = basin_figure_new(&class, sizeof *self);
  self->map = basin_map_ref(map);
  self->regions = find_regions(map);
  self->state = state;
  self->path = g_array_new(FALSE, FALSE, sizeof(BasinPoint));
  for (guint s = 0; path && s <= path->ticks; s++) {
    BasinPoint at;
    basin_plane_project(&map->plane, basin_trace_get(path, BASIN_FIELD_NET_INPUT, 0, s, 0), &at.x,
                        &at.y);
    if (isfinite(at.x) && isfinite(at.y))
      g_array_append_val(self->path, at);
  }

  const guint *items = map->plane.items;
  g_autofree char *across =
      g_strdup_printf(_("From %s (0) to %s (1)"), get_name(map, items[0]), get_name(map, items[1]));
  g_autofree char *up =
      g_strdup_printf(_("From their midpoint (0) to %s (1)"), get_name(map, items[2]));
  self->plot = basin_plot_new(&(BasinAxis){across, BASIN_MAP_LOW, BASIN_MAP_HIGH},
                              &(BasinAxis){up, BASIN_MAP_LOW, BASIN_MAP_HIGH});
  basin_plot_keep_shape(self->plot);
  return &self->figure;
}

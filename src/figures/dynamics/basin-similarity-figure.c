/* The similarity matrix, and the dendrogram that is made from it. */
#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "analysis/dynamics/basin-similarity.h"
#include "figures/basin-grid.h"
#include "figures/basin-plot.h"
#include "figures/dynamics/basin-space-scene.h"

#define SMALLEST_SPREAD 0.001

typedef struct {
  BasinFigure figure;
  BasinSpaceScene scene;
  GArray *sample; /* guint: each row's pattern in the trace */
  BasinArray *similarity;
  BasinArray *settled; /* when intact; scales span it too, so that they keep still */
  BasinGrid grid;      /* the matrix's cells or the tree's leaves, as last drawn */

  BasinMerge *merges;
  guint *order; /* rows, from left to right */
  BasinPlot *plot;
} SimilarityFigure;

static guint get_pattern(const SimilarityFigure *self, guint row) {
  return basin_space_locate(self->scene.space, g_array_index(self->sample, guint, row));
}

static const char *get_name(const SimilarityFigure *self, guint row) {
  return basin_space_scene_get_name(&self->scene, get_pattern(self, row));
}

static BasinInk get_ink(const SimilarityFigure *self, guint row) {
  return (BasinInk)self->scene.group_of[get_pattern(self, row)];
}

static guint get_row(const SimilarityFigure *self, guint position) {
  return self->order ? self->order[position] : position;
}

/* The size of text with which every pattern can be named along `length`, or 0. */
static double fit_names(const SimilarityFigure *self, const BasinCanvas *canvas, double length) {
  double size = length / self->sample->len / 1.05;
  return size >= 10 ? MIN(size / canvas->em, BASIN_SMALL) : 0;
}

/* The room beside the picture for its strip of colours and its names. */
static double measure_edge(const SimilarityFigure *self, const BasinCanvas *canvas,
                           gboolean by_group) {
  const guint count = by_group ? self->scene.groups->len : self->sample->len;
  g_autofree const char **names = g_new(const char *, count);
  for (guint row = 0; row < count; row++)
    names[row] = by_group ? self->scene.groups->pdata[row] : get_name(self, row);
  return basin_canvas_fit_labels(canvas, names, count, 0.24 * canvas->bounds.height) +
         1.2 * canvas->em;
}

static gboolean names_groups(const SimilarityFigure *self, const BasinCanvas *canvas,
                             double length) {
  return fit_names(self, canvas, length) == 0 && self->scene.groups->len > 1 && !self->order;
}

static void draw_strip(const SimilarityFigure *self, const BasinCanvas *canvas, BasinRect rect,
                       gboolean across) {
  guint count = self->sample->len;
  g_autofree guint32 *pixels = g_new(guint32, count);
  for (guint i = 0; i < count; i++)
    pixels[i] = basin_color_to_pixel(basin_canvas_ink(canvas, get_ink(self, get_row(self, i))));
  basin_grid_paint_pixels(&(BasinGrid){rect, across ? count : 1, count}, canvas, pixels);
}

/* Names the patterns along the bottom or the left of `area`: each one if there is room, else the
 * runs of one group, else some of them. */
static void draw_edge(const SimilarityFigure *self, const BasinCanvas *canvas, BasinRect area,
                      gboolean across, double depth) {
  double em = canvas->em, length = across ? area.width : area.height, strip = round(0.55 * em);
  guint count = self->sample->len;
  if (self->scene.groups->len > 1)
    draw_strip(self, canvas,
               across ? (BasinRect){area.x, area.y + area.height + 3, length, strip}
                      : (BasinRect){area.x - 3 - strip, area.y, strip, length},
               across);
  double size = fit_names(self, canvas, length), reached = -INFINITY;
  gboolean by_group = names_groups(self, canvas, length);
  BasinText style = {size > 0 ? size : BASIN_SMALL, .across = 1, .down = 0.5,
                     .width = depth - 1.2 * em, .upright = across};
  for (guint first = 0, end; first < count; first = end) {
    guint row = get_row(self, first);
    for (end = first + 1; by_group && end < count && get_ink(self, end) == get_ink(self, row);)
      end++;
    double along = length * (first + end) / 2 / count;
    if (size == 0 && along < reached + 1.1 * em)
      continue;
    reached = along;
    /* Where only some are named, a tick says which. */
    if (size == 0 && !by_group)
      basin_canvas_fill(
          canvas,
          across ? (BasinRect){floor(area.x + along), area.y + area.height + 3 + strip, 1, 4}
                 : (BasinRect){area.x - 7 - strip, floor(area.y + along), 4, 1},
          0, canvas->palette->text);
    style.bold = !by_group && (int)get_pattern(self, row) == self->scene.highlighted;
    basin_canvas_text(
        canvas, by_group ? self->scene.groups->pdata[get_ink(self, row)] : get_name(self, row),
        across ? area.x + along : area.x - 1.1 * em,
        across ? area.y + area.height + 1.1 * em : area.y + along, &style);
  }
}

static char *dup_title(const SimilarityFigure *self) {
  return g_strdup_printf(self->merges ? _("Clusters of patterns in the %s pool at state %u")
                                      : _("Similarity of patterns in the %s pool at state %u"),
                         basin_space_scene_get_pool_name(&self->scene), self->scene.state);
}

static char *describe(const BasinFigure *figure) {
  const SimilarityFigure *self = (const SimilarityFigure *)figure;
  return basin_space_scene_describe(&self->scene, dup_title(self));
}

static double round_spread(double spread) {
  return basin_scale_around_zero(MAX(spread, SMALLEST_SPREAD)).high;
}

static void draw_matrix(BasinFigure *figure, const BasinCanvas *canvas) {
  SimilarityFigure *self = (SimilarityFigure *)figure;
  double em = canvas->em, depth = measure_edge(self, canvas, FALSE);
  guint count = self->sample->len;
  g_autofree char *title = dup_title(self);
  BasinRect room = basin_canvas_get_room(canvas);
  basin_space_scene_draw_heading(&self->scene, canvas, title, count, BASIN_KEY_PATCH, &room);
  g_autofree float *values = g_new(float, count *count);
  for (guint i = 0; i < count * count; i++)
    values[i] = (float)self->similarity->values[i];
  const double least = MIN(gsl_stats_min(self->similarity->values, 1, (gsize)count * count),
                           gsl_stats_min(self->settled->values, 1, (gsize)count * count));
  const double spread = round_spread(1 - least);
  BasinScale scale = spread > 1 ? basin_scale_around_zero(1) : (BasinScale){1 - spread, 1};

  basin_rect_cut_top(&room, 0.4 * em);
  BasinRect key = basin_rect_cut_bottom(&room, 1.4 * em);
  basin_legend_draw_scale(canvas, &scale, _("Cosine"), key);
  if (names_groups(self, canvas, MIN(room.width, room.height) - depth))
    depth = MIN(depth, measure_edge(self, canvas, TRUE));
  double side = MAX(floor(MIN(room.width - depth, room.height + 1.4 * em - depth)), 1);
  if (room.width < side + 2 * depth + 12 * em)
    side = MAX(floor(MIN(room.width, room.height) - depth), 1);
  double left = room.x + MAX((room.width - side) / 2, depth);
  self->grid = (BasinGrid){{round(left), round(room.y), side, side}, count, count * count};
  basin_grid_paint(&self->grid, canvas, &scale, values);
  basin_grid_rule(&self->grid, canvas, basin_color_fade(canvas->palette->background, 0.4));
  draw_edge(self, canvas, self->grid.rect, FALSE, depth);
  draw_edge(self, canvas, self->grid.rect, TRUE, depth);
}

static BasinPick pick_matrix(const BasinFigure *figure, double x, double y) {
  const SimilarityFigure *self = (const SimilarityFigure *)figure;
  int cell = basin_grid_find(&self->grid, x, y);
  if (cell < 0)
    return (BasinPick){0};
  guint row = cell / self->sample->len, column = cell % self->sample->len;
  char *text =
      g_strdup_printf(_("%s and %s\nCosine: %s"), get_name(self, row), get_name(self, column),
                      basin_number_format(self->similarity->values[cell]).text);
  return basin_space_scene_pick(&self->scene, get_pattern(self, row), text);
}

static BasinTable *tabulate_matrix(const BasinFigure *figure) {
  const SimilarityFigure *self = (const SimilarityFigure *)figure;
  guint count = self->sample->len;
  BasinTable *table = basin_table_new((const char *[]){"state", "first", "second", "cosine", NULL});
  for (guint i = 0; i < count * count; i++) {
    basin_table_add_number(table, self->scene.state);
    basin_table_add_text(table, get_name(self, i / count));
    basin_table_add_text(table, get_name(self, i % count));
    basin_table_add_float(table, (float)self->similarity->values[i]);
  }
  return table;
}

static void draw_branches(const SimilarityFigure *self, const BasinCanvas *canvas) {
  guint count = self->sample->len;
  g_autofree BasinPoint *tops = g_new0(BasinPoint, 2 * count);
  g_autofree BasinInk *inks = g_new0(BasinInk, 2 * count);
  for (guint i = 0; i < count; i++) {
    tops[self->order[i]] = basin_plot_place(self->plot, i, 0);
    inks[i] = get_ink(self, i);
  }
  double width = basin_plot_get_area(self->plot).width / count >= 6 ? 2 * canvas->line : 1;
  for (guint i = 0; i + 1 < count; i++) {
    const BasinMerge *merge = &self->merges[i];
    double y = round(basin_plot_place(self->plot, 0, merge->height).y);
    BasinPoint middle = {(tops[merge->left].x + tops[merge->right].x) / 2, y};
    tops[count + i] = middle;
    inks[count + i] = inks[merge->left] == inks[merge->right] ? inks[merge->left] : BASIN_INK_MUTED;
    for (guint side = 0; side < 2; side++) {
      guint child = side ? merge->right : merge->left;
      double x = round(tops[child].x - width / 2), end = round(middle.x - width / 2);
      BasinColor color = basin_canvas_ink(canvas, inks[child]);
      basin_canvas_fill(canvas, (BasinRect){x, y, width, round(tops[child].y) - y}, 0, color);
      basin_canvas_fill(canvas, (BasinRect){MIN(x, end), y, fabs(end - x) + width, width}, 0,
                        color);
    }
  }
}

static void draw_tree(BasinFigure *figure, const BasinCanvas *canvas) {
  SimilarityFigure *self = (SimilarityFigure *)figure;
  double depth = measure_edge(self, canvas, FALSE);
  g_autofree char *title = dup_title(self);
  BasinRect room = basin_canvas_get_room(canvas);
  basin_space_scene_draw_heading(&self->scene, canvas, title, self->sample->len, BASIN_KEY_PATCH,
                                 &room);
  basin_rect_cut_bottom(&room, depth - 1.5 * canvas->em);
  basin_plot_draw(self->plot, canvas, room);
  draw_branches(self, canvas);
  BasinRect area = basin_plot_get_area(self->plot);
  draw_edge(self, canvas, area, TRUE, depth);
  area.height += depth;
  self->grid = (BasinGrid){area, self->sample->len, self->sample->len};
}

static BasinPick pick_tree(const BasinFigure *figure, double x, double y) {
  const SimilarityFigure *self = (const SimilarityFigure *)figure;
  int leaf = basin_grid_find(&self->grid, x, y);
  if (leaf < 0)
    return (BasinPick){0};
  guint row = self->order[leaf];
  return basin_space_scene_pick(&self->scene, get_pattern(self, row),
                                g_strdup(get_name(self, row)));
}

static BasinTable *tabulate_tree(const BasinFigure *figure) {
  const SimilarityFigure *self = (const SimilarityFigure *)figure;
  guint count = self->sample->len;
  BasinTable *table =
      basin_table_new((const char *[]){"cluster", "name", "left", "right", "height", NULL});
  for (guint cluster = 0; cluster + 1 < 2 * count; cluster++) {
    const BasinMerge *merge = cluster < count ? NULL : &self->merges[cluster - count];
    basin_table_add_number(table, cluster + 1);
    basin_table_add_text(table, merge ? "" : get_name(self, cluster));
    basin_table_add_number(table, merge ? merge->left + 1.0 : NAN);
    basin_table_add_number(table, merge ? merge->right + 1.0 : NAN);
    basin_table_add_float(table, merge ? (float)merge->height : 0);
  }
  return table;
}

static void clear(BasinFigure *figure) {
  SimilarityFigure *self = (SimilarityFigure *)figure;
  basin_space_scene_clear(&self->scene);
  g_array_unref(self->sample);
  basin_array_free(self->similarity);
  basin_array_free(self->settled);
  g_free(self->merges);
  g_free(self->order);
  basin_plot_free(self->plot);
}

static SimilarityFigure *compare(const BasinFigureClass *class, const BasinSpaceView *view) {
  SimilarityFigure *self = basin_figure_new(class, sizeof *self);
  basin_space_scene_init(&self->scene, view);
  self->sample = basin_space_scene_dup_sample(&self->scene, BASIN_SPACE_COMPARED);
  guint pool = view->space->pool, count = self->sample->len;
  const guint *patterns = (const guint *)self->sample->data;
  const BasinTrace *trace = view->space->trace;
  const BasinTrace *intact = view->space->intact ? view->space->intact->trace : trace;
  self->similarity = basin_similarity_new(trace, pool, self->scene.state, patterns, count);
  self->settled = basin_similarity_new(intact, pool, intact->ticks, patterns, count);
  return self;
}

BasinFigure *basin_similarity_figure_new(const BasinSpaceView *view) {
  static const BasinFigureClass class = {draw_matrix, pick_matrix, tabulate_matrix, describe,
                                         clear};
  return &compare(&class, view)->figure;
}

BasinFigure *basin_dendrogram_figure_new(const BasinSpaceView *view) {
  static const BasinFigureClass class = {draw_tree, pick_tree, tabulate_tree, describe, clear};
  SimilarityFigure *self = compare(&class, view);
  guint count = self->sample->len;
  self->merges = basin_similarity_dup_merges(self->similarity);
  self->order = basin_merges_dup_order(self->merges, count);

  g_autofree BasinMerge *settled = basin_similarity_dup_merges(self->settled);
  const guint root = MAX(count, 2) - 2;
  self->plot = basin_plot_new(
      &(BasinAxis){"", -0.5, count - 0.5, .unmarked = TRUE},
      &(BasinAxis){_("1 − cosine (average linkage)"), 0,
                   round_spread(MAX(self->merges[root].height, settled[root].height))});
  return &self->figure;
}

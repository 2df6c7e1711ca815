#include <glib/gi18n.h>
#include <math.h>

#include "figures/basin-plot.h"
#include "figures/dynamics/basin-space-scene.h"

#define MOST_PATHS 160
#define MOST_NAMES 60
#define CROWD 500 /* past this many, points are plain dots, and names would be lost among them */

typedef struct {
  BasinFigure figure;
  BasinSpaceScene scene;
  BasinPlot *plot;
} TrajectoryFigure;

static BasinPoint place(const TrajectoryFigure *self, const BasinPaths *paths, guint pattern,
                        guint state) {
  gsize i = (gsize)pattern * paths->n_states + state;
  return basin_plot_place(self->plot, paths->x[i], paths->y[i]);
}

/* Leaves out points that barely bend the line, since stroking is most of the figure's cost. */
static void trace_path(const TrajectoryFigure *self, cairo_t *cr, const BasinPaths *paths,
                       guint pattern) {
  guint last = self->scene.state;
  BasinPoint kept = place(self, paths, pattern, 0), at = kept;
  cairo_move_to(cr, kept.x, kept.y);
  for (guint state = 1; state <= last; state++) {
    BasinPoint next = place(self, paths, pattern, state);
    double length = hypot(next.x - kept.x, next.y - kept.y);
    double area = fabs((at.x - kept.x) * (next.y - kept.y) - (at.y - kept.y) * (next.x - kept.x));
    if (area > 0.6 * length || length + 1 < hypot(at.x - kept.x, at.y - kept.y)) {
      cairo_line_to(cr, at.x, at.y);
      kept = at;
    }
    at = next;
  }
  cairo_line_to(cr, at.x, at.y);
}

static void draw_paths(const TrajectoryFigure *self, const BasinCanvas *canvas,
                       const BasinPaths *paths, const GArray *sample, gboolean behind) {
  const BasinSpaceScene *scene = &self->scene;
  BasinColor background = canvas->palette->background;
  cairo_save(canvas->cr);
  cairo_set_antialias(canvas->cr, CAIRO_ANTIALIAS_FAST);
  cairo_set_line_join(canvas->cr, CAIRO_LINE_JOIN_BEVEL);
  for (guint i = 0; i < sample->len; i++) {
    guint pattern = basin_space_locate(scene->space, g_array_index(sample, guint, i));
    BasinColor color = behind ? canvas->palette->muted
                              : basin_canvas_ink(canvas, (BasinInk)scene->group_of[pattern]);
    trace_path(self, canvas->cr, paths, pattern);
    basin_canvas_stroke(canvas, BASIN_LINE_SOLID, canvas->line * (behind ? 1 : 1.2),
                        basin_color_mix(background, color, behind ? 0.25 : 0.55));
  }
  double radius = canvas->em * (scene->count > CROWD ? 0.13 : 0.28);
  for (guint pattern = 0; pattern < scene->count; pattern++) {
    guint group = scene->group_of[pattern];
    BasinColor color = basin_canvas_ink(canvas, (BasinInk)group);
    BasinPoint at = place(self, paths, pattern, scene->state);
    if (scene->count > CROWD)
      basin_canvas_fill(canvas,
                        (BasinRect){round(at.x - radius), round(at.y - radius), round(2 * radius),
                                    round(2 * radius)},
                        0, behind ? canvas->palette->rule : color);
    else
      basin_canvas_marker(canvas,
                          behind ? BASIN_MARKER_RING : basin_ink_get_marker((BasinInk)group), at,
                          radius, behind ? basin_color_mix(background, color, 0.6) : color);
  }
  cairo_restore(canvas->cr);
}

/* The highlighted pattern, then as many other items as there is room to name. */
static void draw_names(const TrajectoryFigure *self, const BasinCanvas *canvas,
                       const GArray *sample) {
  const BasinSpaceScene *scene = &self->scene;
  const BasinSpace *space = scene->space;
  BasinRect area = basin_plot_get_area(self->plot), taken[MOST_NAMES];
  g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
  guint n_taken = 0, most = scene->count > CROWD ? scene->highlighted >= 0 : MOST_NAMES;
  for (int i = scene->highlighted < 0 ? 0 : -1; i < (int)sample->len && n_taken < most; i++) {
    guint pattern = i < 0 ? (guint)scene->highlighted
                          : basin_space_locate(space, g_array_index(sample, guint, i));
    const char *item =
        basin_pattern_set_get_item(space->patterns, g_array_index(space->indices, guint, pattern));
    BasinPoint at = place(self, space->paths, pattern, scene->state);
    gboolean leftward = at.x > area.x + area.width - 5 * canvas->em;
    at.x += (leftward ? -1 : 1) * (i < 0 ? 0.9 : 0.55) * canvas->em;
    /* A guess at its size saves measuring the many that find no room. */
    double width = canvas->em * (0.5 * (double)MIN(strlen(item), 16) + 1.5);
    BasinRect rect = {leftward ? at.x - width : at.x, at.y - 0.9 * canvas->em, width,
                      1.8 * canvas->em};
    gboolean crowded = g_hash_table_contains(named, item);
    for (guint t = 0; !crowded && t < n_taken; t++)
      crowded = basin_rect_overlaps(rect, taken[t]);
    if (crowded)
      continue;
    BasinText style = {i < 0 ? 1 : BASIN_SMALL, i < 0,       .across = leftward, .down = 0.5,
                       .width = 9 * canvas->em, .halo = TRUE};
    basin_canvas_text(canvas, i < 0 ? basin_space_scene_get_name(scene, pattern) : item, at.x, at.y,
                      &style);
    g_hash_table_add(named, (gpointer)item);
    taken[n_taken++] = rect;
  }
}

static char *dup_title(const BasinSpaceScene *scene) {
  return g_strdup_printf(_("Paths of the %s pool, up to state %u"),
                         basin_space_scene_get_pool_name(scene), scene->state);
}

static char *describe(const BasinFigure *figure) {
  const BasinSpaceScene *scene = &((const TrajectoryFigure *)figure)->scene;
  return basin_space_scene_describe(scene, dup_title(scene));
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  TrajectoryFigure *self = (TrajectoryFigure *)figure;
  const BasinSpaceScene *scene = &self->scene;
  const BasinSpace *space = scene->space;
  g_autoptr(GArray) sample = basin_space_scene_dup_sample(scene, MOST_PATHS);
  g_autofree char *title = dup_title(scene);
  BasinRect room = basin_canvas_get_room(canvas);
  basin_space_scene_draw_heading(scene, canvas, title, sample->len, BASIN_KEY_SERIES, &room);
  basin_plot_draw(self->plot, canvas, room);
  if (space->intact)
    draw_paths(self, canvas, space->intact->paths, sample, TRUE);
  draw_paths(self, canvas, space->paths, sample, FALSE);

  if (scene->highlighted >= 0) {
    BasinColor text = canvas->palette->text;
    if (space->intact) {
      trace_path(self, canvas->cr, space->intact->paths, scene->highlighted);
      basin_canvas_stroke(canvas, BASIN_LINE_DASHED, 0.12 * canvas->em, text);
      basin_canvas_marker(canvas, BASIN_MARKER_RING,
                          place(self, space->intact->paths, scene->highlighted, scene->state),
                          0.36 * canvas->em, text);
    }
    trace_path(self, canvas->cr, space->paths, scene->highlighted);
    basin_canvas_stroke(canvas, BASIN_LINE_SOLID, 0.17 * canvas->em, text);
    BasinPoint at = place(self, space->paths, scene->highlighted, scene->state);
    basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, at, 0.5 * canvas->em, text);
    basin_canvas_marker(canvas, BASIN_MARKER_CIRCLE, at, 0.34 * canvas->em,
                        basin_canvas_ink(canvas, (BasinInk)scene->group_of[scene->highlighted]));
  }
  draw_names(self, canvas, sample);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const TrajectoryFigure *self = (const TrajectoryFigure *)figure;
  double nearest = 16;
  int found = -1;
  for (guint pattern = 0; pattern < self->scene.count; pattern++) {
    BasinPoint at = place(self, self->scene.space->paths, pattern, self->scene.state);
    if (hypot(at.x - x, at.y - y) < nearest) {
      nearest = hypot(at.x - x, at.y - y);
      found = (int)pattern;
    }
  }
  if (found < 0)
    return (BasinPick){0};
  return basin_space_scene_pick(&self->scene, found,
                                g_strdup(basin_space_scene_get_name(&self->scene, found)));
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const BasinSpaceScene *scene = &((const TrajectoryFigure *)figure)->scene;
  const BasinSpace *space = scene->space;
  BasinTable *table = basin_table_new(
      (const char *[]){"pattern", "name", "group", "state", "component_1", "component_2",
                       space->intact ? "intact_component_1" : NULL, "intact_component_2", NULL});
  for (gsize i = 0; i < (gsize)scene->count * space->paths->n_states; i++) {
    guint pattern = i / space->paths->n_states;
    basin_table_add_number(table, g_array_index(space->indices, guint, pattern) + 1);
    basin_table_add_text(table, basin_space_scene_get_name(scene, pattern));
    basin_table_add_text(table, scene->groups->pdata[scene->group_of[pattern]]);
    basin_table_add_number(table, i % space->paths->n_states);
    for (const BasinSpace *one = space; one; one = one->intact) {
      basin_table_add_float(table, (float)one->paths->x[i]);
      basin_table_add_float(table, (float)one->paths->y[i]);
    }
  }
  return table;
}

static void clear(BasinFigure *figure) {
  TrajectoryFigure *self = (TrajectoryFigure *)figure;
  basin_space_scene_clear(&self->scene);
  basin_plot_free(self->plot);
}

static char *dup_axis_title(const BasinComponents *components, guint axis) {
  return g_strdup_printf(_("Component %u (%s%% of intact variance)"), axis + 1,
                         basin_number_format_fixed(100 * components->explained[axis], 1).text);
}

BasinFigure *basin_trajectory_figure_new(const BasinSpaceView *view) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  TrajectoryFigure *self = basin_figure_new(&class, sizeof *self);
  basin_space_scene_init(&self->scene, view);
  g_autofree char *first = dup_axis_title(view->space->components, 0);
  g_autofree char *second = dup_axis_title(view->space->components, 1);
  self->plot = basin_plot_new(&(BasinAxis){first}, &(BasinAxis){second});
  for (const BasinSpace *one = view->space; one; one = one->intact)
    for (gsize i = 0; i < (gsize)one->paths->n_patterns * one->paths->n_states; i++)
      basin_plot_include(self->plot, one->paths->x[i], one->paths->y[i]);
  if (view->space->intact) {
    basin_plot_add_key(self->plot, view->variant, BASIN_INK_TEXT, BASIN_LINE_NONE,
                       BASIN_MARKER_CIRCLE);
    basin_plot_add_key(self->plot, _("Intact, as trained"), BASIN_INK_MUTED, BASIN_LINE_NONE,
                       BASIN_MARKER_RING);
  }
  return &self->figure;
}

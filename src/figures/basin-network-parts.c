/* Drawing one pool's card, and one projection's arrow. */
#include <glib/gi18n.h>
#include <math.h>

#include "figures/basin-legend.h"
#include "figures/basin-network-scene.h"

#define SMALLEST_MARKED_CELL 6 /* pixels; smaller ones can show only a colour */

static void draw_title(const BasinPoolScene *pool, BasinRect room, const BasinCanvas *canvas) {
  const BasinPalette *palette = canvas->palette;
  double em = canvas->em, middle = room.y + room.height / 2 - 0.08 * em;
  BasinRect name =
      basin_canvas_text(canvas, pool->pool->name, room.x, middle,
                        &(BasinText){.bold = TRUE, .down = 0.5, .width = room.width + 1});

  BasinText style = {BASIN_SMALL, TRUE, palette->damage, .across = 1, .down = 0.5};
  g_autofree char *note = NULL;
  guint units = pool->pool->units;
  if (pool->n_ablated > 0) {
    note = g_strdup_printf(ngettext("%u ablated", "%u ablated", pool->n_ablated), pool->n_ablated);
  } else if (pool->damage) {
    note = g_strdup(_("damaged"));
  } else if (pool->n_clamped > 0 && pool->n_clamped < units) {
    note = g_strdup_printf(ngettext("%u clamped", "%u clamped", pool->n_clamped), pool->n_clamped);
    style.color = palette->clamp;
  } else if (pool->n_clamped + pool->n_soft > 0) {
    note = g_strdup(pool->n_clamped > 0 ? _("clamped") : _("soft input"));
    style.color = palette->clamp;
  } else {
    note = g_strdup_printf(ngettext("%u unit", "%u units", units), units);
    style.color = palette->muted;
    style.bold = FALSE;
  }
  if (basin_canvas_measure(canvas, note, 0, 0, &style).width + name.width + 0.5 * em <= room.width)
    basin_canvas_text(canvas, note, room.x + room.width, middle + 0.05 * em, &style);
}

static void draw_clamps(const BasinPoolScene *pool, const BasinGrid *grid,
                        const BasinCanvas *canvas) {
  double cell = grid->rect.width / grid->columns, width = 2 * canvas->line;
  if (pool->n_clamped + pool->n_ablated == grid->count) {
    basin_canvas_outline(canvas, basin_rect_inset(grid->rect, -width, -width), width, width,
                         canvas->palette->clamp);
    return;
  }
  width = cell < 12 ? 1 : width;
  for (guint u = 0; cell >= 3 && u < grid->count; u++) {
    if (pool->clamped[u]) {
      BasinRect rect = basin_rect_inset(basin_grid_get_cell(grid, u), width / 2, width / 2);
      cairo_rectangle(canvas->cr, rect.x, rect.y, rect.width, rect.height);
    }
  }
  basin_canvas_stroke(canvas, BASIN_LINE_SOLID, width, canvas->palette->clamp);
}

static void draw_cell_text(const BasinPoolScene *pool, guint u, BasinRect cell,
                           const BasinCanvas *canvas) {
  BasinPoint centre = basin_rect_get_centre(cell);
  gboolean large = cell.width >= 5 * canvas->em;
  BasinColor fill = isnan(pool->shown[u])
                        ? canvas->palette->panel
                        : basin_scale_get_color(&pool->scale, &canvas->look, pool->shown[u]);
  BasinText style = {large ? 1 : BASIN_SMALL,
                     FALSE,
                     basin_color_get_contrast(fill),
                     0.5,
                     0.5,
                     .width = cell.width - 0.35 * canvas->em,
                     .lines = 2};
  if (pool->pool->labels) {
    /* Without room for the number, the label carries its sign. */
    g_autofree char *label = g_strconcat(
        !large && pool->shown[u] < 0.1 * pool->scale.low ? "−" : "", pool->pool->labels[u], NULL);
    basin_canvas_text(canvas, label, centre.x, centre.y - (large ? 0.65 * canvas->em : 0), &style);
    centre.y += 1.25 * canvas->em;
  }
  if ((large || !pool->pool->labels) && !isnan(pool->shown[u]))
    basin_canvas_text(canvas, basin_number_format_fixed(pool->shown[u], 2).text, centre.x, centre.y,
                      &style);
}

/* A few active units among very many would be specks, so they are drawn larger than their cells. */
static void magnify_sparse_units(const BasinPoolScene *pool, const BasinGrid *grid,
                                 const BasinCanvas *canvas) {
  enum {
    MOST = 200
  };
  guint active[MOST], count = 0;
  double radius = 0.3 * canvas->em;
  if (grid->rect.width / grid->columns > radius / 2)
    return;
  for (guint u = 0; u < grid->count; u++) {
    if (!(fabsf(pool->shown[u]) > 0))
      continue;
    if (count == MOST)
      return;
    active[count++] = u;
  }
  while (count-- > 0)
    basin_canvas_marker(
        canvas, BASIN_MARKER_CIRCLE,
        basin_rect_get_centre(basin_grid_get_cell(grid, active[count])), radius,
        basin_scale_get_color(&pool->scale, &canvas->look, pool->shown[active[count]]));
}

static void draw_units(const BasinPoolScene *pool, const BasinGrid *grid,
                       const BasinCanvas *canvas) {
  const BasinPalette *palette = canvas->palette;
  double cell = grid->rect.width / grid->columns;
  gboolean marked = cell >= SMALLEST_MARKED_CELL;
  g_autofree guint32 *pixels = g_new(guint32, grid->count);
  basin_scale_fill_pixels(&pool->scale, &canvas->look, pool->shown, grid->count, pixels);
  guint32 dead =
      basin_color_to_pixel(basin_color_mix(palette->panel, palette->damage, marked ? 0.15 : 1));
  gboolean any_blank = FALSE;
  for (guint u = 0; u < grid->count; u++) {
    any_blank |= isnan(pool->shown[u]);
    if (pool->ablated[u])
      pixels[u] = dead;
    else if (isnan(pool->shown[u]))
      pixels[u] = basin_color_to_pixel(palette->panel);
  }
  basin_grid_paint_pixels(grid, canvas, pixels);
  basin_grid_rule(grid, canvas, any_blank ? palette->rule : palette->panel);
  const gboolean written = cell >= BASIN_LABELLED_CELL * canvas->em;
  if (!written)
    basin_grid_mark_signs(grid, canvas, &pool->scale, pool->shown);
  if (any_blank || canvas->look.high_contrast)
    basin_canvas_outline(canvas, basin_rect_inset(grid->rect, -0.5, -0.5), 0, 1, palette->rule);

  for (guint u = 0; marked && u < grid->count; u++) {
    BasinRect rect = basin_grid_get_cell(grid, u);
    BasinPoint centre = basin_rect_get_centre(rect);
    if (pool->ablated[u])
      basin_canvas_marker(canvas, BASIN_MARKER_CROSS, centre, 0.26 * cell, palette->damage);
    else if (written)
      draw_cell_text(pool, u, rect, canvas);
    else if (isnan(pool->shown[u]))
      basin_canvas_fill(canvas, (BasinRect){floor(centre.x) - 1, floor(centre.y) - 1, 2, 2}, 0,
                        palette->absent);
  }
  magnify_sparse_units(pool, grid, canvas);
  if (pool->n_clamped > 0)
    draw_clamps(pool, grid, canvas);
}

/* "Has a red breast" says more than "has eyes". That order also keeps still from tick to tick. */
static float get_interest(const BasinPoolScene *pool, guint unit) {
  return pool->rarity ? pool->rarity[unit] : fabsf(pool->shown[unit]);
}

/* The labels of the units that are past half the scale. */
static void draw_notes(const BasinNetworkScene *scene, const BasinPoolScene *pool, BasinRect room,
                       const BasinCanvas *canvas) {
  enum {
    MOST = 12
  };
  guint strongest[MOST + 1], count = 0;
  for (guint u = 0; u < pool->pool->units; u++) {
    if (!(fabsf(pool->shown[u]) > 0.5 * pool->scale.high) || scene->show == BASIN_SHOW_NET_INPUT)
      continue;
    guint i = count;
    for (; i > 0 && get_interest(pool, u) > get_interest(pool, strongest[i - 1]); i--)
      strongest[i] = strongest[i - 1];
    strongest[i] = u;
    count = MIN(count + 1, MOST);
  }
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    const char *sign = !pool->scale.diverging ? "" : pool->shown[strongest[i]] < 0 ? "−" : "+";
    g_string_append_printf(text, "%s%s%s", i > 0 ? ", " : "", sign,
                           pool->pool->labels[strongest[i]]);
  }
  basin_canvas_text(
      canvas, text->str, room.x + room.width / 2, room.y,
      &(BasinText){BASIN_SMALL, .across = 0.5, .width = room.width,
                   .lines = (guint)round(room.height / (BASIN_NOTE_LINE * canvas->em))});
}

static void draw_external(const BasinNetworkScene *scene, const BasinPoolScene *pool,
                          gboolean is_input, const BasinCard *card, const BasinCanvas *canvas) {
  const BasinPalette *palette = canvas->palette;
  const BasinGrid *grid = is_input ? &card->input : &card->target;
  BasinRect caption = is_input ? card->input_caption : card->target_caption;
  const float *values = !is_input                        ? pool->target
                        : pool->n_clamped + pool->n_soft ? pool->input
                                                         : NULL;
  BasinColor color = !values ? palette->muted : is_input ? palette->clamp : palette->target;
  basin_canvas_text(canvas, is_input ? _("input") : _("target"), caption.x,
                    caption.y + caption.height / 2,
                    &(BasinText){BASIN_SMALL, values != NULL, color, 0, 0.5, caption.width});
  if (!values) {
    BasinRect rect = basin_rect_inset(grid->rect, 0.5, 0.5);
    cairo_rectangle(canvas->cr, rect.x, rect.y, rect.width, rect.height);
    basin_canvas_stroke(canvas, BASIN_LINE_DASHED, 1, palette->rule);
    return;
  }
  g_autofree guint32 *pixels = g_new(guint32, grid->count);
  basin_scale_fill_pixels(&pool->activation_scale, &canvas->look, values, grid->count, pixels);
  for (guint u = 0; u < grid->count; u++) {
    if (isnan(values[u]))
      pixels[u] = basin_color_to_pixel(palette->panel);
    else if (is_input && !pool->clamped[u])
      basin_scale_fill_pixels(&scene->soft_scale, &canvas->look, &values[u], 1, &pixels[u]);
  }
  basin_grid_paint_pixels(grid, canvas, pixels);
  basin_grid_rule(grid, canvas, palette->panel);
  basin_canvas_outline(canvas, basin_rect_inset(grid->rect, -0.5, -0.5), 0, 1, color);
}

static void ring_unit(const BasinGrid *grid, guint unit, BasinColor color, double grow,
                      const BasinCanvas *canvas) {
  BasinRect rect = basin_rect_inset(basin_grid_get_cell(grid, unit), -grow, -grow);
  basin_canvas_outline(canvas, rect, 2, 5 * canvas->line, canvas->palette->background);
  basin_canvas_outline(canvas, rect, 2, 2.5 * canvas->line, color);
}

void basin_network_scene_draw_pool(const BasinNetworkScene *scene, guint pool,
                                   const BasinCard *card, const BasinCanvas *canvas) {
  const BasinPalette *palette = canvas->palette;
  const BasinPoolScene *self = &scene->pools[pool];
  double radius = 0.6 * canvas->em;
  gboolean damaged = self->damage || self->n_ablated > 0;
  if (self->selected && !canvas->look.exported)
    basin_canvas_outline(canvas, card->frame, radius, 0.6 * canvas->em,
                         basin_color_fade(palette->accent, 0.55));
  basin_canvas_fill(canvas, card->frame, radius, palette->panel);
  basin_canvas_outline(canvas, basin_rect_inset(card->frame, 0.5, 0.5), radius,
                       damaged ? 1.5 * canvas->line : 1, damaged ? palette->damage : palette->rule);
  draw_title(self, card->title, canvas);
  draw_units(self, &card->units, canvas);
  if (card->notes.width > 0)
    draw_notes(scene, self, card->notes, canvas);
  if (card->input.rect.width > 0)
    draw_external(scene, self, TRUE, card, canvas);
  if (card->target.rect.width > 0)
    draw_external(scene, self, FALSE, card, canvas);
  if (card->scale.width > 0)
    basin_legend_draw_scale(canvas, &self->scale, "", card->scale);

  for (guint i = 0; i < scene->selected_units->len; i++) {
    BasinUnit unit = g_array_index(scene->selected_units, BasinUnit, i);
    if (unit.pool == pool)
      ring_unit(&card->units, unit.unit, palette->accent, 0, canvas);
  }
  if (scene->has_focus && scene->focus.pool == pool)
    ring_unit(&card->units, scene->focus.unit, palette->text, 1.5 * canvas->line, canvas);
}

/* The point `distance` from `from` towards `to`, but no farther than `most` of the way. */
static BasinPoint go(BasinPoint from, BasinPoint to, double distance, double most) {
  double share = MIN(distance / MAX(hypot(to.x - from.x, to.y - from.y), 1e-9), most);
  return (BasinPoint){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

static void trace_route(cairo_t *cr, const BasinRoute *route, double radius, double short_by) {
  const BasinPoint *points = route->points;
  guint last = route->n_points - 1;
  cairo_move_to(cr, points[0].x, points[0].y);
  for (guint i = 1; i < last; i++) {
    BasinPoint in = go(points[i], points[i - 1], radius, 0.5);
    BasinPoint out = go(points[i], points[i + 1], radius, 0.5);
    BasinPoint a = go(in, points[i], radius, 0.6), b = go(out, points[i], radius, 0.6);
    cairo_line_to(cr, in.x, in.y);
    cairo_curve_to(cr, a.x, a.y, b.x, b.y, out.x, out.y);
  }
  BasinPoint end = go(points[last], points[last - 1], short_by, 0.5);
  cairo_line_to(cr, end.x, end.y);
}

void basin_network_scene_draw_projection(const BasinNetworkScene *scene, guint projection,
                                         const BasinRoute *route, const BasinCanvas *canvas) {
  const BasinPalette *palette = canvas->palette;
  const BasinProjectionScene *self = &scene->projections[projection];
  double em = canvas->em, head = 0.75 * em;
  const gboolean selected = self->selected && !canvas->look.exported;
  BasinColor color = self->damage ? palette->damage : selected ? palette->accent : palette->muted;
  if (selected) {
    trace_route(canvas->cr, route, em, 0);
    basin_canvas_stroke(canvas, BASIN_LINE_SOLID, 0.7 * em,
                        basin_color_fade(palette->accent, 0.35));
  }
  trace_route(canvas->cr, route, em, 0.7 * head);
  basin_canvas_stroke(canvas, self->damage ? BASIN_LINE_DASHED : BASIN_LINE_SOLID, 0.14 * em,
                      color);
  basin_canvas_arrowhead(canvas, route->points[route->n_points - 2],
                         route->points[route->n_points - 1], head, color);
}

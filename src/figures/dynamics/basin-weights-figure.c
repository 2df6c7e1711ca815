#include "figures/dynamics/basin-weights-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "figures/basin-grid.h"
#include "figures/basin-plot.h"
#include "network/basin-kind.h"

/* The scale and the histogram come from evenly spaced links past this many. */
#define MOST_SAMPLED 60000
#define SMALLEST_HINTON_CELL 4
enum {
  BINS = 41
};

typedef struct {
  guint first, count;
} Range;

/* A projection as last drawn. */
typedef struct {
  BasinRect rect;
  Range senders, receivers;
} Tile;

typedef struct {
  BasinFigure figure;
  BasinWeightsView view; /* holds references and copies */
  guint first, end;      /* the projections shown */
  BasinScale scale;
  BasinScale *own_scales; /* [projection], if one scale would leave some blank; else NULL */
  gsize n_links, n_severed, n_absent;
  BasinPlot *histogram;
  Tile *tiles; /* [projection] */
} WeightsFigure;

char *basin_weights_dup_change_title(const BasinTrace *trace, guint first_state) {
  return g_strdup_printf(_("Weight changes from “%s”, states %u to %u"), trace->patterns[0]->name,
                         MAX(first_state, 1), trace->ticks);
}

static Range get_range(guint total, double level, double start) {
  guint count = (guint)MAX(ceil(total * exp2(-level)), 1);
  return (Range){(guint)MIN(round(start * total), total - count), count};
}

static gboolean is_present(const BasinWeights *weights, guint projection, gsize link) {
  const guint8 *present = weights->projections[projection].present;
  return !present || present[link];
}

static gboolean is_severed(const WeightsFigure *self, guint projection, gsize link) {
  return !is_present(self->view.weights, projection, link) && self->view.intact &&
         is_present(self->view.intact, projection, link);
}

static const char *get_quantity(const WeightsFigure *self) {
  return self->view.change ? _("Change") : _("Weight");
}

static const BasinScale *get_scale(const WeightsFigure *self, guint projection) {
  return self->own_scales ? &self->own_scales[projection] : &self->scale;
}

static gboolean uses_hinton(const WeightsFigure *self, const Tile *tile) {
  return self->view.hinton && tile->rect.width >= SMALLEST_HINTON_CELL * tile->senders.count &&
         tile->rect.height >= SMALLEST_HINTON_CELL * tile->receivers.count;
}

/* The link in a cell of a grid that may have fewer cells than the tile has links. */
static gsize get_link(const WeightsFigure *self, guint j, guint columns, guint rows, gsize column,
                      gsize row) {
  const Tile *tile = &self->tiles[j];
  gsize sender = tile->senders.first + column * tile->senders.count / columns;
  gsize receiver = tile->receivers.first + row * tile->receivers.count / rows;
  return sender * self->view.weights->projections[j].receivers + receiver;
}

/* Negative ones are hollow. */
static void draw_squares(const BasinScale *scale, const BasinGrid *grid, const float *values,
                         const BasinCanvas *canvas) {
  for (int sign = -1; sign <= 1; sign += 2) {
    basin_canvas_set_color(canvas,
                           basin_scale_get_color(scale, &canvas->look, 0.85 * sign * scale->high));
    for (guint i = 0; i < grid->count; i++) {
      /* A row at a time, which cairo fills faster than all at once. */
      if (i % grid->columns == 0)
        cairo_fill(canvas->cr);
      BasinRect cell = basin_grid_get_cell(grid, i);
      if (!(sign * values[i] > 0))
        continue;
      double side =
          (MIN(cell.width, cell.height) - 0.5) * sqrt(MIN(sign * values[i] / scale->high, 1));
      cell = basin_rect_inset(cell, (cell.width - side) / 2, (cell.height - side) / 2);
      cairo_rectangle(canvas->cr, cell.x, cell.y, cell.width, cell.height);
      /* Traced the other way round, it cuts a hole. */
      BasinRect hole = basin_rect_inset(cell, side / 5, side / 5);
      if (sign < 0)
        cairo_rectangle(canvas->cr, hole.x + hole.width, hole.y, -hole.width, hole.height);
    }
    cairo_fill(canvas->cr);
  }
}

/* Says whether the cells are large enough for that. */
static gboolean write_values(const BasinScale *scale, const BasinGrid *grid, const float *values,
                             const BasinCanvas *canvas) {
  const BasinRect cell = basin_grid_get_cell(grid, 0);
  if (cell.width < 4.2 * canvas->em || cell.height < 1.3 * canvas->em)
    return FALSE;
  for (guint i = 0; i < grid->count; i++) {
    const BasinPoint at = basin_rect_get_centre(basin_grid_get_cell(grid, i));
    const BasinColor fill = basin_scale_get_color(scale, &canvas->look, values[i]);
    if (!isnan(values[i]))
      basin_canvas_text(canvas, basin_number_format(values[i]).text, at.x, at.y,
                        &(BasinText){BASIN_SMALL, FALSE, basin_color_get_contrast(fill), 0.5, 0.5});
  }
  return TRUE;
}

static float get_weight(const BasinProjectionWeights *links, gsize link) {
  return basin_projection_weights_get(links, link / links->receivers, link % links->receivers);
}

/* Names a unit, or a group of them that share their weights. */
static char *dup_end_label(const BasinModel *model, guint pool, guint index) {
  guint group = basin_model_get_group_size(model, pool);
  return group == 1 ? basin_pool_dup_label(&model->pools[pool], index)
                    : g_strdup_printf("%s %u–%u", model->pools[pool].name, index * group + 1,
                                      (index + 1) * group);
}

static void draw_links(const WeightsFigure *self, guint j, const BasinCanvas *canvas) {
  const BasinPalette *palette = canvas->palette;
  const Tile *tile = &self->tiles[j];
  guint columns = (guint)CLAMP(tile->rect.width, 1, tile->senders.count);
  guint rows = (guint)CLAMP(tile->rect.height, 1, tile->receivers.count);
  BasinGrid grid = {tile->rect, columns, columns * rows};
  g_autofree float *values = g_new0(float, grid.count);
  g_autofree guint32 *pixels = g_new(guint32, grid.count);
  g_autofree guint8 *severed = g_new0(guint8, grid.count);
  for (gsize column = 0; column < columns; column++) {
    for (gsize row = 0; row < rows; row++) {
      gsize link = get_link(self, j, columns, rows, column, row), i = row * columns + column;
      values[i] = is_present(self->view.weights, j, link)
                      ? get_weight(&self->view.weights->projections[j], link)
                      : NAN;
      severed[i] = is_severed(self, j, link);
    }
  }
  const BasinScale *scale = get_scale(self, j);
  basin_scale_fill_pixels(scale, &canvas->look, values, grid.count, pixels);
  gboolean hinton = uses_hinton(self, tile);
  guint32 cut = basin_color_to_pixel(palette->text),
          empty = basin_color_to_pixel(palette->background);
  guint32 panel = basin_color_to_pixel(palette->panel);
  for (guint i = 0; i < grid.count; i++)
    pixels[i] = isnan(values[i]) && !severed[i] ? empty
                : hinton                        ? panel
                : severed[i]                    ? cut
                                                : pixels[i];
  basin_grid_paint_pixels(&grid, canvas, pixels);
  basin_grid_rule(&grid, canvas, basin_color_fade(palette->background, 0.6));
  if (hinton)
    draw_squares(scale, &grid, values, canvas);
  else if (!write_values(scale, &grid, values, canvas))
    basin_grid_mark_signs(&grid, canvas, scale, values);
  /* Here a filled cell would read as a large weight. */
  for (guint i = 0; hinton && i < grid.count; i++) {
    BasinRect cell = basin_grid_get_cell(&grid, i);
    if (severed[i])
      basin_canvas_marker(canvas, BASIN_MARKER_CROSS, basin_rect_get_centre(cell),
                          0.38 * MIN(cell.width, cell.height), palette->text);
  }
  basin_canvas_outline(canvas, basin_rect_inset(tile->rect, -0.5, -0.5), 0, 1, palette->rule);
}

static char *dup_unit_name(const BasinPool *pool, guint unit) {
  return pool->labels ? g_strdup(pool->labels[unit]) : g_strdup_printf("%u", unit + 1);
}

static double measure_names(const BasinPool *pool, const BasinCanvas *canvas) {
  g_autofree char *last = dup_unit_name(pool, pool->units - 1);
  return basin_canvas_fit_labels(canvas, (const char *const *)(pool->labels ? pool->labels : &last),
                                 pool->labels ? pool->units : 1, 7.5 * canvas->em) +
         0.3 * canvas->em;
}

/* Along the bottom or the left of `area`, as many as fit. A group goes by its first unit. */
static void draw_names(const BasinCanvas *canvas, const BasinPool *pool, guint group, Range range,
                       BasinRect area, gboolean across, double depth) {
  double em = canvas->em, pitch = (across ? area.width : area.height) / range.count;
  BasinText style = {BASIN_SMALL, FALSE, canvas->palette->muted, 1, 0.5, depth, .upright = across};
  guint step = (guint)ceil((pool->labels ? 0.95 : 1.8) * em / MAX(pitch, 1e-3));
  for (guint i = 0; i < range.count; i += step) {
    g_autofree char *name = dup_unit_name(pool, (range.first + i) * group);
    double along = (i + 0.5) * pitch;
    BasinPoint at = across ? (BasinPoint){area.x + along, area.y + area.height}
                           : (BasinPoint){area.x, area.y + along};
    basin_canvas_fill(canvas,
                      across ? (BasinRect){floor(at.x), at.y, 1, 4}
                             : (BasinRect){at.x - 4, floor(at.y), 4, 1},
                      0, style.color);
    basin_canvas_text(canvas, name, at.x - (across ? 0 : 6), at.y + (across ? 6 : 0), &style);
  }
}

static void draw_one(WeightsFigure *self, guint j, const BasinCanvas *canvas, BasinRect room) {
  const BasinModel *model = self->view.model;
  const BasinPool *from = &model->pools[model->projections[j].from],
                  *to = &model->pools[model->projections[j].to];
  const double em = canvas->em, left = measure_names(to, canvas),
               below = measure_names(from, canvas);
  basin_rect_cut_left(&room, left + 1.8 * em);
  basin_rect_cut_bottom(&room, below + 1.8 * em);
  const BasinProjectionWeights *links = &self->view.weights->projections[j];
  BasinZoom zoom = self->view.zoom;
  Tile *tile = &self->tiles[j];
  *tile = (Tile){{round(room.x), round(room.y), round(room.width), round(room.height)},
                 get_range(links->senders, zoom.level, zoom.x),
                 get_range(links->receivers, zoom.level, zoom.y)};
  draw_links(self, j, canvas);
  draw_names(canvas, from, from->units / links->senders, tile->senders, tile->rect, TRUE, below);
  draw_names(canvas, to, to->units / links->receivers, tile->receivers, tile->rect, FALSE, left);
  BasinPoint centre = basin_rect_get_centre(room);
  g_autofree char *senders = g_strdup_printf(_("Senders: %s"), from->name);
  g_autofree char *receivers = g_strdup_printf(_("Receivers: %s"), to->name);
  basin_canvas_text(canvas, senders, centre.x, room.y + room.height + below + 0.5 * em,
                    &(BasinText){BASIN_SMALL, .across = 0.5, .width = room.width});
  basin_canvas_text(
      canvas, receivers, room.x - left - 1.8 * em, centre.y,
      &(BasinText){BASIN_SMALL, .across = 0.5, .width = room.height, .upright = TRUE});
}

/* The histogram takes the last place. */
static void draw_all(WeightsFigure *self, const BasinCanvas *canvas, BasinRect room) {
  double em = canvas->em;
  BasinGrid places = {room, 1, self->end + 1};
  double best = 0;
  for (guint columns = 1; columns <= places.count; columns++) {
    double side = MIN(room.width / columns, room.height / ceil((double)places.count / columns));
    places.columns = side > best ? columns : places.columns;
    best = MAX(best, side);
  }
  for (guint j = 0; j < self->end; j++) {
    const BasinProjectionWeights *links = &self->view.weights->projections[j];
    BasinRect place = basin_rect_inset(basin_grid_get_cell(&places, j), 0.35 * em, 0.2 * em);
    g_autofree char *name = basin_model_dup_projection_name(self->view.model, j);
    if (place.height > 3 * em)
      basin_canvas_paragraph(canvas, name, (BasinText){BASIN_SMALL, TRUE}, &place);
    if (self->own_scales)
      basin_legend_draw_scale(canvas, &self->own_scales[j], "",
                              basin_rect_cut_bottom(&place, 1.4 * em));
    self->tiles[j] =
        (Tile){{round(place.x), round(place.y), round(place.width), round(place.height)},
               {0, links->senders},
               {0, links->receivers}};
    draw_links(self, j, canvas);
  }
  BasinRect last = basin_grid_get_cell(&places, self->end);
  last.width = room.x + room.width - last.x;
  basin_rect_cut_left(&last, 0.5 * em);
  basin_plot_draw(self->histogram, canvas, last);
}

static char *dup_title(const WeightsFigure *self) {
  if (self->view.change)
    return g_strdup(self->view.change);
  return self->view.projection < 0 ? g_strdup(_("All projections"))
                                   : basin_model_dup_projection_name(self->view.model, self->first);
}

static char *dup_counts(const WeightsFigure *self) {
  guint links = (guint)self->n_links;
  if (self->n_severed == 0)
    return g_strdup_printf(ngettext("%u link", "%u links", links), links);
  return g_strdup_printf(ngettext("%u of %u link severed", "%u of %u links severed", links),
                         (guint)self->n_severed, links);
}

static void draw_legend(const WeightsFigure *self, const BasinCanvas *canvas, BasinRect line) {
  gboolean squares = FALSE, colours = FALSE;
  for (guint j = self->first; j < self->end; j++)
    *(uses_hinton(self, &self->tiles[j]) ? &squares : &colours) = TRUE;
  if (colours && !self->own_scales)
    basin_rect_cut_right(
        &line, basin_legend_draw_scale(canvas, &self->scale, get_quantity(self), line).width);
  g_autofree char *positive = self->own_scales
                                  ? g_strdup(_("Area shows size"))
                                  : g_strdup_printf(_("Area shows size, up to %s"),
                                                    basin_number_format(self->scale.high).text);
  BasinLegendKey keys[5];
  guint count = 0;
  if (squares) {
    keys[count++] = (BasinLegendKey){
        _("Negative"), BASIN_KEY_FRAME,
        basin_scale_get_color(&self->scale, &canvas->look, 0.85 * self->scale.low)};
    keys[count++] = (BasinLegendKey){
        _("Positive"), BASIN_KEY_PATCH,
        basin_scale_get_color(&self->scale, &canvas->look, 0.85 * self->scale.high)};
  }
  if (self->n_severed > 0)
    keys[count++] = (BasinLegendKey){_("Severed"), colours ? BASIN_KEY_PATCH : BASIN_KEY_SERIES,
                                     canvas->palette->text, BASIN_LINE_NONE, BASIN_MARKER_CROSS};
  if (self->n_absent > 0)
    keys[count++] = (BasinLegendKey){_("No link"), BASIN_KEY_FRAME, canvas->palette->rule};
  const char *hint = self->view.projection < 0 ? _("Choose one projection to see squares")
                                               : _("Zoom in to see squares");
  if (self->view.hinton)
    keys[count++] =
        (BasinLegendKey){squares ? positive : hint, BASIN_KEY_SERIES, .line = BASIN_LINE_NONE};
  basin_legend_draw(canvas, keys, count, line);
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  WeightsFigure *self = (WeightsFigure *)figure;
  double em = canvas->em;
  BasinRect room = basin_canvas_get_room(canvas);
  if (self->end == 0) {
    basin_canvas_notice(canvas, _("This model has no projections."), room);
    return;
  }
  g_autofree char *title = dup_title(self), *counts = dup_counts(self);
  BasinRect line = basin_rect_cut_top(&room, 1.9 * em);
  BasinText style = {1, self->n_severed > 0,
                     self->n_severed > 0 ? canvas->palette->damage : canvas->palette->muted, 1};
  basin_rect_cut_right(
      &line,
      basin_canvas_text(canvas, counts, line.x + line.width, line.y + 0.15 * em, &style).width +
          em);
  basin_canvas_paragraph(canvas, title, (BasinText){1.15, TRUE}, &line);
  BasinRect legend = basin_rect_cut_bottom(&room, 1.4 * em);
  basin_rect_cut_bottom(&room, 0.3 * em);
  if (self->view.projection < 0) {
    basin_canvas_paragraph(canvas, _("In each, a column is a sender and a row is a receiver."),
                           (BasinText){BASIN_SMALL, .color = canvas->palette->muted}, &room);
    draw_all(self, canvas, basin_rect_inset(room, -0.35 * em, 0));
  } else {
    BasinRect side = basin_rect_cut_right(&room, MIN(14 * em, room.width / 3.4));
    basin_rect_cut_right(&room, em);
    draw_one(self, self->first, canvas, room);
    basin_plot_draw(self->histogram, canvas, basin_rect_cut_top(&side, 15 * em));
  }
  draw_legend(self, canvas, legend);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const WeightsFigure *self = (const WeightsFigure *)figure;
  const BasinModel *model = self->view.model;
  for (guint j = self->first; j < self->end; j++) {
    const Tile *tile = &self->tiles[j];
    if (!basin_rect_contains(tile->rect, x, y))
      continue;
    double across = (x - tile->rect.x) / tile->rect.width,
           down = (y - tile->rect.y) / tile->rect.height;
    guint sender = tile->senders.first + (guint)(across * tile->senders.count);
    guint receiver = tile->receivers.first + (guint)(down * tile->receivers.count);
    const BasinProjectionWeights *links = &self->view.weights->projections[j];
    gsize link = (gsize)sender * links->receivers + receiver;
    g_autofree char *from = dup_end_label(model, model->projections[j].from, sender);
    g_autofree char *to = dup_end_label(model, model->projections[j].to, receiver);
    g_autofree char *value =
        is_present(self->view.weights, j, link)
            ? g_strdup_printf("%s: %s", get_quantity(self),
                              basin_number_format(get_weight(links, link)).text)
            : g_strdup(is_severed(self, j, link) ? _("Severed") : _("No link"));
    return (BasinPick){BASIN_PICK_LINK,
                       j,
                       sender,
                       receiver,
                       .x = across,
                       .y = down,
                       .text = g_strdup_printf("%s → %s\n%s", from, to, value)};
  }
  return basin_plot_pick(self->histogram, x, y);
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const WeightsFigure *self = (const WeightsFigure *)figure;
  const BasinModel *model = self->view.model;
  BasinTable *table =
      basin_table_new((const char *[]){"from", "sender", "to", "receiver",
                                       self->view.change ? "change" : "weight", "severed", NULL});
  for (guint j = self->first; j < self->end; j++) {
    const BasinProjectionWeights *links = &self->view.weights->projections[j];
    for (guint sender = 0; sender < links->senders; sender++) {
      for (guint receiver = 0; receiver < links->receivers; receiver++) {
        gsize link = (gsize)sender * links->receivers + receiver;
        if (!is_present(self->view.weights, j, link) && !is_severed(self, j, link))
          continue;
        basin_table_add_text(table, model->pools[model->projections[j].from].name);
        basin_table_add_number(table, sender + 1);
        basin_table_add_text(table, model->pools[model->projections[j].to].name);
        basin_table_add_number(table, receiver + 1);
        basin_table_add_float(table, get_weight(links, link));
        basin_table_add_number(table, is_severed(self, j, link));
      }
    }
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const WeightsFigure *self = (const WeightsFigure *)figure;
  g_autofree char *title = dup_title(self), *counts = dup_counts(self);
  return g_strdup_printf("%s: %s.", title, counts);
}

static void clear(BasinFigure *figure) {
  WeightsFigure *self = (WeightsFigure *)figure;
  basin_model_unref((BasinModel *)self->view.model);
  basin_weights_unref((BasinWeights *)self->view.weights);
  if (self->view.intact)
    basin_weights_unref((BasinWeights *)self->view.intact);
  g_free((char *)self->view.change);
  basin_plot_free(self->histogram);
  g_free(self->tiles);
  g_free(self->own_scales);
}

/* Of projections `first` to `end` - 1. */
static GArray *dup_sample(const BasinWeights *weights, guint first, guint end, gsize stride) {
  GArray *sample = g_array_new(FALSE, FALSE, sizeof(float));
  for (guint j = first; j < end; j++) {
    const BasinProjectionWeights *links = &weights->projections[j];
    for (gsize link = 0; link < (gsize)links->senders * links->receivers; link += stride)
      if (is_present(weights, j, link) && isfinite(links->values[link]))
        g_array_append_vals(sample, &links->values[link], 1);
  }
  return sample;
}

static void make_histogram(WeightsFigure *self, const GArray *sample) {
  const float *values = (const float *)sample->data;
  double reach = basin_scale_around_zero(basin_values_get_reach(values, sample->len, 0)).high;
  double centres[BINS], shares[BINS] = {0}, width = 2 * reach / BINS;
  for (guint bin = 0; bin < BINS; bin++)
    centres[bin] = -reach + (bin + 0.5) * width;
  for (guint i = 0; i < sample->len; i++)
    shares[(guint)CLAMP((values[i] + reach) / width, 0, BINS - 1)] += 1.0 / sample->len;
  self->histogram = basin_plot_new(&(BasinAxis){get_quantity(self), -reach, reach},
                                   &(BasinAxis){_("Share of links"), .percent = TRUE});
  basin_plot_add(self->histogram, &(BasinSeries){NULL, BINS, centres, shares,
                                                 .ink = BASIN_INK_MUTED, .bar_width = width});
}

/* Damage changes the colours, not the scale. */
static BasinScale choose_scale(const BasinWeightsView *view, guint first, guint end, gsize stride) {
  g_autoptr(GArray) shown = dup_sample(view->weights, first, end, stride);
  g_autoptr(GArray) sizes =
      dup_sample(view->intact && !view->change ? view->intact : view->weights, first, end, stride);
  guint count = 0;
  for (guint i = 0; i < sizes->len; i++)
    if (g_array_index(sizes, float, i) != 0)
      g_array_index(sizes, float, count++) = fabsf(g_array_index(sizes, float, i));
  BasinScale scale = basin_scale_for_most((float *)sizes->data, count, 0.99);
  scale.open_ended |= basin_values_get_reach((float *)shown->data, shown->len, 0) > scale.high;
  return scale;
}

static void measure(WeightsFigure *self) {
  const BasinWeightsView *view = &self->view;
  const BasinWeights *before = view->intact ? view->intact : view->weights;
  gsize cells = 0, remaining = 0;
  for (guint j = self->first; j < self->end; j++) {
    cells += (gsize)before->projections[j].senders * before->projections[j].receivers;
    self->n_links += basin_projection_weights_count_links(&before->projections[j]);
    remaining += basin_projection_weights_count_links(&view->weights->projections[j]);
  }
  self->n_severed = self->n_links - MIN(remaining, self->n_links);
  self->n_absent = cells - self->n_links;

  gsize stride = cells > MOST_SAMPLED ? g_spaced_primes_closest(cells / MOST_SAMPLED) : 1;
  g_autoptr(GArray) sample = dup_sample(view->weights, self->first, self->end, stride);
  make_histogram(self, sample);
  self->scale = choose_scale(view, self->first, self->end, stride);
  /* A memory's encoders and decoders can differ ten thousandfold. */
  if (view->projection >= 0 || view->model->kind->settles)
    return;
  g_autofree BasinScale *own = g_new(BasinScale, self->end);
  gboolean blank = FALSE;
  for (guint j = 0; j < self->end; j++) {
    own[j] = choose_scale(view, j, j + 1, stride);
    blank |= 5 * own[j].high < self->scale.high;
  }
  self->own_scales = blank ? g_steal_pointer(&own) : NULL;
}

BasinFigure *basin_weights_figure_new(const BasinWeightsView *view) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  WeightsFigure *self = basin_figure_new(&class, sizeof *self);
  self->view = *view;
  self->view.model = basin_model_ref(view->model);
  self->view.weights = basin_weights_ref(view->weights);
  self->view.intact = view->intact ? basin_weights_ref(view->intact) : NULL;
  self->view.change = g_strdup(view->change);
  self->first = MAX(view->projection, 0);
  self->end = view->projection < 0 ? view->model->n_projections : self->first + 1;
  self->tiles = g_new0(Tile, view->model->n_projections);
  measure(self);
  return &self->figure;
}

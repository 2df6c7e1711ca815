#include "figures/basin-network-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "analysis/tasks/basin-readout.h"
#include "figures/basin-legend.h"
#include "figures/basin-network-scene.h"

typedef struct {
  BasinFigure figure;
  BasinNetworkScene scene;
  gboolean has_readout, compact;
  BasinReadout readout;
  char *caption;
  BasinNetworkLayout *layout; /* as last drawn */
} NetworkFigure;

static char *dup_answer(const NetworkFigure *self) {
  const BasinReadout *readout = &self->readout;
  if (readout->response)
    return g_strdup_printf(readout->given ? _("Is given “%s”") : _("Says “%s”"), readout->response);
  return g_strdup(self->scene.state < self->scene.trace->ticks ? _("No answer yet")
                                                               : _("No answer"));
}

static char *dup_moment(const BasinNetworkScene *scene) {
  return g_strdup_printf(_("Pattern “%s”, state %u of %u"),
                         scene->trace->patterns[scene->pattern]->name, scene->state,
                         scene->trace->ticks);
}

/* A near miss is not held against a network that is still settling. */
static gboolean is_wrong(const NetworkFigure *self) {
  const BasinReadout *readout = &self->readout;
  return readout->response && !basin_readout_is_right(readout) &&
         (g_strcmp0(readout->response, readout->expected) != 0 ||
          self->scene.state == self->scene.trace->ticks);
}

/* NULL if there is nothing to judge. */
static char *dup_verdict(const NetworkFigure *self) {
  const BasinReadout *readout = &self->readout;
  if (readout->given && readout->response)
    return NULL;
  if (basin_readout_is_right(readout))
    return g_strdup(_("✓ right"));
  if (!readout->expected)
    return NULL;
  if (g_strcmp0(readout->response, readout->expected) != 0)
    return g_strdup_printf(is_wrong(self) ? _("✗ should be “%s”") : _("should be “%s”"),
                           readout->expected);
  if (is_wrong(self) && self->compact)
    return g_strconcat("✗ ", readout->faults, NULL);
  /* Translators: a list of units, with − before those missing and + before those too many. */
  return g_strdup_printf(is_wrong(self) ? _("✗ nearly; wrong units: %s")
                                        : _("units still wrong: %s"),
                         readout->faults);
}

static void draw_readout(const NetworkFigure *self, const BasinCanvas *canvas, BasinRect room) {
  const BasinReadout *readout = &self->readout;
  const BasinPalette *palette = canvas->palette;
  double em = canvas->em, middle = room.y + room.height / 2;
  g_autofree char *answer = dup_answer(self);
  BasinText style = {room.width > 30 * em ? 1.9 : 1.45,
                     TRUE,
                     readout->response ? palette->text : palette->muted,
                     0,
                     0.5,
                     room.width};
  BasinRect said = basin_canvas_text(canvas, answer, room.x, middle, &style);
  if (readout->given && readout->response)
    return;
  basin_rect_cut_left(&room, said.width + 0.6 * em);
  middle += (style.size - 1) * 0.3 * em;

  if (readout->response && room.width > 2.5 * em) {
    BasinRect strength =
        basin_canvas_text(canvas, basin_number_format_fixed(readout->strength, 2).text, room.x,
                          middle, &(BasinText){.color = palette->muted, .down = 0.5});
    basin_rect_cut_left(&room, strength.width + 0.7 * em);
  }
  g_autofree char *verdict = dup_verdict(self);
  if (!verdict || room.width < 3 * em)
    return;
  const gboolean right = basin_readout_is_right(readout), wrong = is_wrong(self);
  BasinColor color = right ? palette->good : wrong ? palette->damage : palette->muted;
  basin_canvas_text(canvas, verdict, room.x, middle,
                    &(BasinText){1, right || wrong, color, 0, 0.5, room.width});
}

static void draw_heading(const NetworkFigure *self, const BasinCanvas *canvas, BasinRect *room) {
  double em = canvas->em;
  BasinRect line = basin_rect_cut_top(room, 1.3 * em);
  g_autofree char *moment = dup_moment(&self->scene);
  const char *damage = self->scene.damage;
  BasinText style = {BASIN_SMALL, FALSE, canvas->palette->muted,
                     .width = line.width * (damage ? 0.5 : 1)};
  if (self->caption)
    style = (BasinText){1, TRUE, damage ? canvas->palette->damage : canvas->palette->text,
                        .width = style.width};
  BasinRect used =
      basin_canvas_text(canvas, self->caption ? self->caption : moment, line.x, line.y, &style);
  if (damage)
    basin_canvas_text(canvas, damage, line.x + line.width, line.y,
                      &(BasinText){BASIN_SMALL, !self->caption, canvas->palette->damage,
                                   .across = 1, .width = line.width - used.width - em});
  if (self->has_readout)
    draw_readout(self, canvas, basin_rect_cut_top(room, (room->width > 30 * em ? 2.4 : 2.1) * em));
}

static guint list_keys(const BasinNetworkScene *scene, const BasinPalette *palette,
                       BasinLegendKey *keys) {
  const BasinModel *model = scene->trace->model;
  gboolean clamped = FALSE, ablated = FALSE, damaged = FALSE, blank = FALSE;
  for (guint p = 0; p < model->n_pools; p++) {
    clamped |= scene->pools[p].n_clamped > 0;
    ablated |= scene->pools[p].n_ablated > 0;
    for (guint u = 0; !blank && u < model->pools[p].units; u++)
      blank = isnan(scene->pools[p].shown[u]);
  }
  for (guint j = 0; j < model->n_projections; j++)
    damaged |= scene->projections[j].damage != NULL;

  guint count = 0;
  if (damaged)
    keys[count++] =
        (BasinLegendKey){_("Damaged"), BASIN_KEY_SERIES, palette->damage, BASIN_LINE_DASHED};
  if (ablated)
    keys[count++] = (BasinLegendKey){_("Ablated"), BASIN_KEY_SERIES, palette->damage,
                                     BASIN_LINE_NONE, BASIN_MARKER_CROSS};
  if (clamped)
    keys[count++] = (BasinLegendKey){_("Clamped"), BASIN_KEY_FRAME, palette->clamp};
  if (blank)
    keys[count++] = (BasinLegendKey){scene->show == BASIN_SHOW_ERROR      ? _("No target")
                                     : scene->show >= BASIN_SHOW_INCOMING ? _("No link")
                                                                          : _("No value"),
                                     BASIN_KEY_FRAME, palette->absent};
  if (scene->selected_units->len > 0)
    keys[count++] = (BasinLegendKey){_("Pinned"), BASIN_KEY_FRAME, palette->accent};
  return count;
}

static void draw_scale(const BasinCanvas *canvas, const BasinScale *scale, const char *title,
                       BasinRect *room) {
  basin_rect_cut_right(room, basin_legend_draw_scale(canvas, scale, title, *room).width +
                                 1.2 * canvas->em);
}

void basin_network_figure_draw_legend(const BasinFigure *figure, const BasinCanvas *canvas,
                                      BasinRect *room) {
  const BasinNetworkScene *scene = &((const NetworkFigure *)figure)->scene;
  BasinRect first = basin_rect_cut_bottom(room, 1.4 * canvas->em);
  BasinRect second =
      basin_rect_cut_bottom(room, room->width < 36 * canvas->em ? 1.4 * canvas->em : 0);
  gboolean soft = FALSE, external = FALSE;
  const gboolean has_copies = !((const NetworkFigure *)figure)->compact;
  for (guint p = 0; has_copies && p < scene->trace->model->n_pools; p++) {
    soft |= scene->pools[p].n_soft > 0;
    external |= scene->pools[p].n_clamped > 0 || scene->pools[p].target;
  }
  if (scene->scale_per_pool) {
    BasinText style = {BASIN_SMALL, FALSE, canvas->palette->muted, 1, 0.5};
    g_autofree char *text =
        g_strdup_printf(_("%s, on each pool’s own scale"), basin_show_get_title(scene->show));
    BasinRect title =
        basin_canvas_text(canvas, text, first.x + first.width, first.y + first.height / 2, &style);
    basin_rect_cut_right(&first, title.width + canvas->em);
  } else {
    draw_scale(canvas, &scene->pools[0].scale, basin_show_get_title(scene->show), &first);
  }
  BasinRect *rest = second.height > 0 ? &second : &first;
  if (soft)
    draw_scale(canvas, &scene->soft_scale, _("Soft input"), rest);
  else if (external && scene->show != BASIN_SHOW_ACTIVATION && !scene->scale_per_pool)
    draw_scale(canvas, &BASIN_UNIT_SCALE, _("Input, target"), rest);
  BasinLegendKey keys[5];
  basin_legend_draw(canvas, keys, list_keys(scene, canvas->palette, keys), *rest);
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  NetworkFigure *self = (NetworkFigure *)figure;
  const BasinNetworkScene *scene = &self->scene;
  const BasinModel *model = scene->trace->model;
  double em = canvas->em;
  BasinRect room = basin_canvas_get_room(canvas);
  draw_heading(self, canvas, &room);
  if (!self->compact) {
    basin_network_figure_draw_legend(figure, canvas, &room);
    room = basin_rect_inset(room, 0, round(0.4 * em));
  }

  /* Where the cards' text alone would overflow, it shrinks. */
  BasinLayoutOptions options = {scene->scale_per_pool, self->compact};
  BasinCanvas fitted = *canvas;
  g_clear_pointer(&self->layout, basin_network_layout_free);
  while (fitted.em >= 4 &&
         !(self->layout = basin_network_layout_new(model, &fitted, room, options)))
    fitted.em = floor(fitted.em * 0.85);
  if (!self->layout) {
    basin_canvas_notice(canvas, _("There is too little room to draw the network."), room);
    return;
  }
  for (guint p = 0; p < model->n_pools; p++)
    basin_network_scene_draw_pool(scene, p, &self->layout->cards[p], &fitted);
  for (guint j = 0; j < model->n_projections; j++)
    basin_network_scene_draw_projection(scene, j, &self->layout->routes[j], &fitted);
}

static void append_value(GString *text, const char *title, float value) {
  if (!isnan(value))
    g_string_append_printf(text, "\n%s: %s", title, basin_number_format(value).text);
}

char *basin_network_figure_describe_unit(const BasinFigure *figure, BasinUnit unit) {
  const BasinNetworkScene *scene = &((const NetworkFigure *)figure)->scene;
  const BasinPoolScene *pool = &scene->pools[unit.pool];
  g_autofree char *label = basin_pool_dup_label(pool->pool, unit.unit);
  GString *text = g_string_new(label);
  if (pool->pool->labels)
    g_string_append_printf(text, " (%s %u)", pool->pool->name, unit.unit + 1);
  append_value(text, _("Activation"), basin_network_scene_get(scene, BASIN_FIELD_ACTIVATION, unit));
  append_value(text, _("Net input"), basin_network_scene_get(scene, BASIN_FIELD_NET_INPUT, unit));
  append_value(text, pool->clamped[unit.unit] ? _("Clamped to") : _("Soft input"),
               pool->input[unit.unit]);
  append_value(text, _("Target"), basin_network_scene_get(scene, BASIN_FIELD_TARGET, unit));
  if (scene->show > BASIN_SHOW_NET_INPUT)
    append_value(text, basin_show_get_title(scene->show), pool->shown[unit.unit]);
  if (pool->ablated[unit.unit])
    g_string_append_printf(text, "\n%s", _("Ablated"));
  return g_string_free(text, FALSE);
}

static BasinPick pick_in_card(const NetworkFigure *self, guint p, double x, double y) {
  const BasinCard *card = &self->layout->cards[p];
  const BasinGrid *grids[] = {&card->units, &card->input, &card->target};
  for (guint i = 0; i < G_N_ELEMENTS(grids); i++) {
    int unit = basin_grid_find(grids[i], x, y);
    if (unit >= 0)
      return (BasinPick){
          BASIN_PICK_UNIT,
          p,
          unit,
          i,
          .state = self->scene.state,
          .text = basin_network_figure_describe_unit(&self->figure, (BasinUnit){p, unit})};
  }
  const BasinPoolScene *pool = &self->scene.pools[p];
  g_autofree char *name =
      g_strdup_printf(ngettext("%s: %u unit", "%s: %u units", pool->pool->units), pool->pool->name,
                      pool->pool->units);
  return (BasinPick){BASIN_PICK_POOL, p, .text = g_strjoin("\n", name, pool->damage, NULL)};
}

gboolean basin_network_figure_drop_pool(const BasinFigure *figure, const BasinModel *model,
                                        guint pool, double x, double y, guint *layers,
                                        double *along) {
  const NetworkFigure *self = (const NetworkFigure *)figure;
  if (!self->layout || self->scene.trace->model != model)
    return FALSE;
  const gboolean in_columns = self->layout->in_columns;
  /* Even layers are those drawn, and odd ones the room around them. */
  guint layer = 1;
  for (guint p = 0; p < model->n_pools; p++) {
    const BasinRect frame = self->layout->cards[p].frame;
    const double depth =
        in_columns ? (x - frame.x) / frame.width : 1 - (y - frame.y) / frame.height;
    layers[p] = 2 * self->layout->cards[p].layer + 2;
    along[p] = in_columns ? frame.y + frame.height / 2 : frame.x + frame.width / 2;
    if (depth >= 0)
      layer = MAX(layer, layers[p] + (depth > 1));
  }
  layers[pool] = layer;
  along[pool] = in_columns ? y : x;
  return TRUE;
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const NetworkFigure *self = (const NetworkFigure *)figure;
  const BasinModel *model = self->scene.trace->model;
  BasinPick found = {0};
  if (!self->layout)
    return found;
  for (guint p = 0; p < model->n_pools; p++)
    if (basin_rect_contains(self->layout->cards[p].frame, x, y))
      return pick_in_card(self, p, x, y);

  double nearest = 0.9 * self->layout->em;
  for (guint j = 0; j < model->n_projections; j++) {
    double distance = basin_route_get_distance(&self->layout->routes[j], x, y);
    if (distance < nearest) {
      nearest = distance;
      found = (BasinPick){BASIN_PICK_PROJECTION, j};
    }
  }
  if (found.kind == BASIN_PICK_PROJECTION) {
    g_autofree char *name = basin_model_dup_projection_name(model, found.index);
    found.text = g_strjoin("\n", name, self->scene.projections[found.index].damage, NULL);
  }
  return found;
}

BasinUnit basin_network_figure_step(const BasinFigure *figure, BasinUnit from, int right,
                                    int down) {
  const NetworkFigure *self = (const NetworkFigure *)figure;
  if (!self->layout)
    return from;
  const BasinModel *model = self->scene.trace->model;
  BasinPoint start =
      basin_rect_get_centre(basin_grid_get_cell(&self->layout->cards[from.pool].units, from.unit));
  BasinUnit best = from;
  double least = INFINITY;
  for (guint p = 0; p < model->n_pools; p++) {
    for (guint u = 0; u < model->pools[p].units; u++) {
      BasinPoint at = basin_rect_get_centre(basin_grid_get_cell(&self->layout->cards[p].units, u));
      double ahead = (at.x - start.x) * right + (at.y - start.y) * down;
      double aside = fabs((at.x - start.x) * down - (at.y - start.y) * right);
      gboolean in_line = p != from.pool || aside < 0.01;
      if (ahead > 0.01 && in_line && ahead + 2 * aside < least) {
        least = ahead + 2 * aside;
        best = (BasinUnit){p, u};
      }
    }
  }
  return best;
}

static BasinTable *tabulate(const BasinFigure *figure) {
  static const char *const extras[] = {
      [BASIN_SHOW_ERROR] = "error",           [BASIN_SHOW_DELTA] = "delta",
      [BASIN_SHOW_INCOMING] = "weight_to",    [BASIN_SHOW_OUTGOING] = "weight_from",
      [BASIN_SHOW_DIFFERENCE] = "difference",
  };
  static const BasinField fields[] = {BASIN_FIELD_NET_INPUT, BASIN_FIELD_ACTIVATION,
                                      BASIN_FIELD_CLAMP, BASIN_FIELD_SOFT_INPUT,
                                      BASIN_FIELD_TARGET};
  const BasinNetworkScene *scene = &((const NetworkFigure *)figure)->scene;
  BasinTable *table =
      basin_table_new((const char *[]){"state", "pool", "unit", "label", "net_input", "activation",
                                       "clamp", "soft_input", "target", extras[scene->show], NULL});
  for (guint p = 0; p < scene->trace->model->n_pools; p++) {
    const BasinPool *pool = scene->pools[p].pool;
    for (guint u = 0; u < pool->units; u++) {
      basin_table_add_number(table, scene->state);
      basin_table_add_text(table, pool->name);
      basin_table_add_number(table, u + 1);
      basin_table_add_text(table, pool->labels ? pool->labels[u] : "");
      for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
        basin_table_add_float(table, basin_network_scene_get(scene, fields[i], (BasinUnit){p, u}));
      if (extras[scene->show])
        basin_table_add_float(table, scene->pools[p].shown[u]);
    }
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const NetworkFigure *self = (const NetworkFigure *)figure;
  g_autofree char *moment = dup_moment(&self->scene);
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, "%s.", moment);
  if (self->has_readout) {
    g_autofree char *answer = dup_answer(self);
    g_string_append_printf(text, " %s.", answer);
  }
  if (self->scene.damage)
    basin_prose_add(text, _("Damaged: %s."), self->scene.damage);
  if (is_wrong(self) && self->readout.faults)
    basin_prose_add(text, _("Wrong units: %s."), self->readout.faults);
  if (self->scene.has_focus) {
    g_autofree char *unit = basin_network_figure_describe_unit(figure, self->scene.focus);
    g_string_append_printf(text, "\n%s", unit);
  }
  return g_string_free(text, FALSE);
}

static void clear(BasinFigure *figure) {
  NetworkFigure *self = (NetworkFigure *)figure;
  basin_network_scene_clear(&self->scene);
  basin_readout_clear(&self->readout);
  g_free(self->caption);
  g_clear_pointer(&self->layout, basin_network_layout_free);
}

BasinFigure *basin_network_figure_new(const BasinNetworkView *view) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  NetworkFigure *self = basin_figure_new(&class, sizeof *self);
  basin_network_scene_init(&self->scene, view);
  self->caption = g_strdup(view->caption);
  self->compact = view->compact;
  self->has_readout = view->stored != NULL;
  if (view->stored)
    self->readout =
        basin_readout_take(view->trace, view->pattern, view->state, view->stored, view->task);
  return &self->figure;
}

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/dynamics/basin-update.h"
#include "figures/basin-grid.h"
#include "figures/dynamics/basin-unit-figures.h"
#include "network/basin-kind.h"

typedef struct {
  BasinFigure figure;
  BasinModel *model;
  guint state;
  BasinUnit unit;
  BasinUpdate update;
  BasinGrid rows; /* of senders, as last drawn */
} UpdateFigure;

static BasinNumber show(double value) {
  return basin_number_format_fixed(value, 2);
}

/* A term that follows another: "+ 1.20" or "− 1.20". */
static BasinNumber show_term(double value) {
  BasinNumber term;
  g_snprintf(term.text, sizeof term.text, "%s %s", value <= -0.005 ? "−" : "+",
             show(fabs(value)).text);
  return term;
}

static void add_averaging(const UpdateFigure *self, GStrvBuilder *lines) {
  const BasinUpdate *u = &self->update;
  double dt = 1.0 / self->model->ticks_per_interval;
  gboolean of_net = self->model->averaging == BASIN_AVERAGING_NET_INPUT;
  double fresh = of_net ? u->new_input : 1 / (1 + exp(-u->new_input));
  double before = of_net ? u->net_input_before : u->activation_before;
  double after = of_net ? u->net_input : u->activation;
  double noise = after - dt * fresh - (1 - dt) * before;
  g_autofree char *noise_term =
      fabs(noise) < 0.005 ? g_strdup("") : g_strdup_printf(_(" %s (noise)"), show_term(noise).text);
  g_autofree char *fresh_term = of_net
                                    ? g_strdup(show(fresh).text)
                                    : g_strdup_printf(_("logistic(%s)"), show(u->new_input).text);
  g_autofree char *numbers = g_strdup_printf(
      "= %s × %s + %s × %s%s = %s", basin_number_format(dt).text, fresh_term,
      basin_number_format(1 - dt).text, show(before).text, noise_term, show(after).text);
  g_strv_builder_add_many(lines,
                          of_net ? _("net input = dt × new + (1 − dt) × previous")
                                 : _("activation = dt × logistic(new) + (1 − dt) × previous"),
                          numbers, NULL);
}

/* Pairs of lines: words, then numbers. */
static GStrv dup_equations(const UpdateFigure *self) {
  const BasinUpdate *u = &self->update;
  g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
  const char *reason =
      u->kind == BASIN_UPDATE_ABLATED   ? _("Ablated, so its senders have no effect:")
      : u->kind == BASIN_UPDATE_CLAMPED ? _("Clamped, so its senders have no effect:")
      : u->kind == BASIN_UPDATE_INITIAL ? _("State 0 comes before any update:")
      : !self->model->kind->settles     ? _("At this state:")
                                        : NULL;
  if (reason) {
    g_autofree char *value = g_strdup_printf(_("activation = %s"), show(u->activation).text);
    g_strv_builder_add_many(lines, reason, value, NULL);
    if (u->kind == BASIN_UPDATE_FREE && u->contributions->len > 0) {
      g_autofree char *terms =
          g_strdup_printf("%s %s", show(u->bias).text, show_term(u->from_senders).text);
      g_strv_builder_add_many(lines, _("Its bias, and the sum of its senders:"), terms, NULL);
    }
    return g_strv_builder_end(lines);
  }
  gboolean soft = u->soft_input != 0;
  g_autofree char *sum = g_strdup_printf("= %s %s%s%s = %s", show(u->bias).text,
                                         soft ? show_term(u->soft_input).text : "", soft ? " " : "",
                                         show_term(u->from_senders).text, show(u->new_input).text);
  g_strv_builder_add_many(
      lines, soft ? _("new input = bias + soft input + senders") : _("new input = bias + senders"),
      sum, NULL);
  add_averaging(self, lines);
  if (self->model->averaging == BASIN_AVERAGING_NET_INPUT) {
    g_autofree char *squashed = g_strdup_printf(_("= logistic(%s) = %s"), show(u->net_input).text,
                                                show(u->activation).text);
    g_strv_builder_add_many(lines, _("activation = logistic(net input)"), squashed, NULL);
  }
  return g_strv_builder_end(lines);
}

static const BasinContribution *get_sender(const UpdateFigure *self, guint rank) {
  return &g_array_index(self->update.contributions, BasinContribution, rank);
}

static char *dup_sender_label(const UpdateFigure *self, guint rank) {
  BasinUnit sender = get_sender(self, rank)->sender;
  return basin_pool_dup_label(&self->model->pools[sender.pool], sender.unit);
}

static void draw_sender(const UpdateFigure *self, guint rank, const BasinCanvas *canvas) {
  const BasinContribution *sender = get_sender(self, rank);
  double em = canvas->em, largest = fmax(fabsf(get_sender(self, 0)->product), 1e-9);
  BasinRect row = basin_grid_get_cell(&self->rows, rank);
  double middle = basin_rect_get_centre(row).y;
  g_autofree char *label = dup_sender_label(self, rank);
  BasinRect name = basin_rect_cut_left(&row, MIN(0.44 * row.width, 11 * em));
  basin_canvas_text(canvas, label, name.x, middle,
                    &(BasinText){BASIN_SMALL, .down = 0.5, .width = name.width - 0.3 * em});
  basin_canvas_text(canvas, show_term(sender->product).text, row.x + row.width, middle,
                    &(BasinText){BASIN_SMALL, .across = 1, .down = 0.5});
  basin_rect_cut_right(&row, 3.2 * em);
  double zero = round(row.x + row.width / 2), length = row.width / 2 * sender->product / largest;
  BasinColor color = basin_scale_get_color(&(BasinScale){-1, 1, TRUE}, &canvas->look,
                                           sender->product < 0 ? -0.8 : 0.8);
  basin_canvas_fill(canvas, (BasinRect){zero, middle - 0.38 * em, length, 0.76 * em}, 0, color);
  basin_canvas_fill(canvas, (BasinRect){zero, row.y, 1, row.height}, 0, canvas->palette->muted);
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  UpdateFigure *self = (UpdateFigure *)figure;
  double em = canvas->em;
  BasinRect room = basin_rect_inset(canvas->bounds, 0.7 * em, 0.4 * em);
  /* A side pane names the unit itself. */
  if (room.width > 26 * em) {
    g_autofree char *label =
        basin_pool_dup_label(&self->model->pools[self->unit.pool], self->unit.unit);
    g_autofree char *heading =
        g_strdup_printf(_("The update of “%s” into state %u"), label, self->state);
    basin_canvas_paragraph(canvas, heading, (BasinText){1.15, TRUE}, &room);
  }
  g_auto(GStrv) lines = dup_equations(self);
  for (guint i = 0; lines[i]; i++) {
    BasinText words = {BASIN_SMALL, FALSE, canvas->palette->muted, .lines = 2};
    basin_canvas_paragraph(canvas, lines[i], i % 2 ? (BasinText){1, TRUE, .lines = 2} : words,
                           &room);
    room.y -= i % 2 ? 0 : 0.2 * em;
    room.height += i % 2 ? 0 : 0.2 * em;
  }
  self->rows = (BasinGrid){0};
  if (self->update.contributions->len == 0 || room.height < 3 * em)
    return;
  basin_rect_cut_top(&room, 0.3 * em);
  g_autofree char *title =
      g_strdup_printf(_("Senders: weight × activation at state %u"), self->update.sender_state);
  basin_canvas_paragraph(canvas, title, (BasinText){BASIN_SMALL, .color = canvas->palette->muted},
                         &room);
  guint count = MIN((guint)(room.height / (1.3 * em)), self->update.contributions->len);
  self->rows = (BasinGrid){basin_rect_cut_top(&room, count * 1.3 * em), 1, count};
  for (guint rank = 0; rank < count; rank++)
    draw_sender(self, rank, canvas);
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const UpdateFigure *self = (const UpdateFigure *)figure;
  int rank = basin_grid_find(&self->rows, x, y);
  if (rank < 0)
    return (BasinPick){0};
  const BasinContribution *sender = get_sender(self, rank);
  g_autofree char *label = dup_sender_label(self, rank);
  char *text =
      g_strdup_printf(_("%s\nWeight %s × activation %s = %s"), label, show(sender->weight).text,
                      show(sender->activation).text, show(sender->product).text);
  return (BasinPick){BASIN_PICK_UNIT, sender->sender.pool, sender->sender.unit,
                     .state = self->state, .text = text};
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const UpdateFigure *self = (const UpdateFigure *)figure;
  BasinTable *table = basin_table_new(
      (const char *[]){"pool", "unit", "label", "weight", "activation", "contribution", NULL});
  for (guint rank = 0; rank < self->update.contributions->len; rank++) {
    const BasinContribution *sender = get_sender(self, rank);
    g_autofree char *label = dup_sender_label(self, rank);
    basin_table_add_text(table, self->model->pools[sender->sender.pool].name);
    basin_table_add_number(table, sender->sender.unit + 1);
    basin_table_add_text(table, label);
    basin_table_add_float(table, sender->weight);
    basin_table_add_float(table, sender->activation);
    basin_table_add_float(table, sender->product);
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  g_auto(GStrv) lines = dup_equations((const UpdateFigure *)figure);
  return g_strjoinv("\n", lines);
}

static void clear(BasinFigure *figure) {
  UpdateFigure *self = (UpdateFigure *)figure;
  basin_model_unref(self->model);
  basin_update_clear(&self->update);
}

BasinFigure *basin_update_figure_new(const BasinTrace *trace, guint state, BasinUnit unit,
                                     const BasinWeights *weights) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  UpdateFigure *self = basin_figure_new(&class, sizeof *self);
  self->model = basin_model_ref(trace->model);
  self->state = state;
  self->unit = unit;
  self->update = basin_update_explain(trace, 0, state, unit, weights);
  return &self->figure;
}

#include "figures/basin-timeline-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "figures/basin-canvas.h"
#include "network/basin-kind.h"

typedef struct {
  BasinFigure figure;
  BasinTrace *trace;
  guint pattern, state;
  BasinRect track; /* every state has an equal share of its width */
} TimelineFigure;

static const char *const kind_names[] = {
    [BASIN_EVENT_HARD] = "clamp", [BASIN_EVENT_SOFT] = "soft", [BASIN_EVENT_TARGET] = "target"};

static BasinPeriod get_period(const TimelineFigure *self, const BasinEvent *event) {
  const BasinModel *model = self->trace->model;
  /* A feedforward pass shows the cue that went into it, and state 0 shows the first. */
  BasinEvent shown = *event;
  shown.trailing |= !model->kind->settles;
  BasinPeriod period =
      basin_event_get_period(&shown, model->ticks_per_interval, self->trace->ticks);
  if (!model->kind->settles && event->kind != BASIN_EVENT_TARGET && period.first == 1)
    period.first = 0;
  return period;
}

static double place(const TimelineFigure *self, double state) {
  return self->track.x + self->track.width * (state + 0.5) / (self->trace->ticks + 1);
}

/* A bit per BasinEventKind. */
static guint get_kinds(const TimelineFigure *self, guint state) {
  const BasinPattern *pattern = self->trace->patterns[self->pattern];
  guint kinds = 0;
  for (guint i = 0; i < pattern->n_events; i++) {
    BasinPeriod period = get_period(self, &pattern->events[i]);
    if (state >= period.first && state < period.end)
      kinds |= 1u << pattern->events[i].kind;
  }
  return kinds;
}

static const char *name_kinds(guint kinds) {
  static const char *const names[] = {
      N_("no input"), N_("clamped"),          N_("soft input"),          N_("clamped, soft input"),
      N_("target"),   N_("clamped + target"), N_("soft input + target"), N_("input + target")};
  return _(names[kinds]);
}

static void draw_stretch(const TimelineFigure *self, const BasinCanvas *canvas, guint first,
                         guint end, guint kinds) {
  const BasinPalette *palette = canvas->palette;
  double left = round(place(self, first - 0.5)), right = round(place(self, end - 0.5));
  BasinRect rect = {left, self->track.y, right - left - 1, self->track.height};
  gboolean input = (kinds & ~(1u << BASIN_EVENT_TARGET)) != 0;
  gboolean target = (kinds & 1u << BASIN_EVENT_TARGET) != 0;
  gboolean running_on = first > basin_model_count_ticks(self->trace->model);
  BasinColor color = target ? palette->target : input ? palette->clamp : palette->muted;
  if (running_on)
    basin_canvas_outline(canvas, basin_rect_inset(rect, 0.5, 0.5), 4, 1, palette->muted);
  else
    basin_canvas_fill(canvas, rect, 4, basin_color_fade(color, kinds ? 0.26 : 0.12));
  if (input && target)
    basin_canvas_fill(canvas, (BasinRect){rect.x, rect.y, rect.width, 3}, 1, palette->clamp);

  /* The name moves aside for the cursor. */
  double cursor = place(self, self->state);
  const char *name = running_on && !kinds ? _("running on") : name_kinds(kinds);
  BasinText style = {.size = BASIN_SMALL, .across = 0.5, .down = 0.5};
  BasinPoint at = basin_rect_get_centre(rect);
  double half = basin_canvas_measure(canvas, name, 0, 0, &style).width / 2 + 0.5 * canvas->em;
  if (fabs(cursor - at.x) < half)
    at.x = CLAMP(cursor + (cursor > at.x ? -half : half), left + half - 4, right - half + 4);
  if (2 * half - 8 <= rect.width)
    basin_canvas_text(canvas, name, at.x, at.y, &style);
}

static void draw_ticks(const TimelineFigure *self, const BasinCanvas *canvas) {
  guint ticks = self->trace->ticks, per_interval = self->trace->model->ticks_per_interval;
  double spacing = self->track.width / (ticks + 1), top = self->track.y + self->track.height + 2;
  guint labelled = per_interval * (guint)ceil(2.6 * canvas->em / (spacing * per_interval));
  BasinText style = {.size = BASIN_SMALL, .color = canvas->palette->muted, .across = 0.5};
  for (guint state = 0; state <= ticks; state += spacing >= 4 ? 1 : labelled) {
    double x = floor(place(self, state));
    basin_canvas_fill(canvas, (BasinRect){x, top, 1, state % per_interval == 0 ? 5 : 2}, 0,
                      canvas->palette->muted);
    if (state % labelled == 0 && fabs(x - place(self, self->state)) > 1.7 * canvas->em)
      basin_canvas_text(canvas, basin_number_format(state).text, x, top + 5, &style);
  }
}

static void draw_cursor(const TimelineFigure *self, const BasinCanvas *canvas) {
  BasinColor color = canvas->palette->accent;
  double x = round(place(self, self->state)), top = self->track.y + self->track.height + 7;
  BasinNumber number = basin_number_format(self->state);
  BasinText style = {BASIN_SMALL, TRUE, basin_color_get_contrast(color), .across = 0.5};
  BasinRect label = basin_canvas_measure(canvas, number.text, x, top, &style);
  basin_canvas_fill(canvas, (BasinRect){x - 1.5, self->track.y - 3, 3, top - self->track.y + 4},
                    1.5, color);
  label.x = MIN(label.x, canvas->bounds.width - label.width - 0.5 * canvas->em);
  basin_canvas_fill(canvas, basin_rect_inset(label, -0.5 * canvas->em, -1), canvas->em, color);
  basin_canvas_text(canvas, number.text, basin_rect_get_centre(label).x, top, &style);
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  TimelineFigure *self = (TimelineFigure *)figure;
  double em = canvas->em;
  BasinRect room = basin_rect_inset(canvas->bounds, 0.8 * em,
                                    MAX(round((canvas->bounds.height - 3.6 * em) / 2), 3));
  BasinRect numbers = basin_rect_cut_bottom(&room, round(1.05 * em + 7));
  BasinRect title = basin_canvas_text(canvas, basin_kind_get_tick_title(self->trace->model->kind),
                                      numbers.x - 0.4 * em, numbers.y + 7,
                                      &(BasinText){BASIN_SMALL, .color = canvas->palette->muted});
  basin_rect_cut_left(&room, title.width + 0.2 * em);
  self->track = room;
  if (room.width < 1)
    return;

  guint last = self->trace->ticks, usual = basin_model_count_ticks(self->trace->model);
  for (guint first = 0, end; first <= last; first = end) {
    guint kinds = get_kinds(self, first);
    end = first + 1;
    while (end <= last && end != usual + 1 && get_kinds(self, end) == kinds)
      end++;
    draw_stretch(self, canvas, first, end, kinds);
  }
  draw_ticks(self, canvas);
  draw_cursor(self, canvas);
}

static char *describe_state(const TimelineFigure *self, guint state) {
  return g_strdup_printf(_("State %u of %u: %s"), state, self->trace->ticks,
                         name_kinds(get_kinds(self, state)));
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const TimelineFigure *self = (const TimelineFigure *)figure;
  double share = (x - self->track.x) / MAX(self->track.width, 1);
  guint state = (guint)CLAMP(floor(share * (self->trace->ticks + 1)), 0, self->trace->ticks);
  return (BasinPick){BASIN_PICK_STATE, .state = state, .text = describe_state(self, state)};
}

static BasinTable *tabulate(const BasinFigure *figure) {
  const TimelineFigure *self = (const TimelineFigure *)figure;
  const BasinPattern *pattern = self->trace->patterns[self->pattern];
  BasinTable *table =
      basin_table_new((const char *[]){"event", "pool", "first_state", "last_state", NULL});
  for (guint i = 0; i < pattern->n_events; i++) {
    const BasinEvent *event = &pattern->events[i];
    BasinPeriod period = get_period(self, event);
    if (period.first >= period.end)
      continue;
    basin_table_add_text(table, kind_names[event->kind]);
    basin_table_add_text(table, self->trace->model->pools[event->pool].name);
    basin_table_add_number(table, period.first);
    basin_table_add_number(table, period.end - 1);
  }
  return table;
}

static char *describe(const BasinFigure *figure) {
  const TimelineFigure *self = (const TimelineFigure *)figure;
  return describe_state(self, self->state);
}

static void clear(BasinFigure *figure) {
  basin_trace_unref(((TimelineFigure *)figure)->trace);
}

BasinFigure *basin_timeline_figure_new(const BasinTrace *trace, guint pattern, guint state) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  TimelineFigure *self = basin_figure_new(&class, sizeof *self);
  self->trace = basin_trace_ref(trace);
  self->pattern = pattern;
  self->state = state;
  return &self->figure;
}

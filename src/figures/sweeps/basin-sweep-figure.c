#include "figures/sweeps/basin-sweep-figure.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/basin-prose.h"
#include "analysis/sweeps/basin-sweep-words.h"
#include "analysis/tasks/basin-task-words.h"
#include "figures/basin-plot.h"

#define PRINTED_WIDTH 420
#define PRINTED_HEIGHT 360
#define LABEL_WIDTH 2.8 /* ems, for "100 %" */
/* With more kinds of damage than this, the panels of errors are left out. */
#define MAX_DAMAGES_WITH_ERRORS 3

const char *const basin_sweep_figure_formats[] = {"png", "svg", "pdf", NULL};

typedef struct {
  BasinPlot *plot;
  GArray *curves; /* BasinCurve: the plot's first series */
} Panel;

typedef struct {
  BasinFigure figure;
  BasinSummary *summary;
  GArray *panels; /* Panel: one per kind of damage, then perhaps as many again */
  GString *note;
  gboolean omissions_apart; /* beside accuracy, since they would dwarf the kinds of wrong answer */
} SweepFigure;

static Panel *get_panel(const SweepFigure *self, guint index) {
  return &g_array_index(self->panels, Panel, index);
}

static guint count_printed_columns(const SweepFigure *self) {
  guint n_damages = self->summary->sweep->n_damages;
  return n_damages <= MAX_DAMAGES_WITH_ERRORS ? n_damages : (guint)ceil(sqrt(n_damages));
}

static BasinRect get_cell(const BasinCanvas *canvas, BasinRect row, guint column, guint columns) {
  row.width /= columns;
  row.x += column * row.width;
  return basin_rect_inset(row, 0.4 * canvas->em, 0);
}

/* All axes start under the tallest head, so that one scale has one height. */
static void draw_row(const SweepFigure *self, const BasinCanvas *canvas, guint first, guint columns,
                     BasinRect row) {
  const guint count = MIN(columns, self->panels->len - first);
  double head = 0;
  for (guint i = 0; i < count; i++) {
    BasinRect cell = get_cell(canvas, row, i, columns);
    basin_plot_draw_head(get_panel(self, first + i)->plot, canvas, &cell);
    head = MAX(head, cell.y - row.y);
  }
  basin_rect_cut_top(&row, head);
  for (guint i = 0; i < count; i++)
    basin_plot_draw_body(get_panel(self, first + i)->plot, canvas,
                         get_cell(canvas, row, i, columns));
}

static void draw(BasinFigure *figure, const BasinCanvas *canvas) {
  SweepFigure *self = (SweepFigure *)figure;
  BasinRect room = basin_rect_inset(canvas->bounds, 0.3 * canvas->em, 0.2 * canvas->em);
  if (self->note->len)
    basin_canvas_footnote(canvas, self->note->str, 4, &room);
  guint columns = count_printed_columns(self);
  if (columns == 1 && room.width > 1.6 * room.height)
    columns = self->panels->len;
  guint rows = (self->panels->len + columns - 1) / columns;
  /* Text suits a panel, however many there are. */
  BasinCanvas fitted = *canvas;
  fitted.em = MIN(canvas->em, round(MAX(room.width / columns / 30, BASIN_SMALLEST_EM) *
                                    MAX(canvas->look.text_scale, 1)));
  const double height = room.height / rows;
  for (guint first = 0; first < self->panels->len; first += columns)
    draw_row(self, &fitted, first, columns,
             basin_rect_inset(basin_rect_cut_top(&room, height), 0, 0.3 * canvas->em));
}

static BasinPick pick(const BasinFigure *figure, double x, double y) {
  const SweepFigure *self = (const SweepFigure *)figure;
  BasinPick found = {0};
  for (guint i = 0; i < self->panels->len && found.kind == BASIN_PICK_NOTHING; i++) {
    found = basin_plot_pick(get_panel(self, i)->plot, x, y);
    found.third = i;
  }
  return found;
}

const BasinSummary *basin_sweep_figure_identify(const BasinFigure *figure, const BasinPick *picked,
                                                BasinCurve *curve, guint *level) {
  const SweepFigure *self = (const SweepFigure *)figure;
  if (picked->kind != BASIN_PICK_POINT || picked->third >= self->panels->len ||
      picked->index >= get_panel(self, picked->third)->curves->len)
    return NULL;
  *curve = g_array_index(get_panel(self, picked->third)->curves, BasinCurve, picked->index);
  *level = picked->second;
  return *level < self->summary->sweep->n_levels ? self->summary : NULL;
}

static BasinTable *tabulate(const BasinFigure *figure) {
  return basin_summary_tabulate(((const SweepFigure *)figure)->summary);
}

static char *describe(const BasinFigure *figure) {
  return basin_summary_dup_findings(((const SweepFigure *)figure)->summary);
}

static void clear(BasinFigure *figure) {
  SweepFigure *self = (SweepFigure *)figure;
  for (guint i = 0; i < self->panels->len; i++) {
    basin_plot_free(get_panel(self, i)->plot);
    g_array_unref(get_panel(self, i)->curves);
  }
  g_array_unref(self->panels);
  basin_summary_unref(self->summary);
  g_string_free(self->note, TRUE);
}

static BasinAxis choose_axis(const BasinScorer *scorer, guint outcome) {
  if (outcome == BASIN_OUTCOME_CORRECT)
    return (BasinAxis){_("Share of answers"), 0, 1, .percent = TRUE};
  if (outcome < scorer->n_classes)
    return (BasinAxis){_("Share of answers"), .from_zero = TRUE, .percent = TRUE};
  if (scorer->task->rule == BASIN_RULE_SETTLING_TIME)
    return (BasinAxis){_("Settling time (intervals)"), .from_zero = TRUE};
  return (BasinAxis){_("Share of features"), .from_zero = TRUE, .percent = TRUE};
}

static Panel *add_panel(SweepFigure *self, guint damage, guint outcome, const char *subject) {
  const BasinSweep *sweep = self->summary->sweep;
  BasinAxis y = choose_axis(sweep->scorer, outcome);
  BasinAxis x = {basin_sweep_get_level_title(sweep, damage)};
  Panel panel = {basin_plot_new(&x, &y), g_array_new(FALSE, FALSE, sizeof(BasinCurve))};
  g_autofree char *place = basin_sweep_dup_damage_title(sweep, damage);
  g_autofree char *title = g_strdup_printf("%s · %s", subject, place);
  g_autofree char *interval = basin_summary_dup_interval_title(self->summary, damage);
  basin_plot_set_title(panel.plot, title);
  basin_plot_set_interval_label(panel.plot, interval);
  basin_plot_set_label_width(panel.plot, LABEL_WIDTH);
  g_array_append_val(self->panels, panel);
  return get_panel(self, self->panels->len - 1);
}

static BasinMarker get_marker(guint series) {
  return BASIN_MARKER_CIRCLE + series % (BASIN_MARKER_RING - 1);
}

static void add_curve(const SweepFigure *self, Panel *panel, BasinCurve curve, const char *label,
                      BasinInk ink) {
  const BasinSweep *sweep = self->summary->sweep;
  guint count = sweep->n_levels, style = panel->curves->len;
  g_autofree double *mean = g_new(double, count);
  g_autofree double *low = g_new(double, count);
  g_autofree double *high = g_new(double, count);
  gboolean is_share = choose_axis(sweep->scorer, curve.outcome).percent;
  for (guint level = 0; level < count; level++) {
    BasinEstimate estimate = basin_summary_estimate(self->summary, curve, level);
    mean[level] = estimate.mean;
    low[level] = estimate.low < 0 ? 0 : estimate.low;
    high[level] = is_share && estimate.high > 1 ? 1 : estimate.high;
  }
  basin_plot_add(panel->plot,
                 &(BasinSeries){label, count, basin_sweep_get_levels(sweep, curve.damage), mean,
                                low, high, ink,
                                count > 1 ? style % BASIN_LINE_NONE : BASIN_LINE_NONE,
                                get_marker(style)});
  g_array_append_val(panel->curves, curve);
}

static BasinInk get_ink(const SweepFigure *self, guint panel, guint series) {
  if (panel < self->summary->sweep->n_damages &&
      series == basin_summary_count_groups(self->summary))
    return BASIN_INK_MUTED;
  /* Errors take other colours than groups, so that no colour means two things. */
  gboolean of_errors = panel >= self->summary->sweep->n_damages;
  return (BasinInk)(series + (of_errors ? basin_summary_count_groups(self->summary) : 0));
}

static void add_group_panel(SweepFigure *self, guint damage, guint outcome) {
  const BasinScorer *scorer = self->summary->sweep->scorer;
  const char *title = basin_outcome_get_title(scorer->outcomes->pdata[outcome]);
  Panel *panel = add_panel(self, damage, outcome, scorer->task->name);
  for (guint group = 0; group < basin_summary_count_groups(self->summary); group++) {
    g_autofree char *label =
        self->summary->all
            ? g_strdup_printf("%s: %s", basin_summary_get_group(self->summary, group), title)
            : g_strdup(title);
    add_curve(self, panel, (BasinCurve){damage, group, outcome}, label,
              get_ink(self, damage, group));
  }
  if (self->omissions_apart)
    add_curve(self, panel, (BasinCurve){damage, self->summary->all, scorer->n_classes - 1},
              self->summary->all ? _("omission (all groups)") : _("omission"), BASIN_INK_MUTED);
}

static void add_error_panel(SweepFigure *self, guint damage) {
  const BasinScorer *scorer = self->summary->sweep->scorer;
  guint first = scorer->n_measures ? scorer->n_classes : 1;
  if (scorer->n_measures > 2)
    first += 2; /* the overall shares of features, which the rest break down */
  Panel *panel =
      add_panel(self, damage, first,
                scorer->task->rule == BASIN_RULE_SETTLING_TIME ? _("time") : _("errors"));
  for (guint outcome = first; outcome < scorer->outcomes->len - self->omissions_apart; outcome++)
    add_curve(self, panel, (BasinCurve){damage, self->summary->all, outcome},
              basin_outcome_get_title(scorer->outcomes->pdata[outcome]),
              get_ink(self, self->panels->len - 1, outcome - first));
}

/* Returns whether some observation has no place on the axis. */
static gboolean overlay(SweepFigure *self, guint index, const GArray *observations) {
  Panel *panel = get_panel(self, index);
  const BasinCurve *curves = (const BasinCurve *)panel->curves->data;
  g_autofree double *levels =
      basin_observations_dup_levels(observations, self->summary, curves[0].damage);
  g_autofree double *x = g_new(double, observations->len);
  g_autofree double *y = g_new(double, observations->len);
  gboolean any = FALSE, unplaced = FALSE;
  /* A last round takes scores over all patterns, in a panel that has only groups. */
  guint n_curves = panel->curves->len, rounds = n_curves + (curves[0].group != self->summary->all);
  for (guint c = 0; c < rounds; c++) {
    BasinCurve curve =
        c < n_curves ? curves[c] : (BasinCurve){0, self->summary->all, curves[0].outcome};
    guint count = 0;
    for (guint i = 0; i < observations->len; i++) {
      const BasinObservation *seen = &g_array_index(observations, BasinObservation, i);
      unplaced |= isnan(levels[i]);
      if (seen->group == curve.group && seen->outcome == curve.outcome && !isnan(levels[i])) {
        x[count] = levels[i];
        y[count++] = seen->value;
      }
    }
    /* In its curve's own shape, so that it can be told from the others in grey. */
    if (count > 0)
      basin_plot_add(
          panel->plot,
          &(BasinSeries){c < n_curves ? NULL : _("patients (all groups)"), count, x, y,
                         .ink = c < n_curves ? get_ink(self, index, c) : BASIN_INK_TEXT,
                         BASIN_LINE_NONE,
                         BASIN_MARKER_OPEN | (c < n_curves ? get_marker(c) : BASIN_MARKER_STAR)});
    any |= count > 0 && c < n_curves;
  }
  if (any)
    basin_plot_add_key(panel->plot, _("patients (open symbols)"), BASIN_INK_TEXT, BASIN_LINE_NONE,
                       BASIN_MARKER_OPEN | BASIN_MARKER_CIRCLE);
  return unplaced;
}

static void add_observations(SweepFigure *self, const GArray *observations) {
  gboolean unplaced = FALSE, matched = FALSE;
  for (guint i = 0; i < self->panels->len; i++)
    unplaced |= overlay(self, i, observations);
  for (guint i = 0; i < observations->len; i++)
    matched |= isnan(g_array_index(observations, BasinObservation, i).level);
  if (matched)
    basin_prose_add(self->note,
                    _("Patients stand at the level that matches their overall accuracy."));
  if (unplaced)
    basin_prose_add(self->note, _("Those whom no level matches are not shown."));
}

BasinFigure *basin_sweep_figure_new(const BasinSummary *summary, guint outcome,
                                    const GArray *observations) {
  static const BasinFigureClass class = {draw, pick, tabulate, describe, clear};
  const BasinSweep *sweep = summary->sweep;
  SweepFigure *self = basin_figure_new(&class, sizeof *self);
  self->summary = basin_summary_ref(summary);
  self->panels = g_array_new(FALSE, FALSE, sizeof(Panel));
  self->note = g_string_new(NULL);
  const BasinScorer *scorer = sweep->scorer;
  self->omissions_apart = outcome == BASIN_OUTCOME_CORRECT && scorer->n_classes > 3 &&
                          g_str_equal(scorer->outcomes->pdata[scorer->n_classes - 1], "omission");
  for (guint damage = 0; damage < sweep->n_damages; damage++)
    add_group_panel(self, damage, outcome);
  gboolean has_errors =
      sweep->scorer->outcomes->len > 2 && sweep->n_damages <= MAX_DAMAGES_WITH_ERRORS;
  for (guint damage = 0; has_errors && damage < sweep->n_damages; damage++)
    add_error_panel(self, damage);
  g_autofree char *failures = basin_summary_dup_failures(summary);
  if (failures)
    basin_prose_add(self->note, "%s", failures);
  if (observations)
    add_observations(self, observations);
  for (guint i = 0; i < self->panels->len; i++)
    for (guint damage = 0; damage < sweep->n_damages; damage++)
      basin_plot_include_heights(get_panel(self, i)->plot,
                                 get_panel(self, i - i % sweep->n_damages + damage)->plot);
  return &self->figure;
}

GBytes *basin_sweep_figure_render(BasinFigure *figure, BasinPicture picture, GError **error) {
  const SweepFigure *self = (const SweepFigure *)figure;
  guint columns = count_printed_columns(self), rows = (self->panels->len + columns - 1) / columns;
  return basin_figure_render(figure, &(BasinLook){.text_scale = 1}, columns * PRINTED_WIDTH,
                             rows * PRINTED_HEIGHT, picture, error);
}

#include "app/experiments/basin-answer-list.h"

#include <glib/gi18n.h>

#include "analysis/sweeps/basin-sweep-words.h"
#include "analysis/tasks/basin-task-words.h"
#include "app/experiments/basin-experiment-trial.h"
#include "app/widgets/basin-controls.h"
#include "figures/basin-canvas.h"

/* Trials.csv has them all. */
#define MAX_TRIALS_LISTED 3000

struct _BasinAnswerList {
  BasinPanel parent;
  GtkLabel *heading, *detail;
  GtkWidget *back;
  GtkListView *list;
  GtkStringList *rows; /* a mark, the answer, a newline, and a remark */
  BasinSweep *sweep;   /* NULL while the present answers are shown */
  GArray *trials;      /* [row] BasinTrial; for present answers, `cue` is the pattern */
  BasinWorker *opener;
};

G_DEFINE_FINAL_TYPE(BasinAnswerList, basin_answer_list, BASIN_TYPE_PANEL)

#define RIGHT_MARK "✓ "

static char *dup_row(gboolean correct, const char *expected, const char *response,
                     const char *remark) {
  return g_strdup_printf("%s%s → %s\n%s", correct ? RIGHT_MARK : "✗ ", expected,
                         *response ? response : _("(no answer)"), remark);
}

static void replace_rows(BasinAnswerList *self, GPtrArray *rows) {
  g_ptr_array_add(rows, NULL);
  basin_list_view_hold_still(self->list);
  gtk_string_list_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)),
                         (const char *const *)rows->pdata);
  gtk_widget_set_visible(self->back, self->sweep != NULL);
}

void basin_answer_list_show_present(BasinAnswerList *self) {
  BasinSession *session = basin_panel_get_session(self);
  const BasinDocument *document = basin_session_get_document(session);
  const BasinAnswers *answers = basin_session_get_answers(session);
  g_clear_pointer(&self->sweep, basin_sweep_unref);
  g_array_set_size(self->trials, 0);
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
  for (int correct = FALSE; answers && correct <= TRUE; correct++)
    for (guint i = 0; i < answers->n_answers && rows->len < MAX_TRIALS_LISTED; i++) {
      const BasinAnswer *answer = &answers->answers[i];
      if (answer->correct != correct ||
          answer->pattern >= basin_pattern_set_count(document->patterns))
        continue;
      g_autofree char *remark =
          g_strdup_printf("%s · %s", basin_outcome_get_title(answer->outcome),
                          basin_pattern_set_get(document->patterns, answer->pattern)->name);
      g_ptr_array_add(rows, dup_row(correct,
                                    basin_pattern_set_get_item(document->patterns, answer->pattern),
                                    answer->response, remark));
      g_array_append_vals(self->trials, &(BasinTrial){.cue = answer->pattern}, 1);
    }
  replace_rows(self, rows);
  gboolean damaged = basin_document_is_damaged(document);
  const char *heading = _("The intact network’s answers");
  g_autofree char *detail = NULL;
  guint right = answers ? answers->n_correct : 0, count = answers ? answers->n_answers : 0;
  if (damaged) {
    heading = _("The patient’s answers");
    detail = g_strdup_printf(_("%u of %u correct. Click one to see why."), right, count);
  } else if (basin_document_get_weight_set(document)->trained) {
    detail = g_strdup_printf(_("%u of %u correct. Add a lesion to make a patient."), right, count);
  } else {
    heading = _("The untrained network’s answers");
    detail = g_strdup_printf(_("%u of %u correct. Click a point of a sweep for its answers."),
                             right, count);
  }
  gtk_label_set_text(self->heading, heading);
  gtk_label_set_text(self->detail, answers ? detail : "");
}

static char *dup_trial_row(const BasinSweep *sweep, BasinTrial trial) {
  const BasinScorer *scorer = sweep->scorer;
  const BasinCase *result = basin_sweep_get_case(sweep, trial.number);
  gsize answer = (gsize)trial.level * scorer->cues->len + trial.cue;
  const BasinScore *score = &result->scores[answer];
  BasinCaseId id = basin_sweep_identify(sweep, trial.number);
  g_autofree char *remark =
      g_strdup_printf(_("%s · network %u, lesion %u"),
                      basin_outcome_get_title(scorer->outcomes->pdata[score->outcome]),
                      id.network + 1, id.repeat + 1);
  g_autofree char *features = NULL;
  if (scorer->task->rule == BASIN_RULE_FEATURES)
    features = g_strdup_printf(_("%.0f%% omitted, %.0f%% intruded"),
                               100 * result->measures[answer * scorer->n_measures],
                               100 * result->measures[answer * scorer->n_measures + 1]);
  return dup_row(
      score->outcome == BASIN_OUTCOME_CORRECT,
      basin_pattern_set_get_item(scorer->patterns, basin_scorer_get_pattern(scorer, trial.cue)),
      features ? features : basin_scorer_get_response(scorer, trial.cue, score), remark);
}

/* The order in which trials are listed. */
typedef enum {
  RANK_PLOTTED_ERROR,
  RANK_OTHER_ERROR,
  RANK_CORRECT,
  N_RANKS,
} Rank;

/* Lists the point's trials of one rank while there is room, and counts them all. */
static guint collect_trials(BasinAnswerList *self, BasinCurve curve, guint level, Rank wanted) {
  const BasinSweep *sweep = self->sweep;
  const BasinScorer *scorer = sweep->scorer;

  guint count = 0;
  for (guint number = 0; number < sweep->n_cases; number++) {
    const BasinCase *result = basin_sweep_get_case(sweep, number);
    if (!result || basin_sweep_identify(sweep, number).damage != curve.damage)
      continue;
    for (guint cue = 0; cue < scorer->cues->len; cue++) {
      guint outcome = result->scores[(gsize)level * scorer->cues->len + cue].outcome;
      Rank rank = outcome == BASIN_OUTCOME_CORRECT ? RANK_CORRECT
                  : outcome == curve.outcome       ? RANK_PLOTTED_ERROR
                                                   : RANK_OTHER_ERROR;
      if (rank != wanted ||
          (curve.group < sweep->groups->len && sweep->cue_groups[cue] != curve.group))
        continue;
      count++;
      if (self->trials->len < MAX_TRIALS_LISTED)
        g_array_append_vals(self->trials, &(BasinTrial){number, level, cue}, 1);
    }
  }
  return count;
}

void basin_answer_list_show_trials(BasinAnswerList *self, const BasinSummary *summary,
                                   BasinCurve curve, guint level) {
  g_clear_pointer(&self->sweep, basin_sweep_unref);
  self->sweep = basin_sweep_ref(summary->sweep);
  g_array_set_size(self->trials, 0);
  guint count = 0;
  for (Rank rank = 0; rank < N_RANKS; rank++)
    count += collect_trials(self, curve, level, rank);
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < self->trials->len; i++)
    g_ptr_array_add(rows, dup_trial_row(self->sweep, g_array_index(self->trials, BasinTrial, i)));
  replace_rows(self, rows);
  if (self->trials->len > 0)
    gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", 0);

  g_autofree char *heading = g_strdup_printf(
      _("Trials at %s"),
      basin_number_format(basin_sweep_get_levels(self->sweep, curve.damage)[level]).text);
  g_autofree char *damage = basin_sweep_dup_damage_title(self->sweep, curve.damage);
  g_autofree char *detail = g_strdup_printf(
      _("%s. Group: %s. Showing %u of %u, errors first. Click one to open it."), damage,
      basin_summary_get_group(summary, curve.group), self->trials->len, count);
  gtk_label_set_text(self->heading, heading);
  gtk_label_set_text(self->detail, detail);
}

void basin_answer_list_follow(BasinAnswerList *self, const BasinSweep *sweep) {
  if (self->sweep && self->sweep != sweep)
    basin_answer_list_show_present(self);
}

static void on_activated(BasinAnswerList *self, guint row) {
  BasinTrial trial = g_array_index(self->trials, BasinTrial, row);
  if (self->sweep) {
    basin_trial_open(self->opener, self->sweep, trial);
  } else {
    basin_session_set_pattern(basin_panel_get_session(self), trial.cue);
    basin_show_twins(self);
  }
}

/* On demand, because setting a tooltip asks the display where the pointer is. */
static gboolean on_query_tooltip(GtkListItem *item, int x, int y, gboolean keyboard,
                                 GtkTooltip *tooltip) {
  GtkStringObject *row = gtk_list_item_get_item(item);
  gtk_tooltip_set_text(tooltip, row ? gtk_string_object_get_string(row) : NULL);
  return row != NULL;
}

static void on_setup(GtkSignalListItemFactory *factory, GtkListItem *item) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  for (guint line = 0; line < 2; line++) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                    "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(label, line ? "remark" : "name");
    gtk_box_append(GTK_BOX(box), label);
  }
  gtk_widget_set_has_tooltip(box, TRUE);
  g_signal_connect_object(box, "query-tooltip", G_CALLBACK(on_query_tooltip), item,
                          G_CONNECT_SWAPPED);
  gtk_list_item_set_child(item, box);
}

static void on_bind(GtkSignalListItemFactory *factory, GtkListItem *item) {
  const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
  const char *newline = strchr(text, '\n');
  GtkWidget *box = gtk_list_item_get_child(item);
  g_autofree char *answer = g_strndup(text, newline - text);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(box)), answer);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), newline + 1);

  basin_widget_set_class(box, "wrong", !g_str_has_prefix(text, RIGHT_MARK));
}

static void basin_answer_list_refresh(BasinPanel *panel, BasinChange changes) {
  BasinAnswerList *self = BASIN_ANSWER_LIST(panel);
  if (changes & BASIN_CHANGE_OPENED || (changes & BASIN_CHANGE_ANSWERS && !self->sweep))
    basin_answer_list_show_present(self);
}

static void basin_answer_list_dispose(GObject *object) {
  BasinAnswerList *self = BASIN_ANSWER_LIST(object);
  g_clear_pointer(&self->opener, basin_worker_free);
  g_clear_pointer(&self->sweep, basin_sweep_unref);
  g_clear_pointer(&self->trials, g_array_unref);
  G_OBJECT_CLASS(basin_answer_list_parent_class)->dispose(object);
}

static void basin_answer_list_class_init(BasinAnswerListClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_answer_list_dispose;
  BASIN_PANEL_CLASS(class)->refresh = basin_answer_list_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("experiments/answer-list.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinAnswerList, heading);
  gtk_widget_class_bind_template_child(widget_class, BasinAnswerList, detail);
  gtk_widget_class_bind_template_child(widget_class, BasinAnswerList, back);
  gtk_widget_class_bind_template_child(widget_class, BasinAnswerList, list);
  gtk_widget_class_bind_template_child(widget_class, BasinAnswerList, rows);
  gtk_widget_class_bind_template_callback(widget_class, on_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_setup);
  gtk_widget_class_bind_template_callback(widget_class, on_bind);
  gtk_widget_class_bind_template_callback(widget_class, basin_answer_list_show_present);
}

static void basin_answer_list_init(BasinAnswerList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->trials = g_array_new(FALSE, FALSE, sizeof(BasinTrial));
  self->opener = basin_trial_worker_new(BASIN_PANEL(self));
}

#include "app/experiments/basin-experiments-page.h"

#include <glib/gi18n.h>

#include "analysis/sweeps/basin-sweep-words.h"
#include "analysis/tasks/basin-task-words.h"
#include "app/experiments/basin-answer-list.h"
#include "app/experiments/basin-sweep-form.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "figures/sweeps/basin-sweep-figure.h"
#include "formats/sweeps/basin-sweep-extras.h"

struct _BasinExperimentsPage {
  BasinPanel parent;
  AdwBin *form_slot, *list_slot;
  GtkToggleButton *show_form, *show_list;
  GtkWidget *run, *stop, *resume;
  GtkStack *results;
  GtkDropDown *sweeps, *outcome;
  GtkProgressBar *bar;
  GtkLabel *status, *findings;
  BasinFigureView *view;

  BasinSweepForm *form;
  BasinAnswerList *list;
  BasinExperiment *experiment;
  GArray *numbers; /* [entry of `sweeps`] guint */
  gboolean stale;  /* the figure, which waits while the page is out of sight */
};

G_DEFINE_FINAL_TYPE(BasinExperimentsPage, basin_experiments_page, BASIN_TYPE_PANEL)

static char *dup_sweep_title(GHashTable *extras, guint number) {
  g_auto(BasinRecipe) recipe = {0};
  basin_extras_read_recipe(extras, number, &recipe, NULL);
  g_autofree char *damage = recipe.plan.damage ? g_strjoinv(", ", recipe.plan.damage) : NULL;
  return g_strdup_printf("%u · %s · %s", number, damage ? damage : "",
                         recipe.plan.task ? recipe.plan.task : _("All targets met"));
}

static void list_sweeps(BasinExperimentsPage *self) {
  GHashTable *extras = basin_panel_get_document(self)->extras;
  g_clear_pointer(&self->numbers, g_array_unref);
  self->numbers = basin_extras_list_sweeps(extras);
  g_auto(GStrv) titles = g_new0(char *, self->numbers->len + 1);
  guint selected = 0;
  for (guint i = 0; i < self->numbers->len; i++) {
    guint number = g_array_index(self->numbers, guint, i);
    titles[i] = dup_sweep_title(extras, number);
    selected = number <= basin_experiment_get_number(self->experiment) ? i : selected;
  }
  basin_drop_down_show(self->sweeps, (const char *const *)titles, selected);
  gtk_widget_set_visible(GTK_WIDGET(self->sweeps), self->numbers->len > 1);
}

static void show_results(BasinExperimentsPage *self) {
  const BasinSummary *summary = basin_experiment_get_summary(self->experiment);
  gtk_stack_set_visible_child_name(
      self->results, basin_experiment_get_number(self->experiment) ? "figure" : "empty");
  gtk_label_set_text(self->findings, "");
  basin_answer_list_follow(self->list, summary ? summary->sweep : NULL);
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->outcome)), summary != NULL);
  basin_figure_view_take_figure(self->view,
                                summary ? basin_experiment_dup_figure(self->experiment) : NULL);
  if (!summary)
    return;
  const GPtrArray *outcomes = summary->sweep->scorer->outcomes;
  g_autofree const char **titles = g_new0(const char *, outcomes->len + 1);
  for (guint i = 0; i < outcomes->len; i++)
    titles[i] = basin_outcome_get_title(outcomes->pdata[i]);
  basin_drop_down_show(self->outcome, titles, basin_experiment_get_outcome(self->experiment));
  g_autofree char *findings = basin_summary_dup_findings(summary);
  gtk_label_set_text(self->findings, findings);
}

static void show_activity(BasinExperimentsPage *self) {
  const BasinSummary *summary = basin_experiment_get_summary(self->experiment);
  const BasinSweepProgress *progress = basin_experiment_get_progress(self->experiment);
  gboolean unfinished = basin_experiment_can_resume(self->experiment);
  gtk_widget_set_sensitive(GTK_WIDGET(self->sweeps), !progress);
  gtk_widget_set_visible(self->run, !progress);
  gtk_widget_set_visible(self->stop, progress != NULL);
  gtk_widget_set_visible(self->resume, unfinished);
  gtk_widget_set_visible(GTK_WIDGET(self->bar), progress != NULL);
  g_autofree char *status = NULL;
  if (progress) {
    gtk_progress_bar_set_fraction(self->bar, progress->share);
    status = progress->cases ? basin_sweep_progress_dup_text(progress) : g_strdup(_("Starting…"));
  } else if (unfinished) {
    status = g_strdup_printf(_("Stopped with %u of %u lesions done."), summary->n_done,
                             summary->sweep->n_cases);
  } else {
    status = g_strdup(summary ? _("Click a point to list its trials.") : "");
  }
  gtk_label_set_text(self->status, status);
}

static void on_experiment_changed(BasinExperimentsPage *self, gboolean results) {
  show_activity(self);
  self->stale |= results;
  basin_panel_refresh(self, BASIN_CHANGE_ACTIVITY);
}

static void on_outcome_chosen(BasinExperimentsPage *self) {
  if (!basin_panel_is_refreshing(self))
    basin_experiment_set_outcome(self->experiment, gtk_drop_down_get_selected(self->outcome));
}

static void on_sweep_chosen(BasinExperimentsPage *self) {
  guint entry = gtk_drop_down_get_selected(self->sweeps);
  if (!basin_panel_is_refreshing(self) && entry < self->numbers->len)
    basin_experiment_show(self->experiment, g_array_index(self->numbers, guint, entry));
}

static gboolean on_pointed(BasinExperimentsPage *self, const BasinPointer *pointer) {
  BasinCurve curve;
  guint level;
  const BasinFigure *figure = basin_figure_view_get_figure(self->view);
  const BasinSummary *shown =
      pointer->gesture == BASIN_GESTURE_PRESS && figure
          ? basin_sweep_figure_identify(figure, &pointer->pick, &curve, &level)
          : NULL;
  if (shown) {
    gtk_toggle_button_set_active(self->show_list, TRUE);
    basin_answer_list_show_trials(self->list, shown, curve, level);
  }
  return shown != NULL;
}

void basin_experiments_page_run(BasinExperimentsPage *self) {
  gtk_toggle_button_set_active(self->show_form, TRUE);
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    basin_sweep_form_start(self->form);
}

/* The session is not known until the page is first shown. */
static void build(BasinExperimentsPage *self) {
  BasinSession *session = basin_panel_get_session(self);
  self->experiment = basin_session_get_experiment(session);
  self->form = basin_sweep_form_new(session);
  self->list = BASIN_ANSWER_LIST(basin_panel_new(BASIN_TYPE_ANSWER_LIST, session));
  adw_bin_set_child(self->form_slot, GTK_WIDGET(self->form));
  adw_bin_set_child(self->list_slot, GTK_WIDGET(self->list));
  g_signal_connect_swapped(self->experiment, "changed", G_CALLBACK(on_experiment_changed), self);
  show_activity(self);
  self->stale = TRUE;
}

static void basin_experiments_page_refresh(BasinPanel *panel, BasinChange changes) {
  BasinExperimentsPage *self = BASIN_EXPERIMENTS_PAGE(panel);
  if (!self->experiment)
    build(self);
  if (self->stale || changes & BASIN_CHANGE_DOCUMENT)
    list_sweeps(self);
  if (self->stale)
    show_results(self);
  self->stale = FALSE;
}

static void basin_experiments_page_dispose(GObject *object) {
  BasinExperimentsPage *self = BASIN_EXPERIMENTS_PAGE(object);
  if (self->experiment)
    g_signal_handlers_disconnect_by_data(self->experiment, self);
  self->experiment = NULL;
  g_clear_pointer(&self->numbers, g_array_unref);
  G_OBJECT_CLASS(basin_experiments_page_parent_class)->dispose(object);
}

static void basin_experiments_page_class_init(BasinExperimentsPageClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_experiments_page_dispose;
  BASIN_PANEL_CLASS(class)->refresh = basin_experiments_page_refresh;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(BASIN_TYPE_FIGURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              BASIN_RESOURCE("experiments/experiments-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, form_slot);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, list_slot);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, show_list);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, run);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, stop);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, resume);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, results);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, outcome);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, bar);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, status);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, findings);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, view);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, show_form);
  gtk_widget_class_bind_template_child(widget_class, BasinExperimentsPage, sweeps);
  gtk_widget_class_bind_template_callback(widget_class, on_sweep_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_outcome_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void basin_experiments_page_init(BasinExperimentsPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  basin_drop_down_ellipsize(self->sweeps);
  basin_drop_down_ellipsize(self->outcome);
}

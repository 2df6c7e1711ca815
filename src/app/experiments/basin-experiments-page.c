#include "app/experiments/basin-experiments-page.h"

#include <glib/gi18n.h>

#include "analysis/sweeps/basin-sweep-words.h"
#include "analysis/tasks/basin-task-words.h"
#include "app/basin-controls.h"
#include "app/basin-dialogs.h"
#include "app/basin-figure-view.h"
#include "app/basin-window.h"
#include "app/experiments/basin-answer-list.h"
#include "app/experiments/basin-sweep-form.h"
#include "figures/sweeps/basin-sweep-figure.h"
#include "formats/sweeps/basin-recipe.h"

struct _BasinExperimentsPage {
  BasinPanel parent;
  AdwBin *form_slot, *list_slot;
  GtkToggleButton *show_list;
  GtkWidget *run, *stop, *resume;
  GtkStack *results;
  GtkDropDown *outcome;
  GtkProgressBar *bar;
  GtkLabel *status, *findings;
  BasinFigureView *view;

  BasinSweepForm *form;
  BasinAnswerList *list;
  BasinExperiment *experiment;
  GActionMap *actions;
  gboolean stale; /* the figure, which waits while the page is out of sight */
};

G_DEFINE_FINAL_TYPE(BasinExperimentsPage, basin_experiments_page, BASIN_TYPE_PANEL)

BasinExperiment *basin_experiments_page_get_experiment(BasinExperimentsPage *self) {
  return self->experiment;
}

static const BasinSummary *get_summary(BasinExperimentsPage *self) {
  return basin_experiment_get_summary(self->experiment);
}

static guint get_outcome(BasinExperimentsPage *self) {
  guint outcome = gtk_drop_down_get_selected(self->outcome);
  return outcome < get_summary(self)->sweep->scorer->outcomes->len ? outcome
                                                                   : BASIN_OUTCOME_CORRECT;
}

static BasinFigure *new_figure(BasinExperimentsPage *self) {
  return basin_sweep_figure_new(get_summary(self), get_outcome(self),
                                basin_experiment_get_observations(self->experiment));
}

static void show_results(BasinExperimentsPage *self) {
  const BasinSummary *summary = get_summary(self);
  gtk_stack_set_visible_child_name(self->results, summary ? "figure" : "empty");
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->outcome)), summary != NULL);
  basin_figure_view_take_figure(self->view, summary ? new_figure(self) : NULL);
  if (!summary)
    return;
  const GPtrArray *outcomes = summary->sweep->scorer->outcomes;
  g_autofree const char **titles = g_new0(const char *, outcomes->len + 1);
  for (guint i = 0; i < outcomes->len; i++)
    titles[i] = basin_outcome_get_title(outcomes->pdata[i]);
  basin_drop_down_show(self->outcome, titles, get_outcome(self));
  g_autofree char *findings = basin_summary_dup_findings(summary);
  gtk_label_set_text(self->findings, findings);
}

static void enable(BasinExperimentsPage *self, const char *name, gboolean enabled) {
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, name)),
                              enabled);
}

static void show_activity(BasinExperimentsPage *self) {
  const BasinSummary *summary = get_summary(self);
  const BasinSweepProgress *progress = basin_experiment_get_progress(self->experiment);
  gboolean unfinished = !progress && summary && summary->n_done < summary->sweep->n_cases;
  enable(self, "run-sweep", !progress);
  enable(self, "open-recipe", !progress);
  enable(self, "stop-sweep", progress != NULL);
  enable(self, "resume-sweep", unfinished);
  enable(self, "export-sweep", summary && !progress);
  enable(self, "export-sweep-figure", summary != NULL);
  enable(self, "copy-methods", summary != NULL);
  enable(self, "overlay-patients", summary != NULL);
  enable(self, "remove-patients", basin_experiment_get_observations(self->experiment) != NULL);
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
    on_experiment_changed(self, TRUE);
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

static void run_sweep(GSimpleAction *action, GVariant *parameter, gpointer data) {
  BasinExperimentsPage *self = data;
  basin_window_show_page(basin_window_get_for(self), "experiments");
  basin_answer_list_show_present(self->list);
  basin_sweep_form_start(self->form, self->experiment);
}

static void stop_sweep(GSimpleAction *action, GVariant *parameter, gpointer data) {
  basin_experiment_stop(((BasinExperimentsPage *)data)->experiment);
}

static void resume_sweep(GSimpleAction *action, GVariant *parameter, gpointer data) {
  basin_experiment_resume(((BasinExperimentsPage *)data)->experiment);
}

static void on_recipe_chosen(gpointer owner, GFile *file) {
  basin_experiment_open_recipe(((BasinExperimentsPage *)owner)->experiment, file);
}

static void open_recipe(GSimpleAction *action, GVariant *parameter, gpointer data) {
  basin_choose_file_to_open(data, _("Run a Recipe"),
                            (const char *[]){&BASIN_RECIPE_EXTENSION[1], NULL}, on_recipe_chosen);
}

static void on_folder_named(gpointer owner, GFile *folder) {
  BasinExperimentsPage *self = owner;
  if (get_summary(self))
    basin_experiment_export(self->experiment, folder, get_outcome(self));
}

static void export_sweep(GSimpleAction *action, GVariant *parameter, gpointer data) {
  basin_choose_file_to_save(data, _("Name a New Folder for the Results"), _("results"),
                            on_folder_named);
}

static void on_figure_named(gpointer owner, GFile *file) {
  BasinExperimentsPage *self = owner;
  if (!get_summary(self))
    return;
  g_autofree char *name = g_file_get_basename(file);
  g_autoptr(BasinFigure) figure = new_figure(self);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = NULL;
  BasinPicture picture;
  if (basin_picture_from_name(name, &picture, &error))
    bytes = basin_sweep_figure_render(figure, picture, &error);
  if (bytes && basin_file_save(file, bytes, &error))
    basin_notify_saved(self, file);
  else
    basin_session_fail(basin_panel_get_session(self), _("The Figure Was Not Saved"), error);
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer data) {
  g_autofree char *name =
      g_strconcat(_("figure"), ".", g_variant_get_string(parameter, NULL), NULL);
  basin_choose_file_to_save(data, _("Export the Figure"), name, on_figure_named);
}

static void copy_methods(GSimpleAction *action, GVariant *parameter, gpointer data) {
  g_autofree char *methods = basin_summary_dup_methods(get_summary(data));
  gdk_clipboard_set_text(gtk_widget_get_clipboard(data), methods);
  basin_notify(data, _("Copied the methods paragraph"), NULL, NULL);
}

static void on_patients_chosen(gpointer owner, GFile *file) {
  BasinExperimentsPage *self = owner;
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  if (get_summary(self))
    basin_experiment_set_patients(self->experiment, file, notes);
  for (guint i = 0; i < notes->len; i++)
    basin_notify(self, notes->pdata[i], NULL, NULL);
}

static void overlay_patients(GSimpleAction *action, GVariant *parameter, gpointer data) {
  basin_choose_file_to_open(data, _("Overlay Patients’ Scores"),
                            (const char *[]){"csv", "tsv", "txt", NULL}, on_patients_chosen);
}

static void remove_patients(GSimpleAction *action, GVariant *parameter, gpointer data) {
  on_patients_chosen(data, NULL);
}

/* The session and the window are not known until the page is first shown. */
static void build(BasinExperimentsPage *self) {
  static const GActionEntry entries[] = {
      {"run-sweep", run_sweep},
      {"stop-sweep", stop_sweep},
      {"resume-sweep", resume_sweep},
      {"open-recipe", open_recipe},
      {"export-sweep", export_sweep},
      {"export-sweep-figure", export_figure, "s"},
      {"copy-methods", copy_methods},
      {"overlay-patients", overlay_patients},
      {"remove-patients", remove_patients},
  };
  BasinSession *session = basin_panel_get_session(self);
  self->actions = G_ACTION_MAP(basin_window_get_for(self));
  g_action_map_add_action_entries(self->actions, entries, G_N_ELEMENTS(entries), self);
  self->form = BASIN_SWEEP_FORM(basin_panel_new(BASIN_TYPE_SWEEP_FORM, session));
  self->list = BASIN_ANSWER_LIST(basin_panel_new(BASIN_TYPE_ANSWER_LIST, session));
  adw_bin_set_child(self->form_slot, GTK_WIDGET(self->form));
  adw_bin_set_child(self->list_slot, GTK_WIDGET(self->list));
  self->experiment = basin_experiment_new(session);
  g_signal_connect_swapped(self->experiment, "changed", G_CALLBACK(on_experiment_changed), self);
  g_signal_connect_swapped(self->experiment, "exported", G_CALLBACK(basin_notify_saved), self);
  show_activity(self);
  self->stale = TRUE;
}

static void basin_experiments_page_refresh(BasinPanel *panel, BasinChange changes) {
  BasinExperimentsPage *self = BASIN_EXPERIMENTS_PAGE(panel);
  if (!self->experiment)
    build(self);
  if (self->stale)
    show_results(self);
  self->stale = FALSE;
}

static void basin_experiments_page_dispose(GObject *object) {
  g_clear_object(&BASIN_EXPERIMENTS_PAGE(object)->experiment);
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
  gtk_widget_class_bind_template_callback(widget_class, on_outcome_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_pointed);
}

static void basin_experiments_page_init(BasinExperimentsPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  basin_drop_down_ellipsize(self->outcome);
}

/* The window's commands on sweeps. */
#include <glib/gi18n.h>

#include "analysis/sweeps/basin-sweep-words.h"
#include "app/experiments/basin-experiments-page.h"
#include "app/widgets/basin-dialogs.h"
#include "app/window/basin-window-private.h"
#include "figures/sweeps/basin-sweep-figure.h"
#include "formats/io/basin-save.h"
#include "formats/sweeps/basin-recipe.h"
#include "formats/sweeps/basin-sweep-folder.h"

static BasinExperiment *get_experiment(gpointer window) {
  return basin_session_get_experiment(BASIN_WINDOW(window)->session);
}

static const BasinSummary *get_summary(gpointer window) {
  return basin_experiment_get_summary(get_experiment(window));
}

static void run_sweep(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_window_finish_typing(window);
  basin_experiments_page_run(BASIN_EXPERIMENTS_PAGE(basin_window_show_page(window, "experiments")));
}

static void stop_sweep(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_experiment_stop(get_experiment(window));
}

static void resume_sweep(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_experiment_resume(get_experiment(window));
}

static void remove_sweep(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_experiment_remove_shown(get_experiment(window));
}

static void open_recipe(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_choose_file_to_open(window, _("Run a Recipe"),
                            (const char *[]){&BASIN_RECIPE_EXTENSION[1], NULL}, basin_window_open);
}

typedef struct {
  BasinSummary *summary;
  BasinFigure *figure;
  GFile *target;
} Export;

static void free_export(gpointer data) {
  Export *export = data;
  basin_summary_unref(export->summary);
  basin_figure_unref(export->figure);
  g_object_unref(export->target);
  g_free(export);
}

static gpointer write_folder(gpointer request, BasinWork *work, GError **error) {
  const Export *export = request;
  gboolean fine = basin_sweep_folder_export(export->target, export->summary, error);
  for (guint picture = 0; fine && basin_sweep_figure_formats[picture]; picture++)
    fine = basin_sweep_folder_save_figure(export->target, basin_sweep_figure_formats[picture],
                                          basin_sweep_figure_render(export->figure, picture, error),
                                          error);
  return NULL;
}

static gpointer write_figure(gpointer request, BasinWork *work, GError **error) {
  const Export *export = request;
  g_autofree char *name = g_file_get_basename(export->target);
  BasinPicture picture;
  if (!basin_picture_from_name(name, &picture, error))
    return NULL;
  g_autoptr(GBytes) bytes = basin_sweep_figure_render(export->figure, picture, error);
  if (bytes)
    basin_file_save(export->target, bytes, error);
  return NULL;
}

static void deliver_export(gpointer window, gconstpointer request, gpointer result,
                           const GError *error) {
  if (error)
    basin_alert(window, _("The Results Were Not Exported"), error->message);
  else
    basin_notify_saved(window, ((const Export *)request)->target);
}

static void append_argument(GString *command, const char *option, const char *value) {
  g_autofree char *quoted = g_shell_quote(value);
  g_string_append_printf(command, "%s %s", option, quoted);
}

/* With the damage spelled out, as that is what a rerun most often changes. */
static char *dup_command(const Export *export) {
  const BasinPlan *plan = &export->summary->sweep->plan;
  g_autofree char *folder = g_file_get_parse_name(export->target);
  g_autofree char *recipe = g_build_filename(folder, BASIN_RECIPE_NAME, NULL);
  g_autofree char *out = g_strconcat(folder, "-again", NULL);
  GString *command = g_string_new("basin-cli sweep");
  append_argument(command, "", recipe);
  for (char **damage = plan->damage; *damage; damage++)
    append_argument(command, " --damage", *damage);
  for (char **levels = plan->levels; *levels; levels++)
    append_argument(command, " --levels", *levels);
  append_argument(command, " --out", out);
  return g_string_free(command, FALSE);
}

static void deliver_folder(gpointer window, gconstpointer request, gpointer result,
                           const GError *error) {
  if (error) {
    deliver_export(window, request, result, error);
    return;
  }
  g_autofree char *name = basin_file_dup_title(((const Export *)request)->target);
  g_autofree char *text = g_strdup_printf(_("Saved “%s”"), name);
  g_autofree char *command = dup_command(request);
  g_autoptr(GVariant) target = g_variant_ref_sink(g_variant_new_string(command));
  g_autofree char *action = g_action_print_detailed_name("win.copy-command", target);
  basin_notify(window, text, _("Copy Command to Rerun"), action);
}

static void copy_command(GSimpleAction *action, GVariant *command, gpointer window) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(window), g_variant_get_string(command, NULL));
}

static void start_export(gpointer window, const BasinWorkerClass *writer, GFile *target) {
  if (!get_summary(window))
    return;
  const Export export = {basin_summary_ref(get_summary(window)),
                         basin_experiment_dup_figure(get_experiment(window)), g_object_ref(target)};
  basin_worker_run_once(writer, window, g_memdup2(&export, sizeof export));
}

static void on_folder_named(gpointer window, GFile *folder) {
  static const BasinWorkerClass writer = {write_folder, deliver_folder, free_export};
  start_export(window, &writer, folder);
}

static void on_figure_named(gpointer window, GFile *file) {
  static const BasinWorkerClass writer = {write_figure, deliver_export, free_export};
  start_export(window, &writer, file);
}

static void export_sweep(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_choose_file_to_save(window, _("Name a New Folder for the Results"), _("results"),
                            on_folder_named);
}

static void export_figure(GSimpleAction *action, GVariant *parameter, gpointer window) {
  g_autofree char *name =
      g_strconcat(_("figure"), ".", g_variant_get_string(parameter, NULL), NULL);
  basin_choose_file_to_save(window, _("Export the Figure"), name, on_figure_named);
}

static void copy_methods(GSimpleAction *action, GVariant *parameter, gpointer window) {
  g_autofree char *methods = basin_summary_dup_methods(get_summary(window));
  gdk_clipboard_set_text(gtk_widget_get_clipboard(window), methods);
  basin_notify(window, _("Copied the methods paragraph"), NULL, NULL);
}

static void on_patients_chosen(gpointer window, GFile *file) {
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  if (get_summary(window))
    basin_experiment_set_patients(get_experiment(window), file, notes);
  for (guint i = 0; i < notes->len; i++)
    basin_notify(window, notes->pdata[i], NULL, NULL);
}

static void overlay_patients(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_choose_file_to_open(window, _("Overlay Patients’ Scores"),
                            (const char *[]){"csv", "tsv", "txt", NULL}, on_patients_chosen);
}

static void remove_patients(GSimpleAction *action, GVariant *parameter, gpointer window) {
  on_patients_chosen(window, NULL);
}

static void refresh_actions(BasinWindow *self) {
  const gboolean shown = get_summary(self) != NULL;
  const gboolean running = basin_experiment_get_progress(get_experiment(self)) != NULL;
  basin_window_enable(self, "run-sweep", !running);
  basin_window_enable(self, "stop-sweep", running);
  basin_window_enable(self, "resume-sweep", basin_experiment_can_resume(get_experiment(self)));
  basin_window_enable(self, "remove-sweep",
                      basin_experiment_get_number(get_experiment(self)) > 0 && !running);
  basin_window_enable(self, "export-sweep", shown && !running);
  basin_window_enable(self, "export-sweep-figure", shown);
  basin_window_enable(self, "copy-methods", shown);
  basin_window_enable(self, "overlay-patients", shown);
  basin_window_enable(self, "remove-patients",
                      basin_experiment_get_observations(get_experiment(self)) != NULL);
}

void basin_window_init_experiments(BasinWindow *self) {
  static const GActionEntry entries[] = {
      {"run-sweep", run_sweep},
      {"stop-sweep", stop_sweep},
      {"resume-sweep", resume_sweep},
      {"remove-sweep", remove_sweep},
      {"open-recipe", open_recipe},
      {"export-sweep", export_sweep},
      {"export-sweep-figure", export_figure, "s"},
      {"copy-methods", copy_methods},
      {"copy-command", copy_command, "s"},
      {"overlay-patients", overlay_patients},
      {"remove-patients", remove_patients},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);

  g_signal_connect_swapped(get_experiment(self), "changed", G_CALLBACK(refresh_actions), self);

  refresh_actions(self);
}

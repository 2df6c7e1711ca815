/* Reading files into the window. */
#include "app/window/basin-window-private.h"

#include <glib/gi18n.h>

#include "app/editor/basin-import-dialog.h"
#include "app/widgets/basin-dialogs.h"
#include "editing/basin-pattern-edit.h"
#include "formats/io/basin-file-type.h"
#include "formats/lessons/basin-lesson-file.h"
#include "formats/sweeps/basin-sweep-extras.h"
#include "formats/workspace/basin-workspace.h"

static BasinArrival *new_arrival(GFile *file) {
  BasinArrival *arrival = g_new0(BasinArrival, 1);
  g_set_object(&arrival->file, file);
  arrival->notes = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  return arrival;
}

void basin_arrival_free(BasinArrival *arrival) {
  g_clear_pointer(&arrival->document, basin_document_unref);
  g_clear_object(&arrival->file);
  g_ptr_array_unref(arrival->notes);
  g_free(arrival);
}

BasinArrival *basin_arrival_read(GFile *file, GError **error) {
  g_autoptr(BasinArrival) arrival = new_arrival(file);
  arrival->is_recipe = basin_file_has_extension(file, BASIN_RECIPE_EXTENSION);
  arrival->document = arrival->is_recipe ? basin_recipe_open(file, arrival->notes, error)
                      : basin_file_has_extension(file, BASIN_LESSON_EXTENSION)
                          ? basin_lesson_open(file, error)
                          : basin_workspace_open(file, NULL, arrival->notes, error);
  arrival->is_workspace = basin_file_has_extension(file, BASIN_WORKSPACE_EXTENSION);
  arrival->is_recovered = basin_recovery_holds(file);
  return arrival->document ? g_steal_pointer(&arrival) : NULL;
}

static void greet(BasinWindow *self, const BasinArrival *arrival) {
  if (arrival->is_recipe) {
    basin_window_show_page(self, "experiments");
    basin_experiment_resume(basin_session_get_experiment(self->session));
  }
  if (arrival->notes->len == 0)
    return;
  g_autofree char *body = g_strjoinv("\n\n", (GStrv)arrival->notes->pdata);
  basin_alert(self, _("About This File"), body);
}

static void on_file_changed(BasinWindow *self, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    return;
  g_autofree char *name = basin_file_dup_title(self->file);
  g_autofree char *text = g_strdup_printf(_("“%s” has changed on disk"), name);
  basin_notify(self, text, _("_Reload"), "win.reload");
}

void basin_window_watch_file(BasinWindow *self) {
  if (self->monitor)
    g_signal_handlers_disconnect_by_data(self->monitor, self);
  g_clear_object(&self->monitor);
  if (self->file && !self->file_is_workspace && g_file_is_native(self->file))
    self->monitor = g_file_monitor_file(self->file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(on_file_changed), self);
}

void basin_window_adopt(BasinWindow *self, const BasinArrival *arrival) {
  g_clear_pointer(&self->saved, basin_document_unref);
  g_clear_object(&self->file);
  self->file_is_workspace = arrival->is_workspace && !arrival->is_recovered;
  if (arrival->is_recovered) {
    basin_recovery_inherit(self->recovery, arrival->file);
  } else {
    g_set_object(&self->file, arrival->file);
    self->saved = basin_document_ref(arrival->document);
  }
  if (basin_session_get_document(self->session) != arrival->document)
    basin_session_open(self->session, arrival->document);
  basin_window_track_changes(self);
  basin_window_watch_file(self);
  basin_window_adopt_classroom(self, arrival);
  if (arrival->page)
    basin_window_show_page(self, arrival->page);
  greet(self, arrival);
}

void basin_window_start(BasinWindow *self, const BasinDocument *document, GFile *origin,
                        const char *page) {
  BasinArrival *arrival = new_arrival(origin);
  arrival->document = basin_document_ref(document);
  arrival->page = page;
  basin_window_leave(self, arrival);
}

typedef enum {
  READ_ANYTHING,
  READ_WEIGHTS,
  READ_PATTERNS,
  READ_TEST_PATTERNS,
} Purpose;

typedef struct {
  GFile *file; /* NULL for copied cells */
  Purpose purpose;
  BasinModel *model;
  GBytes *cells;
  BasinWeights *weights; /* one of these two, if a part for that model was read */
  BasinPatternSet *patterns;
  BasinSpreadsheet *spreadsheet; /* in place of all else, to be previewed */
} Reading;

static void free_reading(gpointer data) {
  Reading *reading = data;
  g_clear_object(&reading->file);
  basin_model_unref(reading->model);
  g_bytes_unref(reading->cells);
  g_clear_pointer(&reading->weights, basin_weights_unref);
  g_clear_pointer(&reading->patterns, basin_pattern_set_unref);
  g_clear_pointer(&reading->spreadsheet, basin_spreadsheet_unref);
  g_free(reading);
}

static BasinArrival *read_spreadsheet(Reading *reading, GError **error) {
  g_autoptr(BasinSource) source = reading->cells
                                      ? basin_source_new(_("copied cells"), reading->cells, NULL)
                                      : basin_source_load(reading->file, NULL, error);
  const BasinModel *model = reading->purpose == READ_ANYTHING ? NULL : reading->model;
  reading->spreadsheet = source ? basin_spreadsheet_read(source, model, error) : NULL;
  return reading->spreadsheet ? new_arrival(reading->file) : NULL;
}

static gpointer run_reading(gpointer data, BasinWork *work, GError **error) {
  Reading *reading = data;
  if (reading->cells)
    return read_spreadsheet(reading, error);
  if (reading->purpose == READ_ANYTHING &&
      basin_file_has_extension(reading->file, BASIN_RECIPE_EXTENSION))
    return basin_arrival_read(reading->file, error);
  BasinFileType type;
  if (!basin_file_identify(reading->file, &type, error))
    return NULL;
  if (type == BASIN_FILE_TABLE && reading->purpose != READ_WEIGHTS &&
      !basin_file_has_extension(reading->file, BASIN_LESSON_EXTENSION))
    return read_spreadsheet(reading, error);
  if (reading->purpose == READ_ANYTHING) {
    if (!basin_file_type_has_weights(type))
      return basin_arrival_read(reading->file, error);
    reading->purpose = READ_WEIGHTS;
  }
  g_autoptr(BasinArrival) arrival = new_arrival(reading->file);
  if (reading->purpose == READ_WEIGHTS)
    reading->weights = basin_weights_load(reading->file, reading->model, arrival->notes, error);
  else
    reading->patterns = basin_patterns_load(reading->file, reading->model, arrival->notes, error);
  return reading->weights || reading->patterns ? g_steal_pointer(&arrival) : NULL;
}

static void add_part(BasinWindow *self, const Reading *reading) {
  g_autoptr(BasinDocument) edited = basin_document_copy(basin_session_get_document(self->session));
  const char *title = _("Load Patterns");
  if (reading->purpose == READ_WEIGHTS) {
    g_autofree char *wanted = basin_file_dup_title(reading->file);
    basin_document_add_weights(edited, wanted, reading->weights, TRUE);
    title = _("Load Weights");
  } else {
    g_autoptr(BasinDocument) before = edited;
    edited = basin_edit_replace_patterns(before, reading->purpose == READ_TEST_PATTERNS,
                                         reading->patterns);
  }
  basin_session_edit(self->session, edited, title, NULL);

  g_autofree char *name = basin_file_dup_title(reading->file);
  g_autofree char *text = g_strdup_printf(_("Loaded “%s”"), name);
  basin_notify(self, text, NULL, NULL);
}

static void submit(BasinWindow *self, Reading reading) {
  reading.model = basin_model_ref(basin_session_get_document(self->session)->model);
  basin_worker_submit(self->reader, g_memdup2(&reading, sizeof reading));
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "progress");
}

static void start_reading(BasinWindow *self, GFile *file, Purpose purpose) {
  submit(self, (Reading){g_object_ref(file), purpose});
}

void basin_window_open_cells(BasinWindow *self, GBytes *text) {
  submit(self, (Reading){.cells = g_bytes_ref(text)});
}

static void start_imported(gpointer self, const BasinDocument *document, GFile *file) {
  basin_window_start(self, document, file, "network");
}

static void deliver_reading(gpointer owner, gconstpointer data, gpointer result,
                            const GError *error) {
  BasinWindow *self = owner;
  const Reading *reading = data;
  g_autoptr(BasinArrival) arrival = result;
  gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
  if (error) {
    basin_alert(
        self, reading->cells ? _("There Is No Table to Paste") : _("The File Could Not Be Opened"),
        error->message);
  } else if (arrival->document && basin_window_take_detour(self, arrival)) {
    greet(self, arrival);
  } else if (arrival->document) {
    basin_window_leave(self, g_steal_pointer(&arrival));
  } else if (reading->spreadsheet && reading->purpose == READ_ANYTHING) {
    basin_import_dialog_make_network(GTK_WINDOW(self), reading->spreadsheet, reading->file,
                                     start_imported);
  } else if (reading->model != basin_session_get_document(self->session)->model) {
    start_reading(self, reading->file, reading->purpose);
  } else if (reading->spreadsheet) {
    basin_import_dialog_replace_patterns(GTK_WINDOW(self), reading->spreadsheet, self->session,
                                         reading->purpose == READ_TEST_PATTERNS);
  } else {
    add_part(self, reading);
    greet(self, arrival);
  }
}

void basin_window_open(gpointer window, GFile *file) {
  start_reading(window, file, READ_ANYTHING);
}

static void load_weights(gpointer self, GFile *file) {
  start_reading(self, file, READ_WEIGHTS);
}

static void load_patterns(gpointer self, GFile *file) {
  start_reading(self, file, READ_PATTERNS);
}

static void load_test_patterns(gpointer self, GFile *file) {
  start_reading(self, file, READ_TEST_PATTERNS);
}

#define WEIGHT_EXTENSIONS "mat", "wt", "gz"
#define PATTERN_EXTENSIONS "pat", "ex", "csv", "tsv", "txt", "gz"

static void on_open(GSimpleAction *action, GVariant *parameter, gpointer self) {
  static const char *const extensions[] = {
      "basin", "basinz", "lesson", "basin-sweep", PATTERN_EXTENSIONS, WEIGHT_EXTENSIONS, NULL};
  basin_choose_file_to_open(self, _("Open"), extensions, basin_window_open);
}

static void on_load_weights(GSimpleAction *action, GVariant *parameter, gpointer self) {
  static const char *const extensions[] = {WEIGHT_EXTENSIONS, NULL};
  basin_choose_file_to_open(self, _("Load Weights"), extensions, load_weights);
}

static void on_load_patterns(GSimpleAction *action, GVariant *parameter, gpointer self) {
  static const char *const extensions[] = {PATTERN_EXTENSIONS, NULL};
  if (g_str_equal(g_action_get_name(G_ACTION(action)), "load-patterns"))
    basin_choose_file_to_open(self, _("Load Patterns"), extensions, load_patterns);
  else
    basin_choose_file_to_open(self, _("Load Test Patterns"), extensions, load_test_patterns);
}

/* A bundled model's name, or a path. */
static void on_open_model(GSimpleAction *action, GVariant *parameter, gpointer self) {
  const char *name = g_variant_get_string(parameter, NULL);
  g_autoptr(GFile) file = basin_bundled_dup_file(name);
  if (!file)
    file = g_file_parse_name(name);
  basin_window_open(self, file);
}

static void on_reload(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinWindow *self = window;
  if (self->file)
    basin_window_open(self, self->file);
}

static gboolean on_drop(BasinWindow *self, const GValue *value) {
  basin_window_open(self, g_value_get_object(value));
  return TRUE;
}

static void list_bundled_models(GMenu *menu) {
  g_auto(GStrv) names = basin_bundled_dup_names();
  for (GStrv name = names; *name; name++) {
    g_autoptr(BasinModel) model = basin_bundled_dup_model(*name);
    g_autofree char *action = g_strconcat("win.open-model::", *name, NULL);
    g_menu_append(menu, model->title, action);
  }
}

void basin_window_init_opening(BasinWindow *self) {
  static const BasinWorkerClass reader = {run_reading, deliver_reading, free_reading,
                                          (GDestroyNotify)basin_arrival_free};
  self->reader = basin_worker_new(&reader, self);

  static const GActionEntry entries[] = {
      {"open", on_open},
      {"open-model", on_open_model, "s"},
      {"reload", on_reload},
      {"load-weights", on_load_weights},
      {"load-patterns", on_load_patterns},
      {"load-test-patterns", on_load_patterns},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  list_bundled_models(self->models_menu);

  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}

static void on_recovery_answered(gpointer owner, const char *id) {
  g_autoptr(GPtrArray) files = g_steal_pointer(&BASIN_WINDOW(owner)->left_behind);
  for (guint i = 0; i < files->len; i++) {
    if (g_str_equal(id, "discard"))
      g_file_delete(files->pdata[i], NULL, NULL);
    else if (g_str_equal(id, "recover") && i == 0)
      basin_window_open(owner, files->pdata[i]);
    else if (g_str_equal(id, "recover"))
      basin_window_new(gtk_window_get_application(owner), files->pdata[i]);
  }
}

void basin_window_offer_recovery(BasinWindow *self) {
  g_autoptr(GPtrArray) files = basin_recovery_list();
  if (files->len == 0)
    return;
  /* By the time of the answer, other windows may have copies of their own. */
  self->left_behind = g_steal_pointer(&files);
  const BasinChoice choices[] = {{"later", _("_Later")},
                                 {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                 {"recover", _("_Recover"), ADW_RESPONSE_SUGGESTED},
                                 {NULL}};
  basin_ask(self, _("Recover Unsaved Work?"),
            _("Basin stopped before your last changes were saved, but it kept a copy of them."),
            choices, on_recovery_answered);
}

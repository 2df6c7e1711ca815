/* Seeded random actions on the real window. Each round opens a bundled model or lesson, meddles
 * with it, and closes it in the middle of whatever is running. It needs a display and a home that
 * it may litter: tests/gui/on_display.py provides both. */
#include <stdio.h>

#include "app/basin-application.h"
#include "app/widgets/basin-appearance.h"
#include "app/window/basin-panels.h"
#include "app/window/basin-window-private.h"
#include "careless/basin-careless.h"
#include "careless/basin-stopwatch.h"
#include "formats/io/basin-file-type.h"
#include "formats/workspace/basin-workspace.h"
#include "gui/basin-plain-chooser.h"

enum {
  LONGEST_PAUSE_MS = 40,
  PATIENCE_SECONDS = 120,
};

static int first_seed = 1, n_rounds = 1, n_moves = 100, stall_limit;
static guint n_stalls;

guint basin_careless_draw(BasinCareless *user, guint count) {
  return g_rand_int(user->random) % MAX(count, 1);
}

void basin_careless_tell(BasinCareless *user, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_string_vprintf(user->move, format, arguments);
  va_end(arguments);
  if (user->verbose)
    (void)fprintf(stderr, "  %s\n", user->move->str);
}

static void act(BasinCareless *user, BasinWindow *window, const char *name, GVariant *target) {
  if (!g_action_group_has_action(G_ACTION_GROUP(window), name))
    return;
  g_autofree char *detailed = g_action_print_detailed_name(name, target);
  basin_careless_tell(user, "%s", detailed);
  g_action_group_activate_action(G_ACTION_GROUP(window), name, target);
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void use_any_action(BasinCareless *user, BasinWindow *window) {
  g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(window));
  qsort(names, g_strv_length(names), sizeof *names, compare_names);
  const char *name = names[basin_careless_draw(user, g_strv_length(names))];
  if (g_str_equal(name, "scene"))
    act(user, window, name, g_variant_new_int32((int)basin_careless_draw(user, 12)));
  else if (!g_action_group_get_action_parameter_type(G_ACTION_GROUP(window), name))
    act(user, window, name, NULL);
}

static void use_common_action(BasinCareless *user, BasinWindow *window) {
  static const char *const names[] = {"train",  "train",      "run-sweep", "run-sweep",
                                      "undo",   "undo",       "redo",      "play",
                                      "settle", "add-lesion", "next-scene"};
  act(user, window, names[basin_careless_draw(user, G_N_ELEMENTS(names))], NULL);
}

static void show_panel(BasinCareless *user, BasinWindow *window, const char *action,
                       const BasinPanelInfo *table) {
  guint count = 0;
  while (table[count].name)
    count++;
  act(user, window, action, g_variant_new_string(table[basin_careless_draw(user, count)].name));
}

static void drop_file(BasinCareless *user, BasinWindow *window) {
  GFile *file = user->files->pdata[basin_careless_draw(user, user->files->len)];
  g_autofree char *name = g_file_get_parse_name(file);
  basin_careless_tell(user, "drop %s", name);
  basin_window_open(window, file);
}

static void use_window(BasinCareless *user, BasinWindow *window) {
  const guint chance = basin_careless_draw(user, 100);
  if (chance < 30)
    basin_careless_use_control(user, GTK_WIDGET(window->pages));
  else if (chance < 45 && gtk_widget_get_mapped(GTK_WIDGET(window->panes)))
    basin_careless_use_control(user, GTK_WIDGET(window->panes));
  else if (chance < 65)
    basin_careless_use_control(user, GTK_WIDGET(window));
  else if (chance < 77)
    use_common_action(user, window);
  else if (chance < 85)
    use_any_action(user, window);
  else if (chance < 94)
    show_panel(user, window, "page", basin_pages);
  else if (chance < 99)
    show_panel(user, window, "pane", basin_panes);
  else
    drop_file(user, window);
}

/* The latest dialog, or else the latest window; NULL once all are closed. */
static GtkWindow *get_front_window(void) {
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
    if (gtk_widget_get_visible(GTK_WIDGET(window)))
      return window;
  }
  return NULL;
}

static void choose_file(BasinCareless *user, GtkWindow *chooser) {
  static const char *const odd_names[] = {"absent/work.basinz", "table.csv", "a <b> & c"};
  const GtkFileChooserAction action = basin_plain_chooser_get_question(chooser)->action;
  GtkEditable *entry = basin_plain_chooser_get_entry(chooser);
  const char *path = g_get_home_dir();
  if (action == GTK_FILE_CHOOSER_ACTION_SAVE) {
    const guint odd = basin_careless_draw(user, 20);
    GFile *file = g_file_new_build_filename(
        path, odd < G_N_ELEMENTS(odd_names) ? odd_names[odd] : gtk_editable_get_text(entry), NULL);
    g_ptr_array_add(user->files, file);
    path = g_file_peek_path(file);
  } else if (action == GTK_FILE_CHOOSER_ACTION_OPEN) {
    path = g_file_peek_path(user->files->pdata[basin_careless_draw(user, user->files->len)]);
  }
  basin_careless_tell(user, "choose %s", path);
  gtk_editable_set_text(entry, path);
  g_signal_emit_by_name(entry, "activate");
}

static void make_move(BasinCareless *user, GtkWindow *front) {
  /* GTK 4.8 leaks when it is asked for text and has none. */
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(front)),
                         basin_careless_draw_text(user));
  GtkWidget *focus = gtk_window_get_focus(front);
  GtkWidget *popover = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
  if (popover && gtk_widget_get_mapped(popover)) {
    if (basin_careless_draw(user, 3))
      basin_careless_use_control(user, popover);
    else
      gtk_popover_popdown(GTK_POPOVER(popover));
  } else if (BASIN_IS_WINDOW(front)) {
    use_window(user, BASIN_WINDOW(front));
  } else if (ADW_IS_ABOUT_WINDOW(front) || basin_careless_draw(user, 10) == 0) {
    basin_careless_tell(user, "close the dialog");
    gtk_window_close(front);
  } else if (basin_plain_chooser_get_question(front)) {
    choose_file(user, front);
  } else {
    basin_careless_use_control(user, GTK_WIDGET(front));
  }
}

static void pause_after_move(BasinCareless *user, guint milliseconds) {
  basin_stopwatch_run_loop(milliseconds);
  const double stall = basin_stopwatch_take_longest();
  if (stall_limit == 0 || stall <= stall_limit)
    return;
  n_stalls++;
  GtkWindow *front = get_front_window();
  BasinWindow *window = BASIN_IS_WINDOW(front) ? BASIN_WINDOW(front) : NULL;
  (void)fprintf(stderr, "Stall of %.0f ms on %s/%s in “%s” after: %s\n", stall,
                window ? gtk_stack_get_visible_child_name(window->pages) : "dialog",
                window ? gtk_stack_get_visible_child_name(window->panes) : "",
                window ? gtk_window_get_title(front) : "", user->move->str);
}

static void leave(GtkWindow *front) {
  if (ADW_IS_MESSAGE_DIALOG(front) &&
      adw_message_dialog_has_response(ADW_MESSAGE_DIALOG(front), "discard")) {
    adw_message_dialog_response(ADW_MESSAGE_DIALOG(front), "discard");
    gtk_window_destroy(front);
  } else {
    gtk_window_close(front);
  }
}

/* A session that outlived its window would be a leak that no sanitizer sees. */
static void close_all(BasinCareless *user, GWeakRef *session) {
  basin_careless_tell(user, "close");
  const gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
  for (;;) {
    GtkWindow *front = get_front_window();
    GObject *survivor = g_weak_ref_get(session);
    if (!front && !survivor)
      return;
    g_clear_object(&survivor);
    if (g_get_monotonic_time() > deadline)
      g_error("The %s would not go.", front ? "window" : "session");
    if (front)
      leave(front);
    pause_after_move(user, LONGEST_PAUSE_MS);
  }
}

static void reset_settings(void) {
  g_autoptr(GSettingsSchema) schema = NULL;
  g_object_get(basin_settings_get(), "settings-schema", &schema, NULL);
  g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
  for (GStrv key = keys; *key; key++)
    g_settings_reset(basin_settings_get(), *key);
  /* With room to grow: GTK 4.8 warns of a popover that is off the screen. */
  g_settings_set_boolean(basin_settings_get(), "window-maximized", FALSE);
}

static void play_round(BasinCareless *user, GtkApplication *application, GFile *file) {
  reset_settings();
  GWeakRef session;
  g_weak_ref_init(&session, basin_window_get_session(basin_window_new(application, file)));
  basin_stopwatch_run_loop(5 * LONGEST_PAUSE_MS);
  basin_stopwatch_take_longest();
  for (int move = 0; move < n_moves && get_front_window(); move++) {
    const double began = basin_thread_cpu_time();
    make_move(user, get_front_window());
    basin_stopwatch_note(began);
    pause_after_move(user, basin_careless_draw(user, LONGEST_PAUSE_MS));
  }
  close_all(user, &session);
  g_weak_ref_clear(&session);
}

static int compare_files(gconstpointer a, gconstpointer b) {
  return strcmp(g_file_peek_path(*(GFile *const *)a), g_file_peek_path(*(GFile *const *)b));
}

static void gather(GFile *file, GPtrArray *files) {
  g_autoptr(GFileEnumerator) children =
      g_file_enumerate_children(file, G_FILE_ATTRIBUTE_STANDARD_NAME, 0, NULL, NULL);
  GFile *child;
  while (children && g_file_enumerator_iterate(children, NULL, &child, NULL, NULL) && child)
    gather(child, files);
  /* The user would save over a workspace. */
  if (!children && !basin_file_has_extension(file, BASIN_WORKSPACE_EXTENSION))
    g_ptr_array_add(files, g_object_ref(file));
}

static GPtrArray *list_files(char **paths) {
  GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
  for (char **path = paths; *path; path++) {
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(*path);
    gather(file, files);
  }
  g_ptr_array_sort(files, compare_files);
  return files;
}

static void play_rounds(BasinCareless *user, GtkApplication *application) {
  /* The program has just opened its default window. */
  gtk_window_destroy(gtk_application_get_active_window(application));
  g_autoptr(GPtrArray) starts = g_ptr_array_new();
  for (guint i = 0; i < user->files->len; i++)
    if (basin_file_has_extension(user->files->pdata[i], ".basin") ||
        basin_file_has_extension(user->files->pdata[i], ".lesson"))
      g_ptr_array_add(starts, user->files->pdata[i]);
  g_assert_cmpuint(starts->len, >, 0);
  const guint n_given = user->files->len;
  for (int seed = first_seed; seed < first_seed + n_rounds; seed++) {
    GFile *start = starts->pdata[seed % starts->len];
    (void)fprintf(stderr, "Seed %d: %s\n", seed, g_file_peek_path(start));
    g_rand_set_seed(user->random, seed);
    play_round(user, application, start);
    g_ptr_array_set_size(user->files, (int)n_given);
  }
}

int main(int argc, char **argv) {
  BasinCareless user = {NULL};
  const GOptionEntry options[] = {
      {"seed", 0, 0, G_OPTION_ARG_INT, &first_seed, "The first round's seed", "N"},
      {"rounds", 0, 0, G_OPTION_ARG_INT, &n_rounds, "How many windows to open in turn", "N"},
      {"moves", 0, 0, G_OPTION_ARG_INT, &n_moves, "How many moves to make in each", "N"},
      {"stall", 0, 0, G_OPTION_ARG_INT, &stall_limit, "Fail on longer stalls, by CPU time", "MS"},
      {"verbose", 0, 0, G_OPTION_ARG_NONE, &user.verbose, "Print each move"},
      {NULL},
  };
  g_autoptr(GOptionContext) context = g_option_context_new("BASIN FILE-OR-FOLDER…");
  g_option_context_add_main_entries(context, options, NULL);
  if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 3)
    g_error("See --help.");
  if (!g_getenv("BASIN_GUI_SESSION"))
    g_error("This writes in the home folder. Run it through on_display.py.");
  g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);

  g_autoptr(GApplication) application = basin_application_new(argv[1]);
  user.random = g_rand_new();
  user.files = list_files(argv + 2);
  user.move = g_string_new(NULL);
  g_signal_connect_swapped(application, "activate", G_CALLBACK(play_rounds), &user);
  g_application_run(application, 1, argv);

  g_rand_free(user.random);
  g_ptr_array_unref(user.files);
  g_string_free(user.move, TRUE);
  return n_stalls > 0;
}

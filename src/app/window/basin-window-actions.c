/* The window's commands, apart from those on files. */
#include "app/window/basin-window-private.h"

#include <glib/gi18n.h>

#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-export.h"
#include "app/workbench/basin-lesion-pane.h"
#include "app/workbench/basin-pattern-list.h"

/* In the order of BasinShow. */
static const char *const show_names[] = {"activation", "net-input", "error",     "delta",
                                         "incoming",   "outgoing",  "difference"};

static BasinSession *get_session(gpointer window) {
  return BASIN_WINDOW(window)->session;
}

static void on_step(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinSession *session = get_session(window);
  const char *name = g_action_get_name(G_ACTION(action));
  BasinEvery step = basin_session_get_activity(session)->step;
  if (g_str_has_suffix(name, "-tick"))
    step = BASIN_EVERY_TICK;
  else if (g_str_has_suffix(name, "-interval"))
    step = BASIN_EVERY_INTERVAL;
  else if (g_str_has_suffix(name, "-pattern"))
    step = BASIN_EVERY_PATTERN;
  basin_session_set_playing(session, FALSE);
  basin_session_step(session, step, !g_str_has_prefix(name, "step-back"));
}

static void on_restart(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_session_restart(get_session(window));
}

static void on_settle(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_session_set_playing(get_session(window), FALSE);
  basin_session_set_state(get_session(window), G_MAXUINT);
}

static void on_play(GSimpleAction *action, GVariant *state, gpointer window) {
  basin_session_set_playing(get_session(window), g_variant_get_boolean(state));
}

static void on_run_on(GSimpleAction *action, GVariant *state, gpointer window) {
  BasinSession *session = get_session(window);
  guint ticks = basin_model_count_ticks(basin_session_get_document(session)->model);
  gboolean on = g_variant_get_boolean(state);
  basin_session_set_run_on(session, on ? ticks : 0);
  if (on && basin_session_get_state(session) == ticks &&
      basin_session_get_activity(session)->step != BASIN_EVERY_PATTERN)
    basin_session_set_playing(session, TRUE);
}

static void train(BasinWindow *self, BasinTrainSpan span) {
  basin_window_finish_typing(self);
  basin_session_train(self->session, span);
}

static void on_train(GSimpleAction *action, GVariant *state, gpointer window) {
  if (g_variant_get_boolean(state))
    train(window, BASIN_TRAIN_RUN);
  else
    basin_session_stop_training(get_session(window));
}

static void on_train_pattern(GSimpleAction *action, GVariant *parameter, gpointer window) {
  train(window, BASIN_TRAIN_PATTERN);
}

static void on_train_epoch(GSimpleAction *action, GVariant *parameter, gpointer window) {
  train(window, BASIN_TRAIN_EPOCH);
}

static void on_new_weights(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_window_finish_typing(window);
  basin_session_renew_weights(get_session(window));
}

static void on_lesion(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinPanel *pane = basin_window_show_pane(window, "lesions");
  if (pane)
    basin_lesion_pane_begin(BASIN_LESION_PANE(pane), FALSE);
}

static void on_add_lesion(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinPanel *pane = basin_window_show_pane(window, "lesions");
  if (pane)
    basin_lesion_pane_begin(BASIN_LESION_PANE(pane), TRUE);
}

static void on_heal(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_session_heal(get_session(window));
}

static void on_undo(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_session_undo(get_session(window));
}

static void on_redo(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_session_redo(get_session(window));
}

static void on_export(GSimpleAction *action, GVariant *format, gpointer window) {
  BasinFigureView *view = basin_figure_view_find(GTK_WIDGET(BASIN_WINDOW(window)->pages));
  if (view)
    basin_export(view, format ? g_variant_get_string(format, NULL) : "png");
  else
    gtk_widget_error_bell(window);
}

static void go_to_page(BasinWindow *window, const char *name) {
  BasinPanel *page = basin_window_show_page(window, name);
  if (page)
    basin_figure_view_focus_within(GTK_WIDGET(page));
}

static void on_page(GSimpleAction *action, GVariant *name, gpointer window) {
  go_to_page(window, g_variant_get_string(name, NULL));
}

static void on_nth_page(GSimpleAction *action, GVariant *number, gpointer window) {
  g_auto(GStrv) names = basin_window_dup_pages(window);
  int position = g_variant_get_int32(number);
  if (position >= 1 && (guint)position <= g_strv_length(names))
    go_to_page(window, names[position - 1]);
}

static void on_pane(GSimpleAction *action, GVariant *name, gpointer window) {
  basin_window_show_pane(window, g_variant_get_string(name, NULL));
}

static void on_show(GSimpleAction *action, GVariant *name, gpointer window) {
  for (gsize i = 0; i < G_N_ELEMENTS(show_names); i++)
    if (g_str_equal(show_names[i], g_variant_get_string(name, NULL)))
      basin_session_set_show(get_session(window), i);
}

static void on_search(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinWindow *self = window;
  basin_window_make_room_for_bars(self);
  self->patterns_called = TRUE;
  self->pane_preferred = FALSE;
  g_settings_set_boolean(basin_settings_get(), "show-patterns", TRUE);
  basin_window_arrange(self);
  basin_pattern_list_focus_search(BASIN_PATTERN_LIST(adw_bin_get_child(self->patterns)));
}

static void on_text_size(GSimpleAction *action, GVariant *steps, gpointer window) {
  GSettings *settings = basin_settings_get();
  int count = g_variant_get_int32(steps);
  double scale = count ? g_settings_get_double(settings, "text-scale") + 0.125 * count : 1;
  g_settings_set_double(settings, "text-scale", CLAMP(scale, 0.75, 2));
}

static const char *const setting_actions[] = {"show-patterns", "show-pane", "color-scheme"};

/* GTK 4.8's menus keep the actions alive, and these would tell the freed window of each change. */
static void remove_setting_actions(GActionMap *window) {
  for (gsize i = 0; i < G_N_ELEMENTS(setting_actions); i++)
    g_action_map_remove_action(window, setting_actions[i]);
}

void basin_window_add_actions(BasinWindow *self) {
  static const GActionEntry entries[] = {
      {"step-forward", on_step},
      {"step-tick", on_step},
      {"step-interval", on_step},
      {"step-pattern", on_step},
      {"step-back", on_step},
      {"step-back-tick", on_step},
      {"step-back-interval", on_step},
      {"step-back-pattern", on_step},
      {"restart", on_restart},
      {"settle", on_settle},
      {"play", NULL, NULL, "false", on_play},
      {"run-on", NULL, NULL, "false", on_run_on},
      {"train", NULL, NULL, "false", on_train},
      {"train-pattern", on_train_pattern},
      {"train-epoch", on_train_epoch},
      {"new-weights", on_new_weights},
      {"lesion", on_lesion},
      {"add-lesion", on_add_lesion},
      {"heal", on_heal},
      {"undo", on_undo},
      {"redo", on_redo},
      {"export", on_export},
      {"export-as", on_export, "s"},
      {"page", NULL, "s", "''", on_page},
      {"nth-page", on_nth_page, "i"},
      {"pane", NULL, "s", "''", on_pane},
      {"show", NULL, "s", "''", on_show},
      {"search", on_search},
      {"text-size", on_text_size, "i"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);

  for (gsize i = 0; i < G_N_ELEMENTS(setting_actions); i++) {
    g_autoptr(GAction) action = g_settings_create_action(basin_settings_get(), setting_actions[i]);
    g_action_map_add_action(G_ACTION_MAP(self), action);
  }
  g_signal_connect(self, "unrealize", G_CALLBACK(remove_setting_actions), NULL);
}

static GSimpleAction *get_action(BasinWindow *self, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

static void set_flag(BasinWindow *self, const char *name, gboolean on) {
  g_simple_action_set_state(get_action(self, name), g_variant_new_boolean(on));
}

static void set_name(BasinWindow *self, const char *name, const char *value) {
  g_simple_action_set_state(get_action(self, name), g_variant_new_string(value));
}

void basin_window_enable(BasinWindow *self, const char *action, gboolean enabled) {
  g_simple_action_set_enabled(get_action(self, action), enabled);
}

void basin_window_refresh_actions(BasinWindow *self) {
  const BasinDocument *document = basin_session_get_document(self->session);
  const BasinViewpoint *viewpoint = basin_session_get_viewpoint(self->session);
  const BasinActivity *activity = basin_session_get_activity(self->session);
  set_flag(self, "play", activity->playing);
  set_flag(self, "train", activity->training);
  set_flag(self, "run-on", viewpoint->run_on > 0);
  set_flag(self, "present", self->presenting);
  set_flag(self, "gallery", self->in_gallery);
  set_name(self, "page", gtk_stack_get_visible_child_name(self->pages));
  set_name(self, "pane", gtk_stack_get_visible_child_name(self->panes));
  set_name(self, "show", show_names[viewpoint->show]);

  gboolean has_patterns = basin_pattern_set_count(document->patterns) > 0;
  basin_window_enable(self, "train", has_patterns);
  basin_window_enable(self, "train-pattern", has_patterns);
  basin_window_enable(self, "train-epoch", has_patterns);
  basin_window_enable(self, "heal",
                      document->damage->lesions->len > 0 || basin_document_is_damaged(document));
  basin_window_enable(self, "undo", basin_session_get_undo_title(self->session) != NULL);
  basin_window_enable(self, "redo", basin_session_get_redo_title(self->session) != NULL);
}

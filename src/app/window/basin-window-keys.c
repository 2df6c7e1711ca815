/* The window's shortcuts. */
#include "app/window/basin-window-private.h"

#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-figure-view.h"
#include "app/window/basin-panels.h"
#include "app/window/basin-shortcuts.h"

static BasinRivals classify(GtkWidget *focus) {
  if (GTK_IS_TEXT_VIEW(focus) || (focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
    return BASIN_RIVAL_TEXT | BASIN_RIVAL_LONG_TEXT;
  if (GTK_IS_EDITABLE(focus) || (focus && gtk_accessible_get_accessible_role(
                                              GTK_ACCESSIBLE(focus)) == GTK_ACCESSIBLE_ROLE_GRID))
    return BASIN_RIVAL_TEXT;
  if (BASIN_IS_FIGURE_VIEW(focus) && basin_figure_view_is_pointing(BASIN_FIGURE_VIEW(focus)))
    return BASIN_RIVAL_TEXT;
  if (GTK_IS_RANGE(focus))
    return BASIN_RIVAL_SLIDERS;
  if (GTK_IS_BUTTON(focus) || GTK_IS_CHECK_BUTTON(focus) || GTK_IS_SWITCH(focus) ||
      GTK_IS_EXPANDER(focus))
    return BASIN_RIVAL_BUTTONS;
  return 0;
}

static gboolean on_key(GtkWidget *window, GVariant *arguments, gpointer data) {
  const BasinShortcut *shortcut = data;
  if (BASIN_WINDOW(window)->in_gallery && !g_str_equal(shortcut->action, "win.go-back"))
    return FALSE;
  BasinRivals rival = classify(gtk_window_get_focus(GTK_WINDOW(window)));
  /* Someone who has just clicked a button means Space for playing, not to press it again. */
  if (rival == BASIN_RIVAL_BUTTONS && BASIN_WINDOW(window)->clicked_last)
    rival = 0;
  const char *name = strchr(shortcut->action, '.') + 1;
  return !(rival & shortcut->rivals) &&
         g_action_group_get_action_enabled(G_ACTION_GROUP(window), name) &&
         gtk_widget_activate_action(window, shortcut->action, NULL);
}

static void on_clicked(gpointer window) {
  BASIN_WINDOW(window)->clicked_last = TRUE;
}

static void on_focus_moved(BasinWindow *self) {
  self->clicked_last = FALSE;
}

static void set_accelerators(BasinWindow *self, const char *action, const char *keys) {
  g_auto(GStrv) alternatives = g_strsplit(keys, "|", -1);
  gtk_application_set_accels_for_action(gtk_window_get_application(GTK_WINDOW(self)), action,
                                        (const char *const *)alternatives);
}

static void on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer window) {
  basin_shortcuts_show(window);
}

void basin_window_add_keys(BasinWindow *self) {
  static const GActionEntry entry = {"shortcuts", on_shortcuts};
  g_action_map_add_action_entries(G_ACTION_MAP(self), &entry, 1, self);

  GtkEventController *controller = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  for (const BasinShortcut *shortcut = basin_shortcuts; shortcut->title; shortcut++) {
    if (shortcut->rivals)
      gtk_shortcut_controller_add_shortcut(
          GTK_SHORTCUT_CONTROLLER(controller),
          gtk_shortcut_new(gtk_shortcut_trigger_parse_string(shortcut->keys),
                           gtk_callback_action_new(on_key, (gpointer)shortcut, NULL)));
    else if (shortcut->action)
      set_accelerators(self, shortcut->action, shortcut->keys);
  }
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  basin_widget_connect_release(self, on_clicked, self);
  g_signal_connect(self, "move-focus", G_CALLBACK(on_focus_moved), NULL);

  for (guint i = 0; i < 9; i++) {
    g_autofree char *action = g_strdup_printf("win.nth-page(%u)", i + 1);
    g_autofree char *keys = g_strdup_printf("<Alt>%u", i + 1);
    set_accelerators(self, action, keys);
  }
  for (guint i = 0; i < 9 && basin_panes[i].name; i++) {
    g_autofree char *action = g_strconcat("win.pane::", basin_panes[i].name, NULL);
    g_autofree char *keys = g_strdup_printf("<Control>%u", i + 1);
    set_accelerators(self, action, keys);
  }
}

/* The window's shortcuts. */
#include "app/basin-window-private.h"

#include "app/basin-controls.h"
#include "app/basin-panels.h"

/* The controls that have their own use for a key, and keep it while they have the focus. */
typedef enum {
  TEXT = 1 << 0,
  SLIDERS = 1 << 1,
  BUTTONS = 1 << 2,
  LONG_TEXT = 1 << 3,
} Rivals;

typedef struct {
  const char *keys; /* alternatives are separated by | */
  const char *action;
  Rivals rivals; /* with none, the keys work everywhere and menus show them */
} Shortcut;

static const Shortcut shortcuts[] = {
    {"Right", "win.step-forward", TEXT | SLIDERS},
    {"Left", "win.step-back", TEXT | SLIDERS},
    {"t", "win.step-tick", TEXT},
    {"<Shift>t", "win.step-back-tick", TEXT},
    {"i|<Shift>Right", "win.step-interval", TEXT},
    {"<Shift>i|<Shift>Left", "win.step-back-interval", TEXT},
    {"p|<Control>Right", "win.step-pattern", TEXT},
    {"<Shift>p|<Control>Left", "win.step-back-pattern", TEXT},
    {"Home", "win.restart", TEXT | SLIDERS},
    {"End", "win.settle", TEXT | SLIDERS},
    {"space", "win.play", TEXT | BUTTONS},
    {"r", "win.run-on", TEXT},
    {"<Control>t", "win.train"},
    {"<Control>period", "win.train-pattern"},
    {"<Control><Shift>t", "win.train-epoch"},
    {"<Control>r", "win.new-weights"},
    {"<Control>l", "win.lesion"},
    {"<Control><Shift>l", "win.add-lesion"},
    {"<Control>h", "win.heal"},
    {"<Control>z", "win.undo", LONG_TEXT},
    {"<Control><Shift>z|<Control>y", "win.redo", LONG_TEXT},
    {"<Control>n", "win.new::blank"},
    {"<Control>o", "win.open"},
    {"<Control>s", "win.save"},
    {"<Control><Shift>s", "win.save-as"},
    {"<Control>e", "win.export"},
    {"<Control><Shift>c", "win.export-as::clipboard"},
    {"<Control>f", "win.search"},
    {"F5", "win.present"},
    {"Escape", "win.go-back", TEXT},
    {"Page_Down", "win.next-scene"},
    {"Page_Up", "win.previous-scene"},
    {"F6", "win.restore-scene"},
    {"F7", "win.add-scene"},
    {"<Control>g", "win.add-figure"},
    {"<Alt>Home", "win.gallery"},
    {"F9", "win.show-patterns"},
    {"<Shift>F9", "win.show-pane"},
    {"<Control>plus|<Control>equal", "win.text-size(1)"},
    {"<Control>minus", "win.text-size(-1)"},
    {"<Control>0", "win.text-size(0)"},
    {"<Control>w", "window.close"},
    {"<Control>q", "app.quit"},
};

static Rivals classify(GtkWidget *focus) {
  if (GTK_IS_TEXT_VIEW(focus) || (focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
    return TEXT | LONG_TEXT;
  if (GTK_IS_EDITABLE(focus) || (focus && gtk_accessible_get_accessible_role(
                                              GTK_ACCESSIBLE(focus)) == GTK_ACCESSIBLE_ROLE_GRID))
    return TEXT;
  if (GTK_IS_RANGE(focus))
    return SLIDERS;
  if (GTK_IS_BUTTON(focus) || GTK_IS_CHECK_BUTTON(focus) || GTK_IS_SWITCH(focus) ||
      GTK_IS_EXPANDER(focus))
    return BUTTONS;
  return 0;
}

static gboolean on_key(GtkWidget *window, GVariant *arguments, gpointer data) {
  const Shortcut *shortcut = data;
  if (BASIN_WINDOW(window)->in_gallery && !g_str_equal(shortcut->action, "win.go-back"))
    return FALSE;
  Rivals rival = classify(gtk_window_get_focus(GTK_WINDOW(window)));
  /* Someone who has just clicked a button means Space for playing, not to press it again. */
  if (rival == BUTTONS && BASIN_WINDOW(window)->clicked_last)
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

void basin_window_add_keys(BasinWindow *self) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    const Shortcut *shortcut = &shortcuts[i];
    if (shortcut->rivals)
      gtk_shortcut_controller_add_shortcut(
          GTK_SHORTCUT_CONTROLLER(controller),
          gtk_shortcut_new(gtk_shortcut_trigger_parse_string(shortcut->keys),
                           gtk_callback_action_new(on_key, (gpointer)shortcut, NULL)));
    else
      set_accelerators(self, shortcut->action, shortcut->keys);
  }
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  basin_widget_connect_release(self, on_clicked, self);
  g_signal_connect(self, "move-focus", G_CALLBACK(on_focus_moved), NULL);

  for (guint i = 0; i < 9 && basin_pages[i].name; i++) {
    g_autofree char *action = g_strconcat("win.page::", basin_pages[i].name, NULL);
    g_autofree char *keys = g_strdup_printf("<Alt>%u", i + 1);
    set_accelerators(self, action, keys);
  }
  for (guint i = 0; i < 9 && basin_panes[i].name; i++) {
    g_autofree char *action = g_strconcat("win.pane::", basin_panes[i].name, NULL);
    g_autofree char *keys = g_strdup_printf("<Control>%u", i + 1);
    set_accelerators(self, action, keys);
  }
}

#include "app/window/basin-shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

const BasinShortcut basin_shortcuts[] = {
    {N_("Time")},
    {N_("Step Forward"), "Right", "win.step-forward", BASIN_RIVAL_TEXT | BASIN_RIVAL_SLIDERS},
    {N_("Step Back"), "Left", "win.step-back", BASIN_RIVAL_TEXT | BASIN_RIVAL_SLIDERS},
    {N_("Next Tick"), "t", "win.step-tick", BASIN_RIVAL_TEXT},
    {N_("Previous Tick"), "<Shift>t", "win.step-back-tick", BASIN_RIVAL_TEXT},
    {N_("Next Interval"), "i|<Shift>Right", "win.step-interval", BASIN_RIVAL_TEXT},
    {N_("Previous Interval"), "<Shift>i|<Shift>Left", "win.step-back-interval", BASIN_RIVAL_TEXT},
    {N_("Next Pattern"), "p|<Control>Right", "win.step-pattern", BASIN_RIVAL_TEXT},
    {N_("Previous Pattern"), "<Shift>p|<Control>Left", "win.step-back-pattern", BASIN_RIVAL_TEXT},
    {N_("Restart Pattern"), "Home", "win.restart", BASIN_RIVAL_TEXT | BASIN_RIVAL_SLIDERS},
    {N_("Last State"), "End", "win.settle", BASIN_RIVAL_TEXT | BASIN_RIVAL_SLIDERS},
    {N_("Play or Pause"), "space", "win.play", BASIN_RIVAL_TEXT | BASIN_RIVAL_BUTTONS},
    {N_("Run On"), "r", "win.run-on", BASIN_RIVAL_TEXT},

    {N_("Network")},
    {N_("Train or Stop"), "<Control>t", "win.train"},
    {N_("Train One Pattern"), "<Control>period", "win.train-pattern"},
    {N_("Train One Epoch"), "<Control><Shift>t", "win.train-epoch"},
    {N_("New Weights"), "<Control>r", "win.new-weights"},
    {N_("Show the Lesions"), "<Control>l", "win.lesion"},
    {N_("Add Lesion"), "<Control><Shift>l", "win.add-lesion"},
    {N_("Heal"), "<Control>h", "win.heal"},
    {N_("Undo"), "<Control>z", "win.undo", BASIN_RIVAL_LONG_TEXT},
    {N_("Redo"), "<Control><Shift>z|<Control>y", "win.redo", BASIN_RIVAL_LONG_TEXT},

    {N_("In the Picture That Has the Focus")},
    {N_("Bring Out a Pointer, Then Click"), "Return"},
    {N_("Move It to the Next Thing"), "Left|Right|Up|Down"},
    {N_("Move It a Little"), "<Shift>Right"},
    {N_("Move It Far"), "<Control>Right"},
    {N_("Hold On, or Let Go"), "space"},
    {N_("Put It Away"), "Escape"},
    {N_("Choose the Next Unit or Start"), "<Alt>Right"},
    {N_("Export This Picture"), "<Shift>F10"},

    {N_("In a Table")},
    {N_("Edit the Cell"), "Return|F2"},
    {N_("Switch the Cells"), "space"},
    {N_("Select More Cells"), "<Shift>Right"},
    {N_("Clear Cells"), "Delete"},

    {N_("Files")},
    {N_("New Network"), "<Control>n", "win.new::blank"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save As"), "<Control><Shift>s", "win.save-as"},
    {N_("Export the Page’s Picture"), "<Control>e", "win.export"},
    {N_("Copy the Page’s Picture"), "<Control><Shift>c", "win.export-as::clipboard"},
    {N_("Close the Window"), "<Control>w", "window.close"},
    {N_("Quit"), "<Control>q", "app.quit"},

    {N_("View")},
    {N_("Choose a Page, from 1 to 9"), "<Alt>1"},
    {N_("Choose a Side Pane, from 1 to 4"), "<Control>1"},
    {N_("Find a Pattern"), "<Control>f", "win.search"},
    {N_("Pattern List"), "F9", "win.show-patterns"},
    {N_("Side Pane"), "<Shift>F9", "win.show-pane"},
    {N_("Larger Text in Drawings"), "<Control>plus|<Control>equal", "win.text-size(1)"},
    {N_("Smaller Text in Drawings"), "<Control>minus", "win.text-size(-1)"},
    {N_("Usual Text in Drawings"), "<Control>0", "win.text-size(0)"},
    {N_("Main Menu"), "F10"},
    {N_("Keyboard Shortcuts"), "F1|<Control>question", "win.shortcuts"},

    {N_("Lessons")},
    {N_("Gallery"), "<Alt>Home", "win.gallery"},
    {N_("Present"), "F5", "win.present"},
    {N_("Leave the Gallery or Presenting"), "Escape", "win.go-back", BASIN_RIVAL_TEXT},
    {N_("Next Scene"), "Page_Down", "win.next-scene"},
    {N_("Previous Scene"), "Page_Up", "win.previous-scene"},
    {N_("Restore Scene"), "F6", "win.restore-scene"},
    {N_("Add This Scene"), "F7", "win.add-scene"},
    {N_("Add Figure"), "<Control>g", "win.add-figure"},
    {NULL},
};

static GtkWidget *new_row(const BasinShortcut *shortcut) {
  g_auto(GStrv) alternatives = g_strsplit(shortcut->keys, "|", -1);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; alternatives[i]; i++) {
    guint key;
    GdkModifierType held;
    gtk_accelerator_parse(alternatives[i], &key, &held);
    g_autofree char *name = gtk_accelerator_get_label(key, held);
    g_strv_builder_add(builder, name);
  }
  g_auto(GStrv) names = g_strv_builder_end(builder);
  g_autofree char *keys = g_strjoinv("  ·  ", names);

  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(shortcut->title), NULL);
  GtkWidget *label = gtk_label_new(keys);
  gtk_widget_add_css_class(label, "heading");
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), label);
  return row;
}

void basin_shortcuts_show(GtkWindow *parent) {
  GtkWidget *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, "vexpand", TRUE, NULL);
  gtk_widget_add_css_class(page, "shortcut-list");
  AdwPreferencesGroup *group = NULL;
  for (const BasinShortcut *shortcut = basin_shortcuts; shortcut->title; shortcut++) {
    if (shortcut->keys) {
      adw_preferences_group_add(group, new_row(shortcut));
    } else {
      group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(shortcut->title), NULL);
      adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), group);
    }
  }
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(box), adw_header_bar_new());
  gtk_box_append(GTK_BOX(box), page);
  GtkWidget *window =
      g_object_new(ADW_TYPE_WINDOW, "title", _("Keyboard Shortcuts"), "content", box,
                   "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
                   "default-width", 680, "default-height", 640, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                       gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                        gtk_named_action_new("window.close")));
  gtk_widget_add_controller(window, keys);
  gtk_window_present(GTK_WINDOW(window));
}

/* The window's part in the gallery, lessons and presenting. */
#include <glib/gi18n.h>

#include "app/widgets/basin-appearance.h"
#include "app/widgets/basin-controls.h"
#include "app/widgets/basin-dialogs.h"
#include "app/widgets/basin-figure-view.h"
#include "app/window/basin-window-private.h"
#include "app/window/classroom/basin-classroom.h"
#include "formats/lessons/basin-lesson-file.h"

enum {
  LARGE_SCREEN_WIDTH = 1800,
  LARGE_SCREEN_HEIGHT = 1000,
};

static const BasinLessonStep *get_step(BasinWindow *self) {
  const BasinNotebook *notebook = basin_director_get_notebook(self->director);
  return notebook ? basin_notebook_get_step(notebook) : NULL;
}

gboolean basin_window_has_lesson(BasinWindow *self) {
  return get_step(self) != NULL;
}

static void refresh_actions(BasinWindow *self) {
  const BasinNotebook *notebook = basin_director_get_notebook(self->director);
  const gboolean lesson = basin_window_has_lesson(self);
  const struct {
    const char *name;
    gboolean enabled;
  } actions[] = {
      {"next-scene", lesson || self->presenting},
      {"previous-scene", lesson || self->presenting},
      {"restore-scene", lesson || self->presenting},
      {"scene", lesson},
      {"save-lesson", lesson},
      {"hand-in", notebook != NULL},
      {"export-hand-in", notebook != NULL},
      {"close-lesson", notebook != NULL},
      {"go-back", self->presenting || self->in_gallery},
      {"add-scene", !self->in_gallery},
      {"add-figure", !self->in_gallery},
      {"export-frames", !self->in_gallery},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
    basin_window_enable(self, actions[i].name, actions[i].enabled);
}

static void refresh_caption(BasinWindow *self) {
  const BasinLessonStep *step = get_step(self);
  const BasinNotebook *notebook = basin_director_get_notebook(self->director);
  g_autofree char *position =
      step ? g_strdup_printf("%u / %u", notebook->step + 1, basin_notebook_count_steps(notebook))
           : NULL;
  gtk_label_set_text(self->caption_title,
                     step ? step->title : adw_window_title_get_title(self->title));
  gtk_label_set_text(self->caption_position, position);
  gtk_label_set_text(self->caption_question, step ? step->question : NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->caption_question), step && step->question);
}

static void arrange_lesson_bar(BasinWindow *self) {
  const BasinNotebook *notebook = basin_director_get_notebook(self->director);
  g_autoptr(GVariant) wanted = g_action_group_get_action_state(G_ACTION_GROUP(self), "lesson-bar");
  if (notebook && !adw_bin_get_child(self->lesson_bar))
    adw_bin_set_child(self->lesson_bar, basin_lesson_bar_new(self->director));
  gtk_widget_set_visible(GTK_WIDGET(self->lesson_bar), notebook && g_variant_get_boolean(wanted));
  gtk_widget_set_visible(GTK_WIDGET(self->lesson_toggle), notebook != NULL);
  if (!notebook)
    return;
  /* Translators: the number of figures in it. */
  g_autofree char *count = g_strdup_printf(_("Hand-in (%u)"), notebook->exhibits->len);
  const char *offer = g_variant_get_boolean(wanted) ? _("Hide Lesson") : _("Show Lesson");
  gtk_button_set_label(self->lesson_toggle, notebook->plan ? offer : count);
}

static void on_lesson_bar(GSimpleAction *action, GVariant *state, gpointer self) {
  g_simple_action_set_state(action, state);
  basin_window_arrange(self);
}

void basin_window_show_lesson_bar(BasinWindow *self, gboolean shown) {
  g_action_group_change_action_state(G_ACTION_GROUP(self), "lesson-bar",
                                     g_variant_new_boolean(shown));
}

void basin_window_arrange_classroom(BasinWindow *self) {
  arrange_lesson_bar(self);
  if (self->in_gallery && !adw_bin_get_child(self->gallery))
    adw_bin_set_child(self->gallery, g_object_new(BASIN_TYPE_GALLERY, NULL));
  gtk_widget_set_visible(GTK_WIDGET(self->gallery), self->in_gallery);
  gtk_widget_set_visible(self->workbench, !self->in_gallery);
  gtk_widget_set_visible(self->header, !self->presenting);
  gtk_widget_set_visible(self->page_tabs, !self->presenting && !self->in_gallery);
  gtk_widget_set_visible(self->caption, self->presenting && !self->in_gallery);
  basin_widget_set_class(self, "presenting", self->presenting);
  refresh_caption(self);
  refresh_actions(self);
}

static void show_gallery(BasinWindow *self, gboolean shown) {
  if (shown == self->in_gallery)
    return;
  self->in_gallery = shown;
  basin_session_set_playing(self->session, FALSE);
  basin_window_arrange(self);
  basin_figure_view_focus_within(shown ? GTK_WIDGET(self->gallery) : GTK_WIDGET(self->pages));
}

static void arrive(BasinWindow *self, const BasinArrival *arrival) {
  g_autoptr(GFile) demonstrated = g_steal_pointer(&self->demonstrated);
  show_gallery(self, FALSE);
  if (arrival->file && !arrival->is_recovered)
    basin_gallery_remember(arrival->file);
  if (demonstrated && arrival->file && g_file_equal(demonstrated, arrival->file)) {
    basin_window_show_page(self, basin_gallery_choose_page(arrival->document));
    basin_session_settle_from_start(self->session);
  }
}

void basin_window_adopt_classroom(BasinWindow *self, const BasinArrival *arrival) {
  arrive(self, arrival);
  basin_director_adopt(self->director);
  basin_window_show_lesson_bar(self, !self->presenting);
}

gboolean basin_window_take_detour(BasinWindow *self, const BasinArrival *arrival) {
  if (!basin_director_get_notebook(self->director) || arrival->is_workspace ||
      basin_document_has_notebook(arrival->document))
    return FALSE;
  /* Save must not put another model in the place of the workspace's own. */
  self->file_is_workspace = FALSE;
  basin_session_replace(self->session, arrival->document, _("Open"));
  basin_notify(self, _("The lesson and hand-in stay open. Undo returns to the earlier model."),
               NULL, NULL);
  arrive(self, arrival);
  basin_window_arrange(self);
  return TRUE;
}

static void on_gallery(GSimpleAction *action, GVariant *state, gpointer self) {
  show_gallery(self, g_variant_get_boolean(state));
}

static void on_demonstrate(GSimpleAction *action, GVariant *name, gpointer window) {
  BasinWindow *self = window;
  g_clear_object(&self->demonstrated);
  self->demonstrated = basin_bundled_dup_file(g_variant_get_string(name, NULL));
  if (self->demonstrated)
    basin_window_open(self, self->demonstrated);
}

static gboolean is_on_large_screen(BasinWindow *self) {
  GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(self));
  GdkMonitor *monitor =
      surface ? gdk_display_get_monitor_at_surface(gdk_surface_get_display(surface), surface)
              : NULL;
  GdkRectangle screen = {0};
  if (monitor)
    gdk_monitor_get_geometry(monitor, &screen);
  return screen.width >= LARGE_SCREEN_WIDTH && screen.height >= LARGE_SCREEN_HEIGHT;
}

static void on_present(GSimpleAction *action, GVariant *state, gpointer window) {
  BasinWindow *self = window;
  self->presenting = g_variant_get_boolean(state);
  self->pane_called = self->patterns_called = FALSE;
  basin_widget_set_class(self, "large-screen", is_on_large_screen(self));
  g_object_set(self, "fullscreened", self->presenting, NULL);
  basin_appearance_set_presenting(basin_appearance_get_default(), self->presenting);
  basin_window_show_lesson_bar(self, !self->presenting && basin_window_has_lesson(self));
  basin_window_arrange(self);
  if (self->presenting)
    basin_notify(self,
                 basin_window_has_lesson(self)
                     ? _("Page Down: next scene · F6: restore the scene · Esc: leave")
                     : _("Page Down: next pattern · Space: play · Esc: leave"),
                 NULL, NULL);
}

static void on_go_back(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinWindow *self = window;
  if (self->in_gallery)
    show_gallery(self, FALSE);
  else
    g_action_group_change_action_state(window, "present", g_variant_new_boolean(FALSE));
}

/* With no lesson, each pattern is a scene. */
static void on_turn(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinWindow *self = window;
  const gboolean forward = g_str_has_prefix(g_action_get_name(G_ACTION(action)), "next");
  const guint now = basin_window_has_lesson(self)
                        ? basin_director_get_notebook(self->director)->step
                        : basin_session_get_viewpoint(self->session)->pattern;
  const guint wanted = forward ? now + 1 : MAX(now, 1) - 1;
  show_gallery(self, FALSE);
  if (basin_window_has_lesson(self)) {
    basin_director_go(self->director, wanted);
  } else {
    basin_session_set_pattern(self->session, wanted);
    basin_session_settle_from_start(self->session);
  }
}

static void on_scene(GSimpleAction *action, GVariant *number, gpointer window) {
  BasinWindow *self = window;
  if (g_variant_get_int32(number) < 1)
    return;
  basin_director_go(self->director, g_variant_get_int32(number) - 1);
  basin_lesson_bar_show_hand_in(BASIN_LESSON_BAR(adw_bin_get_child(self->lesson_bar)), FALSE);
}

static void on_restore(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinWindow *self = window;
  show_gallery(self, FALSE);
  if (basin_window_has_lesson(self))
    basin_director_restore(self->director);
  else
    basin_session_restart(self->session);
}

static void on_hand_in(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinWindow *self = window;
  show_gallery(self, FALSE);
  basin_window_show_lesson_bar(self, TRUE);
  basin_lesson_bar_show_hand_in(BASIN_LESSON_BAR(adw_bin_get_child(self->lesson_bar)), TRUE);
}

/* As if the work without its notebook had been opened, so unsaved answers are asked about. */
static void on_close_lesson(GSimpleAction *action, GVariant *parameter, gpointer window) {
  BasinWindow *self = window;
  g_autoptr(BasinDocument) bare = basin_document_copy(basin_session_get_document(self->session));
  basin_document_put_notebook(bare, NULL);
  basin_window_start(self, bare, NULL, NULL);
}

static void on_add_figure(GSimpleAction *action, GVariant *parameter, gpointer self) {
  basin_window_add_figure(self, GTK_WIDGET(BASIN_WINDOW(self)->pages));
}

static void on_add_focused_figure(GSimpleAction *action, GVariant *parameter, gpointer self) {
  basin_window_add_figure(self, gtk_window_get_focus(self));
}

static void on_add_scene(GSimpleAction *action, GVariant *parameter, gpointer self) {
  basin_window_add_scene(self);
}

static void on_save_lesson(GSimpleAction *action, GVariant *parameter, gpointer self) {
  basin_window_save_lesson(self);
}

static void on_export_hand_in(GSimpleAction *action, GVariant *parameter, gpointer self) {
  basin_window_export_hand_in(self);
}

static void on_export_frames(GSimpleAction *action, GVariant *parameter, gpointer self) {
  basin_window_export_frames(self);
}

static void on_stop_frames(GSimpleAction *action, GVariant *parameter, gpointer self) {
  BASIN_WINDOW(self)->filming = FALSE;
}

/* Presenting hides the header and the tabs, but a detour needs some of what they offer. */
static void fill_caption_menu(GtkMenuButton *button, gpointer window) {
  BasinWindow *self = window;
  g_autoptr(GMenu) pages = g_menu_new();
  g_auto(GStrv) names = basin_window_dup_pages(self);
  for (char **name = names; *name; name++) {
    GtkWidget *slot = gtk_stack_get_child_by_name(self->pages, *name);
    g_autofree char *action = g_strconcat("win.page::", *name, NULL);
    g_menu_append(pages, gtk_stack_page_get_title(gtk_stack_get_page(self->pages, slot)), action);
  }
  g_autoptr(GMenu) commands = g_menu_new();
  g_menu_append(commands, _("Find a Pattern"), "win.search");
  g_menu_append(commands, _("Lesion…"), "win.lesion");
  g_menu_append(commands, _("Heal"), "win.heal");
  g_menu_append(commands, _("Stop Presenting"), "win.go-back");
  g_autoptr(GMenu) scenes = g_menu_new();
  g_menu_append(scenes, _("_Next Scene"), "win.next-scene");
  g_menu_append(scenes, _("_Previous Scene"), "win.previous-scene");
  g_menu_append(scenes, _("_Restore Scene"), "win.restore-scene");
  g_menu_append(scenes, _("Show Lesson"), "win.lesson-bar");
  g_autoptr(GMenu) menu = g_menu_new();
  g_menu_append_section(menu, NULL, G_MENU_MODEL(pages));
  if (basin_window_has_lesson(self))
    g_menu_append_section(menu, NULL, G_MENU_MODEL(scenes));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(commands));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void basin_window_init_classroom(BasinWindow *self) {
  static const GActionEntry entries[] = {
      {"gallery", NULL, NULL, "false", on_gallery},
      {"demonstrate", on_demonstrate, "s"},
      {"present", NULL, NULL, "false", on_present},
      {"go-back", on_go_back},
      {"next-scene", on_turn},
      {"previous-scene", on_turn},
      {"scene", on_scene, "i"},
      {"restore-scene", on_restore},
      {"add-scene", on_add_scene},
      {"save-lesson", on_save_lesson},
      {"close-lesson", on_close_lesson},
      {"lesson-bar", NULL, NULL, "true", on_lesson_bar},
      {"hand-in", on_hand_in},
      {"add-figure", on_add_figure},
      {"add-focused-figure", on_add_focused_figure},
      {"export-hand-in", on_export_hand_in},
      {"export-frames", on_export_frames},
      {"stop-frames", on_stop_frames},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  gtk_menu_button_set_create_popup_func(self->caption_menu, fill_caption_menu, self, NULL);
  self->director = basin_director_new(self);
  g_signal_connect_swapped(self->director, "changed", G_CALLBACK(basin_window_arrange), self);
}

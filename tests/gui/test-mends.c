/* Each of these fails without basin_mend_gtk(). It needs a display: on_display.py provides one. */
#include <gtk/gtk.h>

#include "app/widgets/basin-mends.h"

typedef struct {
  GtkWindow *window;
  GtkWidget *outer, *inner, *entry, *button;
} Fixture;

static void await_frames(Fixture *fixture) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(fixture->window));
  const gint64 last = gdk_frame_clock_get_frame_counter(clock) + 3;
  gdk_frame_clock_begin_updating(clock);
  while (gdk_frame_clock_get_frame_counter(clock) < last)
    g_main_context_iteration(NULL, TRUE);
  gdk_frame_clock_end_updating(clock);
}

static void set_up(Fixture *fixture, gconstpointer data) {
  *fixture = (Fixture){GTK_WINDOW(gtk_window_new()), gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
                       gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
                       g_object_new(GTK_TYPE_ENTRY, "text", "robin", NULL), gtk_button_new()};
  gtk_box_append(GTK_BOX(fixture->inner), fixture->entry);
  gtk_box_append(GTK_BOX(fixture->outer), fixture->button);
  gtk_box_append(GTK_BOX(fixture->outer), fixture->inner);
  gtk_window_set_child(fixture->window, fixture->outer);
  gtk_window_present(fixture->window);
  while (!gtk_window_is_active(fixture->window))
    g_main_context_iteration(NULL, TRUE);
  await_frames(fixture);
}

static void tear_down(Fixture *fixture, gconstpointer data) {
  g_clear_pointer(&fixture->window, gtk_window_destroy);
}

static void test_hiding_twice(Fixture *fixture, gconstpointer data) {
  gtk_widget_grab_focus(fixture->entry);
  gtk_widget_set_visible(fixture->inner, FALSE);
  gtk_widget_set_visible(fixture->outer, FALSE);
  g_object_add_weak_pointer(G_OBJECT(fixture->inner), (gpointer *)&fixture->inner);
  tear_down(fixture, data);
  g_assert_null(fixture->inner);
}

static void test_hidden_entry(Fixture *fixture, gconstpointer data) {
  gtk_widget_set_visible(fixture->inner, FALSE);
  gtk_widget_grab_focus(fixture->entry);
  /* GTK's warning would come in these, and be fatal. */
  await_frames(fixture);
  g_assert_null(gtk_window_get_focus(fixture->window));
}

int main(int argc, char **argv) {
  g_setenv("GSK_RENDERER", "cairo", TRUE);
  g_setenv("GTK_A11Y", "none", TRUE);
  g_test_init(&argc, &argv, NULL);
  gtk_init();
  basin_mend_gtk();
  g_test_add("/mends/hiding-twice", Fixture, NULL, set_up, test_hiding_twice, tear_down);
  g_test_add("/mends/hidden-entry", Fixture, NULL, set_up, test_hidden_entry, tear_down);
  return g_test_run();
}

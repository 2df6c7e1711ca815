#include "gui/basin-plain-chooser.h"

const BasinFileQuestion *basin_plain_chooser_get_question(GtkWindow *window) {
  return g_object_get_data(G_OBJECT(window), "question");
}

GtkEditable *basin_plain_chooser_get_entry(GtkWindow *window) {
  return GTK_EDITABLE(gtk_widget_get_first_child(gtk_window_get_child(window)));
}

static void cancel(gpointer data) {
  g_autofree BasinFileQuestion *question = data;
  question->answer(NULL, question->data);
}

static void on_accepted(GtkWindow *window) {
  g_autofree BasinFileQuestion *question = g_object_steal_data(G_OBJECT(window), "question");
  g_autoptr(GFile) file =
      g_file_new_for_path(gtk_editable_get_text(basin_plain_chooser_get_entry(window)));
  gtk_window_destroy(window);
  question->answer(file, question->data);
}

void basin_file_chooser_present(GtkWindow *parent, const BasinFileQuestion *question) {
  GtkWidget *entry =
      g_object_new(GTK_TYPE_ENTRY, "text", question->name ? question->name : "", NULL);
  GtkWidget *button = gtk_button_new_with_label(question->name ? "Save" : "Open");
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(row), entry);
  gtk_box_append(GTK_BOX(row), button);
  GtkWindow *window =
      g_object_new(GTK_TYPE_WINDOW, "title", question->title, "transient-for", parent,
                   "destroy-with-parent", TRUE, "modal", TRUE, "child", row, NULL);
  g_object_set_data_full(G_OBJECT(window), "question", g_memdup2(question, sizeof *question),
                         cancel);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_accepted), window);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_accepted), window);
  gtk_window_present(window);
}

#include "app/widgets/basin-file-chooser.h"

#include <glib/gi18n.h>

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static GFile *last_folder;

static void on_response(GtkFileChooser *chooser, int response, BasinFileQuestion *question) {
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
  if (file) {
    g_clear_object(&last_folder);
    last_folder = g_file_get_parent(file);
  }
  question->answer(file, question->data);
  g_free(question);
  g_object_unref(chooser);
}

static void add_filters(GtkFileChooser *chooser, const char *const *extensions) {
  g_autoptr(GtkFileFilter) known = gtk_file_filter_new();
  gtk_file_filter_set_name(known, _("Supported Files"));
  for (const char *const *extension = extensions; *extension; extension++)
    gtk_file_filter_add_suffix(known, *extension);
  gtk_file_chooser_add_filter(chooser, known);

  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  gtk_file_filter_set_name(all, _("All Files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(chooser, all);
}

void basin_file_chooser_present(GtkWindow *parent, const BasinFileQuestion *question) {
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(
      gtk_file_chooser_native_new(question->title, parent, question->action, NULL, NULL));
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  if (last_folder)
    gtk_file_chooser_set_current_folder(chooser, last_folder, NULL);
  if (question->name)
    gtk_file_chooser_set_current_name(chooser, question->name);
  if (question->extensions)
    add_filters(chooser, question->extensions);
  g_signal_connect(chooser, "response", G_CALLBACK(on_response),
                   g_memdup2(question, sizeof *question));
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

G_GNUC_END_IGNORE_DEPRECATIONS

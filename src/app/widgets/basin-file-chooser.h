/* The system's file chooser. Tests may link another in its place. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *title;
  GtkFileChooserAction action;
  const char *name;              /* to suggest, when saving */
  const char *const *extensions; /* to offer, when opening; may be NULL */
  /* Called once; with NULL if the user cancels. */
  void (*answer)(GFile *file, gpointer data);
  gpointer data;
} BasinFileQuestion;

void basin_file_chooser_present(GtkWindow *parent, const BasinFileQuestion *question);

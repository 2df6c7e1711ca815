/* File choosers, alerts and passing notices: the calls that differ between versions of GTK.
 *
 * `owner` is any widget in the window or its dialogs. It is handed to the callback, which is not
 * called if the user cancels or the owner is gone. All text is plain, never markup. */
#pragma once

#include <adwaita.h>

typedef void (*BasinFileChosen)(gpointer owner, GFile *file);

/* `extensions` ends with NULL, and has no dots. With none, every file is offered. */
void basin_choose_file_to_open(gpointer owner, const char *title, const char *const *extensions,
                               BasinFileChosen chosen);
void basin_choose_folder(gpointer owner, const char *title, BasinFileChosen chosen);
/* A name typed without an extension gets that of `suggested_name`. */
void basin_choose_file_to_save(gpointer owner, const char *title, const char *suggested_name,
                               BasinFileChosen chosen);

void basin_alert(gpointer owner, const char *heading, const char *body);
void basin_show_about(gpointer owner);

typedef struct {
  const char *id;
  const char *label; /* translated, with a mnemonic */
  AdwResponseAppearance appearance;
} BasinChoice;

typedef void (*BasinChoiceMade)(gpointer owner, const char *id);

/* `choices` ends with an empty one. The first is what Escape gives, and the last is the default. */
void basin_ask(gpointer owner, const char *heading, const char *body, const BasinChoice *choices,
               BasinChoiceMade made);

/* With an `action` (else NULL), the notice has a button and stays until it is dismissed. */
void basin_notify(gpointer owner, const char *text, const char *button, const char *action);
void basin_notify_saved(gpointer owner, GFile *file);

/* Its name without its folder, for display. */
char *basin_file_dup_title(GFile *file);

/* GTK 4.8's file chooser leaks, through stacks that no suppression can tell from ours. Programs
 * that are checked for leaks link this one instead: a window with an entry and a button. */
#pragma once

#include "app/widgets/basin-file-chooser.h"

/* NULL for any other window. Only the action, the answer and its data are still valid. */
const BasinFileQuestion *basin_plain_chooser_get_question(GtkWindow *window);
/* Holds the suggested name at first. Activating it answers the question. */
GtkEditable *basin_plain_chooser_get_entry(GtkWindow *window);

/* Small helpers for GTK's own controls. */
#pragma once

#include <gtk/gtk.h>

/* Sets a drop-down's entries, unless it has those already, and selects one. */
void basin_drop_down_show(GtkDropDown *drop_down, const char *const *entries, guint selected);
/* For users' names: a long one is cut short on the button, rather than widening it. */
void basin_drop_down_ellipsize(GtkDropDown *drop_down);
void basin_widget_set_class(gpointer widget, const char *name, gboolean on);
/* The same, with a search field for a long list. */
void basin_drop_down_make_searchable(GtkDropDown *drop_down);
void basin_widget_set_accessible_label(gpointer widget, const char *label);
/* Calls back when a button or a finger is lifted from the widget, as at the end of a drag. */
void basin_widget_connect_release(gpointer widget, void (*released)(gpointer data), gpointer data);

/* Small helpers for GTK's own controls. */
#pragma once

#include <gtk/gtk.h>

/* Sets a drop-down's entries, unless it has those already, and selects one. */
void basin_drop_down_show(GtkDropDown *drop_down, const char *const *entries, guint selected);
/* For one whose first entry stands for none or all, as NULL does here. An entry that is wanted but
 * absent selects the first. */
const char *basin_drop_down_get_choice(GtkDropDown *drop_down);
void basin_drop_down_offer(GtkDropDown *drop_down, const char *const *entries, const char *wanted);
/* For users' names: a long one is cut short on the button, rather than widening it. */
void basin_drop_down_ellipsize(GtkDropDown *drop_down);

/* The same, with a search field for a long list. */
void basin_drop_down_make_searchable(GtkDropDown *drop_down);

/* Of a slider or a spin button; NULL for anything else. */
GtkAdjustment *basin_control_get_adjustment(GtkWidget *widget);
/* Until its next layout. GTK 4.8 warns if a list is scrolled while none of its rows is measured. */
void basin_list_view_hold_still(GtkListView *list);
/* Removes a child, which may be NULL, and those after it. */
void basin_box_remove_from(GtkBox *box, GtkWidget *child);
void basin_box_empty(GtkBox *box);
void basin_widget_set_class(gpointer widget, const char *name, gboolean on);
void basin_widget_set_accessible_label(gpointer widget, const char *label);
/* Calls back when a button or a finger is lifted from the widget, as at the end of a drag. */
void basin_widget_connect_release(gpointer widget, void (*released)(gpointer data), gpointer data);

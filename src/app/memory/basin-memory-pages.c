#include "app/memory/basin-memory-pages.h"

#include <glib/gi18n.h>

#include "app/memory/basin-study-view.h"

/* Two types with one implementation, since the window tells pages apart by type. */
typedef struct {
  BasinPanel parent;
  GtkBox *tabs;
  GtkStack *stack;
  const BasinStudy *const *studies;
} BasinMemoryPage, BasinDemosPage;

typedef BasinPanelClass BasinMemoryPageClass, BasinDemosPageClass;

G_DEFINE_FINAL_TYPE(BasinMemoryPage, basin_memory_page, BASIN_TYPE_PANEL)
G_DEFINE_FINAL_TYPE(BasinDemosPage, basin_demos_page, BASIN_TYPE_PANEL)

static gboolean any_applies(const BasinStudy *const *studies, const BasinDocument *document) {
  while (*studies && !basin_study_applies(*studies, document))
    studies++;
  return *studies != NULL;
}

gboolean basin_memory_page_applies(const BasinDocument *document) {
  return any_applies(basin_model_studies, document);
}

gboolean basin_demos_page_applies(const BasinDocument *document) {
  return any_applies(basin_demo_studies, document);
}

static void on_toggled(BasinMemoryPage *self, GtkToggleButton *tab) {
  if (gtk_toggle_button_get_active(tab))
    gtk_stack_set_visible_child_name(self->stack, gtk_widget_get_name(GTK_WIDGET(tab)));
}

static void add_studies(BasinMemoryPage *self) {
  GtkWidget *group = NULL;
  for (const BasinStudy *const *study = self->studies; *study; study++) {
    gtk_stack_add_named(self->stack, basin_study_view_new(basin_panel_get_session(self), *study),
                        (*study)->name);
    group = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _((*study)->title), "name",
                         (*study)->name, "has-frame", FALSE, "group", group, NULL);
    g_signal_connect_object(group, "toggled", G_CALLBACK(on_toggled), self, G_CONNECT_SWAPPED);
    gtk_box_append(self->tabs, group);
  }
}

static void refresh(BasinPanel *panel, BasinChange changes) {
  BasinMemoryPage *self = (BasinMemoryPage *)panel;
  if (!(changes & (BASIN_CHANGE_MODEL | BASIN_CHANGE_PATTERNS)))
    return;
  if (!gtk_widget_get_first_child(GTK_WIDGET(self->tabs)))
    add_studies(self);
  const BasinDocument *document = basin_panel_get_document(self);
  GtkToggleButton *chosen = NULL;
  GtkWidget *tab = gtk_widget_get_first_child(GTK_WIDGET(self->tabs));
  guint shown = 0;
  for (guint i = 0; tab; i++, tab = gtk_widget_get_next_sibling(tab)) {
    const gboolean applies = basin_study_applies(self->studies[i], document);
    const gboolean stays =
        gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(tab)) && !(changes & BASIN_CHANGE_OPENED);
    gtk_widget_set_visible(tab, applies);
    shown += applies;
    if (applies && (!chosen || stays))
      chosen = GTK_TOGGLE_BUTTON(tab);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->tabs), shown > 1);
  if (chosen)
    gtk_toggle_button_set_active(chosen, TRUE);
}

static void build(BasinMemoryPage *self, const BasinStudy *const *studies) {
  self->studies = studies;
  self->tabs =
      g_object_new(GTK_TYPE_BOX, "spacing", 3, "halign", GTK_ALIGN_CENTER, "margin-top", 6, NULL);
  self->stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE, NULL);
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->tabs));
  gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->stack));
  adw_bin_set_child(ADW_BIN(self), column);
}

static void basin_memory_page_class_init(BasinMemoryPageClass *class) {
  class->refresh = refresh;
}

static void basin_memory_page_init(BasinMemoryPage *self) {
  build(self, basin_model_studies);
}

static void basin_demos_page_class_init(BasinDemosPageClass *class) {
  class->refresh = refresh;
}

static void basin_demos_page_init(BasinDemosPage *self) {
  build(self, basin_demo_studies);
}

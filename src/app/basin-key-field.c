#include "app/basin-key-field.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/basin-controls.h"
#include "app/basin-dialogs.h"

struct _BasinKeyField {
  AdwBin parent;
  BasinKey key;
  GtkDropDown *list; /* one of these two */
  GtkEditable *entry;
  char *shown; /* as in a file */
};

G_DEFINE_FINAL_TYPE(BasinKeyField, basin_key_field, ADW_TYPE_BIN)

static guint edited_signal;

static const char *get_choice_title(const char *choice) {
  static const char *const titles[][2] = {
      {"cross-entropy", N_("Cross-entropy")},
      {"squared", N_("Squared")},
      {"sequential", N_("Sequential")},
      {"permuted", N_("Permuted")},
      {"sampled", N_("Sampled")},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
    if (g_str_equal(titles[i][0], choice))
      return _(titles[i][1]);
  return choice;
}

static char *swap_decimal_mark(const BasinKey *key, const char *text, const char *from,
                               const char *to) {
  GString *swapped = g_string_new(text);
  if (key->type == BASIN_KEY_NUMBER || key->type == BASIN_KEY_CHOICE)
    g_string_replace(swapped, from, to, 0);
  return g_string_free(swapped, FALSE);
}

static char *dup_given(BasinKeyField *self) {
  if (self->list)
    return g_strdup(self->key.choices[gtk_drop_down_get_selected(self->list)]);
  return g_strstrip(swap_decimal_mark(&self->key, gtk_editable_get_text(self->entry),
                                      localeconv()->decimal_point, "."));
}

static void display(BasinKeyField *self) {
  if (self->entry) {
    g_autofree char *text =
        swap_decimal_mark(&self->key, self->shown, ".", localeconv()->decimal_point);
    gtk_editable_set_text(self->entry, text);
    return;
  }
  for (guint i = 0; self->key.choices[i]; i++)
    if (g_str_equal(self->key.choices[i], self->shown))
      gtk_drop_down_set_selected(self->list, i);
}

static void on_finished(BasinKeyField *self) {
  g_autofree char *given = dup_given(self);
  if (self->shown && !g_str_equal(given, self->shown))
    g_signal_emit(self, edited_signal, 0);
}

static GtkWidget *new_list(BasinKeyField *self) {
  GtkStringList *titles = gtk_string_list_new(NULL);
  for (const char *const *choice = self->key.choices; *choice; choice++)
    gtk_string_list_append(titles, get_choice_title(*choice));
  self->list = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(titles), NULL));
  g_signal_connect_swapped(self->list, "notify::selected", G_CALLBACK(on_finished), self);
  return GTK_WIDGET(self->list);
}

static GtkWidget *new_entry(BasinKeyField *self) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 5, "max-width-chars", 5, NULL);
  self->entry = GTK_EDITABLE(entry);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_finished), self);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_finished), self);
  gtk_widget_add_controller(entry, focus);
  return entry;
}

BasinKeyField *basin_key_field_new(const BasinKey *key) {
  BasinKeyField *self = g_object_new(BASIN_TYPE_KEY_FIELD, NULL);
  self->key = *key;
  gboolean listed =
      key->type == BASIN_KEY_CHOICE && !g_strv_contains(key->choices, BASIN_CHOICE_NUMBER);
  GtkWidget *control = listed ? new_list(self) : new_entry(self);
  basin_widget_set_accessible_label(control, _(key->title));
  adw_bin_set_child(ADW_BIN(self), control);
  return self;
}

const BasinKey *basin_key_field_get_key(BasinKeyField *self) {
  return &self->key;
}

void basin_key_field_show(BasinKeyField *self, gconstpointer object) {
  g_autofree char *old = self->shown;
  char *text = basin_key_dup_text(&self->key, object);
  self->shown = text ? text : g_strdup("");
  if (g_strcmp0(old, self->shown) != 0)
    display(self);
}

gboolean basin_key_field_apply(BasinKeyField *self, gpointer object) {
  g_autofree char *given = dup_given(self);
  g_autoptr(GError) error = NULL;
  gboolean accepted = basin_key_set(&self->key, object, given, &error);
  if (accepted)
    basin_key_field_show(self, object);
  else
    basin_notify(self, error->message, NULL, NULL);
  display(self);
  return accepted;
}

static void basin_key_field_dispose(GObject *object) {
  g_clear_pointer(&BASIN_KEY_FIELD(object)->shown, g_free);
  G_OBJECT_CLASS(basin_key_field_parent_class)->dispose(object);
}

static void basin_key_field_class_init(BasinKeyFieldClass *class) {
  G_OBJECT_CLASS(class)->dispose = basin_key_field_dispose;
  edited_signal = g_signal_new("edited", BASIN_TYPE_KEY_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void basin_key_field_init(BasinKeyField *self) {
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

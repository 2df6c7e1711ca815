#include "app/widgets/basin-appearance.h"

#include "formats/basin-locale.h"

#define PRESENTING_SCALE 1.3
#define USUAL_DPI (96 * 1024.0) /* in the units of gtk-xft-dpi */

static GSettings *settings;

void basin_settings_load(const char *program) {
  g_autofree char *beside = basin_program_dup_folder(program);
  g_autofree char *installed = g_build_filename(beside, "..", "share", "glib-2.0", "schemas", NULL);
  const char *folders[] = {beside, installed};

  g_autoptr(GSettingsSchema) schema = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(folders) && !schema; i++) {
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folders[i], NULL, FALSE, NULL);
    schema = source ? g_settings_schema_source_lookup(source, BASIN_APP_ID, FALSE) : NULL;
  }
  settings = schema ? g_settings_new_full(schema, NULL, NULL) : g_settings_new(BASIN_APP_ID);
}

GSettings *basin_settings_get(void) {
  return settings;
}

struct _BasinAppearance {
  GObject parent;
  gboolean presenting;
};

G_DEFINE_FINAL_TYPE(BasinAppearance, basin_appearance, G_TYPE_OBJECT)

static guint changed_signal;

BasinAppearance *basin_appearance_get_default(void) {
  static BasinAppearance *appearance;
  if (!appearance)
    appearance = g_object_new(BASIN_TYPE_APPEARANCE, NULL);
  return appearance;
}

BasinLook basin_appearance_get_look(BasinAppearance *self) {
  AdwStyleManager *style = adw_style_manager_get_default();
  int dpi;
  g_object_get(gtk_settings_get_default(), "gtk-xft-dpi", &dpi, NULL);
  return (BasinLook){
      .dark = adw_style_manager_get_dark(style),
      .high_contrast = self->presenting || adw_style_manager_get_high_contrast(style),
      .text_scale = g_settings_get_double(settings, "text-scale") *
                    (dpi > 0 ? dpi / USUAL_DPI : 1) * (self->presenting ? PRESENTING_SCALE : 1),
  };
}

static void emit_changed(BasinAppearance *self) {
  g_signal_emit(self, changed_signal, 0);
}

void basin_appearance_set_presenting(BasinAppearance *self, gboolean presenting) {
  self->presenting = presenting;
  emit_changed(self);
}

static void apply_color_scheme(void) {
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     g_settings_get_enum(settings, "color-scheme"));
}

static void basin_appearance_class_init(BasinAppearanceClass *class) {
  changed_signal = g_signal_new("changed", BASIN_TYPE_APPEARANCE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void basin_appearance_init(BasinAppearance *self) {
  AdwStyleManager *style = adw_style_manager_get_default();
  GCallback changed = G_CALLBACK(emit_changed);
  g_signal_connect_swapped(style, "notify::dark", changed, self);
  g_signal_connect_swapped(style, "notify::high-contrast", changed, self);
  g_signal_connect_swapped(gtk_settings_get_default(), "notify::gtk-xft-dpi", changed, self);
  g_signal_connect_swapped(settings, "changed::text-scale", changed, self);
  g_signal_connect(settings, "changed::color-scheme", apply_color_scheme, NULL);
  apply_color_scheme();
}

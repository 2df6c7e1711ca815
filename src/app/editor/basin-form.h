/* Fields for the keys of one struct, each with room beneath it to say why a value was refused. */
#pragma once

#include <adwaita.h>

#include "formats/model/basin-model-keys.h"

#define BASIN_TYPE_FORM (basin_form_get_type())
G_DECLARE_FINAL_TYPE(BasinForm, basin_form, BASIN, FORM, GtkBox)

/* `text` is as in a model file. */
typedef gboolean (*BasinFormApply)(gpointer owner, const BasinKey *key, const char *text,
                                   GError **error);

/* Replaces the fields. `keys` holds BasinKey pointers, which must outlive them. */
void basin_form_build(BasinForm *self, const GPtrArray *keys, BasinFormApply apply, gpointer owner);
void basin_form_show(BasinForm *self, gconstpointer object);
void basin_form_set_key_visible(BasinForm *self, const char *name, gboolean visible);
/* Makes what is still being typed take effect. */
void basin_form_finish_typing(BasinForm *self);
void basin_form_focus_first(BasinForm *self);

/* A control for one setting: a list of choices, an entry, or both, with numbers in the user's
 * locale. It emits "edited" once the user has finished with it. */
#pragma once

#include <adwaita.h>

#include "formats/model/basin-key.h"

#define BASIN_TYPE_KEY_FIELD (basin_key_field_get_type())
G_DECLARE_FINAL_TYPE(BasinKeyField, basin_key_field, BASIN, KEY_FIELD, AdwBin)

/* Copies the key, whose strings must outlive the field. */
BasinKeyField *basin_key_field_new(const BasinKey *key);
const BasinKey *basin_key_field_get_key(BasinKeyField *self);

/* Leaves alone what is being typed, unless the value has changed. */
void basin_key_field_show(BasinKeyField *self, gconstpointer object);
/* Stores what the user gave; or tells them why not, and goes back to the value last shown. */
gboolean basin_key_field_apply(BasinKeyField *self, gpointer object);

/* For an owner that stores values and explains refusals itself: what the user gave, as in a file;
 * and the outcome. Refused text stays, marked, for them to mend. */
char *basin_key_field_dup_text(BasinKeyField *self);
void basin_key_field_conclude(BasinKeyField *self, gboolean accepted);
void basin_key_field_set_placeholder(BasinKeyField *self, const char *text);

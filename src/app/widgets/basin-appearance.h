/* The program's settings, and the look that figures take from them and from the desktop. */
#pragma once

#include <adwaita.h>

#include "figures/basin-figure.h"

/* The schema lies beside the program in a build, or else under its prefix. */
void basin_settings_load(const char *program);
GSettings *basin_settings_get(void);

/* Emits "changed". */
#define BASIN_TYPE_APPEARANCE (basin_appearance_get_type())
G_DECLARE_FINAL_TYPE(BasinAppearance, basin_appearance, BASIN, APPEARANCE, GObject)

BasinAppearance *basin_appearance_get_default(void);
BasinLook basin_appearance_get_look(BasinAppearance *self);
/* Larger text and strong contrast, for a projector. */
void basin_appearance_set_presenting(BasinAppearance *self, gboolean presenting);

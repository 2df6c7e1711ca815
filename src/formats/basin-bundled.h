/* The models that are compiled into the programs. */
#pragma once

#include <gio/gio.h>

#include "network/basin-model.h"

/* The bundled models' names, and the file of one, or NULL if there is none of that name. */
GStrv basin_bundled_dup_names(void);
GFile *basin_bundled_dup_file(const char *name);
/* One of those names' model, without its patterns and weights. */
BasinModel *basin_bundled_dup_model(const char *name);

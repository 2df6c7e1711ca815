/* The models that are compiled into the programs. */
#pragma once

#include <gio/gio.h>

/* The bundled models' names, and the file of one, or NULL if there is none of that name. */
GStrv basin_bundled_dup_names(void);
GFile *basin_bundled_dup_file(const char *name);

/* Zip files, held in memory. Nothing is ever unpacked to the disk. */
#pragma once

#include "formats/io/basin-source.h"

/* Paths mapped to GBytes. Refuses links, paths that lead outside, and more than the limits. */
GHashTable *basin_zip_read(const BasinSource *source, GError **error);
/* In the order of the paths, and with no dates. */
GBytes *basin_zip_write(GHashTable *members, GError **error);

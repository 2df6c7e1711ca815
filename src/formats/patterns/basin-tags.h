/* Tags: a table with a `pattern` or a `number` column, and then a column per tag. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-pattern-set.h"

/* Tags a set that is not yet shared. Unless the table was made for these very patterns
 * (`own`), its numbers mean nothing, and only names are matched. */
gboolean basin_tags_read(const BasinSource *source, gboolean own, BasinPatternSet *patterns,
                         GError **error);
/* NULL if the patterns have no tags. */
GBytes *basin_tags_write(const BasinPatternSet *patterns);

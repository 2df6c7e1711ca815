/* Tables with a row for each item and a column for each unit, as CSV or TSV. */
#pragma once

#include "formats/patterns/basin-columns.h"
#include "network/basin-pattern-set.h"

/* `columns` is from basin_columns_guess(), perhaps edited.
 *
 * A row is one pattern that clamps the input pools and has targets for the rest. If there are no
 * input pools, it is a pattern for each inout pool, cued by that pool for a while and tagged with
 * its `item` and `cue`. */
BasinPatternSet *basin_items_read(const BasinSheet *sheet, const GArray *columns,
                                  const BasinModel *model, GError **error);
/* A network with the pools that the columns name, labelled by them. */
BasinModel *basin_items_propose_model(const BasinSheet *sheet, const GArray *columns,
                                      GError **error);
/* Labels the pools that have no labels yet, in a model that is not yet shared. */
void basin_items_label_pools(const GArray *columns, BasinModel *model);

/* A row for each pattern, with headings that give each event's timing, so that it reads back. */
GBytes *basin_items_write(const BasinModel *model, const BasinPatternSet *patterns);

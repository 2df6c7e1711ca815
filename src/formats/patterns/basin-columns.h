/* What each column of a table of items is for. A preview shows the guess and lets the user edit
 * it; basin-items.h then reads the table. */
#pragma once

#include "analysis/basin-table.h"
#include "formats/io/basin-sheet.h"
#include "network/basin-model.h"
#include "network/basin-pattern.h"

typedef enum {
  BASIN_COLUMN_IGNORED,
  BASIN_COLUMN_NAME,
  BASIN_COLUMN_FREQUENCY,
  BASIN_COLUMN_TAG,
  BASIN_COLUMN_UNIT,
} BasinColumnUse;

/* Untranslated, in that order, ending with NULL. */
extern const char *const basin_column_use_names[];

typedef struct {
  BasinColumnUse use;
  /* The rest is for units. */
  char *pool; /* NULL if it could not be guessed */
  char *label;
  BasinRole role; /* of the pool, if a network is proposed */
  /* A heading such as "H 1 3 pool:label" gives the event; otherwise the pool's role does. */
  gboolean timed;
  BasinEvent timing;
  /* If not NULL, the column is also a whole pool, with a unit for each of these. */
  GStrv words;
} BasinColumn;

BasinSheet *basin_columns_read_sheet(const BasinSource *source, GError **error);

/* A BasinColumn for each of the sheet's. With no `model`, one is to be proposed. */
GArray *basin_columns_guess(const BasinSheet *sheet, const BasinModel *model);
/* For a memory that is to be proposed, whose units take any number. */
GArray *basin_columns_guess_for_memory(const BasinSheet *sheet);
GArray *basin_columns_copy(const GArray *columns);
/* Makes a column a unit of a pool. */
void basin_column_set_pool(BasinColumn *column, const char *pool, BasinRole role);
/* Makes a column of names or tags a pool as well, in which each different word turns on a unit of
 * its own. */
void basin_column_spread(BasinColumn *column, const BasinSheet *sheet, guint index,
                         const char *pool, BasinRole role);
/* A name for the pool that a column's words would make. */
char *basin_column_dup_pool_name(const BasinSheet *sheet, guint column);

/* column, heading, use, pool, role, label, example */
BasinTable *basin_columns_dup_preview(const BasinSheet *sheet, const GArray *columns);

/* Maps the pool's labels, casefolded, to units from 1; NULL unless they are all different. */
GHashTable *basin_pool_dup_label_index(const BasinPool *pool);
/* A unit from 1, or 0. `index` may be NULL. */
guint basin_label_index_find(GHashTable *index, const char *label);

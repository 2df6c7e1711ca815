/* Sweeps kept among a document's extras, numbered from 1, so that a workspace saves them. Each
 * carries its own model, patterns and networks, and so outlives any edit to the document's. */
#pragma once

#include "formats/basin-document.h"
#include "formats/sweeps/basin-recipe.h"

/* Patients' scores, as their file had them. */
#define BASIN_PATIENTS_EXTRA "experiment/patients.csv"

/* File names to GBytes. Any thread may call these two. */
GHashTable *basin_sweep_pack(const BasinSweep *sweep, guint number, GError **error);
BasinSweep *basin_sweep_unpack(GHashTable *extras, guint number, GError **error);

/* Their numbers (guint), rising. */
GArray *basin_extras_list_sweeps(GHashTable *extras);
/* An extra that changes whenever that sweep does; NULL if there is no such sweep. */
GBytes *basin_extras_get_sweep_cases(GHashTable *extras, guint number);
/* Quick, since it leaves the networks and the results packed. */
gboolean basin_extras_read_recipe(GHashTable *extras, guint number, BasinRecipe *recipe,
                                  GError **error);

/* Edits a copy that is not yet shared. */
void basin_document_remove_sweep(BasinDocument *document, guint number);

/* Work on a recipe's model and first network, which holds its sweep with any results that lie
 * beside the file. `notes` is as in BasinSource. */
BasinDocument *basin_recipe_open(GFile *file, GPtrArray *notes, GError **error);

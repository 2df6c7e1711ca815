/* A sweep kept among a document's extras, so that a workspace saves it. It carries its own model,
 * patterns and networks, and so outlives any edit to the document's. */
#pragma once

#include "analysis/sweeps/basin-sweep.h"
#include "formats/basin-document.h"

/* This extra changes whenever the sweep does. */
#define BASIN_SWEEP_EXTRA "experiment/all.cases"
/* Patients' scores, as their file had them. */
#define BASIN_PATIENTS_EXTRA "experiment/patients.csv"

/* File names to GBytes. Any thread may call these two. */
GHashTable *basin_sweep_pack(const BasinSweep *sweep, GError **error);
BasinSweep *basin_sweep_unpack(GHashTable *extras, GError **error);

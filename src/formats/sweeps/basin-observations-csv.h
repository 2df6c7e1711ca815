/* Patients' scores: a row per patient (and group), and a column per outcome of the task. The
 * columns `patient`, `group`, `level` and `total` are optional. */
#pragma once

#include "analysis/sweeps/basin-observation.h"
#include "analysis/sweeps/basin-sweep.h"
#include "formats/io/basin-source.h"

/* An array of BasinObservation. */
GArray *basin_observations_read(const BasinSource *source, const BasinSweep *sweep, GError **error);

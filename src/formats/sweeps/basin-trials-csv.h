/* A row for each answer of a sweep. */
#pragma once

#include <gio/gio.h>

#include "analysis/sweeps/basin-sweep.h"

gboolean basin_trials_save(GFile *file, const BasinSweep *sweep, GError **error);

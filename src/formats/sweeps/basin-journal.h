/* A sweep's finished cases: a line that identifies the sweep, then a record per case. Records are
 * appended as they come, so one that a crash cut short is simply done again. */
#pragma once

#include "analysis/sweeps/basin-sweep.h"
#include "formats/io/basin-source.h"

/* The first line, and the finished cases in order. */
GBytes *basin_journal_write(const BasinSweep *sweep, const char *fingerprint);
GBytes *basin_journal_write_case(const BasinSweep *sweep, guint number);
/* Adds the cases to a sweep that is not running. Fails if they are another sweep's. */
gboolean basin_journal_read(const BasinSource *source, const char *fingerprint, BasinSweep *sweep,
                            GError **error);

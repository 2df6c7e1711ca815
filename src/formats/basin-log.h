/* States as CSV, a row for each unit: what `settle` prints, and what training logs. */
#pragma once

#include <stdio.h>

#include "network/basin-trace.h"

typedef struct {
  BasinEvery every;
  gboolean backward; /* every tick from the last to the first, with a column of deltas */
  gboolean training; /* starts each row with the epoch */
} BasinLogFormat;

/* "tick", "interval", "pattern" and "backtick", ending with NULL. */
extern const char *const basin_log_choices[];
BasinLogFormat basin_log_format_choose(guint choice, gboolean training);
/* What a trace must hold to be logged. */
BasinRecording basin_log_format_get_recording(BasinLogFormat format);

typedef struct BasinLog BasinLog;

/* Writes the header. The stream stays the caller's, who checks it for errors. */
BasinLog *basin_log_new(FILE *stream, BasinLogFormat format);
void basin_log_free(BasinLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinLog, basin_log_free)

/* Every pattern of the trace. Epochs count from 1. */
void basin_log_write(BasinLog *log, const BasinTrace *trace, guint epoch);

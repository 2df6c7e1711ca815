/* States as CSV, a row for each unit: what `settle` prints, and what training logs. */
#pragma once

#include <stdio.h>

#include "network/basin-trainer.h"

typedef struct {
  BasinEvery every;
  gboolean backward; /* every tick from the last to the first, with a column of deltas */
  gboolean training; /* starts each row with the epoch */
} BasinLogFormat;

/* "tick", "interval", "pattern" and "backtick", ending with NULL. */
extern const char *const basin_log_choices[];
BasinLogFormat basin_log_format_choose(guint choice, gboolean training);

typedef struct BasinLog BasinLog;

/* Writes the header. The stream stays the caller's, who checks it for errors. */
BasinLog *basin_log_new(FILE *stream, BasinLogFormat format);
void basin_log_free(BasinLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinLog, basin_log_free)

/* Runs and logs the patterns, recording what the format needs. */
gboolean basin_log_settle(BasinLog *log, const BasinRun *run, GError **error);
/* Logs the next pattern as training meets it, and trains on it. */
gboolean basin_log_train_pattern(BasinLog *log, BasinTrainer *trainer, GCancellable *cancellable,
                                 GError **error);

/* Makes a log in a file, for `fill` to write. */
typedef gboolean (*BasinLogFill)(BasinLog *log, gpointer data, GError **error);
gboolean basin_log_save(const char *path, BasinLogFormat format, BasinLogFill fill, gpointer data,
                        GError **error);

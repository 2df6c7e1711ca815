#include "formats/basin-log.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-csv.h"
#include "formats/io/basin-number.h"
#include "network/basin-error.h"

enum {
  BACKTICK = BASIN_EVERY_PATTERN + 1,
  BUFFER_SIZE = 1 << 16,
  MOST_FIELDS = 4
};

const char *const basin_log_choices[] = {"tick", "interval", "pattern", "backtick", NULL};

struct BasinLog {
  FILE *stream;
  BasinLogFormat format;
  GString *opening; /* the cells that the rows of a pool's state share */
  GString *rows;
};

BasinLogFormat basin_log_format_choose(guint choice, gboolean training) {
  return (BasinLogFormat){choice == BACKTICK ? BASIN_EVERY_TICK : choice, choice == BACKTICK,
                          training};
}

static BasinRecording get_recording(BasinLogFormat format) {
  return (BasinRecording){BASIN_RECORD(BASIN_FIELD_NET_INPUT) |
                              BASIN_RECORD(BASIN_FIELD_ACTIVATION) |
                              BASIN_RECORD(BASIN_FIELD_TARGET) |
                              (format.backward ? BASIN_RECORD(BASIN_FIELD_DELTA) : 0),
                          format.every};
}

BasinLog *basin_log_new(FILE *stream, BasinLogFormat format) {
  BasinLog *log = g_new(BasinLog, 1);
  *log = (BasinLog){stream, format, g_string_new(NULL), g_string_new(NULL)};
  fprintf(stream, "%spattern,name,state,pool,unit,net_input,activation,target%s\n",
          format.training ? "epoch," : "", format.backward ? ",delta" : "");
  return log;
}

void basin_log_free(BasinLog *log) {
  g_string_free(log->opening, TRUE);
  g_string_free(log->rows, TRUE);
  g_free(log);
}

static void flush(BasinLog *log) {
  fwrite(log->rows->str, 1, log->rows->len, log->stream);
  g_string_truncate(log->rows, 0);
}

static void write_pool(BasinLog *log, const BasinTrace *trace, guint pattern, guint state,
                       guint pool) {
  static const BasinField fields[MOST_FIELDS] = {BASIN_FIELD_NET_INPUT, BASIN_FIELD_ACTIVATION,
                                                 BASIN_FIELD_TARGET, BASIN_FIELD_DELTA};
  const guint n_fields = log->format.backward ? MOST_FIELDS : MOST_FIELDS - 1;
  const float *values[MOST_FIELDS];
  for (guint i = 0; i < n_fields; i++)
    values[i] = basin_trace_get(trace, fields[i], pattern, state, pool);

  for (guint unit = 0; unit < trace->model->pools[pool].units; unit++) {
    char cells[(MOST_FIELDS + 1) * (BASIN_FLOAT_LENGTH + 1)];
    char *end = basin_float_print(unit + 1, cells);
    for (guint i = 0; i < n_fields; i++) {
      *end++ = ',';
      if (values[i] && !isnan(values[i][unit]))
        end = basin_float_print(values[i][unit], end);
    }
    *end++ = '\n';
    g_string_append_len(log->rows, log->opening->str, log->opening->len);
    g_string_append_len(log->rows, cells, end - cells);
    if (log->rows->len > BUFFER_SIZE)
      flush(log);
  }
}

static void write_pattern(BasinLog *log, const BasinTrace *trace, guint pattern, guint epoch) {
  GString *opening = g_string_truncate(log->opening, 0);
  if (log->format.training)
    g_string_append_printf(opening, "%u,", epoch);
  g_string_append_printf(opening, "%u,", trace->patterns[pattern]->number + 1);
  basin_csv_append_text(opening, trace->patterns[pattern]->name);
  const gsize shared = g_string_append_c(opening, ',')->len;

  for (guint step = 0; step <= trace->ticks; step++) {
    const guint state = log->format.backward ? trace->ticks - step : step;
    for (guint pool = 0; basin_trace_has_state(trace, state) && pool < trace->model->n_pools;
         pool++) {
      basin_double_append(g_string_truncate(opening, shared), state);
      basin_csv_append_text(g_string_append_c(opening, ','), trace->model->pools[pool].name);
      g_string_append_c(opening, ',');
      write_pool(log, trace, pattern, state, pool);
    }
  }
}

static void write_trace(BasinLog *log, const BasinTrace *trace, guint epoch) {
  for (guint pattern = 0; pattern < trace->n_patterns; pattern++)
    write_pattern(log, trace, pattern, epoch);
  flush(log);
}

/* Patterns run a batch at a time, so that memory does not grow with their number. */
static guint choose_batch(const BasinModel *model, BasinEvery every) {
  enum {
    BATCH_VALUES = 1 << 20,
    LARGEST_BATCH = 512
  };
  const guint states = every == BASIN_EVERY_TICK       ? basin_model_count_ticks(model)
                       : every == BASIN_EVERY_INTERVAL ? model->intervals
                                                       : 0;
  return CLAMP(BATCH_VALUES / (states + 1) / basin_model_count_units(model), 1, LARGEST_BATCH);
}

gboolean basin_log_settle(BasinLog *log, const BasinRun *run, GError **error) {
  const guint size = choose_batch(run->network.model, log->format.every);
  BasinRun batch = *run;
  batch.recording = get_recording(log->format);
  for (guint first = 0; first < run->n_patterns && !ferror(log->stream); first += size) {
    batch.patterns = run->patterns + first;
    batch.n_patterns = MIN(size, run->n_patterns - first);
    g_autoptr(BasinTrace) trace = basin_run(&batch, error);
    if (!trace)
      return FALSE;
    write_trace(log, trace, 0);
  }
  return TRUE;
}

gboolean basin_log_train_pattern(BasinLog *log, BasinTrainer *trainer, GCancellable *cancellable,
                                 GError **error) {
  const BasinRecording recording = get_recording(log->format);
  g_autoptr(BasinTrace) trace = basin_trainer_preview(trainer, &recording, error);
  if (!trace)
    return FALSE;
  write_trace(log, trace, basin_trainer_get_progress(trainer)->epoch + 1);
  return basin_trainer_advance(trainer, 1, cancellable, error);
}

gboolean basin_log_save(const char *path, BasinLogFormat format, BasinLogFill fill, gpointer data,
                        GError **error) {
  FILE *stream = g_fopen(path, "wb");
  if (stream) {
    g_autoptr(BasinLog) log = basin_log_new(stream, format);
    const gboolean finished = fill(log, data, error);
    const gboolean written = !ferror(stream);
    if ((fclose(stream) == 0 && written) || !finished)
      return finished;
  }
  return basin_input_fail(error, _("The log %s could not be written: %s."), path,
                          g_strerror(errno));
}

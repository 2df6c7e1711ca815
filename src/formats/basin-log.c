#include "formats/basin-log.h"

#include <math.h>
#include <string.h>

#include "formats/basin-csv.h"
#include "formats/basin-number.h"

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

BasinRecording basin_log_format_get_recording(BasinLogFormat format) {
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

void basin_log_write(BasinLog *log, const BasinTrace *trace, guint epoch) {
  for (guint pattern = 0; pattern < trace->n_patterns; pattern++)
    write_pattern(log, trace, pattern, epoch);
  flush(log);
}

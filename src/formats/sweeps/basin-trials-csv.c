#include "formats/sweeps/basin-trials-csv.h"

#include <math.h>

#include "formats/io/basin-csv.h"
#include "formats/io/basin-number.h"

#define CHUNK (1 << 18)

/* There can be millions of rows, so each cell that recurs is quoted once. */
typedef struct {
  const BasinSweep *sweep;
  GString *csv;
  GPtrArray *cues;   /* the cells from `pattern` to `expected` */
  GHashTable *cells; /* by the address of the text */
} Writer;

static void append_cell(Writer *writer, const char *text) {
  char *cell = g_hash_table_lookup(writer->cells, text);
  if (!cell) {
    GString *quoted = g_string_new(",");
    basin_csv_append_text(quoted, text);
    cell = g_string_free(quoted, FALSE);
    g_hash_table_insert(writer->cells, (gpointer)text, cell);
  }
  g_string_append(writer->csv, cell);
}

static char *dup_cue_cells(const BasinSweep *sweep, guint cue) {
  guint pattern = basin_scorer_get_pattern(sweep->scorer, cue);
  const char *cells[] = {
      basin_pattern_set_get(sweep->scorer->patterns, pattern)->name,
      sweep->plan.by ? sweep->groups->pdata[sweep->cue_groups[cue]] : "all",
      basin_scorer_get_expected(sweep->scorer, cue),
  };
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%u", pattern + 1);
  for (guint i = 0; i < G_N_ELEMENTS(cells); i++)
    basin_csv_append_text(g_string_append_c(text, ','), cells[i]);
  return g_string_free(text, FALSE);
}

static void append_level(Writer *writer, guint number, guint level) {
  const BasinSweep *sweep = writer->sweep;
  const BasinScorer *scorer = sweep->scorer;
  const BasinCase *result = basin_sweep_get_case(sweep, number);
  BasinCaseId id = basin_sweep_identify(sweep, number);
  g_autoptr(GString) lesion = g_string_new(NULL);
  g_string_printf(lesion, "%u,", id.network + 1);
  basin_csv_append_text(lesion, sweep->plan.damage[id.damage]);
  basin_double_append(g_string_append_c(lesion, ','),
                      basin_sweep_get_levels(sweep, id.damage)[level]);
  g_string_append_printf(lesion, ",%u,", id.repeat + 1);

  for (guint cue = 0; cue < scorer->cues->len; cue++) {
    gsize answer = (gsize)level * scorer->cues->len + cue;
    const BasinScore *score = &result->scores[answer];
    g_string_append_len(writer->csv, lesion->str, (gssize)lesion->len);
    g_string_append(writer->csv, writer->cues->pdata[cue]);
    append_cell(writer, basin_scorer_get_response(scorer, cue, score));
    append_cell(writer, scorer->outcomes->pdata[score->outcome]);
    for (guint i = 0; i < scorer->n_measures; i++) {
      float value = result->measures[answer * scorer->n_measures + i];
      g_string_append_c(writer->csv, ',');
      if (!isnan(value))
        basin_float_append(writer->csv, value);
    }
    g_string_append_c(writer->csv, '\n');
  }
}

static gboolean flush(GString *csv, GOutputStream *stream, GError **error) {
  gboolean written = g_output_stream_write_all(stream, csv->str, csv->len, NULL, NULL, error);
  g_string_truncate(csv, 0);
  return written;
}

static gboolean write_trials(GOutputStream *stream, const BasinSweep *sweep, GError **error) {
  const BasinScorer *scorer = sweep->scorer;
  g_autoptr(GString) csv =
      g_string_new("network,damage,level,repeat,pattern,name,group,expected,response,outcome");
  g_autoptr(GPtrArray) cues = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) cells = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Writer writer = {sweep, csv, cues, cells};
  for (guint i = scorer->n_classes; i < scorer->outcomes->len; i++)
    append_cell(&writer, scorer->outcomes->pdata[i]);
  g_string_append_c(csv, '\n');
  for (guint cue = 0; cue < scorer->cues->len; cue++)
    g_ptr_array_add(cues, dup_cue_cells(sweep, cue));

  for (guint number = 0; number < sweep->n_cases; number++)
    for (guint level = 0; basin_sweep_get_case(sweep, number) && level < sweep->n_levels; level++) {
      append_level(&writer, number, level);
      if (csv->len > CHUNK && !flush(csv, stream, error))
        return FALSE;
    }
  return flush(csv, stream, error);
}

gboolean basin_trials_save(GFile *file, const BasinSweep *sweep, GError **error) {
  g_autoptr(GOutputStream) stream =
      (GOutputStream *)g_file_replace(file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error);
  if (!stream)
    return FALSE;
  if (write_trials(stream, sweep, error))
    return g_output_stream_close(stream, NULL, error);
  /* A close that is cancelled leaves any earlier file in place. */
  g_autoptr(GCancellable) cancelled = g_cancellable_new();
  g_cancellable_cancel(cancelled);
  g_output_stream_close(stream, cancelled, NULL);
  return FALSE;
}

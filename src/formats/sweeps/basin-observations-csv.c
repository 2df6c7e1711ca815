#include "formats/sweeps/basin-observations-csv.h"

#include <glib/gi18n.h>
#include <math.h>

#include "formats/io/basin-number.h"
#include "formats/io/basin-sheet-asides.h"

typedef struct {
  const BasinSheet *sheet;
  const BasinSweep *sweep;
  int patient, group, level, total; /* columns, or -1 */
  GHashTable *spellings;            /* of patients' names: the first met, by its folded form */
} Reader;

static gboolean get_number(const Reader *reader, guint row, int column, double *number,
                           GError **error) {
  *number = NAN;
  return column < 0 || basin_sheet_get_number(reader->sheet, row, column, number, error);
}

static gboolean get_score(const Reader *reader, guint row, guint column, guint outcome,
                          double *score, GError **error) {
  const char *text = basin_sheet_get_text(reader->sheet, row, column);
  g_autofree char *percent = g_str_has_suffix(text, "%") ? g_strndup(text, strlen(text) - 1) : NULL;
  double total = NAN;
  if (percent && basin_number_parse(g_strdelimit(g_strstrip(percent), ",", '.'), score))
    total = 100;
  else if (!get_number(reader, row, (int)column, score, error) ||
           !get_number(reader, row, reader->total, &total, error))
    return FALSE;
  const BasinScorer *scorer = reader->sweep->scorer;
  if (isnan(*score) ||
      (scorer->task->rule == BASIN_RULE_SETTLING_TIME && outcome >= scorer->n_classes))
    return TRUE;
  *score /= isnan(total) ? 1 : total;
  return (*score >= 0 && *score <= 1) ||
         basin_source_fail(basin_sheet_get_source(reader->sheet),
                           basin_sheet_get_line(reader->sheet, row), error,
                           _("“%s” under “%s” is not a share from 0 to 1. Write a percentage with "
                             "its %% sign, or give counts together with a “total” column."),
                           text, basin_sheet_get_heading(reader->sheet, column));
}

static gboolean get_group(const Reader *reader, guint row, guint *group, GError **error) {
  const GPtrArray *groups = reader->sweep->groups;
  const char *name =
      reader->group < 0 ? "" : basin_sheet_get_text(reader->sheet, row, reader->group);
  for (*group = 0; *group < groups->len; ++*group)
    if (g_ascii_strcasecmp(name, groups->pdata[*group]) == 0)
      return TRUE;
  return !*name || g_ascii_strcasecmp(name, "all") == 0 ||
         basin_source_fail(basin_sheet_get_source(reader->sheet),
                           basin_sheet_get_line(reader->sheet, row), error,
                           _("The sweep has no group “%s”. Group it by the tag that has this "
                             "value, or leave the cell empty."),
                           name);
}

/* A patient's rows belong together however the name was typed in each. */
static char *dup_patient(const Reader *reader, guint row) {
  const char *name =
      reader->patient < 0 ? "" : basin_sheet_get_text(reader->sheet, row, reader->patient);
  if (!*name)
    return g_strdup_printf(_("row %u"), basin_sheet_get_line(reader->sheet, row));
  g_autofree char *lower = g_utf8_casefold(name, -1);
  char *folded = g_strchomp(g_strdelimit(g_utf8_normalize(lower, -1, G_NORMALIZE_ALL), ".", ' '));
  const char *first = g_hash_table_lookup(reader->spellings, folded);
  g_hash_table_insert(reader->spellings, folded, (gpointer)(first ? first : name));
  return g_strdup(first ? first : name);
}

static gboolean read_row(const Reader *reader, guint row, GArray *observations, GError **error) {
  BasinObservation seen = {0};
  if (!basin_sheet_check_row(reader->sheet, row, error) ||
      !get_group(reader, row, &seen.group, error) ||
      !get_number(reader, row, reader->level, &seen.level, error))
    return FALSE;
  const GPtrArray *outcomes = reader->sweep->scorer->outcomes;
  for (; seen.outcome < outcomes->len; seen.outcome++) {
    int column = basin_sheet_find_column(reader->sheet, outcomes->pdata[seen.outcome]);
    seen.value = NAN;
    if (column >= 0 && !get_score(reader, row, column, seen.outcome, &seen.value, error))
      return FALSE;
    if (isnan(seen.value) && isnan(seen.level) && seen.outcome == BASIN_OUTCOME_CORRECT)
      return basin_source_fail(basin_sheet_get_source(reader->sheet),
                               basin_sheet_get_line(reader->sheet, row), error,
                               _("A patient needs a “correct” score or a “level” to be placed."));
    if (isnan(seen.value))
      continue;
    seen.patient = dup_patient(reader, row);
    g_array_append_val(observations, seen);
  }
  return TRUE;
}

static void clear_observation(gpointer data) {
  g_free(((BasinObservation *)data)->patient);
}

GArray *basin_observations_read(const BasinSource *source, const BasinSweep *sweep,
                                GError **error) {
  g_autoptr(BasinSheet) sheet =
      basin_sheet_read(source, (const char *[]){"correct", "patient", "level", NULL}, error);
  if (!sheet)
    return NULL;
  basin_sheet_drop_asides(sheet);
  g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = {sheet,
                   sweep,
                   basin_sheet_find_column(sheet, "patient"),
                   basin_sheet_find_column(sheet, "group"),
                   basin_sheet_find_column(sheet, "level"),
                   basin_sheet_find_column(sheet, "total"),
                   spellings};
  if (reader.group < 0 && sweep->plan.by)
    reader.group = basin_sheet_find_column(sheet, sweep->plan.by);
  for (int column = 0; column < (int)basin_sheet_count_columns(sheet); column++) {
    const GPtrArray *outcomes = sweep->scorer->outcomes;
    gboolean used = column == reader.patient || column == reader.group || column == reader.level ||
                    column == reader.total;
    for (guint i = 0; i < outcomes->len; i++)
      used |= column == basin_sheet_find_column(sheet, outcomes->pdata[i]);
    if (!used && *basin_sheet_get_heading(sheet, column))
      basin_source_note(source, 0, _("The column “%s” is no outcome of the task, and is left out."),
                        basin_sheet_get_heading(sheet, column));
  }
  g_autoptr(GArray) observations = g_array_new(FALSE, FALSE, sizeof(BasinObservation));
  g_array_set_clear_func(observations, clear_observation);
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++)
    if (basin_label_says_total(basin_sheet_get_text(sheet, row, MAX(reader.patient, 0))))
      basin_source_note(source, basin_sheet_get_line(sheet, row),
                        _("This row of totals is no patient, and is left out."));
    else if (!read_row(&reader, row, observations, error))
      return NULL;
  if (observations->len > 0)
    return g_steal_pointer(&observations);
  basin_source_fail(source, 0, error,
                    _("There are no scores. Give a column “correct”, and one for each class of "
                      "error to show."));
  return NULL;
}

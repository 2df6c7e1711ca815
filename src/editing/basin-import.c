#include "editing/basin-import.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "editing/basin-memory-proposal.h"
#include "editing/basin-pattern-edit.h"
#include "formats/model/basin-model-file.h"
#include "formats/patterns/basin-items.h"
#include "memory/basin-memory.h"
#include "network/basin-task.h"

/* More names than this make a pool that is larger than it is useful. */
#define MOST_SUGGESTED_NAMES 500

static gboolean any_timed(const GArray *columns) {
  for (guint i = 0; i < columns->len; i++)
    if (g_array_index(columns, BasinColumn, i).timed)
      return TRUE;
  return FALSE;
}

GArray *basin_import_suggest(const BasinSheet *sheet, const BasinModel *model) {
  GArray *columns = basin_columns_guess(sheet, model);
  if (model || any_timed(columns) || basin_sheet_count_rows(sheet) > MOST_SUGGESTED_NAMES)
    return columns;
  const char *only_pool = NULL;
  int names = -1;
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    names = column->use == BASIN_COLUMN_NAME ? (int)i : names;
    if (column->use != BASIN_COLUMN_UNIT)
      continue;
    if (column->role != BASIN_ROLE_INOUT || (only_pool && g_strcmp0(only_pool, column->pool) != 0))
      return columns;
    only_pool = column->pool;
  }
  g_autofree char *pool = names < 0 ? NULL : basin_column_dup_pool_name(sheet, names);
  if (pool && only_pool && g_ascii_strcasecmp(pool, only_pool) != 0)
    basin_column_spread(&g_array_index(columns, BasinColumn, names), sheet, names, pool,
                        BASIN_ROLE_INOUT);
  return columns;
}

static gboolean is_within(BasinRange range, guint column) {
  return column >= range.column && column < range.column + range.columns;
}

void basin_import_set_use(GArray *columns, BasinRange range, BasinColumnUse use) {
  const gboolean only_one = use == BASIN_COLUMN_NAME || use == BASIN_COLUMN_FREQUENCY;
  for (guint i = 0; i < columns->len; i++) {
    BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    if (is_within(range, i)) {
      column->use = use;
      g_clear_pointer(&column->words, g_strfreev);
    } else if (only_one && column->use == use) {
      column->use = BASIN_COLUMN_TAG;
    }
  }
}

static gboolean is_whole_pool(const GArray *columns, BasinRange range) {
  const char *pool = g_array_index(columns, BasinColumn, range.column).pool;
  for (guint i = 0; pool && i < columns->len; i++) {
    const BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    const gboolean is_member =
        column->use == BASIN_COLUMN_UNIT && g_strcmp0(column->pool, pool) == 0;
    if (is_member != is_within(range, i))
      return FALSE;
  }
  return pool != NULL;
}

/* A pool of that role that the columns already make, or else the usual name. */
static const char *choose_pool(const GArray *columns, BasinRange range, BasinRole role) {
  static const char *const names[] = {N_("input"), N_("output"), N_("visible")};
  const BasinColumn *first = &g_array_index(columns, BasinColumn, range.column);
  if (is_whole_pool(columns, range) && !g_str_equal(first->pool, _(names[first->role])))
    return first->pool;
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    if (column->use == BASIN_COLUMN_UNIT && column->pool && column->role == role)
      return column->pool;
  }
  return _(names[role]);
}

void basin_import_set_pool(GArray *columns, BasinRange range, const char *pool, BasinRole role) {
  g_autofree char *name = g_strdup(pool ? pool : choose_pool(columns, range, role));
  basin_import_set_use(columns, range, BASIN_COLUMN_UNIT);
  for (guint i = range.column; i < range.column + range.columns; i++) {
    basin_column_set_pool(&g_array_index(columns, BasinColumn, i), name, role);
    g_array_index(columns, BasinColumn, i).timed = FALSE;
  }
}

static void add_naming_task(const GArray *columns, BasinModel *model) {
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    if (column->use != BASIN_COLUMN_NAME || !column->words || column->role == BASIN_ROLE_INPUT)
      continue;
    BasinTask *task = basin_task_new(_("naming"));
    task->rule = BASIN_RULE_STRONGEST_UNIT;
    const int pool = basin_model_match_pool(model, column->pool, NULL);
    const gboolean echoed = model->pools[pool].role == BASIN_ROLE_INPUT;
    task->pool = g_strdup(model->pools[echoed ? basin_model_find_echo_pool(model) : pool].name);
    g_ptr_array_add(model->tasks, task);
  }
}

/* “Mammal” becomes the “mammal” above it. Single letters and items may differ in case alone. */
static void unify_spellings(BasinTag *tag) {
  g_autoptr(GHashTable) first = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; g_ascii_strcasecmp(tag->name, "item") != 0 && i < tag->values->len; i++) {
    char *value = tag->values->pdata[i];
    g_autofree char *folded = g_utf8_casefold(value, -1);
    const char *earlier = g_hash_table_lookup(first, folded);
    if (!earlier) {
      g_hash_table_insert(first, g_steal_pointer(&folded), value);
    } else if (!g_str_equal(earlier, value) && g_utf8_strlen(value, -1) > 1) {
      tag->values->pdata[i] = g_strdup(earlier);
      g_free(value);
    }
  }
}

static void note_numeric_tags(const BasinSheet *sheet, const GArray *columns) {
  g_autoptr(GString) headings = g_string_new(NULL);
  double number;
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    if (column->use == BASIN_COLUMN_TAG && !column->words &&
        basin_sheet_get_number(sheet, 0, i, &number, NULL) && !isnan(number))
      g_string_append_printf(headings, "%s%s", headings->len ? ", " : "",
                             basin_sheet_get_heading(sheet, i));
  }
  if (headings->len)
    basin_source_note(basin_sheet_get_source(sheet), 0,
                      _("These columns of numbers are tags, which the network does not learn: %s."),
                      headings->str);
}

static BasinPatternSet *read_items(const BasinSheet *sheet, const GArray *columns,
                                   const BasinModel *model, GError **error) {
  if (basin_sheet_count_rows(sheet) == 0) {
    basin_source_fail(basin_sheet_get_source(sheet), 0, error,
                      _("The table has headings, but no rows below them."));
    return NULL;
  }
  BasinPatternSet *patterns = basin_items_read(sheet, columns, model, error);
  if (!patterns)
    return NULL;
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++)
    basin_pattern_add_echo(patterns->patterns->pdata[i], model);
  for (guint i = 0; i < patterns->tags->len; i++)
    unify_spellings(patterns->tags->pdata[i]);
  note_numeric_tags(sheet, columns);
  return patterns;
}

BasinDocument *basin_import_new_document(const BasinSheet *sheet, const GArray *columns,
                                         const BasinKind *kind, GError **error) {
  g_autoptr(BasinModel) model = basin_items_propose_model(sheet, columns, error);
  /* Pools that cue each other learn best in the proposal's own, shorter run. */
  if (model && !any_timed(columns) && !basin_model_has_inout_pool(model))
    model->intervals = BASIN_NEW_INTERVALS;
  if (model && !kind->settles) {
    g_autoptr(BasinModel) recurrent = g_steal_pointer(&model);
    model = basin_memory_propose(recurrent, kind, basin_sheet_count_rows(sheet), error);
  }
  g_autoptr(BasinPatternSet) patterns = model ? read_items(sheet, columns, model, error) : NULL;
  if (!patterns)
    return NULL;
  if (!kind->settles)
    basin_memory_suit_patterns(model, patterns);
  add_naming_task(columns, model);
  g_autoptr(BasinProject) project = basin_project_new(model, patterns);
  return basin_document_new(project);
}

BasinDocument *basin_import_patterns(const BasinDocument *document, const BasinSheet *sheet,
                                     const GArray *columns, gboolean test, GError **error) {
  g_autoptr(BasinPatternSet) patterns = read_items(sheet, columns, document->model, error);
  if (!patterns)
    return NULL;
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  basin_items_label_pools(columns, model);
  BasinDocument *edited = basin_edit_replace_patterns(document, test, patterns);
  basin_document_set_model(edited, model);
  return edited;
}

#include "formats/patterns/basin-columns.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-sheet-asides.h"
#include "formats/model/basin-model-file.h"
#include "formats/model/basin-model-keys.h"
#include "formats/patterns/basin-pat.h"
#include "memory/basin-memory.h"
#include "network/basin-model-check.h"

const char *const basin_column_use_names[] = {"ignore", "name", "frequency", "tag", "unit", NULL};

enum {
  SAMPLE = 200 /* rows from which a column's use is guessed */
};

/* The likeliest first. */
static const char *const name_headings[] = {"name", "pattern", "item", "word", NULL};

static gboolean is_among(const char *word, const char *const *words) {
  g_autofree char *lower = g_ascii_strdown(word, -1);
  return g_strv_contains(words, lower);
}

/* Whether the top row has a number wherever the next has, and not as units are numbered. */
static gboolean lacks_header(const BasinSheet *sheet) {
  guint count = 0, words = 0, rises = 0;
  double number, previous = INFINITY, largest = 0;
  for (guint i = 0; i < basin_sheet_count_columns(sheet); i++) {
    const char *heading = basin_sheet_get_heading(sheet, i);
    if (is_among(heading, name_headings))
      return FALSE;
    if (!basin_cell_parse_number(heading, &number, NULL)) {
      if (basin_sheet_get_number(sheet, 0, i, &number, NULL) && !isnan(number))
        return FALSE;
    } else if (!isnan(number)) {
      count++;
      words += g_ascii_isalpha(*heading);
      rises += number > previous;
      previous = number;
      largest = MAX(largest, number);
    }
  }
  const gboolean numbered = largest > 1 && 4 * rises + 3 >= 3 * count;
  return count > (words ? 2 : 0) && !numbered;
}

BasinSheet *basin_columns_read_sheet(const BasinSource *source, GError **error) {
  g_autoptr(BasinSheet) sheet = basin_sheet_read(source, name_headings, error);
  if (!sheet)
    return NULL;
  if (basin_sheet_count_rows(sheet) > 0 && lacks_header(sheet)) {
    basin_source_fail(source, 0, error,
                      _("The first row holds numbers, as an item would. Add a row of headings "
                        "above it, with “name” over any names."));
    return NULL;
  }
  basin_sheet_drop_asides(sheet);
  return g_steal_pointer(&sheet);
}

GHashTable *basin_pool_dup_label_index(const BasinPool *pool) {
  g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint unit = 0; pool->labels && unit < pool->units; unit++)
    g_hash_table_insert(index, g_utf8_casefold(pool->labels[unit], -1), GUINT_TO_POINTER(unit + 1));
  return g_hash_table_size(index) == pool->units ? g_steal_pointer(&index) : NULL;
}

guint basin_label_index_find(GHashTable *index, const char *label) {
  g_autofree char *folded = g_utf8_casefold(label, -1);
  return index ? GPOINTER_TO_UINT(g_hash_table_lookup(index, folded)) : 0;
}

void basin_column_set_pool(BasinColumn *column, const char *pool, BasinRole role) {
  g_autofree char *old G_GNUC_UNUSED = column->pool;
  column->use = BASIN_COLUMN_UNIT;
  column->pool = g_strdup(pool);
  column->role = role;
}

void basin_column_spread(BasinColumn *column, const BasinSheet *sheet, guint index,
                         const char *pool, BasinRole role) {
  const BasinColumnUse use = column->use;
  basin_column_set_pool(column, pool, role);
  column->use = use;
  column->timed = FALSE;
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++) {
    const char *word = basin_sheet_get_text(sheet, row, index);
    if (*word && g_hash_table_add(seen, (char *)word))
      g_strv_builder_add(words, word);
  }
  g_strfreev(column->words);
  column->words = g_strv_builder_end(words);
}

static void clear_column(gpointer data) {
  g_strfreev(((BasinColumn *)data)->words);
  g_free(((BasinColumn *)data)->pool);
  g_free(((BasinColumn *)data)->label);
}

GArray *basin_columns_copy(const GArray *columns) {
  GArray *copy = g_array_copy((GArray *)columns);
  g_array_set_clear_func(copy, clear_column);
  for (guint i = 0; i < copy->len; i++) {
    BasinColumn *column = &g_array_index(copy, BasinColumn, i);
    column->pool = g_strdup(column->pool);
    column->label = g_strdup(column->label);
    column->words = g_strdupv(column->words);
  }
  return copy;
}

static BasinRole guess_role(const char *pool) {
  if (is_among(pool, (const char *[]){"in", "input", "inputs", NULL}))
    return BASIN_ROLE_INPUT;
  return is_among(pool, (const char *[]){"out", "output", "outputs", "target", "targets", NULL})
             ? BASIN_ROLE_OUTPUT
             : BASIN_ROLE_INOUT;
}

/* By majority, so that a slip in a column of activations is reported rather than made a tag. */
static gboolean holds_activations(const BasinSheet *sheet, guint column, double reach) {
  int balance = 0;
  for (guint row = 0; row < MIN(basin_sheet_count_rows(sheet), SAMPLE); row++) {
    double number;
    if (!basin_sheet_get_number(sheet, row, column, &number, NULL) || fabs(number) > reach)
      balance--;
    else if (!isnan(number)) /* N is also a noun, or a nonword. */
      balance += g_ascii_strcasecmp(basin_sheet_get_text(sheet, row, column), "n") != 0;
  }
  return balance >= 0;
}

static BasinColumn read_heading(const BasinSheet *sheet, guint index, double reach) {
  static const char *const counters[] = {"id", "index", "number", "no", "no.", "#", NULL};
  const char *heading = basin_sheet_get_heading(sheet, index), *colon = strchr(heading, ':');
  BasinColumn column = {BASIN_COLUMN_TAG, .label = g_strdup(heading)};
  const gboolean numeric = !is_among(heading, counters) && holds_activations(sheet, index, reach);
  BasinSpan pool = {heading, colon};
  gboolean is_signed;
  column.timed = colon && basin_pat_take_timing(&pool, &column.timing, &is_signed);
  if (!*heading)
    column.use = BASIN_COLUMN_IGNORED;
  else if (numeric || column.timed)
    column.use = BASIN_COLUMN_UNIT;
  if (colon && column.use == BASIN_COLUMN_UNIT) {
    g_autofree char *name = g_strstrip(basin_span_dup(pool));
    basin_column_set_pool(&column, name, guess_role(name));
    g_free(column.label);
    column.label = g_strstrip(g_strdup(colon + 1));
  }
  return column;
}

static gboolean use_heading(const BasinSheet *sheet, GArray *columns, const char *const *headings,
                            BasinColumnUse use) {
  for (; *headings; headings++) {
    const int index = basin_sheet_find_column(sheet, *headings);
    if (index >= 0) {
      g_array_index(columns, BasinColumn, index).use = use;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean has_repeats(const BasinSheet *sheet, guint column) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint row = 0; row < MIN(basin_sheet_count_rows(sheet), SAMPLE); row++)
    if (!g_hash_table_add(seen, (char *)basin_sheet_get_text(sheet, row, column)))
      return TRUE;
  return FALSE;
}

static gboolean use_first_text_as_name(const BasinSheet *sheet, GArray *columns, gboolean unique) {
  double number;
  for (guint i = 0; i < columns->len && basin_sheet_count_rows(sheet) > 0; i++) {
    BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    if (column->use != BASIN_COLUMN_UNIT && !basin_sheet_get_number(sheet, 0, i, &number, NULL) &&
        !(unique && has_repeats(sheet, i))) {
      column->use = BASIN_COLUMN_NAME;
      return TRUE;
    }
  }
  return FALSE;
}

/* A last column that is headed just “Total” or “Mean”. A feature of that name holds 0 and 1. */
static void set_summary_aside(const BasinSheet *sheet, GArray *columns) {
  const guint last = columns->len - 1;
  const char *heading = basin_sheet_get_heading(sheet, last);
  if (strpbrk(heading, " _:") || !basin_label_says_summary(heading))
    return;
  double number;
  for (guint row = 0; row < MIN(basin_sheet_count_rows(sheet), SAMPLE); row++)
    if (basin_sheet_get_number(sheet, row, last, &number, NULL) && number > 0 && number != 1)
      g_array_index(columns, BasinColumn, last).use = BASIN_COLUMN_TAG;
}

static gboolean is_loose(const BasinColumn *column) {
  return column->use == BASIN_COLUMN_UNIT && !column->pool;
}

/* Gives loose columns the pool that has their label, unless several have it. */
static void match_labels(GArray *columns, const BasinModel *model) {
  g_autofree guint *matches = g_new0(guint, columns->len), *pools = g_new0(guint, columns->len);
  for (guint pool = 0; pool < model->n_pools; pool++) {
    g_autoptr(GHashTable) index = basin_pool_dup_label_index(&model->pools[pool]);
    for (guint i = 0; index && i < columns->len; i++)
      if (basin_label_index_find(index, g_array_index(columns, BasinColumn, i).label)) {
        matches[i]++;
        pools[i] = pool;
      }
  }
  for (guint i = 0; i < columns->len; i++) {
    BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    if (is_loose(column) && matches[i] == 1)
      basin_column_set_pool(column, model->pools[pools[i]].name, model->pools[pools[i]].role);
  }
}

/* Deals the loose columns out to the visible pools that have none, if the numbers agree. Says
 * whether no such pool is left. */
static gboolean match_positions(GArray *columns, const BasinModel *model) {
  g_autofree gboolean *covered = g_new0(gboolean, model->n_pools);
  guint loose = 0, wanted = 0;
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    const int pool = column->pool ? basin_model_match_pool(model, column->pool, NULL) : -1;
    loose += is_loose(column);
    if (pool >= 0)
      covered[pool] = TRUE;
  }
  for (guint pool = 0; pool < model->n_pools; pool++) {
    covered[pool] |= model->pools[pool].role == BASIN_ROLE_HIDDEN;
    wanted += covered[pool] ? 0 : model->pools[pool].units;
  }
  /* With columns for the cue alone, a memory associates each cue with itself. */
  const int echo = basin_model_find_echo_pool(model);
  if (echo >= 0 && !covered[echo] && loose < wanted) {
    covered[echo] = TRUE;
    wanted -= model->pools[echo].units;
  }
  for (guint pool = 0, i = 0; loose == wanted && pool < model->n_pools; pool++)
    for (guint unit = 0; !covered[pool] && unit < model->pools[pool].units; unit++) {
      while (!is_loose(&g_array_index(columns, BasinColumn, i)))
        i++;
      basin_column_set_pool(&g_array_index(columns, BasinColumn, i), model->pools[pool].name,
                            model->pools[pool].role);
    }
  return wanted == 0 || loose == wanted;
}

char *basin_column_dup_pool_name(const BasinSheet *sheet, guint column) {
  const char *heading = basin_sheet_get_heading(sheet, column);
  return basin_pool_check_name(heading, NULL) ? g_utf8_strdown(heading, -1) : g_strdup(_("name"));
}

/* A column of words that is headed like a pool, and holds only its labels, fills that pool. */
static void match_words(const BasinSheet *sheet, guint index, const BasinModel *model,
                        BasinColumn *column) {
  g_autofree char *name = basin_column_dup_pool_name(sheet, index);
  const int found = basin_model_match_pool(model, name, NULL);
  if (found < 0 || !model->pools[found].labels ||
      (column->use != BASIN_COLUMN_NAME && column->use != BASIN_COLUMN_TAG))
    return;
  const BasinPool *pool = &model->pools[found];
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++) {
    const char *word = basin_sheet_get_text(sheet, row, index);
    if (basin_words_find((const char *const *)pool->labels, word) < 0) {
      basin_source_note(
          basin_sheet_get_source(sheet), basin_sheet_get_line(sheet, row),
          _("Pool “%s” has no unit labelled “%s”, so it gets nothing from this column."),
          pool->name, word);
      return;
    }
  }
  basin_column_spread(column, sheet, index, pool->name, pool->role);
  g_strfreev(column->words);
  column->words = g_strdupv(pool->labels);
}

/* Activations lie within ± `reach`. */
static GArray *guess(const BasinSheet *sheet, const BasinModel *model, double reach) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(BasinColumn));
  g_array_set_clear_func(columns, clear_column);
  gboolean any_timed = FALSE, any_pool = FALSE;
  for (guint i = 0; i < basin_sheet_count_columns(sheet); i++) {
    const BasinColumn column = read_heading(sheet, i, reach);
    any_timed |= column.timed;
    any_pool |= column.pool != NULL;
    g_array_append_val(columns, column);
  }
  use_heading(sheet, columns, (const char *[]){"frequency", "freq", NULL}, BASIN_COLUMN_FREQUENCY);
  /* A model may be tagged by names from the first text, so only a new one looks further. */
  if (!use_heading(sheet, columns, name_headings, BASIN_COLUMN_NAME) &&
      (model || !use_first_text_as_name(sheet, columns, TRUE)))
    use_first_text_as_name(sheet, columns, FALSE);
  if (!model)
    set_summary_aside(sheet, columns);

  if (model && !any_timed)
    match_labels(columns, model);
  const gboolean complete = any_timed || (model ? match_positions(columns, model) : any_pool);
  for (guint i = 0; i < columns->len; i++) {
    BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    if (is_loose(column) && complete)
      column->use = BASIN_COLUMN_TAG;
    else if (is_loose(column) && !model)
      basin_column_set_pool(column, "features", BASIN_ROLE_INOUT);
    if (model && !any_timed)
      match_words(sheet, i, model, column);
  }
  return columns;
}

GArray *basin_columns_guess(const BasinSheet *sheet, const BasinModel *model) {
  return guess(sheet, model, model && !model->kind->settles ? INFINITY : 1);
}

GArray *basin_columns_guess_for_memory(const BasinSheet *sheet) {
  return guess(sheet, NULL, INFINITY);
}

BasinTable *basin_columns_dup_preview(const BasinSheet *sheet, const GArray *columns) {
  BasinTable *table = basin_table_new(
      (const char *[]){"column", "heading", "use", "pool", "role", "label", "example", NULL});
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = &g_array_index(columns, BasinColumn, i);
    const gboolean is_unit = column->use == BASIN_COLUMN_UNIT && column->pool;
    const gboolean in_pool = is_unit || column->words;
    basin_table_add_number(table, i + 1);
    basin_table_add_text(table, basin_sheet_get_heading(sheet, i));
    basin_table_add_text(table, basin_column_use_names[column->use]);
    basin_table_add_text(table, in_pool ? column->pool : "");
    basin_table_add_text(table, in_pool && !column->timed ? basin_role_names[column->role] : "");
    basin_table_add_text(table, is_unit ? column->label : "");
    basin_table_add_text(table,
                         basin_sheet_count_rows(sheet) ? basin_sheet_get_text(sheet, 0, i) : "");
  }
  return table;
}

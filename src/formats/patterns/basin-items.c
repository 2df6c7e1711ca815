#include "formats/patterns/basin-items.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/model/basin-key.h"
#include "formats/model/basin-model-file.h"
#include "formats/patterns/basin-pattern-builder.h"
#include "network/basin-kind.h"
#include "network/basin-limits.h"

/* The columns of one pool, or of one event in it. */
typedef struct {
  const BasinColumn *first;
  GArray *members; /* guint: columns, as they come and in the end by unit */
  guint pool;
} Group;

static const BasinColumn *get_column(const GArray *columns, guint index) {
  return &g_array_index(columns, BasinColumn, index);
}

static guint get_member(const Group *group, guint index) {
  return g_array_index(group->members, guint, index);
}

static guint count_units(const Group *group) {
  return group->first->words ? g_strv_length(group->first->words) : group->members->len;
}

static void free_group(gpointer data) {
  g_array_unref(((Group *)data)->members);
  g_free(data);
}

static char *dup_group_key(const BasinColumn *column) {
  g_autofree char *pool = g_ascii_strdown(column->pool, -1);
  const BasinEvent *timing = &column->timing;
  return column->timed ? g_strdup_printf("%s:%d %d %a %a", pool, timing->kind, timing->trailing,
                                         timing->start, timing->duration)
                       : g_steal_pointer(&pool);
}

static GPtrArray *group_columns(const GArray *columns) {
  GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
  g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = get_column(columns, i);
    if ((column->use != BASIN_COLUMN_UNIT && !column->words) || !column->pool)
      continue;
    g_autofree char *key = dup_group_key(column);
    Group *group = g_hash_table_lookup(by_key, key);
    if (!group) {
      group = g_new(Group, 1);
      *group = (Group){column, g_array_new(FALSE, FALSE, sizeof(guint))};
      g_ptr_array_add(groups, group);
      g_hash_table_insert(by_key, g_steal_pointer(&key), group);
    }
    g_array_append_val(group->members, i);
  }
  return groups;
}

/* By label if any heading is one of the pool's labels, and otherwise as they come. */
static gboolean order_members(Group *group, const GArray *columns, const BasinPool *pool,
                              GError **error) {
  g_autoptr(GHashTable) index = basin_pool_dup_label_index(pool);
  g_autofree guint *by_unit = g_new0(guint, pool->units);
  const char *stray = NULL;
  guint matched = 0;
  for (guint i = 0; i < group->members->len; i++) {
    const char *label = get_column(columns, get_member(group, i))->label;
    const guint unit = basin_label_index_find(index, label);
    if (unit && by_unit[unit - 1])
      return basin_input_fail(error, _("Two columns are called “%s”."), label);
    if (unit)
      by_unit[unit - 1] = get_member(group, i) + 1;
    else
      stray = label;
    matched += unit > 0;
  }
  if (matched > 0 && stray)
    return basin_input_fail(error, _("Pool “%s” has no unit labelled “%s”."), pool->name, stray);
  for (guint unit = 0; matched > 0 && unit < pool->units; unit++)
    if (!by_unit[unit])
      return basin_input_fail(error, _("There is no column of numbers for “%s” of pool “%s”."),
                              pool->labels[unit], pool->name);
  if (group->members->len != pool->units)
    return basin_input_fail(error, _("Pool “%s” needs a column for each unit: %u, not %u."),
                            pool->name, pool->units, group->members->len);
  for (guint unit = 0; matched > 0 && unit < pool->units; unit++)
    g_array_index(group->members, guint, unit) = by_unit[unit] - 1;
  return TRUE;
}

static gboolean check_words(const Group *group, const GArray *columns, const BasinPool *pool,
                            GError **error) {
  for (guint i = 0; i < group->members->len; i++)
    if (get_column(columns, get_member(group, i))->words &&
        (group->members->len > 1 || count_units(group) != pool->units))
      return basin_input_fail(error,
                              _("Pool “%s” has a unit for each word of one column, and "
                                "can take no other columns."),
                              pool->name);
  return TRUE;
}

static gboolean check_columns(const GArray *columns, GError **error) {
  guint counts[BASIN_COLUMN_UNIT + 1] = {0};
  gboolean any_words = FALSE;
  for (guint i = 0; i < columns->len; i++) {
    const BasinColumn *column = get_column(columns, i);
    counts[column->use]++;
    any_words |= column->words != NULL;
    if (column->use != BASIN_COLUMN_UNIT)
      continue;
    if (!column->pool)
      return basin_input_fail(error,
                              _("It is not clear which pool column “%s” belongs to. Head it "
                                "POOL:%s, or give each visible unit exactly one column."),
                              column->label, column->label);
    if (column->timed && (column->timing.start < 0 || column->timing.duration < 0))
      return basin_input_fail(error, _("A start must be 1 or more, and a duration 0 or more."));
  }
  if (counts[BASIN_COLUMN_UNIT] == 0 && !any_words)
    return basin_input_fail(error, _("No column holds activations, which run from 0 to 1."));
  if (counts[BASIN_COLUMN_NAME] > 1 || counts[BASIN_COLUMN_FREQUENCY] > 1)
    return basin_input_fail(error, _("Only one column can give the name, and one the frequency."));
  return basin_check_limit(counts[BASIN_COLUMN_TAG], BASIN_MAX_TAGS, _("tags"), error);
}

static gboolean place_groups(GPtrArray *groups, const GArray *columns, const BasinModel *model,
                             GError **error) {
  for (guint i = 0; i < groups->len; i++) {
    Group *group = groups->pdata[i];
    const int pool = basin_model_match_pool(model, group->first->pool, error);
    if (pool < 0 || !check_words(group, columns, &model->pools[pool], error) ||
        (!group->first->words && !order_members(group, columns, &model->pools[pool], error)) ||
        (group->first->timed && !basin_event_check_end(&group->first->timing, model, error)))
      return FALSE;
    group->pool = pool;
  }
  return TRUE;
}

typedef struct {
  const BasinSheet *sheet;
  const GArray *columns;
  const GPtrArray *groups;
  BasinPatternBuilder *builder;
  guint row;
  double *numbers; /* of the row, by column */
  double *blanks; /* by column: what an empty cell means where no timing is given; -1 until asked */
  gboolean has_zero_digits;
} Reader;

static gboolean is_zero(const BasinSheet *sheet, guint row, guint column) {
  double number;
  return basin_sheet_get_number(sheet, row, column, &number, NULL) && number == 0;
}

static gboolean find_zero_digit(const BasinSheet *sheet, const GArray *columns) {
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++)
    for (guint i = 0; i < columns->len; i++)
      if (get_column(columns, i)->use == BASIN_COLUMN_UNIT && is_zero(sheet, row, i) &&
          strchr(basin_sheet_get_text(sheet, row, i), '0'))
        return TRUE;
  return FALSE;
}

/* Whether the first cell that holds anything is a word or a tick. */
static gboolean holds_marks(const BasinSheet *sheet, guint column) {
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++) {
    double number;
    if (basin_sheet_get_number(sheet, row, column, &number, NULL) && !isnan(number))
      return !strpbrk(basin_sheet_get_text(sheet, row, column), "0123456789");
  }
  return FALSE;
}

/* Where only what is present is marked, the zeros are left out. A column of marks shows that by
 * itself; columns of digits go by one another. */
static double choose_blank(const Reader *reader, guint column) {
  if (reader->has_zero_digits && !holds_marks(reader->sheet, column))
    return NAN;
  for (guint row = 0; row < basin_sheet_count_rows(reader->sheet); row++)
    if (is_zero(reader->sheet, row, column))
      return NAN;
  return 0;
}

static double get_blank(Reader *reader, guint column) {
  if (reader->blanks[column] < 0)
    reader->blanks[column] = choose_blank(reader, column);
  return reader->blanks[column];
}

static gboolean read_numbers(Reader *reader, GError **error) {
  const BasinSheet *sheet = reader->sheet;
  const gboolean bounded = reader->builder->model->kind->settles;
  for (guint i = 0; i < reader->columns->len; i++) {
    const BasinColumn *column = get_column(reader->columns, i);
    double *number = &reader->numbers[i];
    if (column->use != BASIN_COLUMN_UNIT && column->use != BASIN_COLUMN_FREQUENCY)
      continue;
    if (!basin_sheet_get_number(sheet, reader->row, i, number, error))
      return FALSE;
    if (column->use != BASIN_COLUMN_UNIT || column->timed)
      continue;
    if (isnan(*number) && !*basin_sheet_get_text(sheet, reader->row, i))
      *number = get_blank(reader, i);
    if (bounded && (*number < 0 || *number > 1))
      return basin_source_fail(
          basin_sheet_get_source(sheet), basin_sheet_get_line(sheet, reader->row), error,
          _("In column “%s”, “%s” is not between 0 and 1."), basin_sheet_get_heading(sheet, i),
          basin_sheet_get_text(sheet, reader->row, i));
  }
  return TRUE;
}

static gboolean add_event(Reader *reader, const Group *group, BasinEvent timing, GError **error) {
  timing.pool = group->pool;
  BasinEvent *event = basin_pattern_builder_add_event(reader->builder, &timing, error);
  if (!event)
    return FALSE;
  char **words = group->first->words;
  const char *word = basin_sheet_get_text(reader->sheet, reader->row, get_member(group, 0));
  const int named = words ? basin_words_find((const char *const *)words, word) : -1;
  for (guint unit = 0; unit < event->units; unit++)
    event->values[unit] = words ? (int)unit == named : reader->numbers[get_member(group, unit)];
  basin_pattern_builder_drop_if_empty(reader->builder);
  return TRUE;
}

static BasinRole get_role(const Reader *reader, const Group *group) {
  return reader->builder->model->pools[group->pool].role;
}

static gboolean add_events(Reader *reader, const Group *cue, GError **error) {
  const BasinModel *model = reader->builder->model;
  if (cue && !add_event(reader, cue,
                        basin_model_get_usual_event(model, cue->pool, BASIN_EVENT_HARD), error))
    return FALSE;
  for (guint i = 0; i < reader->groups->len; i++) {
    const Group *group = reader->groups->pdata[i];
    const BasinEventKind kind =
        get_role(reader, group) == BASIN_ROLE_INPUT ? BASIN_EVENT_HARD : BASIN_EVENT_TARGET;
    const BasinEvent usual = basin_model_get_usual_event(model, group->pool, kind);
    if (!add_event(reader, group, group->first->timed ? group->first->timing : usual, error))
      return FALSE;
  }
  return TRUE;
}

static char *dup_item_name(const Reader *reader) {
  for (guint i = 0; i < reader->columns->len; i++)
    if (get_column(reader->columns, i)->use == BASIN_COLUMN_NAME)
      return g_strdup(basin_sheet_get_text(reader->sheet, reader->row, i));
  return g_strdup_printf("%u", reader->row + 1);
}

static gboolean add_pattern(Reader *reader, const Group *cue, gboolean among_cues, GError **error) {
  BasinPatternBuilder *builder = reader->builder;
  const char *pool = cue ? builder->model->pools[cue->pool].name : NULL;
  g_autofree char *item = dup_item_name(reader);
  g_autofree char *name = among_cues ? g_strdup_printf("%s (%s)", item, pool) : g_strdup(item);
  if (!basin_pattern_builder_add(builder, name, error))
    return FALSE;
  if (among_cues) {
    basin_pattern_set_put_tag(builder->set, builder->pattern->number, "item", item);
    basin_pattern_set_put_tag(builder->set, builder->pattern->number, "cue", pool);
  }
  for (guint i = 0; i < reader->columns->len; i++) {
    const BasinColumnUse use = get_column(reader->columns, i)->use;
    if (use == BASIN_COLUMN_TAG)
      basin_pattern_set_put_tag(builder->set, builder->pattern->number,
                                basin_sheet_get_heading(reader->sheet, i),
                                basin_sheet_get_text(reader->sheet, reader->row, i));
    if (use == BASIN_COLUMN_FREQUENCY && !isnan(reader->numbers[i]) &&
        !basin_pattern_builder_set_frequency(builder, reader->numbers[i], error))
      return FALSE;
  }
  return add_events(reader, cue, error);
}

/* The groups that take turns as the cue, or a single NULL. */
static GPtrArray *list_cues(const Reader *reader) {
  GPtrArray *cues = g_ptr_array_new();
  gboolean has_input = FALSE;
  for (guint i = 0; i < reader->groups->len; i++) {
    Group *group = reader->groups->pdata[i];
    has_input |= group->first->timed || get_role(reader, group) == BASIN_ROLE_INPUT;
    if (get_role(reader, group) == BASIN_ROLE_INOUT)
      g_ptr_array_add(cues, group);
  }
  if (has_input || cues->len == 0) {
    g_ptr_array_set_size(cues, 0);
    g_ptr_array_add(cues, NULL);
  }
  return cues;
}

static gboolean read_rows(Reader *reader, GError **error) {
  const BasinSheet *sheet = reader->sheet;
  const BasinSource *source = basin_sheet_get_source(sheet);
  g_autoptr(GPtrArray) cues = list_cues(reader);
  for (; reader->row < basin_sheet_count_rows(sheet); reader->row++) {
    if (!basin_sheet_check_row(sheet, reader->row, error) || !read_numbers(reader, error))
      return FALSE;
    for (guint i = 0; i < cues->len; i++)
      if (!add_pattern(reader, cues->pdata[i], cues->len > 1, error))
        return basin_source_locate(source, basin_sheet_get_line(sheet, reader->row), error);
  }
  return TRUE;
}

static void note_blanks(const Reader *reader) {
  const BasinSource *source = basin_sheet_get_source(reader->sheet);
  gboolean any_zero = FALSE;
  int first_free = -1;
  for (guint i = reader->columns->len; i-- > 0;) {
    any_zero |= reader->blanks[i] == 0;
    first_free = isnan(reader->blanks[i]) ? (int)i : first_free;
  }
  if (any_zero)
    basin_source_note(source, 0, _("Empty cells count as 0 where only what is present is marked."));
  if (first_free >= 0)
    basin_source_note(
        source, 0, _("Where other cells hold 0, as for “%s”, empty cells give no input or target."),
        basin_sheet_get_heading(reader->sheet, first_free));
}

BasinPatternSet *basin_items_read(const BasinSheet *sheet, const GArray *columns,
                                  const BasinModel *model, GError **error) {
  g_autoptr(GPtrArray) groups = group_columns(columns);
  if (!check_columns(columns, error) || !place_groups(groups, columns, model, error)) {
    basin_source_locate(basin_sheet_get_source(sheet), 0, error);
    return NULL;
  }
  g_auto(BasinPatternBuilder) builder = basin_pattern_builder_start(model);
  g_autofree double *numbers = g_new0(double, columns->len);
  g_autofree double *blanks = g_new(double, columns->len);
  Reader reader = {sheet, columns, groups, &builder,
                   0,     numbers, blanks, find_zero_digit(sheet, columns)};
  for (guint i = 0; i < columns->len; i++)
    blanks[i] = -1;
  if (!read_rows(&reader, error))
    return NULL;
  note_blanks(&reader);
  return g_steal_pointer(&builder.set);
}

void basin_items_label_pools(const GArray *columns, BasinModel *model) {
  g_autoptr(GPtrArray) groups = group_columns(columns);
  for (guint i = 0; i < groups->len; i++) {
    const Group *group = groups->pdata[i];
    const int index = basin_model_match_pool(model, group->first->pool, NULL);
    BasinPool *pool = index < 0 ? NULL : &model->pools[index];
    if (!pool || pool->labels || pool->units != count_units(group))
      continue;
    pool->labels = g_new0(char *, pool->units + 1);
    for (guint unit = 0; unit < pool->units; unit++)
      pool->labels[unit] =
          g_strdup(group->first->words ? group->first->words[unit]
                                       : get_column(columns, get_member(group, unit))->label);
  }
}

static gboolean outline_group(const Group *group, BasinModel *outline, GError **error) {
  const BasinColumn *column = group->first;
  const guint units = count_units(group);
  if (column->timed) {
    basin_outline_cover_event(outline, &column->timing);
    return basin_outline_use_pool(outline, column->pool, units, column->timing.kind, error);
  }
  return (column->role == BASIN_ROLE_OUTPUT ||
          basin_outline_use_pool(outline, column->pool, units, BASIN_EVENT_HARD, error)) &&
         (column->role == BASIN_ROLE_INPUT ||
          basin_outline_use_pool(outline, column->pool, units, BASIN_EVENT_TARGET, error));
}

BasinModel *basin_items_propose_model(const BasinSheet *sheet, const GArray *columns,
                                      GError **error) {
  g_autoptr(BasinModel) model = basin_outline_new(basin_sheet_get_source(sheet));
  g_autoptr(GPtrArray) groups = group_columns(columns);
  if (groups->len > 0 && ((const Group *)groups->pdata[0])->first->timed)
    model->intervals = 1;
  gboolean fits = check_columns(columns, error);
  for (guint i = 0; fits && i < groups->len; i++)
    fits = outline_group(groups->pdata[i], model, error);
  if (!fits || !basin_outline_complete(model, error)) {
    basin_source_locate(basin_sheet_get_source(sheet), 0, error);
    return NULL;
  }
  basin_items_label_pools(columns, model);
  return g_steal_pointer(&model);
}

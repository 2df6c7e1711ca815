#include "formats/patterns/basin-tags.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-csv.h"
#include "formats/io/basin-sheet.h"
#include "network/basin-limits.h"

static const char *const key_headings[] = {"pattern", "number", NULL};

static gboolean check_headings(const BasinSheet *sheet, guint key, GError **error) {
  const BasinSource *source = basin_sheet_get_source(sheet);
  if (!basin_check_limit(basin_sheet_count_columns(sheet) - 1, BASIN_MAX_TAGS, _("tags"), error))
    return basin_source_locate(source, 0, error);
  for (guint column = 0; column < basin_sheet_count_columns(sheet); column++) {
    const char *heading = basin_sheet_get_heading(sheet, column);
    const guint first = basin_sheet_find_column(sheet, heading);
    if (*heading && first != column && first != key)
      return basin_source_fail(source, 0, error, _("Two columns are called “%s”."), heading);
  }
  return TRUE;
}

static gboolean check_agreement(const BasinSheet *sheet, guint row, guint earlier, guint key,
                                GError **error) {
  for (guint column = 0; column < basin_sheet_count_columns(sheet); column++)
    if (column != key && strcmp(basin_sheet_get_text(sheet, row, column),
                                basin_sheet_get_text(sheet, earlier, column)) != 0)
      return basin_source_fail(basin_sheet_get_source(sheet), basin_sheet_get_line(sheet, row),
                               error, _("Pattern “%s” has other tags in line %u."),
                               basin_sheet_get_text(sheet, row, key),
                               basin_sheet_get_line(sheet, earlier));
  return TRUE;
}

/* This and the next give each pattern its row, counted from 1, or 0 if it has none. */
static gboolean match_names(const BasinSheet *sheet, guint key, const BasinPatternSet *patterns,
                            guint *rows, GError **error) {
  g_autoptr(GHashTable) exact = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++) {
    const char *name = basin_sheet_get_text(sheet, row, key);
    const guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(exact, name));
    if (earlier && !check_agreement(sheet, row, earlier - 1, key, error))
      return FALSE;
    g_hash_table_insert(exact, (char *)name, GUINT_TO_POINTER(row + 1));
    g_hash_table_insert(folded, g_utf8_casefold(name, -1), GUINT_TO_POINTER(row + 1));
  }
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const char *name = basin_pattern_set_get(patterns, i)->name;
    rows[i] = GPOINTER_TO_UINT(g_hash_table_lookup(exact, name));
    g_autofree char *other_case = rows[i] ? NULL : g_utf8_casefold(name, -1);
    if (other_case)
      rows[i] = GPOINTER_TO_UINT(g_hash_table_lookup(folded, other_case));
  }
  return TRUE;
}

static gboolean match_numbers(const BasinSheet *sheet, guint key, guint count, guint *rows,
                              GError **error) {
  for (guint row = 0; row < basin_sheet_count_rows(sheet); row++) {
    double number;
    if (!basin_sheet_get_number(sheet, row, key, &number, error))
      return FALSE;
    if (!(number >= 1 && number <= count) || number != floor(number))
      return basin_source_fail(basin_sheet_get_source(sheet), basin_sheet_get_line(sheet, row),
                               error, _("There is no pattern “%s”: they count from 1 to %u."),
                               basin_sheet_get_text(sheet, row, key), count);
    guint *own = &rows[(guint)number - 1];
    if (*own && !check_agreement(sheet, row, *own - 1, key, error))
      return FALSE;
    *own = row + 1;
  }
  return TRUE;
}

static void put_tags(const BasinSheet *sheet, guint key, const guint *rows,
                     BasinPatternSet *patterns) {
  guint untagged = 0, first = 0;
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    if (!rows[i] && untagged++ == 0)
      first = i;
    for (guint column = 0; rows[i] && column < basin_sheet_count_columns(sheet); column++)
      if (column != key && *basin_sheet_get_heading(sheet, column))
        basin_pattern_set_put_tag(patterns, i, basin_sheet_get_heading(sheet, column),
                                  basin_sheet_get_text(sheet, rows[i] - 1, column));
  }
  if (untagged)
    basin_source_note(basin_sheet_get_source(sheet), 0,
                      ngettext("%u pattern has no row, and so no tags: “%s”.",
                               "%u patterns have no row, and so no tags. The first is “%s”.",
                               untagged),
                      untagged, basin_pattern_set_get(patterns, first)->name);
}

gboolean basin_tags_read(const BasinSource *source, gboolean own, BasinPatternSet *patterns,
                         GError **error) {
  g_autoptr(BasinSheet) sheet = basin_sheet_read(source, key_headings, error);
  if (!sheet)
    return FALSE;
  int names = basin_sheet_find_column(sheet, "pattern");
  const int numbers = basin_sheet_find_column(sheet, "number");
  if (names < 0 && numbers < 0)
    names = basin_sheet_find_column(sheet, "name");
  if (names < 0 && numbers < 0)
    return basin_source_fail(source, 0, error,
                             _("Tags need a column called “pattern” or “number”."));
  const gboolean by_number = names < 0 || (own && numbers >= 0 && numbers < names);
  const guint key = by_number ? numbers : names, count = basin_pattern_set_count(patterns);
  if (by_number && !own) {
    basin_source_note(source, 0, _("These tags go by number, so other patterns do not get them."));
    return TRUE;
  }
  g_autofree guint *rows = g_new0(guint, count + 1);
  if (!check_headings(sheet, key, error) ||
      !(by_number ? match_numbers(sheet, key, count, rows, error)
                  : match_names(sheet, key, patterns, rows, error)))
    return FALSE;
  put_tags(sheet, key, rows, patterns);
  return TRUE;
}

static gboolean names_identify(const BasinPatternSet *patterns) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    char *name = basin_pattern_set_get(patterns, i)->name;
    if (!*name || g_ascii_isspace(*name) || g_ascii_isspace(name[strlen(name) - 1]) ||
        !g_hash_table_add(names, name))
      return FALSE;
  }
  return TRUE;
}

GBytes *basin_tags_write(const BasinPatternSet *patterns) {
  const GPtrArray *tags = patterns->tags;
  if (tags->len == 0)
    return NULL;
  const gboolean by_name = names_identify(patterns);
  g_autofree const char **headings = g_new0(const char *, tags->len + 2);
  headings[0] = by_name ? "pattern" : "number";
  for (guint t = 0; t < tags->len; t++)
    headings[t + 1] = ((const BasinTag *)tags->pdata[t])->name;

  g_autoptr(BasinTable) table = basin_table_new(headings);
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    if (by_name)
      basin_table_add_text(table, basin_pattern_set_get(patterns, i)->name);
    else
      basin_table_add_number(table, i + 1);
    for (guint t = 0; t < tags->len; t++)
      basin_table_add_text(table, basin_pattern_set_get_tag(patterns, i, headings[t + 1]));
  }
  return basin_csv_write(table);
}

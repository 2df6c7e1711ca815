#include "formats/patterns/basin-pattern-file.h"

#include <glib/gi18n-lib.h>

#include "formats/io/basin-file-type.h"
#include "formats/io/basin-save.h"
#include "formats/patterns/basin-items.h"
#include "formats/patterns/basin-lens.h"
#include "formats/patterns/basin-pat.h"
#include "formats/patterns/basin-pattern-builder.h"
#include "memory/basin-memory.h"

static BasinPatternSet *read_table(const BasinSource *source, const BasinModel *model,
                                   GError **error) {
  g_autoptr(BasinSheet) sheet = basin_columns_read_sheet(source, error);
  g_autoptr(GArray) columns = sheet ? basin_columns_guess(sheet, model) : NULL;
  if (!sheet)
    return NULL;
  g_autoptr(GString) tags = g_string_new(NULL);
  for (guint i = 0; i < columns->len; i++)
    if (g_array_index(columns, BasinColumn, i).use == BASIN_COLUMN_TAG)
      g_string_append_printf(tags, "%s%s", tags->len ? ", " : "",
                             basin_sheet_get_heading(sheet, i));
  if (tags->len)
    basin_source_note(source, 0, _("These columns are read as tags, not units: %s."), tags->str);
  return basin_items_read(sheet, columns, model, error);
}

static BasinPatternSet *read_any(const BasinSource *source, const BasinModel *model,
                                 GError **error) {
  switch (basin_source_identify(source)) {
  case BASIN_FILE_PAT:
    return basin_pat_read(source, model, FALSE, error);
  case BASIN_FILE_LENS_EXAMPLES:
    return basin_lens_read_examples(source, model, error);
  case BASIN_FILE_TABLE:
    return read_table(source, model, error);
  default:
    basin_source_fail_type(source, _("patterns"), error);
    return NULL;
  }
}

BasinPatternSet *basin_patterns_read(const BasinSource *source, const BasinModel *model,
                                     GError **error) {
  g_autoptr(BasinPatternSet) patterns = read_any(source, model, error);
  if (patterns && basin_pattern_set_count(patterns) == 0) {
    basin_source_fail(source, 0, error, _("The file holds no patterns."));
    return NULL;
  }
  for (guint i = 0; patterns && i < basin_pattern_set_count(patterns); i++)
    basin_pattern_add_echo(patterns->patterns->pdata[i], model);
  return g_steal_pointer(&patterns);
}

BasinPatternSet *basin_patterns_load(GFile *file, const BasinModel *model, GPtrArray *notes,
                                     GError **error) {
  g_autoptr(BasinSource) source = basin_source_load(file, notes, error);
  return source ? basin_patterns_read(source, model, error) : NULL;
}

static gboolean outline_any(const BasinSource *source, BasinModel *outline, GError **error) {
  switch (basin_source_identify(source)) {
  case BASIN_FILE_PAT:
    return basin_pat_outline(source, outline, error);
  case BASIN_FILE_LENS_EXAMPLES:
    return basin_lens_outline(source, outline, error);
  default:
    return basin_source_fail_type(source, _("a model or patterns"), error);
  }
}

BasinModel *basin_patterns_propose_model(const BasinSource *source, GError **error) {
  if (basin_source_identify(source) == BASIN_FILE_TABLE) {
    g_autoptr(BasinSheet) sheet = basin_columns_read_sheet(source, error);
    g_autoptr(GArray) columns = sheet ? basin_columns_guess(sheet, NULL) : NULL;
    return sheet ? basin_items_propose_model(sheet, columns, error) : NULL;
  }
  g_autoptr(BasinModel) model = basin_outline_new(source);
  if (!outline_any(source, model, error))
    return NULL;
  if (basin_outline_complete(model, error))
    return g_steal_pointer(&model);
  basin_source_locate(source, 0, error);
  return NULL;
}

gboolean basin_patterns_save(GFile *file, const BasinModel *model, const BasinPatternSet *patterns,
                             GError **error) {
  g_autoptr(GBytes) bytes = basin_file_has_extension(file, ".csv")
                                ? basin_items_write(model, patterns)
                                : basin_pat_write(model, patterns);
  return basin_file_save(file, bytes, error);
}

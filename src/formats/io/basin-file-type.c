#include "formats/io/basin-file-type.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const char *mark;
  BasinFileType type;
} Sign;

static const Sign magics[] = {
    {"PK\3\4", BASIN_FILE_WORKSPACE},
    {"MATLAB ", BASIN_FILE_MAT},
    {"\x55\x55\x55\x56", BASIN_FILE_LENS_WEIGHTS},
    {"\xaa\xaa\xaa\xaa", BASIN_FILE_LENS_EXAMPLES},
};

static const Sign extensions[] = {
    {".basin", BASIN_FILE_MODEL},   {".basinz", BASIN_FILE_WORKSPACE},
    {".lesson", BASIN_FILE_LESSON}, {".basin-sweep", BASIN_FILE_RECIPE},
    {".pat", BASIN_FILE_PAT},       {".ex", BASIN_FILE_LENS_EXAMPLES},
    {".csv", BASIN_FILE_TABLE},     {".tsv", BASIN_FILE_TABLE},
    {".mat", BASIN_FILE_MAT},       {".wt", BASIN_FILE_TEXT_WEIGHTS},
};

static const Sign openings[] = {
    {"(?mi)^\\W*\\[model\\]\\s*$", BASIN_FILE_MODEL},
    {"(?mi)^\\W*(rbp\\s*:|end\\s*$|[HST]\\s+[0-9.]+\\s+[0-9.]+\\s+[a-z][^\\s:]*\\s)",
     BASIN_FILE_PAT},
    {"(?m)(^|[\\s;\\]])([ITBitb]|defI|defT):\\s*[-0-9({*]", BASIN_FILE_LENS_EXAMPLES},
    {"^\\W*[0-9]+\\s*[\\r\\n]\\s*[0-9]+\\s*[\\r\\n]", BASIN_FILE_TEXT_WEIGHTS},
};

/* In any letter case, and with or without ".gz" after it. */
static gboolean has_extension(const BasinSource *source, const char *extension) {
  g_autofree char *name = g_ascii_strdown(source->name, -1);
  g_autofree char *packed = g_strconcat(extension, ".gz", NULL);
  return g_str_has_suffix(name, extension) || g_str_has_suffix(name, packed);
}

static gboolean opens_like(const BasinSource *source, const char *expression) {
  enum {
    OPENING = 4096
  };
  gsize size;
  const char *data = g_bytes_get_data(source->bytes, &size);
  g_autofree char *opening = g_strndup(size ? data : "", MIN(size, OPENING));
  return g_regex_match_simple(expression, opening, G_REGEX_RAW, 0);
}

BasinFileType basin_source_identify(const BasinSource *source) {
  for (guint i = 0; i < G_N_ELEMENTS(magics); i++)
    if (basin_source_starts_with(source, magics[i].mark, strlen(magics[i].mark)))
      return magics[i].type;
  if (opens_like(source, "^\\W*1431655766\\s"))
    return BASIN_FILE_LENS_WEIGHTS;
  for (guint i = 0; i < G_N_ELEMENTS(extensions); i++)
    if (has_extension(source, extensions[i].mark))
      return extensions[i].type;
  for (guint i = 0; i < G_N_ELEMENTS(openings); i++)
    if (opens_like(source, openings[i].mark))
      return openings[i].type;
  return BASIN_FILE_TABLE;
}

gboolean basin_file_identify(GFile *file, BasinFileType *type, GError **error) {
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, error);
  if (source)
    *type = basin_source_identify(source);
  return source != NULL;
}

gboolean basin_file_has_extension(GFile *file, const char *extension) {
  g_autofree char *name = g_file_get_basename(file);
  g_autofree char *lower = g_ascii_strdown(name, -1);
  return g_str_has_suffix(lower, extension);
}

gboolean basin_file_type_has_weights(BasinFileType type) {
  return type >= BASIN_FILE_MAT;
}

gboolean basin_source_fail_type(const BasinSource *source, const char *wanted, GError **error) {
  const BasinFileType type = basin_source_identify(source);
  const char *found = basin_file_type_has_weights(type) ? _("weights")
                      : type == BASIN_FILE_TABLE        ? _("a table or other text")
                      : type == BASIN_FILE_MODEL        ? _("a model")
                      : type == BASIN_FILE_LESSON       ? _("a lesson")
                      : type == BASIN_FILE_RECIPE       ? _("a sweep’s recipe")
                      : type == BASIN_FILE_WORKSPACE    ? _("a workspace or other archive")
                                                        : _("patterns");
  return basin_source_fail(source, 0, error, _("The file seems to hold %s, not %s."), found,
                           wanted);
}

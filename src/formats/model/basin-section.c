#include "formats/model/basin-section.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formats/io/basin-text.h"
#include "network/basin-limits.h"

#define OPENING "[" BASIN_SECTION "]\n"

enum {
  MOST_GROUPS = 2 * BASIN_MAX_PROJECTIONS,
  MOST_KEYS = 1000
};

typedef struct {
  const BasinSource *source;
  GPtrArray *sections;
  GHashTable *headings; /* to their sections */
  GString *body;        /* of the last section */
  GString *comment;     /* lines that belong to whatever comes next */
} Reader;

static gboolean load_keys(BasinSection *section, const char *body, GError **error) {
  return g_key_file_load_from_data(section->keys, body, -1,
                                   G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, error);
}

BasinSection *basin_section_new(void) {
  BasinSection *section = g_new0(BasinSection, 1);
  section->keys = g_key_file_new();
  section->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  load_keys(section, OPENING, NULL);
  return section;
}

void basin_section_free(BasinSection *section) {
  g_free(section->heading);
  g_free(section->comment);
  g_key_file_unref(section->keys);
  g_hash_table_unref(section->lines);
  g_free(section);
}

static BasinSection *get_last(const Reader *reader) {
  return reader->sections->len ? reader->sections->pdata[reader->sections->len - 1] : NULL;
}

static gboolean finish_section(Reader *reader, GError **error) {
  BasinSection *section = get_last(reader);
  if (section && !load_keys(section, reader->body->str, error))
    return basin_source_locate(reader->source, section->line, error);
  g_string_assign(reader->body, OPENING);
  return TRUE;
}

static gboolean read_heading(Reader *reader, BasinSpan line, guint number, GError **error) {
  if (!finish_section(reader, error))
    return FALSE;
  if (line.end[-1] != ']')
    return basin_source_fail(reader->source, number, error, _("A heading must end with “]”."));
  BasinSection *section = basin_section_new();
  g_ptr_array_add(reader->sections, section);
  section->heading = g_strstrip(basin_span_dup((BasinSpan){line.start + 1, line.end - 1}));
  section->comment = g_strchug(g_strdup(reader->comment->str));
  section->line = number;
  g_string_truncate(reader->comment, 0);

  const BasinSection *earlier = g_hash_table_lookup(reader->headings, section->heading);
  if (earlier)
    return basin_source_fail(reader->source, number, error, _("[%s] already stands in line %u."),
                             section->heading, earlier->line);
  g_hash_table_insert(reader->headings, section->heading, section);
  return basin_check_limit(reader->sections->len, MOST_GROUPS, _("groups"), error) ||
         basin_source_locate(reader->source, number, error);
}

static gboolean read_key(Reader *reader, BasinSpan line, guint number, GError **error) {
  BasinSection *section = get_last(reader);
  const char *equals = memchr(line.start, '=', line.end - line.start);
  if (!section || !equals || equals == line.start) {
    g_autofree char *excerpt = basin_span_dup_excerpt(line);
    return basin_source_fail(reader->source, number, error,
                             _("“%s” is not a [heading], a key=value below one, or a # comment."),
                             excerpt);
  }
  g_autofree char *key = g_strchomp(basin_span_dup((BasinSpan){line.start, equals}));
  /* A language after it, as in title[pt_BR], keeps its case. */
  for (char *c = key; *c && *c != '['; c++)
    *c = g_ascii_tolower(*c);
  if (g_hash_table_contains(section->lines, key))
    return basin_source_fail(reader->source, number, error, _("[%s] already sets “%s” in line %u."),
                             section->heading, key, basin_section_get_line(section, key));
  g_string_append_printf(reader->body, "%s%s%.*s\n", reader->comment->str, key,
                         (int)(line.end - equals), equals);
  g_hash_table_insert(section->lines, g_steal_pointer(&key), GUINT_TO_POINTER(number));
  g_string_truncate(reader->comment, 0);
  return basin_check_limit(g_hash_table_size(section->lines), MOST_KEYS, _("keys"), error) ||
         basin_source_locate(reader->source, number, error);
}

GPtrArray *basin_sections_read(const BasinSource *source, GError **error) {
  BasinLines lines;
  if (!basin_lines_init(&lines, source, error))
    return NULL;
  g_autoptr(GPtrArray) sections =
      g_ptr_array_new_with_free_func((GDestroyNotify)basin_section_free);
  g_autoptr(GHashTable) headings = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) body = g_string_new(NULL);
  g_autoptr(GString) comment = g_string_new(NULL);
  Reader reader = {source, sections, headings, body, comment};

  for (BasinSpan line; basin_lines_next(&lines, &line);) {
    if (basin_span_is_empty(line) || *line.start == '#')
      g_string_append_c(g_string_append_len(comment, line.start, line.end - line.start), '\n');
    else if (!(*line.start == '[' ? read_heading : read_key)(&reader, line, lines.number, error))
      return NULL;
  }
  g_string_append(body, comment->str);
  return finish_section(&reader, error) ? g_steal_pointer(&sections) : NULL;
}

guint basin_section_get_line(const BasinSection *section, const char *key) {
  const guint line = GPOINTER_TO_UINT(g_hash_table_lookup(section->lines, key));
  return line ? line : section->line;
}

char *basin_section_dup_value(const BasinSection *section, const char *key) {
  return g_key_file_get_value(section->keys, BASIN_SECTION, key, NULL);
}

void basin_section_append(GString *text, const BasinSection *section, const char *heading) {
  g_autofree char *body = g_strchomp(g_key_file_to_data(section->keys, NULL, NULL));
  g_string_append_printf(text, "%s%s[%s]%s\n", text->len ? "\n" : "",
                         section->comment ? section->comment : "", heading, strchr(body, ']') + 1);
}

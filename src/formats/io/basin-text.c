#include "formats/io/basin-text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formats/io/basin-number.h"

static const char *find(const char *start, const char *end, char wanted) {
  const char *found = memchr(start, wanted, end - start);
  return found ? found : end;
}

gboolean basin_lines_init(BasinLines *lines, const BasinSource *source, GError **error) {
  gsize size;
  const char *data = g_bytes_get_data(source->bytes, &size);
  const char *start = size ? data : "";
  const char *end = start + size;
  if (basin_source_starts_with(source, "\xef\xbb\xbf", 3))
    start += 3;
  *lines = (BasinLines){{start, end}, find(start, end, '\n')};

  const char *invalid;
  if (g_utf8_validate_len(start, end - start, &invalid))
    return TRUE;
  guint line = 1;
  for (const char *c = start; c < invalid; c++)
    line += basin_span_ends_line((BasinSpan){c, end});
  return basin_source_fail(source, line, error,
                           _("This is not UTF-8 text. Save the file with the UTF-8 encoding."));
}

gboolean basin_lines_next(BasinLines *lines, BasinSpan *line) {
  BasinSpan *rest = &lines->rest;
  if (basin_span_is_empty(*rest))
    return FALSE;
  if (lines->feed < rest->start)
    lines->feed = find(rest->start, rest->end, '\n');
  *line = (BasinSpan){rest->start, find(rest->start, lines->feed, '\r')};
  const char *last = lines->feed - line->end == 1 ? lines->feed : line->end;
  rest->start = last < rest->end ? last + 1 : rest->end;
  lines->number++;
  *line = basin_span_trim(*line);
  return TRUE;
}

BasinSpan basin_span_take_word(BasinSpan *span) {
  basin_span_skip_blanks(span);
  const char *start = span->start;
  while (span->start < span->end && !g_ascii_isspace(*span->start))
    span->start++;
  return (BasinSpan){start, span->start};
}

gboolean basin_span_take_number(BasinSpan *span, double *number) {
  basin_span_skip_blanks(span);
  const char *after = basin_number_scan(span->start, span->end, number);
  if (!after || (after < span->end && !g_ascii_isspace(*after)))
    return FALSE;
  span->start = after;
  return TRUE;
}

guint basin_span_count_words(BasinSpan span) {
  guint count = 0;
  while (!basin_span_is_empty(basin_span_take_word(&span)))
    count++;
  return count;
}

gboolean basin_span_is(BasinSpan span, const char *word) {
  const gsize length = span.end - span.start;
  return length == strlen(word) && g_ascii_strncasecmp(span.start, word, length) == 0;
}

char *basin_span_dup(BasinSpan span) {
  return g_strndup(span.start, span.end - span.start);
}

char *basin_span_dup_excerpt(BasinSpan span) {
  enum {
    LONGEST = 40
  };
  const char *end = span.start;
  for (guint i = 0; i < LONGEST && end < span.end; i++)
    end = g_utf8_next_char(end);
  return g_strdup_printf("%.*s%s", (int)(end - span.start), span.start, end < span.end ? "…" : "");
}

gboolean basin_span_fail_number(BasinSpan span, const BasinSource *source, guint line,
                                GError **error) {
  g_autofree char *word = basin_span_dup_excerpt(basin_span_take_word(&span));
  if (!*word)
    return basin_source_fail(source, line, error, _("A number is missing."));
  return basin_source_fail(source, line, error,
                           _("“%s” is not a number. Write numbers like 1, -0.25 or 2e-3."), word);
}

int basin_compare_strings(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

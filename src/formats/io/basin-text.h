/* Walking through a text by lines and words, without copying it. */
#pragma once

#include "formats/io/basin-source.h"

typedef struct {
  const char *start, *end;
} BasinSpan;

typedef struct {
  BasinSpan rest;
  const char *feed; /* the next line feed, or the end */
  guint number;     /* of the line last taken, from 1 */
} BasinLines;

/* Whether the first character is an LF, or a CR that no LF follows. */
static inline gboolean basin_span_ends_line(BasinSpan span) {
  return *span.start == '\n' ||
         (*span.start == '\r' && (span.start + 1 == span.end || span.start[1] != '\n'));
}

/* Skips a byte-order mark. Fails unless the source is UTF-8. */
gboolean basin_lines_init(BasinLines *lines, const BasinSource *source, GError **error);
/* The next line, without blanks at its ends. */
gboolean basin_lines_next(BasinLines *lines, BasinSpan *line);

static inline void basin_span_skip_blanks(BasinSpan *span) {
  while (span->start < span->end && g_ascii_isspace(*span->start))
    span->start++;
}

static inline BasinSpan basin_span_trim(BasinSpan span) {
  basin_span_skip_blanks(&span);
  while (span.end > span.start && g_ascii_isspace(span.end[-1]))
    span.end--;
  return span;
}

static inline gboolean basin_span_is_empty(BasinSpan span) {
  return span.start == span.end;
}

/* A shortcut for most values in most files: takes a space and one digit, if a space follows. */
static inline gboolean basin_span_take_digit(BasinSpan *span, double *number) {
  const char *c = span->start;
  if (span->end - c < 3 || c[0] != ' ' || c[2] != ' ' || (guchar)(c[1] - '0') > 9)
    return FALSE;
  *number = c[1] - '0';
  span->start += 2;
  return TRUE;
}

/* Empty if there is none left. */
BasinSpan basin_span_take_word(BasinSpan *span);
/* Takes the next word only if it is a number. */
gboolean basin_span_take_number(BasinSpan *span, double *number);
guint basin_span_count_words(BasinSpan span);
/* In any letter case. */
gboolean basin_span_is(BasinSpan span, const char *word);
char *basin_span_dup(BasinSpan span);
/* Short enough for a message. */
char *basin_span_dup_excerpt(BasinSpan span);

/* For sorting an array of strings. */
int basin_compare_strings(gconstpointer a, gconstpointer b);

/* Reports that the next word of `span` should have been a number. Returns FALSE. */
gboolean basin_span_fail_number(BasinSpan span, const BasinSource *source, guint line,
                                GError **error);

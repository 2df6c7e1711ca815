#include "formats/patterns/basin-pat.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-number.h"
#include "formats/model/basin-model-file.h"
#include "formats/patterns/basin-pattern-builder.h"
#include "network/basin-kind.h"
#include "network/basin-limits.h"

#define ESCAPED_NAME "name%:"

static const char letters[] = {
    [BASIN_EVENT_HARD] = 'H', [BASIN_EVENT_SOFT] = 'S', [BASIN_EVENT_TARGET] = 'T'};

static gboolean take_mark(BasinSpan *word, char mark) {
  const gboolean found = word->start < word->end && *word->start == mark;
  word->start += found;
  return found;
}

gboolean basin_pat_take_timing(BasinSpan *line, BasinEvent *timing, gboolean *is_signed) {
  BasinSpan rest = *line;
  BasinSpan word = basin_span_take_word(&rest);
  const char *letter = basin_span_is_empty(word)
                           ? NULL
                           : memchr(letters, g_ascii_toupper(*word.start++), sizeof letters);
  if (!letter)
    return FALSE;
  *timing = (BasinEvent){.kind = letter - letters};
  timing->trailing =
      take_mark(&word, '>') || (!take_mark(&word, '<') && timing->kind == BASIN_EVENT_TARGET);
  *is_signed = take_mark(&word, '!');
  if (!basin_span_is_empty(word) || !basin_span_take_number(&rest, &timing->start))
    return FALSE;
  timing->start -= 1;
  if (!basin_span_take_number(&rest, &timing->duration)) {
    if (!basin_span_is(basin_span_take_word(&rest), "*"))
      return FALSE;
    timing->duration = INFINITY;
  }
  basin_span_skip_blanks(&rest);
  *line = rest;
  return TRUE;
}

void basin_pat_append_timing(GString *text, const BasinEvent *event, gboolean is_signed) {
  g_string_append_c(text, letters[event->kind]);
  if (!event->trailing == (event->kind == BASIN_EVENT_TARGET))
    g_string_append_c(text, event->trailing ? '>' : '<');
  g_string_append(text, is_signed ? "! " : " ");
  basin_double_append(text, event->start + 1);
  g_string_append_c(text, ' ');
  if (isinf(event->duration))
    g_string_append_c(text, '*');
  else
    basin_double_append(text, event->duration);
}

/* Plain .pat takes a negative target for none. */
static gboolean needs_sign(const BasinEvent *event) {
  for (guint unit = 0; event->kind == BASIN_EVENT_TARGET && unit < event->units; unit++)
    if (event->values[unit] < 0)
      return TRUE;
  return FALSE;
}

/* A pool's name holds no brackets, so they can enclose one that has spaces. */
static char *take_pool_name(BasinSpan *line) {
  const char *close =
      take_mark(line, '[') ? memchr(line->start, ']', line->end - line->start) : NULL;
  if (!close)
    return basin_span_dup(basin_span_take_word(line));
  char *name = basin_span_dup((BasinSpan){line->start, close});
  line->start = close + 1;
  return name;
}

/* "rbp : 7 4" */
static gboolean parse_header(BasinSpan line, double *intervals, double *ticks_per_interval) {
  if (line.end - line.start < 3 || g_ascii_strncasecmp(line.start, "rbp", 3) != 0)
    return FALSE;
  line.start += 3;
  basin_span_skip_blanks(&line);
  take_mark(&line, ':');
  return basin_span_take_number(&line, intervals) &&
         basin_span_take_number(&line, ticks_per_interval);
}

static gboolean is_event(BasinSpan line) {
  BasinEvent timing;
  gboolean is_signed;
  return basin_pat_take_timing(&line, &timing, &is_signed) && !basin_span_is_empty(line);
}

static gboolean is_comment(BasinSpan line) {
  return *line.start == '#' || *line.start == '%';
}

/* Of the words before any comment. */
static guint count_values(BasinSpan line) {
  guint count = 0;
  for (BasinSpan word;
       !basin_span_is_empty(word = basin_span_take_word(&line)) && !is_comment(word);)
    count++;
  return count;
}

typedef struct {
  const BasinSource *source;
  BasinLines lines;
  BasinPatternBuilder *builder;
  gboolean keep_late;
} Reader;

static gboolean next_line(BasinLines *lines, BasinSpan *line) {
  while (basin_lines_next(lines, line))
    if (!basin_span_is_empty(*line))
      return TRUE;
  return FALSE;
}

static gboolean locate(const Reader *reader, GError **error) {
  return basin_source_locate(reader->source, reader->lines.number, error);
}

/* Reads as many of the values as there are, leaving `line` at the first that is not one. */
static guint take_values(BasinSpan *line, gboolean drop_negative, BasinEvent *event) {
  BasinSpan rest = *line;
  guint unit = 0;
  for (double value; unit < event->units; unit++) {
    if (basin_span_take_digit(&rest, &value) || basin_span_take_number(&rest, &value)) {
      event->values[unit] = drop_negative && value < 0 ? NAN : value;
    } else {
      BasinSpan after = rest;
      const BasinSpan word = basin_span_take_word(&after);
      if (!basin_span_is(word, "-") && !basin_span_is(word, "NaN"))
        break;
      rest = after;
    }
  }
  basin_span_skip_blanks(&rest);
  *line = rest;
  return unit;
}

static gboolean read_event(Reader *reader, BasinSpan line, GError **error) {
  const BasinModel *model = reader->builder->model;
  const guint number = reader->lines.number;
  BasinEvent timing;
  gboolean is_signed;
  if (!basin_pat_take_timing(&line, &timing, &is_signed)) {
    g_autofree char *excerpt = basin_span_dup_excerpt(line);
    return basin_source_fail(reader->source, number, error,
                             _("In pattern “%s”, expected “end”, or H, S or T with a start and a "
                               "duration, but found “%s”."),
                             reader->builder->pattern->name, excerpt);
  }
  if (timing.start < 0 || timing.duration < 0)
    return basin_source_fail(reader->source, number, error,
                             _("A start must be 1 or more, and a duration 0 or more."));
  g_autofree char *name = take_pool_name(&line);
  const int pool = basin_model_match_pool(model, name, error);
  if (pool < 0 || (!reader->keep_late && !basin_event_check_end(&timing, model, error)))
    return locate(reader, error);
  timing.pool = pool;
  BasinEvent *event = basin_pattern_builder_add_event(reader->builder, &timing, error);
  if (!event)
    return locate(reader, error);

  /* Unbounded outputs can be asked for any value. */
  is_signed |= !model->kind->settles;
  const guint count = take_values(&line, timing.kind == BASIN_EVENT_TARGET && !is_signed, event);
  const guint more = count_values(line);
  if (count < event->units && more > 0)
    return basin_span_fail_number(line, reader->source, number, error);
  if (count < event->units || more > 0)
    return basin_source_fail(reader->source, number, error,
                             _("Pool “%s” needs a value for each of its units: %u, not %u."), name,
                             event->units, count + more);
  return TRUE;
}

static gboolean read_body(Reader *reader, GError **error) {
  const guint first = reader->lines.number;
  for (BasinSpan line; next_line(&reader->lines, &line);) {
    BasinSpan rest = line;
    double frequency;
    const BasinSpan word = basin_span_take_word(&rest);
    if (basin_span_is(word, "end") && count_values(rest) == 0)
      return TRUE;
    if (basin_span_is(word, "frequency")) {
      if (!basin_span_take_number(&rest, &frequency))
        return basin_span_fail_number(rest, reader->source, reader->lines.number, error);
      if (!basin_pattern_builder_set_frequency(reader->builder, frequency, error))
        return locate(reader, error);
    } else if (!is_comment(line) && !read_event(reader, line, error)) {
      return FALSE;
    }
  }
  return basin_source_fail(reader->source, first, error,
                           _("Pattern “%s” has no “end”. The file may be cut short."),
                           reader->builder->pattern->name);
}

/* Whether a line between patterns is something other than a name: the header, a title above
 * that, or a comment, unless an event follows it. */
static gboolean is_aside(const Reader *reader, BasinSpan line) {
  double unused;
  BasinLines ahead = reader->lines;
  BasinSpan next;
  const gboolean has_next = next_line(&ahead, &next);
  if (parse_header(line, &unused, &unused))
    return TRUE;
  if (is_comment(line))
    return !has_next || !is_event(next);
  return has_next && !reader->builder->pattern && parse_header(next, &unused, &unused);
}

static char *dup_name(BasinSpan line) {
  g_autofree char *text = basin_span_dup(line);
  g_autofree char *name = g_str_has_prefix(text, ESCAPED_NAME)
                              ? g_uri_unescape_string(text + strlen(ESCAPED_NAME), NULL)
                              : NULL;
  return name && g_utf8_validate(name, -1, NULL) ? g_steal_pointer(&name) : g_steal_pointer(&text);
}

BasinPatternSet *basin_pat_read(const BasinSource *source, const BasinModel *model,
                                gboolean keep_late, GError **error) {
  g_auto(BasinPatternBuilder) builder = basin_pattern_builder_start(model);
  Reader reader = {source, .builder = &builder, .keep_late = keep_late};
  if (!basin_lines_init(&reader.lines, source, error))
    return NULL;
  for (BasinSpan line; next_line(&reader.lines, &line);) {
    if (is_aside(&reader, line))
      continue;
    if (is_event(line)) {
      basin_source_fail(source, reader.lines.number, error,
                        _("A pattern must start with its name, on a line of its own."));
      return NULL;
    }
    g_autofree char *name = dup_name(line);
    if (!(basin_pattern_builder_add(&builder, name, error) || locate(&reader, error)) ||
        !read_body(&reader, error))
      return NULL;
  }
  return g_steal_pointer(&builder.set);
}

gboolean basin_pat_outline(const BasinSource *source, BasinModel *outline, GError **error) {
  BasinLines lines;
  if (!basin_lines_init(&lines, source, error))
    return FALSE;
  outline->intervals = 1;
  double stated = 1, ticks_per_interval = outline->ticks_per_interval;
  for (BasinSpan line; next_line(&lines, &line);) {
    BasinEvent timing;
    gboolean is_signed;
    if (parse_header(line, &stated, &ticks_per_interval) ||
        !basin_pat_take_timing(&line, &timing, &is_signed) || basin_span_is_empty(line))
      continue;
    basin_outline_cover_event(outline, &timing);
    g_autofree char *name = take_pool_name(&line);
    /* The first row fixes the size, so that reading reports any that differs. */
    const guint units = basin_model_match_pool(outline, name, NULL) < 0 ? count_values(line) : 0;
    if (!basin_outline_use_pool(outline, name, units, timing.kind, error))
      return basin_source_locate(source, lines.number, error);
  }
  outline->intervals = CLAMP(stated, outline->intervals, BASIN_MAX_TICKS + 1);
  outline->ticks_per_interval = CLAMP(ticks_per_interval, 1, BASIN_MAX_TICKS + 1);
  return TRUE;
}

static void append_name(GString *text, const char *name) {
  const BasinSpan line = {name, name + strlen(name)};
  double unused;
  if (*name && !g_ascii_isspace(*name) && !g_ascii_isspace(line.end[-1]) &&
      !strpbrk(name, "\r\n") && !is_comment(line) && !is_event(line) &&
      !parse_header(line, &unused, &unused) && !g_str_has_prefix(name, ESCAPED_NAME)) {
    g_string_append(text, name);
    return;
  }
  g_string_append(text, ESCAPED_NAME);
  g_string_append_uri_escaped(text, name, NULL, TRUE);
}

static void append_event(GString *text, const BasinModel *model, const BasinEvent *event) {
  const char *pool = model->pools[event->pool].name;
  const gboolean is_signed =
      needs_sign(event) || (event->kind == BASIN_EVENT_TARGET && !model->kind->settles);
  basin_pat_append_timing(text, event, is_signed);
  g_string_append_printf(text, strpbrk(pool, " \t\f") ? " [%s]" : " %s", pool);
  const char *none = event->kind == BASIN_EVENT_TARGET && !is_signed ? "-1" : "-";
  const gsize start = text->len;
  char *end =
      g_string_set_size(text, start + (gsize)event->units * (BASIN_FLOAT_LENGTH + 1))->str + start;
  for (guint unit = 0; unit < event->units; unit++) {
    *end++ = ' ';
    end = isnan(event->values[unit]) ? g_stpcpy(end, none)
                                     : basin_float_print(event->values[unit], end);
  }
  g_string_append_c(g_string_truncate(text, end - text->str), '\n');
}

GBytes *basin_pat_write(const BasinModel *model, const BasinPatternSet *patterns) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "rbp : %u %u\n", model->intervals, model->ticks_per_interval);
  for (guint i = 0; i < basin_pattern_set_count(patterns); i++) {
    const BasinPattern *pattern = basin_pattern_set_get(patterns, i);
    g_string_append_c(text, '\n');
    append_name(text, pattern->name);
    if (pattern->frequency != 1)
      basin_double_append(g_string_append(text, "\nfrequency "), pattern->frequency);
    g_string_append_c(text, '\n');
    for (guint e = 0; e < pattern->n_events; e++)
      append_event(text, model, &pattern->events[e]);
    g_string_append(text, "end\n");
  }
  return g_string_free_to_bytes(text);
}

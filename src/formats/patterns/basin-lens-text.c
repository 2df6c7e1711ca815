/* The grammar is in the Lens manual, under "Example Files". */
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "formats/io/basin-number.h"
#include "formats/io/basin-text.h"
#include "formats/patterns/basin-lens-example.h"

static const char *const setting_keys[BASIN_LENS_N_SETTINGS] = {
    "max:", "min:", "grace:", "defI:", "actI:", "defT:", "actT:"};

typedef struct {
  BasinLensParser *parser;
  BasinSpan rest;
  guint line;
} Scanner;

/* The next character that counts, or 0 at the end. */
static char peek(Scanner *scanner) {
  BasinSpan *rest = &scanner->rest;
  for (gboolean comment = FALSE; rest->start < rest->end; rest->start++) {
    const char c = *rest->start;
    if (basin_span_ends_line(*rest)) {
      scanner->line++;
      comment = FALSE;
    } else if (c == '#') {
      comment = TRUE;
    } else if (!comment && !g_ascii_isspace(c)) {
      return c;
    }
  }
  return '\0';
}

static gboolean take(Scanner *scanner, const char *token) {
  peek(scanner);
  const gssize length = strlen(token);
  if (scanner->rest.end - scanner->rest.start < length ||
      g_ascii_strncasecmp(scanner->rest.start, token, length) != 0)
    return FALSE;
  scanner->rest.start += length;
  return TRUE;
}

static gboolean locate(const Scanner *scanner, GError **error) {
  return basin_source_locate(scanner->parser->source, scanner->line, error);
}

static gboolean fail_expected(Scanner *scanner, const char *expected, GError **error) {
  if (!peek(scanner))
    return basin_source_fail(scanner->parser->source, scanner->line, error,
                             _("Expected %s, but the file ends. It may be cut short."), expected);
  g_autofree char *found = basin_span_dup_excerpt(basin_span_take_word(&scanner->rest));
  return basin_source_fail(scanner->parser->source, scanner->line, error,
                           _("Expected %s, but found “%s”."), expected, found);
}

static gboolean take_real(Scanner *scanner, double *number) {
  peek(scanner);
  const char *after = basin_number_scan(scanner->rest.start, scanner->rest.end, number);
  if (after && (after == scanner->rest.end || *after != '.')) {
    scanner->rest.start = after;
    return TRUE;
  }
  *number = NAN;
  return !after && (take(scanner, "NaN") || take(scanner, "-"));
}

/* Saturates, so that an index that is too large is reported as such. */
static gboolean take_index(Scanner *scanner, guint *index) {
  if (!g_ascii_isdigit(peek(scanner)))
    return FALSE;
  BasinSpan *rest = &scanner->rest;
  for (*index = 0; rest->start < rest->end && g_ascii_isdigit(*rest->start); rest->start++)
    *index = MIN(*index * 10ull + (*rest->start - '0'), G_MAXINT);
  return TRUE;
}

/* A word, or anything within quotation marks or brackets. NULL if there is none. */
static char *take_string(Scanner *scanner, const char *stops) {
  static const char openers[] = "{([\"", closers[] = "})]\"";
  const char first = peek(scanner);
  BasinSpan *rest = &scanner->rest;
  const char *start = rest->start, *opener = first ? strchr(openers, first) : NULL;
  if (!opener) {
    while (rest->start < rest->end && !g_ascii_isspace(*rest->start) &&
           !strchr(stops, *rest->start))
      rest->start++;
    return rest->start > start ? g_strndup(start, rest->start - start) : NULL;
  }
  guint depth = 1;
  for (rest->start++; rest->start < rest->end; rest->start++) {
    const gboolean escaped = *rest->start == '\\' && rest->end - rest->start > 1;
    rest->start += escaped;
    scanner->line += basin_span_ends_line(*rest);
    if (escaped)
      continue;
    if (*rest->start != closers[opener - openers])
      depth += *rest->start == first;
    else if (--depth == 0)
      return g_strndup(start + 1, rest->start++ - start - 1);
  }
  return NULL;
}

static gboolean skip_proc(Scanner *scanner, GError **error) {
  basin_lens_parser_meet_proc(scanner->parser, scanner->line);
  g_autofree char *script = take_string(scanner, ";]");
  return script || fail_expected(scanner, _("a complete script"), error);
}

/* Stores those that are given, and flags them. */
static gboolean read_settings(Scanner *scanner, float *settings, gboolean *given, GError **error) {
  for (;;) {
    if (take(scanner, "proc:")) {
      if (!skip_proc(scanner, error))
        return FALSE;
      continue;
    }
    guint setting = 0;
    while (setting < BASIN_LENS_N_SETTINGS && !take(scanner, setting_keys[setting]))
      setting++;
    if (setting == BASIN_LENS_N_SETTINGS)
      return TRUE;
    double number;
    if (!take_real(scanner, &number))
      return fail_expected(scanner, _("a number"), error);
    /* A time of NaN means "as for the set". */
    if (setting > BASIN_LENS_GRACE || !isnan(number)) {
      settings[setting] = number;
      given[setting] = TRUE;
    }
  }
}

static gboolean read_spans(Scanner *scanner, GArray *spans, GError **error) {
  for (BasinLensSpan span;; g_array_append_val(spans, span)) {
    if (take(scanner, "*")) {
      span = (BasinLensSpan){0, BASIN_LENS_ALL};
      continue;
    }
    if (!take_index(scanner, &span.first))
      return TRUE;
    span.last = span.first;
    if (take(scanner, "-") && (!take_index(scanner, &span.last) || span.last < span.first))
      return basin_source_fail(scanner->parser->source, scanner->line, error,
                               _("A span is written from low to high, like 3-6."));
  }
}

/* What stands in a range's brackets: a group and a number, both optional, in either order. */
static gboolean read_range_opening(Scanner *scanner, BasinLensRange *range, GError **error) {
  const char *closer = range->sparse ? "}" : ")";
  while (!take(scanner, closer)) {
    g_autofree char *word = take_string(scanner, ")};");
    double number = NAN;
    const gboolean is_number =
        word && (basin_number_parse(word, &number) || g_str_equal(word, "-") ||
                 g_ascii_strcasecmp(word, "NaN") == 0);
    if (!word || (!is_number && range->group))
      return fail_expected(scanner, _("a closing bracket"), error);
    if (!is_number) {
      range->group = g_steal_pointer(&word);
    } else if (range->sparse) {
      range->has_value = TRUE;
      range->value = number;
    } else if (number >= 0 && number <= G_MAXINT && number == floor(number)) {
      range->first = number;
    } else {
      return basin_source_fail(scanner->parser->source, scanner->line, error,
                               _("“%s” is not the number of a unit."), word);
    }
  }
  return TRUE;
}

static void take_values(Scanner *scanner, GArray *values) {
  enum {
    BLOCK = 256
  };
  float block[BLOCK];
  for (guint count = BLOCK; count == BLOCK; g_array_append_vals(values, block, count)) {
    double number;
    for (count = 0; count < BLOCK; count++)
      if (basin_span_take_digit(&scanner->rest, &number) || take_real(scanner, &number))
        block[count] = number;
      else
        break;
  }
}

static gboolean read_ranges(Scanner *scanner, gboolean sparse, GArray *ranges, GError **error) {
  for (;;) {
    const char next = peek(scanner);
    const gboolean opens = next == '(' || next == '{';
    if (!opens && ranges->len > 0)
      return TRUE;
    scanner->rest.start += opens;
    BasinLensRange *range =
        basin_lens_ranges_add(ranges, opens ? next == '{' : sparse, scanner->line);
    if ((opens && !read_range_opening(scanner, range, error)) ||
        (range->sparse && !read_spans(scanner, range->items, error)))
      return FALSE;
    if (!range->sparse)
      take_values(scanner, range->items);
  }
}

/* Which events the next inputs and targets are for. */
typedef struct {
  GArray *listed;
  gboolean waiting[BASIN_LENS_N_SIDES]; /* the listed events have not had theirs */
  guint next[BASIN_LENS_N_SIDES];
} Turn;

static gboolean read_event_list(Scanner *scanner, BasinLensExample *example, Turn *turn,
                                GError **error) {
  float settings[BASIN_LENS_N_SETTINGS];
  gboolean given[BASIN_LENS_N_SETTINGS] = {FALSE};
  GArray *spans = g_array_set_size(turn->listed, 0);
  if (!read_spans(scanner, spans, error) || !read_settings(scanner, settings, given, error))
    return FALSE;
  if (!take(scanner, "]"))
    return fail_expected(scanner, _("a closing bracket"), error);
  if (spans->len == 0)
    g_array_append_vals(spans, &(BasinLensSpan){0, BASIN_LENS_ALL}, 1);
  if (!basin_lens_example_check_spans(example, spans, error))
    return locate(scanner, error);
  for (guint i = 0; i < spans->len; i++) {
    const BasinLensSpan span = g_array_index(spans, BasinLensSpan, i);
    for (guint setting = 0; setting < BASIN_LENS_N_SETTINGS; setting++)
      for (guint event = span.first; given[setting] && event <= span.last; event++)
        example->events[event].settings[setting] = settings[setting];
  }
  turn->waiting[BASIN_LENS_INPUTS] = turn->waiting[BASIN_LENS_TARGETS] = TRUE;
  return TRUE;
}

static gboolean assign(BasinLensExample *example, Turn *turn, BasinLensSide side,
                       const GArray *ranges, GError **error) {
  g_autoptr(GArray) following = g_array_new(FALSE, FALSE, sizeof(BasinLensSpan));
  g_array_append_vals(following, &(BasinLensSpan){turn->next[side], turn->next[side]}, 1);
  GArray *spans = turn->waiting[side] ? turn->listed : following;
  turn->waiting[side] = FALSE;
  for (guint i = 0; i < spans->len; i++)
    turn->next[side] = MAX(turn->next[side], g_array_index(spans, BasinLensSpan, i).last + 1);
  return basin_lens_example_check_spans(example, spans, error) &&
         basin_lens_example_assign(example, spans, side, ranges, error);
}

static gboolean read_values(Scanner *scanner, BasinLensExample *example, Turn *turn,
                            GError **error) {
  const char letter = peek(scanner);
  const guint line = scanner->line;
  const gboolean both = take(scanner, "B:");
  const gboolean inputs = both || take(scanner, "I:");
  const gboolean targets = both || (!inputs && take(scanner, "T:"));
  if (!inputs && !targets)
    return fail_expected(scanner, _("inputs, targets, a list of events or “;”"), error);
  GArray *ranges = basin_lens_example_add_ranges(example);
  if (!read_ranges(scanner, g_ascii_islower(letter), ranges, error))
    return FALSE;
  return ((!inputs || assign(example, turn, BASIN_LENS_INPUTS, ranges, error)) &&
          (!targets || assign(example, turn, BASIN_LENS_TARGETS, ranges, error))) ||
         basin_source_locate(scanner->parser->source, line, error);
}

static gboolean read_example_header(Scanner *scanner, BasinLensExample *example, GError **error) {
  guint count = 1;
  for (;;) {
    if (take(scanner, "name:")) {
      g_free(example->name);
      example->name = take_string(scanner, ";");
      if (!example->name)
        return fail_expected(scanner, _("a name"), error);
    } else if (take(scanner, "freq:")) {
      if (!take_real(scanner, &example->frequency))
        return fail_expected(scanner, _("a number"), error);
    } else if (take(scanner, "proc:")) {
      if (!skip_proc(scanner, error))
        return FALSE;
    } else if (!take_index(scanner, &count)) {
      return basin_lens_example_make_events(example, scanner->parser, count, error) ||
             locate(scanner, error);
    }
  }
}

static gboolean read_example(Scanner *scanner, GError **error) {
  g_auto(BasinLensExample) example = {.frequency = 1, .line = scanner->line};
  g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(BasinLensSpan));
  Turn turn = {listed};
  if (!read_example_header(scanner, &example, error))
    return FALSE;
  while (!take(scanner, ";"))
    if (!(take(scanner, "[") ? read_event_list : read_values)(scanner, &example, &turn, error))
      return FALSE;
  return scanner->parser->take(scanner->parser, &example, error);
}

gboolean basin_lens_parse_text(BasinLensParser *parser, GError **error) {
  BasinLines text;
  if (!basin_lines_init(&text, parser->source, error))
    return FALSE;
  Scanner scanner = {parser, text.rest, 1};
  gboolean given[BASIN_LENS_N_SETTINGS];
  if (!read_settings(&scanner, parser->settings, given, error))
    return FALSE;
  take(&scanner, ";");
  while (peek(&scanner))
    if (!read_example(&scanner, error))
      return FALSE;
  return TRUE;
}

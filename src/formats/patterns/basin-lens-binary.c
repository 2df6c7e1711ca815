/* The layout is in the Lens manual, under "Example Files". Errors here give the cause alone. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "formats/io/basin-big-endian.h"
#include "formats/patterns/basin-lens-example.h"
#include "network/basin-error.h"

/* A count of things that each take a byte or more, and so cannot pass the bytes that are left. */
static guint take_count(BasinBigEndian *cursor) {
  const guint count = basin_big_endian_take_int(cursor);
  cursor->overrun |= count > (gsize)(cursor->rest.end - cursor->rest.start);
  return cursor->overrun ? 0 : count;
}

/* NULL if it is empty. */
static char *take_string(BasinBigEndian *cursor) {
  const char *start = cursor->rest.start;
  gsize length = 0;
  while (basin_big_endian_take(cursor, 1) != 0)
    length++;
  return length ? g_utf8_make_valid(start, length) : NULL;
}

static float take_value(BasinBigEndian *cursor) {
  const float value = basin_big_endian_take_float(cursor);
  cursor->overrun |= isinf(value) != 0;
  return value;
}

static void skip_proc(BasinBigEndian *cursor, BasinLensParser *parser) {
  g_autofree char *script = take_string(cursor);
  if (script)
    basin_lens_parser_meet_proc(parser, 0);
}

static void take_settings(BasinBigEndian *cursor, BasinLensParser *parser, float *settings) {
  skip_proc(cursor, parser);
  for (guint setting = 0; setting < BASIN_LENS_N_SETTINGS; setting++) {
    const float value = take_value(cursor);
    if (setting > BASIN_LENS_GRACE || !isnan(value))
      settings[setting] = value;
  }
}

/* A negative number ends a span, and on its own means all. */
static void take_spans(BasinBigEndian *cursor, guint count, GArray *spans) {
  for (guint i = 0; i < count && !cursor->overrun; i++) {
    const gint64 number = basin_big_endian_take_int(cursor);
    if (number >= 0 || i == 0) {
      const BasinLensSpan span = {MAX(number, 0), number < 0 ? BASIN_LENS_ALL : number};
      g_array_append_val(spans, span);
    } else {
      BasinLensSpan *span = &g_array_index(spans, BasinLensSpan, spans->len - 1);
      cursor->overrun |= -number < span->first;
      span->last = MAX(-number, span->first);
    }
  }
}

static void take_range(BasinBigEndian *cursor, GArray *ranges) {
  char *group = take_string(cursor);
  const guint count = take_count(cursor);
  BasinLensRange *range = basin_lens_ranges_add(ranges, basin_big_endian_take(cursor, 1) != 0, 0);
  range->group = group;
  if (range->sparse) {
    range->has_value = TRUE;
    range->value = take_value(cursor);
    take_spans(cursor, count, range->items);
    return;
  }
  range->first = basin_big_endian_take_int(cursor);
  for (guint i = 0; i < count && !cursor->overrun; i++)
    g_array_append_vals(range->items, &(float){take_value(cursor)}, 1);
}

static gboolean read_events(BasinBigEndian *cursor, BasinLensExample *example, BasinLensSide side,
                            const GArray *ranges, GError **error) {
  g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(BasinLensSpan));
  take_spans(cursor, take_count(cursor), spans);
  return basin_lens_example_check_spans(example, spans, error) &&
         basin_lens_example_assign(example, spans, side, ranges, error);
}

static gboolean read_side(BasinBigEndian *cursor, BasinLensExample *example, BasinLensSide side,
                          GError **error) {
  for (guint sets = take_count(cursor); sets > 0 && !cursor->overrun; sets--) {
    GArray *ranges = basin_lens_example_add_ranges(example);
    if (!read_events(cursor, example, side, ranges, error))
      return FALSE;
    for (guint count = take_count(cursor); count > 0 && !cursor->overrun; count--)
      take_range(cursor, ranges);
    const gboolean also_targets = side == BASIN_LENS_INPUTS && basin_big_endian_take(cursor, 1);
    if (also_targets && !read_events(cursor, example, BASIN_LENS_TARGETS, ranges, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_example(BasinBigEndian *cursor, BasinLensParser *parser,
                             BasinLensExample *example, GError **error) {
  example->name = take_string(cursor);
  skip_proc(cursor, parser);
  example->frequency = take_value(cursor);
  const guint events = basin_big_endian_take_int(cursor);
  if (cursor->overrun)
    return TRUE;
  if (!basin_lens_example_make_events(example, parser, events, error))
    return FALSE;
  for (guint special = take_count(cursor); special > 0 && !cursor->overrun; special--) {
    const guint event = basin_big_endian_take_int(cursor);
    cursor->overrun |= event >= events;
    take_settings(cursor, parser, example->events[MIN(event, events - 1)].settings);
  }
  return read_side(cursor, example, BASIN_LENS_INPUTS, error) &&
         read_side(cursor, example, BASIN_LENS_TARGETS, error);
}

gboolean basin_lens_parse_binary(BasinLensParser *parser, GError **error) {
  BasinBigEndian cursor = basin_big_endian_start(parser->source->bytes);
  basin_big_endian_take_int(&cursor);
  if (basin_big_endian_take_int(&cursor) != sizeof(float))
    return basin_source_fail(parser->source, 0, error,
                             _("Only binary examples with 4-byte numbers can be read. Save them "
                               "from Lens as text."));
  take_settings(&cursor, parser, parser->settings);
  const guint count = take_count(&cursor);
  for (guint i = 0; i < count && !cursor.overrun; i++) {
    g_auto(BasinLensExample) example = {NULL};
    if (!read_example(&cursor, parser, &example, error)) {
      g_prefix_error(error, _("Example %u: "), i + 1);
      return basin_source_locate(parser->source, 0, error);
    }
    if (!cursor.overrun && !parser->take(parser, &example, error))
      return FALSE;
  }
  return !cursor.overrun ||
         basin_source_fail(parser->source, 0, error, _("The file is cut short or damaged."));
}

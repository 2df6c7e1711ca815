/* An example of Lens's, as its text and its binary files both describe it. */
#pragma once

#include "formats/io/basin-source.h"

/* In the order of the binary format. */
typedef enum {
  BASIN_LENS_MAX,
  BASIN_LENS_MIN,
  BASIN_LENS_GRACE,
  BASIN_LENS_DEFAULT_INPUT,
  BASIN_LENS_ACTIVE_INPUT,
  BASIN_LENS_DEFAULT_TARGET,
  BASIN_LENS_ACTIVE_TARGET,
  BASIN_LENS_N_SETTINGS,
} BasinLensSetting;

typedef enum {
  BASIN_LENS_INPUTS,
  BASIN_LENS_TARGETS,
  BASIN_LENS_N_SIDES,
} BasinLensSide;

/* Units or events, from 0, both ends included. */
typedef struct {
  guint first, last;
} BasinLensSpan;

/* As `last`: however many there are. */
#define BASIN_LENS_ALL G_MAXUINT

typedef struct {
  char *group; /* NULL: all input, or all output, pools end to end */
  guint line;
  gboolean sparse;
  guint first;        /* dense: the first unit */
  gboolean has_value; /* sparse: otherwise the active value applies */
  float value;
  GArray *items; /* dense: floats. Sparse: BasinLensSpan */
} BasinLensRange;

typedef struct {
  float settings[BASIN_LENS_N_SETTINGS];
  const GArray *ranges[BASIN_LENS_N_SIDES]; /* BasinLensRange; NULL if none are given */
  float active[BASIN_LENS_N_SIDES];         /* of the first event that shares those */
} BasinLensEvent;

typedef struct {
  char *name; /* may be NULL */
  double frequency;
  guint line;
  BasinLensEvent *events;
  guint n_events;
  GPtrArray *range_lists; /* owns the events' ranges */
} BasinLensExample;

/* What both parsers report to. Their errors, and those of `take`, name the place. */
typedef struct BasinLensParser {
  const BasinSource *source;
  float settings[BASIN_LENS_N_SETTINGS]; /* of the whole set */
  guint n_procs, first_proc_line;
  guint64 n_events;
  gboolean (*take)(struct BasinLensParser *parser, const BasinLensExample *example, GError **error);
} BasinLensParser;

gboolean basin_lens_parse_text(BasinLensParser *parser, GError **error);
gboolean basin_lens_parse_binary(BasinLensParser *parser, GError **error);

void basin_lens_parser_meet_proc(BasinLensParser *parser, guint line);

/* These give only the cause of an error. */
gboolean basin_lens_example_make_events(BasinLensExample *example, BasinLensParser *parser,
                                        guint count, GError **error);
/* Makes sure that the spans name events, and replaces BASIN_LENS_ALL. */
gboolean basin_lens_example_check_spans(const BasinLensExample *example, GArray *spans,
                                        GError **error);
gboolean basin_lens_example_assign(BasinLensExample *example, const GArray *spans,
                                   BasinLensSide side, const GArray *ranges, GError **error);

GArray *basin_lens_example_add_ranges(BasinLensExample *example);
/* The pointer lasts until the next append. */
BasinLensRange *basin_lens_ranges_add(GArray *ranges, gboolean sparse, guint line);

void basin_lens_example_clear(BasinLensExample *example);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinLensExample, basin_lens_example_clear)

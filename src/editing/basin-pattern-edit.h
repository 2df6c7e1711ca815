/* Edits to a document's patterns, or its test patterns. Each gives a new document, or NULL with
 * the reason. */
#pragma once

#include "formats/basin-document.h"

/* Of a new network: the fewest in which the usual target lasts for two, without which XOR fails
 * from some seeds. */
#define BASIN_NEW_INTERVALS 6

/* What makes events of different patterns alike: "the second clamp on pool 3". */
typedef struct {
  guint pool;
  BasinEventKind kind;
  guint occurrence; /* from 0 */
} BasinSlot;

gboolean basin_slot_equal(BasinSlot a, BasinSlot b);
/* May be NULL. */
const BasinEvent *basin_pattern_find_slot(const BasinPattern *pattern, BasinSlot slot);
/* The BasinSlots that any pattern fills or a pool's role calls for: inputs, then targets. */
GArray *basin_model_list_slots(const BasinModel *model, const BasinPatternSet *patterns);
/* "name · target", translated. */
char *basin_slot_dup_title(BasinSlot slot, const BasinModel *model);
/* Adds an event of zeros, timed as in other patterns or else as usual for the pool's role. */
BasinEvent *basin_pattern_fill_slot(BasinPattern *pattern, BasinSlot slot, const BasinModel *model,
                                    const BasinPatternSet *others);

/* Never NULL. */
BasinPatternSet *basin_document_dup_patterns(const BasinDocument *document, gboolean test);
/* A copy of the document that has these patterns. */
BasinDocument *basin_edit_replace_patterns(const BasinDocument *document, gboolean test,
                                           const BasinPatternSet *patterns);
/* Appends a pattern of zeros, timed like the last, to a set that is not yet shared. */
gboolean basin_pattern_set_append_blank(BasinPatternSet *patterns, const BasinModel *model,
                                        const BasinPatternSet *examples, GError **error);

/* Some patterns in a row, of one set or the other. */
typedef struct {
  gboolean test;
  guint first, count;
} BasinRows;

BasinDocument *basin_edit_add_pattern(const BasinDocument *document, gboolean test, GError **error);
/* Appends copies, with their tags, to the set that `to_test` names. */
BasinDocument *basin_edit_copy_patterns(const BasinDocument *document, BasinRows rows,
                                        gboolean to_test, GError **error);
BasinDocument *basin_edit_remove_patterns(const BasinDocument *document, BasinRows rows);
/* The set must have a pattern. */
BasinDocument *basin_edit_add_tag(const BasinDocument *document, gboolean test, GError **error);

/* When an event happens, in intervals from 0. */
typedef struct {
  BasinEventKind kind; /* an input may change between hard and soft */
  double start, end;
} BasinTiming;

BasinTiming basin_event_get_timing(const BasinEvent *event, const BasinModel *model);
/* For those of the rows that fill the slot. */
BasinDocument *basin_edit_set_timing(const BasinDocument *document, BasinRows rows, BasinSlot slot,
                                     BasinTiming timing, GError **error);
/* Halves the period, and gives its second half to a new event with the same values. */
BasinDocument *basin_edit_split_period(const BasinDocument *document, BasinRows rows,
                                       BasinSlot slot, GError **error);
BasinDocument *basin_edit_remove_period(const BasinDocument *document, BasinRows rows,
                                        BasinSlot slot);

/* A pattern as a trace of one state, for drawing on the network. A pool's activations are those of
 * its slot in `shown`, which has one per pool; with NULL, of its clamp or else its target. */
BasinTrace *basin_pattern_sketch(const BasinPattern *pattern, const BasinModel *model,
                                 const BasinSlot *shown);

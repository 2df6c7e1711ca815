/* What the readers of patterns share: a set that grows within the limits. */
#pragma once

#include "formats/io/basin-source.h"
#include "network/basin-model.h"
#include "network/basin-pattern-set.h"

typedef struct {
  const BasinModel *model;
  BasinPatternSet *set;
  BasinPattern *pattern; /* the last one */
  guint64 values;
} BasinPatternBuilder;

BasinPatternBuilder basin_pattern_builder_start(const BasinModel *model);
void basin_pattern_builder_clear(BasinPatternBuilder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinPatternBuilder, basin_pattern_builder_clear)

/* Errors give the cause; the caller adds the place. */
gboolean basin_pattern_builder_add(BasinPatternBuilder *builder, const char *name, GError **error);
gboolean basin_pattern_builder_set_frequency(BasinPatternBuilder *builder, double frequency,
                                             GError **error);
/* Adds an event like `timing`, whose units and values are not read, to the last pattern. */
BasinEvent *basin_pattern_builder_add_event(BasinPatternBuilder *builder, const BasinEvent *timing,
                                            GError **error);

/* Removes the last event if it has no values. */
void basin_pattern_builder_drop_if_empty(BasinPatternBuilder *builder);

/* Fails if the event goes on past the model's last interval. */
gboolean basin_event_check_end(const BasinEvent *event, const BasinModel *model, GError **error);

/* An outline is a model being proposed for a file. It starts with no pools. */
BasinModel *basin_outline_new(const BasinSource *source);
/* Makes sure that it has this pool, with at least so many units and
 * a role that suits the kind of event. */
gboolean basin_outline_use_pool(BasinModel *outline, const char *name, guint units,
                                BasinEventKind kind, GError **error);
/* Makes it last at least as long as the event. */
void basin_outline_cover_event(BasinModel *outline, const BasinEvent *event);
/* Adds a hidden pool and connects the others through it. */
gboolean basin_outline_complete(BasinModel *outline, GError **error);

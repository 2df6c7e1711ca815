/* PDPTool's .pat files, with the extensions that docs/formats.md describes. */
#pragma once

#include "formats/io/basin-text.h"
#include "network/basin-model.h"
#include "network/basin-pattern-set.h"

/* Events past the model's end are refused, unless `keep_late`: saved work may hold them, once the
 * model has been shortened. */
BasinPatternSet *basin_pat_read(const BasinSource *source, const BasinModel *model,
                                gboolean keep_late, GError **error);
/* Gives a model without pools those that the file uses, and its timing. */
gboolean basin_pat_outline(const BasinSource *source, BasinModel *outline, GError **error);
/* Uses an extension only where plain .pat would lose something. */
GBytes *basin_pat_write(const BasinModel *model, const BasinPatternSet *patterns);

/* The opening of an event's line, such as "H 1 3". Tables use it in their headings. */
gboolean basin_pat_take_timing(BasinSpan *line, BasinEvent *timing, gboolean *is_signed);
void basin_pat_append_timing(GString *text, const BasinEvent *event, gboolean is_signed);

/* What makes a model valid, for files and the editor alike. */
#pragma once

#include "network/basin-model.h"

gboolean basin_pool_check_name(const char *name, GError **error);

/* Each checks one item, and that it keeps within the limits together with those before it. */
gboolean basin_model_check_pool(const BasinModel *model, guint pool, GError **error);
gboolean basin_model_check_projection(const BasinModel *model, guint projection, GError **error);
gboolean basin_model_check_task(const BasinModel *model, guint task, GError **error);

/* All of those, and the timing. */
gboolean basin_model_check(const BasinModel *model, GError **error);

/* Fails with BASIN_ERROR_TOO_LARGE if `count` is above `limit`. `what` is a translated plural. */
gboolean basin_check_limit(guint64 count, guint64 limit, const char *what, GError **error);
/* Sets BASIN_ERROR_INPUT and returns FALSE. */
gboolean basin_input_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

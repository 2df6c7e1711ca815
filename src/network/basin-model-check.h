/* What makes a model valid, for files and the editor alike. */
#pragma once

#include "network/basin-error.h"
#include "network/basin-model.h"

gboolean basin_pool_check_name(const char *name, GError **error);

/* Each checks one item, and that it keeps within the limits together with those before it. */
gboolean basin_model_check_pool(const BasinModel *model, guint pool, GError **error);
gboolean basin_model_check_projection(const BasinModel *model, guint projection, GError **error);
gboolean basin_model_check_task(const BasinModel *model, guint task, GError **error);

/* All of those, and the timing. */
gboolean basin_model_check(const BasinModel *model, GError **error);

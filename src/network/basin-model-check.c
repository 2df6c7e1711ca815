#include "network/basin-model-check.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "network/basin-error.h"
#include "network/basin-limits.h"
#include "network/basin-task.h"

gboolean basin_pool_check_name(const char *name, GError **error) {
  if (!*name)
    return basin_input_fail(error, _("A pool needs a name."));
  if (strpbrk(name, "[]:@\r\n") || strstr(name, "->") || g_ascii_isspace(name[0]) ||
      g_ascii_isspace(name[strlen(name) - 1]))
    return basin_input_fail(error,
                            _("A pool cannot be called “%s”: its name holds no square brackets, "
                              "“:”, “@” or “->”, and no blanks at its ends."),
                            name);
  return TRUE;
}

gboolean basin_model_check_pool(const BasinModel *model, guint pool, GError **error) {
  const BasinPool *own = &model->pools[pool];
  if (!basin_pool_check_name(own->name, error))
    return FALSE;
  if (basin_model_find_pool(model, own->name) != (int)pool)
    return basin_input_fail(error, _("There are two pools called “%s”."), own->name);
  if (own->units == 0)
    return basin_input_fail(error, _("Pool “%s” has no units."), own->name);
  if (own->labels && g_strv_length(own->labels) != own->units)
    return basin_input_fail(error, _("Pool “%s” needs a label for each unit: %u, not %u."),
                            own->name, own->units, g_strv_length(own->labels));
  if (own->positions && !basin_pool_has_positions(own))
    return basin_input_fail(
        error, _("Pool “%s” needs a position such as “0 1.5” for each of its %u units, or none."),
        own->name, own->units);
  return basin_check_limit(pool + 1, BASIN_MAX_POOLS, _("pools"), error) &&
         basin_check_limit((guint64)basin_model_get_first_unit(model, pool) + own->units,
                           BASIN_MAX_UNITS, _("units"), error);
}

gboolean basin_model_check_projection(const BasinModel *model, guint projection, GError **error) {
  const BasinProjection *own = &model->projections[projection];
  const BasinPool *from = &model->pools[own->from], *to = &model->pools[own->to];
  if (basin_model_find_projection(model, own->from, own->to) != (int)projection)
    return basin_input_fail(error, _("There are two projections from “%s” to “%s”."), from->name,
                            to->name);
  if (own->links == BASIN_LINKS_ONE_TO_ONE && from->units != to->units)
    return basin_input_fail(
        error, _("One-to-one links need pools of one size, but “%s” has %u and “%s” has %u."),
        from->name, from->units, to->name, to->units);
  guint64 cells = 0;
  for (guint i = 0; i <= projection; i++)
    cells += basin_model_count_cells(model, i);
  return basin_check_limit(projection + 1, BASIN_MAX_PROJECTIONS, _("projections"), error) &&
         basin_check_limit(cells, BASIN_MAX_LINKS, _("links"), error);
}

gboolean basin_model_check_task(const BasinModel *model, guint task, GError **error) {
  const BasinTask *own = model->tasks->pdata[task];
  if (!*own->name || strpbrk(own->name, "[]\r\n"))
    return basin_input_fail(error, _("A task needs a name without square brackets."));
  if (own->pool && basin_model_find_pool(model, own->pool) < 0)
    return basin_input_fail(error, _("Task “%s” reads pool “%s”, which the model does not have."),
                            own->name, own->pool);
  return TRUE;
}

gboolean basin_model_check(const BasinModel *model, GError **error) {
  if (model->n_pools == 0)
    return basin_input_fail(error, _("The model has no pools."));
  for (guint i = 0; i < model->n_pools; i++)
    if (!basin_model_check_pool(model, i, error))
      return FALSE;
  for (guint i = 0; i < model->n_projections; i++)
    if (!basin_model_check_projection(model, i, error))
      return FALSE;
  for (guint i = 0; i < model->tasks->len; i++)
    if (!basin_model_check_task(model, i, error))
      return FALSE;
  return basin_check_limit((guint64)model->intervals * model->ticks_per_interval, BASIN_MAX_TICKS,
                           _("ticks"), error);
}

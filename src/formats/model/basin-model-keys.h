/* The keys of a model file, and the kinds of network that it can describe. */
#pragma once

#include "formats/model/basin-key.h"
#include "network/basin-kind.h"

/* Each names the struct that its keys' offsets are in. */
typedef enum {
  BASIN_GROUP_MODEL,      /* BasinModel */
  BASIN_GROUP_TRAINING,   /* BasinModel too */
  BASIN_GROUP_POOL,       /* BasinPool */
  BASIN_GROUP_PROJECTION, /* BasinProjection */
  BASIN_GROUP_TASK,       /* BasinTask */
  BASIN_N_GROUPS,
} BasinGroup;

/* To add a kind, define one of these and list it in basin-model-keys.c. */
typedef struct {
  const BasinKind *kind;
  const BasinKey *keys[BASIN_N_GROUPS]; /* besides those of every kind; each may be NULL */
  /* Refuses a model that the kind cannot run. May be NULL. */
  gboolean (*check)(const BasinModel *model, GError **error);
  /* Which of every kind's keys apply to this one, by name. NULL: all of that group's. */
  const char *const *only[BASIN_N_GROUPS];
} BasinKindFormat;

extern const BasinKindFormat basin_linear_format, basin_mlp_format, basin_nef_format,
    basin_ideal_format, basin_cleanup_format, basin_spiking_format;

extern const BasinKey basin_task_keys[];
/* In the order of BasinRole, ending with NULL. */
extern const char *const basin_role_names[];

/* The error lists the kinds that there are. */
const BasinKindFormat *basin_kind_format_find(const char *name, GError **error);
/* The first word of the group's heading. */
const char *basin_group_get_name(BasinGroup group);
/* BasinKey pointers, in the order in which to write and show them. */
GPtrArray *basin_group_dup_keys(BasinGroup group, const BasinKind *kind);

/* Applies KEY=VALUE, for a key of [training]. */
gboolean basin_model_set_training(BasinModel *model, const char *assignment, GError **error);

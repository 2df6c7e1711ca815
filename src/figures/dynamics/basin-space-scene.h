/* What the figures of state space share: the view, and its patterns grouped by their tag. */
#pragma once

#include "figures/basin-legend.h"
#include "figures/dynamics/basin-space-figures.h"

/* Patterns count within the space here. */
typedef struct {
  BasinSpace *space;
  guint count;
  guint state;
  int highlighted;
  char *variant;
  gboolean damaged;
  GPtrArray *groups; /* the tag's values; one "" without a tag */
  guint *group_of;   /* [pattern] */
} BasinSpaceScene;

void basin_space_scene_init(BasinSpaceScene *scene, const BasinSpaceView *view);
void basin_space_scene_clear(BasinSpaceScene *scene);

const char *basin_space_scene_get_name(const BasinSpaceScene *scene, guint pattern);
const char *basin_space_scene_get_pool_name(const BasinSpaceScene *scene);
/* The title, with what the space is a variant of. Takes `title`. */
char *basin_space_scene_describe(const BasinSpaceScene *scene, char *title);
/* Takes `text`. */
BasinPick basin_space_scene_pick(const BasinSpaceScene *scene, guint pattern, char *text);
/* At most `most` evenly spaced patterns of the space's trace (guint), group by group. */
GArray *basin_space_scene_dup_sample(const BasinSpaceScene *scene, guint most);

/* Cuts the title, a note of how many patterns are `shown` if not all, and the legend of the groups
 * off the top of `room`. */
void basin_space_scene_draw_heading(const BasinSpaceScene *scene, const BasinCanvas *canvas,
                                    const char *title, guint shown, BasinLegendKeyShape shape,
                                    BasinRect *room);

#include "figures/dynamics/basin-space-scene.h"

#include <glib/gi18n.h>

#include "analysis/tasks/basin-selection.h"

void basin_space_scene_init(BasinSpaceScene *scene, const BasinSpaceView *view) {
  const BasinSpace *space = view->space;
  *scene = (BasinSpaceScene){
      .space = basin_space_ref(space),
      .count = space->indices->len,
      .state = MIN(view->state, space->trace->ticks),
      .highlighted = -1,
      .variant = g_strdup(view->variant),
      .damaged = view->damaged,
      .group_of = g_new0(guint, space->indices->len),
  };
  const BasinTag *tag = view->tag ? basin_pattern_set_find_tag(space->patterns, view->tag) : NULL;
  scene->groups = tag ? basin_tag_group(tag, space->indices, scene->group_of) : g_ptr_array_new();
  if (!tag)
    g_ptr_array_add(scene->groups, (gpointer) "");
  for (guint i = 0; i < scene->count; i++)
    if ((int)g_array_index(space->indices, guint, i) == view->highlighted)
      scene->highlighted = (int)i;
}

void basin_space_scene_clear(BasinSpaceScene *scene) {
  basin_space_unref(scene->space);
  g_free(scene->variant);
  g_ptr_array_unref(scene->groups);
  g_free(scene->group_of);
}

const char *basin_space_scene_get_name(const BasinSpaceScene *scene, guint pattern) {
  return basin_pattern_set_get(scene->space->patterns,
                               g_array_index(scene->space->indices, guint, pattern))
      ->name;
}

const char *basin_space_scene_get_pool_name(const BasinSpaceScene *scene) {
  return scene->space->trace->model->pools[scene->space->pool].name;
}

char *basin_space_scene_describe(const BasinSpaceScene *scene, char *title) {
  g_autofree char *taken = title;
  return g_strjoin(". ", taken, scene->variant, NULL);
}

BasinPick basin_space_scene_pick(const BasinSpaceScene *scene, guint pattern, char *text) {
  return (BasinPick){BASIN_PICK_PATTERN, g_array_index(scene->space->indices, guint, pattern),
                     .text = text};
}

static int compare_groups(gconstpointer a, gconstpointer b, gpointer data) {
  const BasinSpaceScene *scene = data;
  return (int)scene->group_of[basin_space_locate(scene->space, *(const guint *)a)] -
         (int)scene->group_of[basin_space_locate(scene->space, *(const guint *)b)];
}

GArray *basin_space_scene_dup_sample(const BasinSpaceScene *scene, guint most) {
  const guint traced = scene->space->trace->n_patterns, count = MIN(most, traced);
  GArray *sample = g_array_sized_new(FALSE, FALSE, sizeof(guint), count);
  for (guint64 i = 0; i < count; i++)
    g_array_append_vals(sample, &(guint){(guint)(i * traced / count)}, 1);
  g_array_sort_with_data(sample, compare_groups, (gpointer)scene);
  return sample;
}

void basin_space_scene_draw_heading(const BasinSpaceScene *scene, const BasinCanvas *canvas,
                                    const char *title, guint shown, BasinLegendKeyShape shape,
                                    BasinRect *room) {
  BasinRect line = basin_rect_cut_top(room, 1.7 * canvas->em);
  if (scene->variant) {
    BasinRect note = basin_canvas_text(
        canvas, scene->variant, line.x + line.width, line.y,
        &(BasinText){1.15, TRUE, scene->damaged ? canvas->palette->damage : canvas->palette->accent,
                     1});
    basin_rect_cut_right(&line, note.width + canvas->em);
  }
  basin_canvas_paragraph(canvas, title, (BasinText){1.15, TRUE}, &line);
  if (shown < scene->count) {
    g_autofree char *note = g_strdup_printf(
        _("Drawn in full: %u evenly spaced patterns out of %u."), shown, scene->count);
    basin_canvas_paragraph(canvas, note, (BasinText){BASIN_SMALL, .color = canvas->palette->muted},
                           room);
  }
  if (scene->groups->len < 2)
    return;

  g_autofree BasinLegendKey *keys = g_new(BasinLegendKey, scene->groups->len);
  for (guint i = 0; i < scene->groups->len; i++) {
    const char *value = scene->groups->pdata[i];
    keys[i] =
        (BasinLegendKey){*value ? value : _("(none)"), shape, basin_canvas_ink(canvas, (BasinInk)i),
                         BASIN_LINE_NONE, basin_ink_get_marker((BasinInk)i)};
  }
  basin_legend_draw_above(canvas, keys, scene->groups->len, 2.8 * canvas->em, room);
}

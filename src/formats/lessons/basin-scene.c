#include "formats/lessons/basin-scene.h"

#include "formats/model/basin-key.h"
#include "network/basin-limits.h"

#include <glib/gi18n-lib.h>

#define IN_SCENE(member) G_STRUCT_OFFSET(BasinScene, member)

enum {
  MOST_EPOCHS = 10000,
  MOST_ITEMS = 1000,
};

static const char *const weight_choices[] = {"own", "new", "hebbian", NULL};

static const BasinKey keys[] = {
    {"model", NULL, BASIN_KEY_TEXT, IN_SCENE(model)},
    {"weights", NULL, BASIN_KEY_CHOICE, IN_SCENE(weights), .choices = weight_choices},
    {"seed", NULL, BASIN_KEY_COUNT, IN_SCENE(seed), 0, G_MAXUINT},
    {"epochs", NULL, BASIN_KEY_COUNT, IN_SCENE(epochs), 0, MOST_EPOCHS},
    {"ticks-per-interval", NULL, BASIN_KEY_COUNT, IN_SCENE(ticks_per_interval), 1, BASIN_MAX_TICKS},
    {"lesion", NULL, BASIN_KEY_LIST, IN_SCENE(lesions)},
    {"pattern", NULL, BASIN_KEY_TEXT, IN_SCENE(pattern)},
    {"cue", NULL, BASIN_KEY_TEXT, IN_SCENE(cue)},
    {"event", NULL, BASIN_KEY_LIST, IN_SCENE(events)},
    {"start", NULL, BASIN_KEY_TEXT, IN_SCENE(start)},
    {"state", NULL, BASIN_KEY_NUMBER, IN_SCENE(state), 0, G_MAXINT, .unset = "last"},
    {"run-on", NULL, BASIN_KEY_COUNT, IN_SCENE(run_on), 0, BASIN_MAX_TICKS},
    {"task", NULL, BASIN_KEY_TEXT, IN_SCENE(task)},
    {"unit", NULL, BASIN_KEY_TEXT, IN_SCENE(unit)},
    {"pin", NULL, BASIN_KEY_LIST, IN_SCENE(pins)},
    {"show", NULL, BASIN_KEY_TEXT, IN_SCENE(show)},
    {"page", NULL, BASIN_KEY_TEXT, IN_SCENE(page)},
    {"pane", NULL, BASIN_KEY_TEXT, IN_SCENE(pane)},
    {"list", NULL, BASIN_KEY_FLAG, IN_SCENE(list)},
    {"play", NULL, BASIN_KEY_FLAG, IN_SCENE(play)},
    {"set", NULL, BASIN_KEY_LIST, IN_SCENE(settings)},
    {NULL},
};

BasinScene *basin_scene_new(void) {
  BasinScene *scene = g_atomic_rc_box_new0(BasinScene);
  scene->seed = 1;
  return scene;
}

BasinScene *basin_scene_ref(const BasinScene *scene) {
  return g_atomic_rc_box_acquire((BasinScene *)scene);
}

static void clear_scene(gpointer scene) {
  for (const BasinKey *key = keys; key->name; key++) {
    if (key->type == BASIN_KEY_TEXT)
      g_free(G_STRUCT_MEMBER(char *, scene, key->offset));
    else if (key->type == BASIN_KEY_LIST)
      g_strfreev(G_STRUCT_MEMBER(GStrv, scene, key->offset));
  }
}

void basin_scene_unref(BasinScene *scene) {
  g_atomic_rc_box_release_full(scene, clear_scene);
}

const char **basin_scene_dup_keys(void) {
  const char **names = g_new(const char *, G_N_ELEMENTS(keys));
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
    names[i] = keys[i].name;
  return names;
}

gboolean basin_scene_set(BasinScene *scene, const char *name, const char *text, GError **error) {
  const BasinKey *key = keys;
  while (key->name && !g_str_equal(key->name, name))
    key++;
  g_return_val_if_fail(key->name, FALSE);
  if (key->type != BASIN_KEY_LIST)
    return basin_key_set(key, scene, key->type == BASIN_KEY_FLAG && !*text ? "true" : text, error);

  GStrv *list = G_STRUCT_MEMBER_P(scene, key->offset);
  const guint count = *list ? g_strv_length(*list) : 0;
  if (!basin_check_limit(count + 1, MOST_ITEMS, _("lines of one kind in a scene"), error))
    return FALSE;
  *list = g_renew(char *, *list, count + 2);
  (*list)[count] = g_strdup(text);
  (*list)[count + 1] = NULL;
  return TRUE;
}

void basin_scene_put(BasinScene *scene, const char *key, const char *text) {
  basin_scene_set(scene, key, text, NULL);
}

static void append_line(GString *text, const char *key, const char *value) {
  g_autofree char *one_line = g_strdelimit(g_strdup(value), "\r\n", ' ');
  g_string_append_printf(text, "@%s %s\n", key, one_line);
}

void basin_scene_append(GString *text, const BasinScene *scene) {
  g_autoptr(BasinScene) plain = basin_scene_new();
  for (const BasinKey *key = keys; key->name; key++) {
    if (key->type == BASIN_KEY_LIST) {
      for (GStrv item = G_STRUCT_MEMBER(GStrv, scene, key->offset); item && *item; item++)
        append_line(text, key->name, *item);
      continue;
    }
    g_autofree char *value = basin_key_dup_text(key, scene);
    g_autofree char *usual = basin_key_dup_text(key, plain);
    if (!g_str_equal(value, usual))
      append_line(text, key->name, value);
  }
}

/* A scene: what a window shows at one moment, in words, as a lesson's @ lines give it. */
#pragma once

#include <glib.h>

typedef enum {
  BASIN_SCENE_OWN_WEIGHTS,
  BASIN_SCENE_NEW_WEIGHTS,
  BASIN_SCENE_HEBBIAN_WEIGHTS,
} BasinSceneWeights;

/* Texts and lists may be NULL. docs/formats.md describes each member. */
typedef struct {
  char *model;
  BasinSceneWeights weights;
  guint seed;
  guint epochs;
  guint ticks_per_interval;
  GStrv lesions;

  char *pattern;
  char *cue; /* the name of an own cue, whose events are lines of a .pat file */
  GStrv events;
  char *start;
  double state; /* NAN: the last */
  guint run_on;
  char *task;
  char *unit;
  GStrv pins;

  char *show, *page, *pane;
  gboolean list, play;
  GStrv settings; /* "CONTROL VALUE" */
} BasinScene;

BasinScene *basin_scene_new(void);
BasinScene *basin_scene_ref(const BasinScene *scene);
void basin_scene_unref(BasinScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinScene, basin_scene_unref)

/* The keys, ending with NULL. Free only the array. */
const char **basin_scene_dup_keys(void);
/* Sets a member by one of those keys; a list gains an item. */
gboolean basin_scene_set(BasinScene *scene, const char *name, const char *text, GError **error);
/* The same for a value that is known to be good. */
void basin_scene_put(BasinScene *scene, const char *key, const char *text);
/* An @ line for all that is not at its default. */
void basin_scene_append(GString *text, const BasinScene *scene);

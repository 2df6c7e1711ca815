#include "network/basin-pattern-set.h"

static void free_tag(gpointer data) {
  BasinTag *tag = data;
  g_free(tag->name);
  g_ptr_array_unref(tag->values);
  g_free(tag);
}

BasinPatternSet *basin_pattern_set_new(void) {
  BasinPatternSet *set = g_atomic_rc_box_new(BasinPatternSet);
  set->patterns = g_ptr_array_new_with_free_func((GDestroyNotify)basin_pattern_unref);
  set->tags = g_ptr_array_new_with_free_func(free_tag);
  return set;
}

static BasinTag *add_tag(BasinPatternSet *set, const char *name, const BasinTag *original) {
  BasinTag *tag = g_new(BasinTag, 1);
  tag->name = g_strdup(name);
  tag->values = g_ptr_array_new_full(set->patterns->len, g_free);
  for (guint i = 0; i < set->patterns->len; i++)
    g_ptr_array_add(tag->values, g_strdup(original ? original->values->pdata[i] : ""));
  g_ptr_array_add(set->tags, tag);
  return tag;
}

BasinPatternSet *basin_pattern_set_copy(const BasinPatternSet *set) {
  BasinPatternSet *copy = basin_pattern_set_new();
  for (guint i = 0; i < set->patterns->len; i++)
    basin_pattern_set_add(copy, basin_pattern_ref(set->patterns->pdata[i]));
  for (guint i = 0; i < set->tags->len; i++) {
    const BasinTag *tag = set->tags->pdata[i];
    add_tag(copy, tag->name, tag);
  }
  return copy;
}

BasinPatternSet *basin_pattern_set_ref(const BasinPatternSet *set) {
  return g_atomic_rc_box_acquire((gpointer)set);
}

static void clear_set(gpointer data) {
  BasinPatternSet *set = data;
  g_ptr_array_unref(set->patterns);
  g_ptr_array_unref(set->tags);
}

void basin_pattern_set_unref(BasinPatternSet *set) {
  g_atomic_rc_box_release_full(set, clear_set);
}

void basin_pattern_set_add(BasinPatternSet *set, BasinPattern *pattern) {
  g_ptr_array_add(set->patterns, pattern);
  for (guint i = 0; i < set->tags->len; i++) {
    const BasinTag *tag = set->tags->pdata[i];
    g_ptr_array_add(tag->values, g_strdup(""));
  }
}

void basin_pattern_set_replace(BasinPatternSet *set, guint index, BasinPattern *pattern) {
  basin_pattern_unref(set->patterns->pdata[index]);
  set->patterns->pdata[index] = pattern;
}

guint basin_pattern_set_count(const BasinPatternSet *set) {
  return set->patterns->len;
}

const BasinPattern *basin_pattern_set_get(const BasinPatternSet *set, guint index) {
  return set->patterns->pdata[index];
}

const BasinPattern *const *basin_pattern_set_get_all(const BasinPatternSet *set) {
  return (const BasinPattern *const *)set->patterns->pdata;
}

int basin_pattern_set_find(const BasinPatternSet *set, const char *name) {
  int found = -1;
  for (guint i = 0; i < set->patterns->len; i++) {
    const char *own = basin_pattern_set_get(set, i)->name;
    if (g_str_equal(own, name))
      return (int)i;
    if (found < 0 && g_ascii_strcasecmp(own, name) == 0)
      found = (int)i;
  }
  return found;
}

const BasinTag *basin_pattern_set_find_tag(const BasinPatternSet *set, const char *name) {
  for (guint i = 0; i < set->tags->len; i++) {
    const BasinTag *tag = set->tags->pdata[i];
    if (g_ascii_strcasecmp(tag->name, name) == 0)
      return tag;
  }
  return NULL;
}

const char *basin_pattern_set_get_tag(const BasinPatternSet *set, guint index, const char *name) {
  const BasinTag *tag = basin_pattern_set_find_tag(set, name);
  return tag ? tag->values->pdata[index] : "";
}

void basin_pattern_set_put_tag(BasinPatternSet *set, guint index, const char *name,
                               const char *value) {
  const BasinTag *tag = basin_pattern_set_find_tag(set, name);
  if (!tag)
    tag = add_tag(set, name, NULL);
  g_autofree char *replaced G_GNUC_UNUSED = tag->values->pdata[index];
  tag->values->pdata[index] = g_strdup(value);
}

const char *basin_pattern_set_get_item(const BasinPatternSet *set, guint index) {
  const char *item = basin_pattern_set_get_tag(set, index, "item");
  return *item ? item : basin_pattern_set_get(set, index)->name;
}

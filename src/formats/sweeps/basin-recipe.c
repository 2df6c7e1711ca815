#include "formats/sweeps/basin-recipe.h"

#include <glib/gi18n.h>

#include "formats/model/basin-model-keys.h"
#include "formats/model/basin-section.h"
#include "formats/workspace/basin-workspace.h"
#include "network/basin-error.h"

#define GROUP "sweep"
#define AT(member) offsetof(BasinRecipe, member)

static const char *const courses[] = {"lesion", "recovery", "progression", NULL};

/* The seed is too wide for these, and is read apart. */
static const BasinKey keys[] = {
    {"model", NULL, BASIN_KEY_TEXT, AT(model)},
    {"patterns", NULL, BASIN_KEY_TEXT, AT(patterns)},
    {"weights", NULL, BASIN_KEY_LIST, AT(weights)},
    {"untrained", NULL, BASIN_KEY_FLAG, AT(untrained)},
    {"networks", NULL, BASIN_KEY_COUNT, AT(plan.networks), 0, G_MAXINT},
    {"set", NULL, BASIN_KEY_LIST, AT(settings)},
    {"task", NULL, BASIN_KEY_TEXT, AT(plan.task)},
    {"by", NULL, BASIN_KEY_TEXT, AT(plan.by)},
    {"damage", NULL, BASIN_KEY_LIST, AT(plan.damage)},
    {"levels", NULL, BASIN_KEY_LIST, AT(plan.levels)},
    {"repeats", NULL, BASIN_KEY_COUNT, AT(plan.repeats), 1, G_MAXINT},
    {"lesions", NULL, BASIN_KEY_LIST, AT(plan.lesions)},
    {"course", NULL, BASIN_KEY_CHOICE, AT(plan.course), .choices = courses},
    {"epochs", NULL, BASIN_KEY_COUNT, AT(plan.epochs), 0, G_MAXINT},
    {"retrain", NULL, BASIN_KEY_LIST, AT(plan.retrain)},
    {"fingerprint", NULL, BASIN_KEY_TEXT, AT(fingerprint)},
};

void basin_recipe_clear(BasinRecipe *recipe) {
  basin_plan_clear(&recipe->plan);
  g_free(recipe->model);
  g_free(recipe->patterns);
  g_strfreev(recipe->weights);
  g_strfreev(recipe->settings);
  g_free(recipe->fingerprint);
  *recipe = (BasinRecipe){0};
}

static char *dup_relative(GFile *folder, const char *path) {
  if (!path || !g_path_is_absolute(path))
    return g_strdup(path);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GString) way_up = g_string_new(NULL);
  for (g_autoptr(GFile) above = g_object_ref(folder); above;) {
    g_autofree char *way_down = g_file_get_relative_path(above, file);
    if (way_down) /* "./" tells a file from a bundled model of the same name. */
      return g_strconcat(way_up->len ? way_up->str : "./", way_down, NULL);
    g_autoptr(GFile) below = g_steal_pointer(&above);
    above = g_file_get_parent(below);
    g_string_append(way_up, "../");
  }
  return g_strdup(path);
}

static void make_absolute(GFile *folder, char **path) {
  if (!*path || !folder)
    return;
  g_autoptr(GFile) file = g_file_resolve_relative_path(folder, *path);
  g_free(*path);
  *path = g_file_get_path(file);
}

GBytes *basin_recipe_write(const BasinRecipe *recipe, GFile *folder) {
  BasinRecipe written = *recipe;
  g_autofree char *model G_GNUC_UNUSED = written.model = dup_relative(folder, recipe->model);
  g_autofree char *patterns G_GNUC_UNUSED = written.patterns =
      dup_relative(folder, recipe->patterns);
  g_auto(GStrv) weights = written.weights = g_strdupv(recipe->weights);
  for (guint i = 0; weights && weights[i]; i++) {
    g_free(weights[i]);
    weights[i] = dup_relative(folder, recipe->weights[i]);
  }
  g_autoptr(GKeyFile) file = g_key_file_new();
  for (const BasinKey *key = keys; key < keys + G_N_ELEMENTS(keys); key++) {
    if (key->type == BASIN_KEY_LIST) {
      GStrv list = G_STRUCT_MEMBER(GStrv, &written, key->offset);
      if (list)
        g_key_file_set_string_list(file, GROUP, key->name, (const char *const *)list,
                                   g_strv_length(list));
      continue;
    }
    g_autofree char *text = basin_key_dup_text(key, &written);
    if (text && *text)
      g_key_file_set_string(file, GROUP, key->name, text);
  }
  g_key_file_set_uint64(file, GROUP, "seed", recipe->plan.seed);
  gsize size = 0;
  char *data = g_key_file_to_data(file, &size, NULL);
  return g_bytes_new_take(data, size);
}

static gboolean read_key(GKeyFile *file, const char *name, BasinRecipe *recipe, GError **error) {
  g_autofree char *text = g_key_file_get_value(file, BASIN_SECTION, name, NULL);
  if (g_str_equal(name, "seed"))
    return g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, G_MAXUINT64, &recipe->plan.seed,
                                      error);
  g_autoptr(GPtrArray) known = g_ptr_array_new();
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    g_ptr_array_add(known, (gpointer)&keys[i]);
  const BasinKey *key = basin_keys_find(known, GROUP, name, error);
  if (!key)
    return FALSE;
  /* GLib 2.74 mishandles its own error for a bad escape. */
  const gboolean is_list = key->type == BASIN_KEY_LIST;
  if (!g_regex_match_simple(is_list ? "^(?:[^\\\\]|\\\\[sntr\\\\;])*+$"
                                    : "^(?:[^\\\\]|\\\\[sntr\\\\])*+$",
                            text, 0, 0))
    return basin_input_fail(error, _("In a recipe, write a backslash as two, or use / in a path."));
  if (!is_list) {
    g_autofree char *value = g_key_file_get_string(file, BASIN_SECTION, name, error);
    return value && basin_key_set(key, recipe, value, error);
  }
  GStrv *list = G_STRUCT_MEMBER_P(recipe, key->offset);
  g_strfreev(*list);
  if (!(*list = g_key_file_get_string_list(file, BASIN_SECTION, name, NULL, error)))
    return FALSE;
  for (char **item = *list; *item; item++)
    g_strstrip(*item);
  if (!**list)
    g_clear_pointer(list, g_strfreev);
  return TRUE;
}

gboolean basin_recipe_read(const BasinSource *source, GFile *folder, BasinRecipe *recipe,
                           GError **error) {
  g_autoptr(GPtrArray) sections = basin_sections_read(source, error);
  if (!sections)
    return FALSE;
  const BasinSection *section = sections->len == 1 ? sections->pdata[0] : NULL;
  if (!section || g_ascii_strcasecmp(section->heading, GROUP) != 0)
    return basin_source_fail(source, 0, error, _("A recipe has one group, headed [sweep]."));
  g_auto(GStrv) names = g_key_file_get_keys(section->keys, BASIN_SECTION, NULL, NULL);
  recipe->plan.seed = 1;
  recipe->plan.repeats = BASIN_USUAL_REPEATS;
  for (char **name = names; *name; name++)
    if (!read_key(section->keys, *name, recipe, error))
      return basin_source_locate(source, basin_section_get_line(section, *name), error);
  g_autoptr(GFile) bundled = recipe->model ? basin_bundled_dup_file(recipe->model) : NULL;
  if (!bundled)
    make_absolute(folder, &recipe->model);
  make_absolute(folder, &recipe->patterns);
  for (char **path = recipe->weights; path && *path; path++)
    make_absolute(folder, path);
  return TRUE;
}

gboolean basin_recipe_load(GFile *file, BasinRecipe *recipe, GError **error) {
  g_autoptr(BasinSource) source = basin_source_load(file, NULL, error);
  g_autoptr(GFile) folder = g_file_get_parent(file);
  if (!source || !basin_recipe_read(source, folder, recipe, error))
    return FALSE;
  return recipe->model || basin_source_fail(source, 0, error, _("The recipe names no model."));
}

static GPtrArray *load_networks(const BasinRecipe *recipe, const BasinModel *model,
                                const BasinWeights *own, GPtrArray *notes, GError **error) {
  g_autoptr(GPtrArray) networks =
      g_ptr_array_new_with_free_func((GDestroyNotify)basin_weights_unref);
  if ((recipe->plan.networks > 0) + (recipe->weights != NULL) + recipe->untrained > 1) {
    basin_usage_fail(error, _("Choose one of --networks, --weights and --untrained."));
    return NULL;
  }
  for (char **path = recipe->weights; path && *path; path++) {
    g_autoptr(GFile) file = g_file_new_for_path(*path);
    BasinWeights *weights = basin_weights_load(file, model, notes, error);
    if (!weights)
      return NULL;
    g_ptr_array_add(networks, weights);
  }
  if (recipe->untrained)
    g_ptr_array_add(networks, basin_weights_new_random(model, recipe->plan.seed));
  else if (own && !recipe->weights)
    g_ptr_array_add(networks, basin_weights_ref(own));
  if (networks->len > 0 || recipe->plan.networks > 0)
    return g_steal_pointer(&networks);
  basin_input_fail(error,
                   _("The model has no weights. Give --weights, or --networks to train some, "
                     "or --untrained."));
  return NULL;
}

static BasinSweep *new_sweep(const BasinRecipe *recipe, GPtrArray *notes, GError **error) {
  g_autoptr(GFile) file = g_path_is_absolute(recipe->model) ? g_file_new_for_path(recipe->model)
                                                            : basin_bundled_dup_file(recipe->model);
  g_autoptr(GFile) patterns = recipe->patterns ? g_file_new_for_path(recipe->patterns) : NULL;
  BasinOverrides overrides = {patterns,
                              recipe->weights || recipe->plan.networks || recipe->untrained};
  g_autoptr(BasinDocument) document = basin_workspace_open(file, &overrides, notes, error);
  if (!document)
    return NULL;
  if (notes && basin_damage_is_active(document->damage))
    g_ptr_array_add(
        notes, g_strdup(_("A sweep starts from the weights, without the workspace’s lesions.")));
  g_autoptr(BasinModel) model = basin_model_copy(document->model);
  for (char **setting = recipe->settings; setting && *setting; setting++)
    if (!basin_model_set_training(model, *setting, error))
      return NULL;
  const BasinWeightSet *own = basin_document_get_weight_set(document);
  g_autoptr(GPtrArray) networks =
      load_networks(recipe, model, own->trained ? own->weights : NULL, notes, error);
  return networks ? basin_sweep_new(model, document->patterns, networks, &recipe->plan, error)
                  : NULL;
}

BasinSweep *basin_recipe_prepare(BasinRecipe *recipe, GPtrArray *notes, GError **error) {
  g_autoptr(BasinSweep) sweep = new_sweep(recipe, notes, error);
  if (!sweep)
    return NULL;
  g_autofree char *fingerprint = basin_sweep_dup_fingerprint(sweep);
  if (!recipe->fingerprint) {
    recipe->fingerprint = g_steal_pointer(&fingerprint);
  } else if (!g_str_equal(fingerprint, recipe->fingerprint)) {
    basin_input_fail(error,
                     _("The recipe, or the model, patterns or weights that it names, changed "
                       "after it ran, so it would give other results. To run it all the same, "
                       "delete its “fingerprint” line."));
    return NULL;
  }
  return g_steal_pointer(&sweep);
}

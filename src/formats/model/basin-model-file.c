#include "formats/model/basin-model-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formats/io/basin-number.h"
#include "formats/model/basin-model-keys.h"
#include "formats/model/basin-section.h"
#include "network/basin-model-check.h"
#include "network/basin-task.h"
#include "recurrent/basin-recurrent.h"

/* The keys of [model] that are about the file rather than the network. */
typedef struct {
  char *format, *kind;
  BasinModelFiles files;
} Header;

enum {
  N_OPENING_KEYS = 2
};

static const BasinKey header_keys[] = {
    {"format", NULL, BASIN_KEY_TEXT, offsetof(Header, format)},
    {"kind", NULL, BASIN_KEY_TEXT, offsetof(Header, kind)},
    {"patterns", NULL, BASIN_KEY_TEXT, offsetof(Header, files.patterns)},
    {"tags", NULL, BASIN_KEY_TEXT, offsetof(Header, files.tags)},
    {"test-patterns", NULL, BASIN_KEY_TEXT, offsetof(Header, files.test_patterns)},
    {"test-tags", NULL, BASIN_KEY_TEXT, offsetof(Header, files.test_tags)},
    {"weights", NULL, BASIN_KEY_TEXT, offsetof(Header, files.weights)},
};

void basin_model_files_clear(BasinModelFiles *files) {
  g_free(files->patterns);
  g_free(files->test_patterns);
  g_free(files->tags);
  g_free(files->test_tags);
  g_free(files->weights);
}

gboolean basin_format_check(const char *format, GError **error) {
  double number;
  if (!basin_number_parse(format, &number) || number < BASIN_FORMAT)
    return basin_input_fail(error, _("“%s” is not a format of Basin’s."), format);
  return number == BASIN_FORMAT ||
         basin_input_fail(error,
                          _("This file is in format %s, from a newer Basin. This version reads "
                            "format %d."),
                          format, BASIN_FORMAT);
}

int basin_model_match_pool(const BasinModel *model, const char *name, GError **error) {
  const int exact = basin_model_find_pool(model, name);
  if (exact >= 0)
    return exact;
  g_autofree const char **names = g_new0(const char *, model->n_pools + 1);
  for (guint i = 0; i < model->n_pools; i++)
    names[i] = model->pools[i].name;
  const int found = basin_words_find(names, name);
  if (found >= 0 || !error)
    return found;
  if (model->n_pools == 0)
    basin_input_fail(error, _("The model has no pools."));
  else
    basin_input_fail(error, _("The model has no pool “%s”. The nearest is “%s”."), name,
                     basin_words_find_nearest(names, name));
  return -1;
}

/* The group that a heading opens, or BASIN_N_GROUPS. `name` is the rest of it. */
static BasinGroup split_heading(const char *heading, const char **name) {
  const gsize length = strcspn(heading, " \t");
  *name = heading + length + strspn(heading + length, " \t");
  BasinGroup group = 0;
  for (; group < BASIN_N_GROUPS; group++) {
    const char *word = basin_group_get_name(group);
    if (strlen(word) == length && g_ascii_strncasecmp(heading, word, length) == 0)
      break;
  }
  return group <= BASIN_GROUP_TRAINING && **name ? BASIN_N_GROUPS : group;
}

/* The sections of one group, in order. */
static GPtrArray *select_sections(const GPtrArray *sections, BasinGroup group) {
  GPtrArray *selected = g_ptr_array_new();
  const char *name;
  for (guint i = 0; sections && i < sections->len; i++)
    if (split_heading(((BasinSection *)sections->pdata[i])->heading, &name) == group)
      g_ptr_array_add(selected, sections->pdata[i]);
  return selected;
}

static GPtrArray *dup_keys(BasinGroup group, const BasinKind *kind) {
  GPtrArray *keys = basin_group_dup_keys(group, kind);
  for (int i = 0; group == BASIN_GROUP_MODEL && i < (int)G_N_ELEMENTS(header_keys); i++)
    g_ptr_array_insert(keys, i < N_OPENING_KEYS ? i : -1, (gpointer)&header_keys[i]);
  return keys;
}

static gboolean is_header_key(const BasinKey *key) {
  for (guint i = 0; i < G_N_ELEMENTS(header_keys); i++)
    if (key == &header_keys[i])
      return TRUE;
  return FALSE;
}

/* "title[de]" if the section has the key in the user's language, and otherwise "title". */
static char *dup_spelling(const BasinSection *section, const BasinKey *key) {
  g_autofree char *locale =
      key->translatable
          ? g_key_file_get_locale_for_key(section->keys, BASIN_SECTION, key->name, NULL)
          : NULL;
  /* Newer GLib gives "C" for the untranslated key. */
  return locale && !g_str_equal(locale, "C") ? g_strdup_printf("%s[%s]", key->name, locale)
                                             : g_strdup(key->name);
}

/* Reading */

typedef struct {
  const BasinSource *source;
  BasinModel *model;
  Header header;
} Reader;

static gboolean read_keys(Reader *reader, const BasinSection *section, BasinGroup group,
                          gpointer object, GError **error) {
  g_autoptr(GPtrArray) keys = dup_keys(group, reader->model->kind);
  g_auto(GStrv) names = g_key_file_get_keys(section->keys, BASIN_SECTION, NULL, NULL);
  for (guint i = 0; names[i]; i++) {
    g_autofree char *name = g_strndup(names[i], strcspn(names[i], "["));
    if (!basin_keys_find(keys, section->heading, name, error))
      return basin_source_locate(reader->source, basin_section_get_line(section, names[i]), error);
  }
  for (guint i = 0; i < keys->len; i++) {
    const BasinKey *key = keys->pdata[i];
    g_autofree char *spelling = dup_spelling(section, key);
    g_autofree char *value = basin_section_dup_value(section, spelling);
    if (!value && key->required)
      return basin_source_fail(reader->source, section->line, error, _("[%s] needs “%s”."),
                               section->heading, key->name);
    if (value && !basin_key_set(key, is_header_key(key) ? &reader->header : object, value, error))
      return basin_source_locate(reader->source, basin_section_get_line(section, spelling), error);
  }
  return TRUE;
}

static BasinBias get_default_bias(BasinRole role) {
  return role == BASIN_ROLE_INPUT ? BASIN_BIAS_NONE : BASIN_BIAS_LEARNED;
}

static gboolean read_pool(Reader *reader, const BasinSection *section, const char *name,
                          GError **error) {
  BasinModel *model = reader->model;
  BasinPool *pool = basin_model_add_pool(model, name, 1, BASIN_ROLE_HIDDEN);
  if (!read_keys(reader, section, BASIN_GROUP_POOL, pool, error))
    return FALSE;
  if (!g_key_file_has_key(section->keys, BASIN_SECTION, "bias", NULL))
    pool->bias = get_default_bias(pool->role);
  return basin_model_check_pool(model, model->n_pools - 1, error) ||
         basin_source_locate(reader->source, section->line, error);
}

static gboolean read_projection(Reader *reader, const BasinSection *section, const char *name,
                                GError **error) {
  BasinModel *model = reader->model;
  g_auto(GStrv) ends = g_strsplit(name, "->", 3);
  if (g_strv_length(ends) != 2)
    return basin_source_fail(reader->source, section->line, error,
                             _("Write this heading as [projection FROM -> TO]."));
  const int from = basin_model_match_pool(model, g_strstrip(ends[0]), error);
  const int to = from < 0 ? -1 : basin_model_match_pool(model, g_strstrip(ends[1]), error);
  if (to < 0)
    return basin_source_locate(reader->source, section->line, error);
  BasinProjection *projection = basin_model_add_projection(model, from, to);
  return read_keys(reader, section, BASIN_GROUP_PROJECTION, projection, error) &&
         (basin_model_check_projection(model, model->n_projections - 1, error) ||
          basin_source_locate(reader->source, section->line, error));
}

static gboolean read_task(Reader *reader, const BasinSection *section, const char *name,
                          GError **error) {
  BasinTask *task = basin_task_new(name);
  g_ptr_array_add(reader->model->tasks, task);
  return read_keys(reader, section, BASIN_GROUP_TASK, task, error) &&
         (basin_model_check_task(reader->model, reader->model->tasks->len - 1, error) ||
          basin_source_locate(reader->source, section->line, error));
}

static gboolean read_section(Reader *reader, const BasinSection *section, guint ordinal,
                             GError **error) {
  const char *name;
  const BasinGroup group = split_heading(section->heading, &name);
  switch (group) {
  case BASIN_GROUP_MODEL:
  case BASIN_GROUP_TRAINING:
    if (ordinal > 0)
      return basin_source_fail(reader->source, section->line, error, _("[%s] stands twice."),
                               section->heading);
    return read_keys(reader, section, group, reader->model, error);
  case BASIN_GROUP_POOL:
    return read_pool(reader, section, name, error);
  case BASIN_GROUP_PROJECTION:
    return read_projection(reader, section, name, error);
  case BASIN_GROUP_TASK:
    return read_task(reader, section, name, error);
  default:
    return basin_source_fail(reader->source, section->line, error,
                             _("[%s] is none of [model], [training], [pool NAME], "
                               "[projection FROM -> TO] and [task NAME]."),
                             section->heading);
  }
}

/* The format comes first, since a newer one may have other groups and kinds. */
static const BasinKindFormat *read_kind(const BasinSource *source, const GPtrArray *sections,
                                        GError **error) {
  g_autoptr(GPtrArray) found = select_sections(sections, BASIN_GROUP_MODEL);
  if (found->len == 0) {
    basin_source_fail(source, 0, error, _("The file has no [model] group."));
    return NULL;
  }
  const BasinSection *section = found->pdata[0];
  g_autofree char *format = basin_section_dup_value(section, "format");
  if (format && !basin_format_check(format, error)) {
    basin_source_locate(source, basin_section_get_line(section, "format"), error);
    return NULL;
  }
  g_autofree char *name = basin_section_dup_value(section, "kind");
  const BasinKindFormat *kind =
      basin_kind_format_find(name ? name : basin_recurrent_kind.name, error);
  if (!kind)
    basin_source_locate(source, basin_section_get_line(section, "kind"), error);
  return kind;
}

static gboolean read_sections(Reader *reader, const GPtrArray *sections, GError **error) {
  /* Unknown headings first: a misspelt one explains what then seems to be missing. */
  for (guint step = 0; step <= BASIN_N_GROUPS; step++) {
    g_autoptr(GPtrArray) found = select_sections(sections, step ? step - 1 : BASIN_N_GROUPS);
    for (guint i = 0; i < found->len; i++)
      if (!read_section(reader, found->pdata[i], i, error))
        return FALSE;
  }
  return TRUE;
}

/* What the file leaves out suits the network's size. */
static void suit_training(BasinModel *model, const GPtrArray *sections) {
  g_autoptr(GPtrArray) found = select_sections(sections, BASIN_GROUP_TRAINING);
  GKeyFile *keys = found->len > 0 ? ((BasinSection *)found->pdata[0])->keys : NULL;
  const BasinTraining suited = basin_model_propose_training(model);
  if (!keys || !g_key_file_has_key(keys, BASIN_SECTION, "learning-rate", NULL))
    model->training.learning_rate = suited.learning_rate;
  if (!keys || !g_key_file_has_key(keys, BASIN_SECTION, "weight-range", NULL))
    model->training.weight_range = suited.weight_range;
}

BasinModel *basin_model_read(const BasinSource *source, BasinModelFiles *files, GError **error) {
  g_autoptr(GPtrArray) sections = basin_sections_read(source, error);
  const BasinKindFormat *format = sections ? read_kind(source, sections, error) : NULL;
  if (!format)
    return NULL;
  g_autoptr(BasinModel) model = basin_model_new(format->kind);
  g_clear_pointer(&model->title, g_free);
  Reader reader = {source, model};
  const gboolean read = read_sections(&reader, sections, error);
  *files = reader.header.files;
  g_free(reader.header.format);
  g_free(reader.header.kind);
  if (!read)
    return NULL;
  if (!model->title)
    model->title = g_path_get_basename(source->name);
  if (model->kind->settles)
    suit_training(model, sections);
  if (basin_model_check(model, error) && (!format->check || format->check(model, error)))
    return g_steal_pointer(&model);
  basin_source_locate(source, 0, error);
  return NULL;
}

/* Writing */

/* What one section describes, and the same with every key at its default. */
typedef struct {
  char *name;
  gconstpointer object, plain;
} Item;

/* The ways of writing a value that differ only in the blanks of a list, or a number's digits. */
static gboolean means_same(const BasinKey *key, const char *written, const char *value) {
  double a, b;
  if (key->type == BASIN_KEY_LIST) {
    const BasinKey alone = {key->name, .type = BASIN_KEY_LIST};
    g_auto(GStrv) items = NULL;
    basin_key_set(&alone, &items, written, NULL);
    g_autofree char *tidy = basin_key_dup_text(&alone, &items);
    return strcmp(tidy, value) == 0;
  }
  return strcmp(written, value) == 0 ||
         (key->type != BASIN_KEY_TEXT && basin_number_parse(written, &a) &&
          basin_number_parse(value, &b) && a == b);
}

static void write_key(BasinSection *section, const BasinKey *key, gconstpointer object,
                      gconstpointer plain) {
  g_autofree char *value = g_strdelimit(basin_key_dup_text(key, object), "\r\n", ' ');
  g_autofree char *usual = plain && !key->required ? basin_key_dup_text(key, plain) : NULL;
  g_autofree char *spelling = dup_spelling(section, key);
  g_autofree char *written = basin_section_dup_value(section, spelling);
  if (!*value)
    g_key_file_remove_key(section->keys, BASIN_SECTION, spelling, NULL);
  else if (written ? !means_same(key, written, value) : g_strcmp0(value, usual) != 0)
    g_key_file_set_value(section->keys, BASIN_SECTION, spelling, value);
}

static gboolean has_name(const BasinSection *section, const char *wanted) {
  const char *name;
  split_heading(section->heading, &name);
  return strcmp(name, wanted) == 0;
}

/* The section of an item's name, or else the one at its place if that seems to be renamed. */
static BasinSection *find_earlier(const GPtrArray *sections, const GArray *items, guint index) {
  for (guint i = 0; i < sections->len; i++)
    if (has_name(sections->pdata[i], g_array_index(items, Item, index).name))
      return sections->pdata[i];
  if (sections->len != items->len)
    return NULL;
  for (guint i = 0; i < items->len; i++)
    if (has_name(sections->pdata[index], g_array_index(items, Item, i).name))
      return NULL;
  return sections->pdata[index];
}

static void clear_item(gpointer item) {
  g_free(((Item *)item)->name);
}

static GArray *list_items(BasinGroup group, const BasinModel *model, const BasinModel *plain,
                          const BasinTask *plain_task) {
  GArray *items = g_array_new(FALSE, FALSE, sizeof(Item));
  g_array_set_clear_func(items, clear_item);
  /* The network's own options are spelled out, so that they outlast a change of defaults. */
  if (group <= BASIN_GROUP_TRAINING)
    g_array_append_vals(items, &(Item){g_strdup(""), model}, 1);
  for (guint i = 0; group == BASIN_GROUP_POOL && i < model->n_pools; i++)
    g_array_append_vals(
        items, &(Item){g_strdup(model->pools[i].name), &model->pools[i], &plain->pools[i]}, 1);
  for (guint i = 0; group == BASIN_GROUP_PROJECTION && i < model->n_projections; i++) {
    const BasinProjection *projection = &model->projections[i];
    char *name = g_strdup_printf("%s -> %s", model->pools[projection->from].name,
                                 model->pools[projection->to].name);
    g_array_append_vals(items, &(Item){name, projection, &plain->projections[i]}, 1);
  }
  for (guint i = 0; group == BASIN_GROUP_TASK && i < model->tasks->len; i++) {
    const BasinTask *task = model->tasks->pdata[i];
    g_array_append_vals(items, &(Item){g_strdup(task->name), task, plain_task}, 1);
  }
  return items;
}

static BasinModel *new_plain_model(const BasinModel *model) {
  BasinModel *plain = basin_model_new(model->kind);
  for (guint i = 0; i < model->n_pools; i++) {
    const BasinPool *pool = &model->pools[i];
    basin_model_add_pool(plain, pool->name, pool->units, BASIN_ROLE_HIDDEN)->bias =
        get_default_bias(pool->role);
  }
  for (guint i = 0; i < model->n_projections; i++)
    basin_model_add_projection(plain, model->projections[i].from, model->projections[i].to);
  return plain;
}

GBytes *basin_model_write(const BasinModel *model, const BasinModelFiles *files, GBytes *earlier) {
  g_autoptr(BasinSource) source = earlier ? basin_source_new("", earlier, NULL) : NULL;
  g_autoptr(GPtrArray) sections = source ? basin_sections_read(source, NULL) : NULL;
  g_autoptr(BasinModel) plain = new_plain_model(model);
  g_autoptr(BasinTask) plain_task = basin_task_new("");
  const Header header = {(char *)G_STRINGIFY(BASIN_FORMAT), (char *)model->kind->name, *files};
  GString *text = g_string_new(NULL);

  for (BasinGroup group = 0; group < BASIN_N_GROUPS; group++) {
    g_autoptr(GPtrArray) keys = dup_keys(group, model->kind);
    g_autoptr(GPtrArray) found = select_sections(sections, group);
    g_autoptr(GArray) items = list_items(group, model, plain, plain_task);
    for (guint i = 0; i < items->len; i++) {
      const Item *item = &g_array_index(items, Item, i);
      g_autoptr(BasinSection) fresh = basin_section_new();
      BasinSection *kept = find_earlier(found, items, i);
      BasinSection *section = kept ? kept : fresh;
      for (guint k = 0; k < keys->len; k++)
        write_key(section, keys->pdata[k], is_header_key(keys->pdata[k]) ? &header : item->object,
                  item->plain);
      g_autofree char *heading = g_strjoin(" ", basin_group_get_name(group), item->name, NULL);
      basin_section_append(text, section, g_strchomp(heading));
    }
  }
  return g_string_free_to_bytes(text);
}

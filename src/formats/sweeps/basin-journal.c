#include "formats/sweeps/basin-journal.h"

#include <glib/gi18n.h>

#define MAGIC "basin-cases-1"

/* A record is this head, the scores, the measures, and a hash of them all. */
typedef struct {
  guint32 number;
  float learned;
} Head;

typedef struct {
  gsize scores, measures, hashed;
} Sizes;

static Sizes measure(const BasinSweep *sweep) {
  gsize answers = (gsize)(sweep->n_levels + 1) * sweep->scorer->cues->len;
  Sizes sizes = {answers * sizeof(BasinScore), answers * sweep->scorer->n_measures * sizeof(float)};
  sizes.hashed = sizeof(Head) + sizes.scores + sizes.measures;
  return sizes;
}

/* A power cut can leave a record at its full length but not yet filled. */
static guint32 hash(const guint8 *record, gsize size) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(record, size);
  return g_bytes_hash(bytes);
}

static void append_case(GByteArray *bytes, const BasinSweep *sweep, guint number) {
  const BasinCase *result = basin_sweep_get_case(sweep, number);
  Sizes sizes = measure(sweep);
  Head head = {number, result->learned};
  g_byte_array_append(bytes, (const guint8 *)&head, sizeof head);
  g_byte_array_append(bytes, (const guint8 *)result->scores, sizes.scores);
  g_byte_array_append(bytes, (const guint8 *)result->measures, sizes.measures);
  guint32 check = hash(bytes->data + bytes->len - sizes.hashed, sizes.hashed);
  g_byte_array_append(bytes, (const guint8 *)&check, sizeof check);
}

GBytes *basin_journal_write_case(const BasinSweep *sweep, guint number) {
  GByteArray *bytes = g_byte_array_new();
  append_case(bytes, sweep, number);
  return g_byte_array_free_to_bytes(bytes);
}

GBytes *basin_journal_write(const BasinSweep *sweep, const char *fingerprint) {
  char *line = g_strdup_printf(MAGIC " %s %s\n", fingerprint, sweep->kernels);
  GByteArray *bytes = g_byte_array_new_take((guint8 *)line, strlen(line));
  for (guint number = 0; number < sweep->n_cases; number++)
    if (basin_sweep_get_case(sweep, number))
      append_case(bytes, sweep, number);
  return g_byte_array_free_to_bytes(bytes);
}

static gboolean read_case(const guint8 *record, Sizes sizes, BasinSweep *sweep) {
  Head head;
  guint32 check;
  memcpy(&head, record, sizeof head);
  memcpy(&check, record + sizes.hashed, sizeof check);
  if (check != hash(record, sizes.hashed) || head.number >= sweep->n_cases)
    return FALSE;
  g_autoptr(BasinCase) result = basin_case_new(sweep);
  result->learned = head.learned;
  memcpy(result->scores, record + sizeof head, sizes.scores);
  memcpy(result->measures, record + sizeof head + sizes.scores, sizes.measures);
  const BasinScorer *scorer = sweep->scorer;
  gint64 n_responses = scorer->choices
                           ? scorer->choices->len
                           : scorer->vocabulary->words->len + scorer->vocabulary->n_symbols;
  for (gsize i = 0; i < sizes.scores / sizeof(BasinScore); i++)
    if (result->scores[i].outcome >= scorer->n_classes || result->scores[i].response < -1 ||
        result->scores[i].response >= n_responses)
      return FALSE;
  basin_sweep_add_case(sweep, head.number, g_steal_pointer(&result));
  return TRUE;
}

gboolean basin_journal_read(const BasinSource *source, const char *fingerprint, BasinSweep *sweep,
                            GError **error) {
  gsize size = 0;
  const guint8 *data = g_bytes_get_data(source->bytes, &size);
  const guint8 *newline = size ? memchr(data, '\n', MIN(size, 256)) : NULL;
  g_autofree char *line = newline ? g_strndup((const char *)data, newline - data) : g_strdup("");
  g_auto(GStrv) words = g_strsplit(line, " ", -1);
  if (!newline || g_strv_length(words) != 3 || !g_str_equal(words[0], MAGIC) ||
      !g_str_is_ascii(line))
    return basin_source_fail(source, 0, error, _("This is not a file of a sweep’s results."));
  if (!g_str_equal(words[1], fingerprint))
    return basin_source_fail(source, 0, error,
                             _("These results are from a different sweep: its options, model, "
                               "patterns or weights do not match."));
  if (basin_sweep_count_done(sweep) > 0 && !g_str_equal(words[2], sweep->kernels))
    return basin_source_fail(source, 0, error,
                             _("These results come from the %s kernels and the others from the %s "
                               "kernels. Run every shard with the same BASIN_KERNELS."),
                             words[2], sweep->kernels);
  Sizes sizes = measure(sweep);
  gsize length = sizes.hashed + sizeof(guint32);
  for (gsize at = newline + 1 - data; size - at >= length && read_case(data + at, sizes, sweep);
       at += length)
    if (!g_str_equal(words[2], sweep->kernels)) {
      g_free(sweep->kernels);
      sweep->kernels = g_strdup(words[2]);
    }
  return TRUE;
}

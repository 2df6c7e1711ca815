#include "formats/weights/basin-mat-frame.h"

#include <glib/gi18n-lib.h>
#include <matio.h>
#include <string.h>

#include "formats/io/basin-source.h"
#include "network/basin-limits.h"

enum {
  HEADER_SIZE = 128,
  TAG_SIZE = 8,
  DEEPEST = 8,
  LONGEST_FIELD_NAME = 256
};

typedef struct {
  const guint8 *at, *end;
  gboolean swapped;
} Cursor;

typedef struct {
  guint32 type;
  Cursor data;
} Element;

static gsize count_bytes(const Cursor *cursor) {
  return cursor->end - cursor->at;
}

static guint32 get_word(const Cursor *cursor, gsize index) {
  guint32 word;
  memcpy(&word, cursor->at + index * sizeof word, sizeof word);
  return cursor->swapped ? GUINT32_SWAP_LE_BE(word) : word;
}

static gboolean take_element(Cursor *cursor, Element *element) {
  if (count_bytes(cursor) < TAG_SIZE)
    return FALSE;
  /* Up to four bytes can share their tag's eight. */
  const guint32 first = get_word(cursor, 0);
  const gboolean is_small = first >> 16 != 0;
  const gsize size = is_small ? first >> 16 : get_word(cursor, 1);
  const guint8 *data = cursor->at + (is_small ? 4 : TAG_SIZE);
  if (size > (is_small ? 4 : (gsize)(cursor->end - data)))
    return FALSE;
  *element = (Element){first & 0xffff, {data, data + size, cursor->swapped}};
  const gsize padded = element->type == MAT_T_COMPRESSED ? size : (size + 7) / 8 * 8;
  cursor->at += MIN(TAG_SIZE + (is_small ? 0 : padded), count_bytes(cursor));
  return TRUE;
}

static gboolean take_typed(Cursor *cursor, guint32 type, gsize least, Element *element) {
  return take_element(cursor, element) && element->type == type &&
         count_bytes(&element->data) >= least;
}

static gboolean take_field_count(Cursor *cursor, guint64 *count) {
  Element length, names;
  if (!take_typed(cursor, MAT_T_INT32, 4, &length) || !take_typed(cursor, MAT_T_INT8, 0, &names))
    return FALSE;
  const guint32 each = get_word(&length.data, 0);
  if (each == 0 || each > LONGEST_FIELD_NAME)
    return FALSE;
  *count = count_bytes(&names.data) / each;
  return count_bytes(&names.data) % each == 0;
}

static gboolean holds_values(Cursor cursor, guint class, guint64 cells) {
  Element values;
  if (!take_element(&cursor, &values))
    return cells == 0 && count_bytes(&cursor) == 0;
  const gsize size = count_bytes(&values.data), each = Mat_SizeOf(values.type);
  if (values.type == MAT_T_UTF8)
    return class == MAT_C_CHAR && size >= cells;
  return each > 0 && size == cells * each && (class == MAT_C_CHAR || values.type <= MAT_T_UINT64);
}

/* Only real numbers, text, structs and cells pass. */
static gboolean is_sound_array(Cursor cursor, guint depth) {
  Element flags, dimensions, name, child;
  if (count_bytes(&cursor) == 0)
    return TRUE;
  if (depth > DEEPEST || !take_typed(&cursor, MAT_T_UINT32, 8, &flags) ||
      count_bytes(&flags.data) != 8 || !take_typed(&cursor, MAT_T_INT32, 8, &dimensions) ||
      count_bytes(&dimensions.data) != 8 || !take_typed(&cursor, MAT_T_INT8, 0, &name))
    return FALSE;
  const guint class = get_word(&flags.data, 0) & 0xff;
  const guint64 cells = (guint64)get_word(&dimensions.data, 0) * get_word(&dimensions.data, 1);
  if (cells > count_bytes(&cursor) || get_word(&flags.data, 0) & MAT_F_COMPLEX)
    return FALSE;
  if (class == MAT_C_CHAR || (class >= MAT_C_DOUBLE && class <= MAT_C_UINT64))
    return holds_values(cursor, class, cells);

  guint64 fields = 1;
  if (class != MAT_C_CELL && (class != MAT_C_STRUCT || !take_field_count(&cursor, &fields)))
    return FALSE;
  for (guint64 i = 0; i < cells * fields; i++)
    if (!take_typed(&cursor, MAT_T_MATRIX, 0, &child) || !is_sound_array(child.data, depth + 1))
      return FALSE;
  return count_bytes(&cursor) == 0;
}

static gboolean is_named(Cursor array, const char *const *wanted) {
  Element element = {0};
  for (guint i = 0; i < 3; i++)
    if (!take_element(&array, &element))
      return FALSE;
  g_autofree char *name = g_strndup((const char *)element.data.at, count_bytes(&element.data));
  return g_strv_contains(wanted, name);
}

static gboolean fail_damaged(GError **error) {
  return basin_input_fail(error, _("The MAT file is cut short or damaged."));
}

static gboolean copy_variable(Cursor *cursor, const char *const *wanted, GByteArray *plain,
                              GError **error) {
  const guint8 *start = cursor->at;
  Element array;
  if (!take_typed(cursor, MAT_T_MATRIX, 0, &array))
    return fail_damaged(error);
  if (!is_named(array.data, wanted))
    return TRUE;
  if (!is_sound_array(array.data, 0))
    return basin_input_fail(error, _("The MAT file is damaged, or holds weights that are not "
                                     "full matrices of real numbers."));
  g_byte_array_append(plain, start, cursor->at - start);
  return TRUE;
}

GBytes *basin_mat_unpack(GBytes *file, const char *const *wanted, GError **error) {
  gsize size;
  const guint8 *data = g_bytes_get_data(file, &size);
  if (size < HEADER_SIZE) {
    fail_damaged(error);
    return NULL;
  }
  const gboolean little = data[HEADER_SIZE - 2] == 'I';
  if (memcmp(data + HEADER_SIZE - 4, little ? "\0\1IM" : "\1\0MI", 4) != 0) {
    basin_input_fail(error, _("This version of MAT file cannot be read. Save it with “-v7”."));
    return NULL;
  }
  g_autoptr(GByteArray) plain = g_byte_array_append(g_byte_array_new(), data, HEADER_SIZE);
  Cursor cursor = {data + HEADER_SIZE, data + size, little != (G_BYTE_ORDER == G_LITTLE_ENDIAN)};
  for (gsize room = BASIN_MAX_FILE_BYTES - size; count_bytes(&cursor) > 0;) {
    Cursor next = cursor;
    Element packed;
    if (!take_typed(&next, MAT_T_COMPRESSED, 1, &packed)) {
      if (!copy_variable(&cursor, wanted, plain, error))
        return NULL;
      continue;
    }
    g_autoptr(GBytes) slice = g_bytes_new_static(packed.data.at, count_bytes(&packed.data));
    g_autoptr(GBytes) bytes =
        basin_bytes_inflate(slice, G_ZLIB_COMPRESSOR_FORMAT_ZLIB, room, error);
    if (!bytes)
      return NULL;
    const guint8 *start = g_bytes_get_data(bytes, &size);
    if (!copy_variable(&(Cursor){start, start + size, cursor.swapped}, wanted, plain, error))
      return NULL;
    room -= size;
    cursor = next;
  }
  return g_byte_array_free_to_bytes(g_steal_pointer(&plain));
}

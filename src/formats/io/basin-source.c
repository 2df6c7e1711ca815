#include "formats/io/basin-source.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "network/basin-error.h"
#include "network/basin-limits.h"

#define GZIP_MAGIC "\x1f\x8b"

enum {
  BLOCK = 1 << 20,
  UNQUESTIONED_BYTES = 100 * 1000 * 1000, /* unpacked whatever size a gzip file states */
};

BasinSource *basin_source_new(const char *name, GBytes *bytes, GPtrArray *notes) {
  BasinSource *source = g_new(BasinSource, 1);
  *source = (BasinSource){g_strdup(name), g_bytes_ref(bytes), notes};
  return source;
}

void basin_source_free(BasinSource *source) {
  g_free(source->name);
  g_bytes_unref(source->bytes);
  g_free(source);
}

GFile *basin_file_dup_neighbour(GFile *file, const char *path) {
  g_autoptr(GFile) folder = g_file_get_parent(file);
  return g_file_resolve_relative_path(folder, path);
}

GHashTable *basin_file_table_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static void fail_too_large(GError **error) {
  g_autofree char *limit = g_format_size(BASIN_MAX_FILE_BYTES);
  g_set_error(error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE, _("The contents pass the limit of %s."),
              limit);
}

/* The array holds at least a block, which adds up when many small files are kept. */
static GBytes *steal_trimmed(GByteArray *contents) {
  gsize length;
  guint8 *data = g_byte_array_steal(contents, &length);
  return g_bytes_new_take(g_realloc(data, MAX(length, 1)), length);
}

static GBytes *read_stream(GInputStream *stream, gsize expected, GError **error) {
  g_autoptr(GByteArray) contents = g_byte_array_sized_new(expected + BLOCK);
  for (gssize count = 1; count > 0;) {
    const guint length = contents->len;
    g_byte_array_set_size(contents, length + BLOCK);
    count = g_input_stream_read(stream, contents->data + length, BLOCK, NULL, error);
    if (count < 0)
      return NULL;
    g_byte_array_set_size(contents, length + count);
    if (contents->len > BASIN_MAX_FILE_BYTES) {
      fail_too_large(error);
      return NULL;
    }
  }
  return steal_trimmed(contents);
}

GBytes *basin_bytes_inflate(GBytes *packed, GZlibCompressorFormat format, gsize limit,
                            GError **error) {
  g_autoptr(GZlibDecompressor) inflater = g_zlib_decompressor_new(format);
  g_autoptr(GByteArray) contents = g_byte_array_new();
  gsize left;
  const char *next = g_bytes_get_data(packed, &left);
  for (;;) {
    const guint length = contents->len;
    gsize read, written;
    g_byte_array_set_size(contents, length + BLOCK);
    const GConverterResult result =
        g_converter_convert(G_CONVERTER(inflater), next, left, contents->data + length, BLOCK,
                            G_CONVERTER_INPUT_AT_END, &read, &written, NULL);
    if (result == G_CONVERTER_ERROR) {
      basin_input_fail(error, _("The compressed data is cut short or damaged."));
      return NULL;
    }
    g_byte_array_set_size(contents, length + written);
    if (contents->len > limit) {
      fail_too_large(error);
      return NULL;
    }
    next += read;
    left -= read;
    if (result != G_CONVERTER_FINISHED)
      continue;
    /* A gzip file may be several joined together. */
    if (left < 2 || memcmp(next, GZIP_MAGIC, 2) != 0)
      return steal_trimmed(contents);
    g_converter_reset(G_CONVERTER(inflater));
  }
}

/* A gzip file ends with its unpacked size, modulo 2^32, so one that is too large is known early. */
static GBytes *gunzip(GBytes *packed, GError **error) {
  gsize size;
  const char *data = g_bytes_get_data(packed, &size);
  guint32 stated = 0;
  if (size >= sizeof stated)
    memcpy(&stated, data + size - sizeof stated, sizeof stated);
  stated = GUINT32_FROM_LE(stated);
  const gsize trusted = stated <= BASIN_MAX_FILE_BYTES ? stated : 0;
  GBytes *bytes = basin_bytes_inflate(packed, G_ZLIB_COMPRESSOR_FORMAT_GZIP,
                                      MAX(trusted, UNQUESTIONED_BYTES), error);
  if (g_error_matches(*error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE)) {
    g_autofree char *limit = g_format_size(BASIN_MAX_FILE_BYTES);
    g_clear_error(error);
    g_set_error(error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE,
                _("The contents pass the limit of %s, or the size that the compressed file states. "
                  "If they are within the limit, unpack the file first."),
                limit);
  }
  return bytes;
}

static GBytes *read_file(GFile *file, GError **error) {
  g_autofree char *name = g_file_get_basename(file);
  if (g_regex_match_simple("\\.(xls[xmb]?|ods|numbers)$", name, G_REGEX_CASELESS | G_REGEX_RAW,
                           0)) {
    basin_input_fail(error, _("Basin cannot read a spreadsheet’s own format. Save the sheet as "
                              "CSV, with the UTF-8 encoding."));
    return NULL;
  }
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
  if (!stream)
    return NULL;
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  const goffset size = info ? g_file_info_get_size(info) : 0;
  if (size > BASIN_MAX_FILE_BYTES) {
    fail_too_large(error);
    return NULL;
  }
  return read_stream(G_INPUT_STREAM(stream), size, error);
}

BasinSource *basin_source_load(GFile *file, GPtrArray *notes, GError **error) {
  g_autoptr(BasinSource) source = g_new(BasinSource, 1);
  g_autoptr(GError) cause = NULL;
  *source = (BasinSource){g_file_get_parse_name(file), read_file(file, &cause), notes};
  if (source->bytes && basin_source_starts_with(source, GZIP_MAGIC, 2)) {
    g_autoptr(GBytes) packed = source->bytes;
    source->bytes = gunzip(packed, &cause);
  }
  if (!cause)
    return g_steal_pointer(&source);

  /* GIO's own messages name the file. */
  if (cause->domain == BASIN_ERROR)
    basin_source_locate(source, 0, &cause);
  g_propagate_error(error, g_steal_pointer(&cause));
  return NULL;
}

gboolean basin_source_starts_with(const BasinSource *source, const void *magic, gsize length) {
  gsize size;
  const void *data = g_bytes_get_data(source->bytes, &size);
  return size >= length && memcmp(data, magic, length) == 0;
}

static char *dup_located(const BasinSource *source, guint line, const char *message) {
  if (line == 0)
    return g_strdup_printf("%s: %s", source->name, message);
  /* Translators: a file's name, a line number and a sentence. */
  return g_strdup_printf(_("%s, line %u: %s"), source->name, line, message);
}

gboolean basin_source_locate(const BasinSource *source, guint line, GError **error) {
  if (error && *error) {
    g_autofree char *cause = (*error)->message;
    (*error)->message = dup_located(source, line, cause);
  }
  return FALSE;
}

gboolean basin_source_fail(const BasinSource *source, guint line, GError **error,
                           const char *format, ...) {
  if (!error)
    return FALSE;
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(BASIN_ERROR, BASIN_ERROR_INPUT, format, arguments));
  va_end(arguments);
  return basin_source_locate(source, line, error);
}

void basin_source_note(const BasinSource *source, guint line, const char *format, ...) {
  if (!source->notes)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(source->notes, dup_located(source, line, message));
}

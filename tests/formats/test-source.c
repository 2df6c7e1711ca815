#include "formats/io/basin-source.h"
#include "network/basin-error.h"
#include "support/basin-test-cli.h"

enum {
  MEGABYTE = 1000 * 1000
};

static void append_member(GByteArray *file, const void *contents, gsize size) {
  g_autoptr(GZlibCompressor) packer = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autofree guint8 *packed = g_malloc(MEGABYTE);
  gsize read, written;
  g_assert_cmpint(g_converter_convert(G_CONVERTER(packer), contents, size, packed, MEGABYTE,
                                      G_CONVERTER_INPUT_AT_END, &read, &written, NULL),
                  ==, G_CONVERTER_FINISHED);
  g_byte_array_append(file, packed, written);
}

static BasinSource *load(const GByteArray *contents, GError **error) {
  g_autoptr(GFile) file = g_file_new_build_filename(basin_test_get_folder(), "packed.gz", NULL);
  g_assert_true(g_file_set_contents_full(g_file_peek_path(file), (const char *)contents->data,
                                         contents->len, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return basin_source_load(file, NULL, error);
}

static void test_reads_every_member(void) {
  g_autoptr(GByteArray) file = g_byte_array_new();
  append_member(file, "one ", 4);
  append_member(file, "two", 3);
  append_member(file, "", 0);
  g_byte_array_append(file, (const guint8[]){0, 0, 0}, 3);
  g_autoptr(BasinSource) source = load(file, NULL);
  g_assert_cmpmem(g_bytes_get_data(source->bytes, NULL), g_bytes_get_size(source->bytes), "one two",
                  7);
}

static void test_refuses_what_is_cut_short(void) {
  g_autoptr(GByteArray) file = g_byte_array_new();
  append_member(file, "one ", 4);
  append_member(file, "two", 3);
  g_byte_array_set_size(file, file->len - 5);
  g_autoptr(GError) error = NULL;
  g_assert_null(load(file, &error));
  g_assert_error(error, BASIN_ERROR, BASIN_ERROR_INPUT);
}

static void test_trusts_the_stated_size(void) {
  const gsize size = (gsize)110 * MEGABYTE;
  g_autofree char *zeros = g_malloc0(size);
  g_autoptr(GByteArray) file = g_byte_array_new();
  append_member(file, zeros, size);
  g_autoptr(BasinSource) source = load(file, NULL);
  g_assert_cmpuint(g_bytes_get_size(source->bytes), ==, size);

  /* Now it says 4 GB, which must be refused before the lie is found out at the end. */
  file->data[file->len - 1] = 0xf0;
  g_autoptr(GError) error = NULL;
  g_assert_null(load(file, &error));
  g_assert_error(error, BASIN_ERROR, BASIN_ERROR_TOO_LARGE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/source/reads-every-member", test_reads_every_member);
  g_test_add_func("/source/refuses-what-is-cut-short", test_refuses_what_is_cut_short);
  g_test_add_func("/source/trusts-the-stated-size", test_trusts_the_stated_size);
  return g_test_run();
}

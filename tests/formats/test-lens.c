#include <string.h>

#include "formats/basin-format-samples.h"

static void test_syntax(void) {
  static const char *const cases[][2] = {
      {"I:1 0.5 T:0 - 1;", "0\nH> 1 1 in 1 0.5\nT 1 1 out 0 -1 1\nend\n"},
      {"# note\nmax:4 grace:3 defT:NaN;\nname:{a b} freq:2\nI:(in 1) 1 T:(1) 0.5;",
       "a b\nfrequency 2\nH> 1 4 in 0 1\nT 4 1 out -1 0.5 -1\nend\n"},
      {"actT:0.75 i:* t:0-1 {out 0.25} 2;", "0\nH> 1 1 in 1 1\nT 1 1 out 0.75 0.75 0.25\nend\n"},
      {"actI:0.5 b:1;", "0\nH> 1 1 in 0 0.5\nT 1 1 out 0 0.5 0\nend\n"},
      {";;b:1;",
       "0\nH> 1 1 in 0 0\nT 1 1 out 0 0 0\nend\n\n1\nH> 1 1 in 0 1\nT 1 1 out 0 1 0\nend\n"},
      {"defI:- defT:- 2 I:1 0 I:0 1 T:{-}* T:1;",
       "0\nH> 1 1 in 1 0\nH> 2 1 in 0 1\nT 2 1 out 1 -1 -1\nend\n"},
      {"defI:- defT:- 4 [0 2 max:0.5] I:1 I:0 T:1;",
       "0\nH> 1 0.5 in 1 -\nT 1 0.5 out 1 -1 -1\nH> 2.5 0.5 in 1 -\nT 2.5 0.5 out 1 -1 -1\n"
       "H> 3 1 in 0 -\nend\n"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(BasinPatternSet) set = sample_read_patterns("e.ex", cases[i][0], NULL, &error);
    g_assert_no_error(error);
    assert_patterns_are(NULL, set, cases[i][1]);
  }
}

static void test_departures_are_named(void) {
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(BasinPatternSet) set = sample_read_patterns(
      "e.ex", "min:1 max:9;\nproc:{if {1} {puts \"a;b\"}}\nI:1 1 T:{-}*;", notes, NULL);
  assert_patterns_are(NULL, set, "0\nH> 1 4 in 1 1\nend\n");
  assert_noted(notes, "e.ex, line 2: Basin runs no Tcl, so 1 “proc:” is left out");
  assert_noted(notes, "“min:” has no effect");
  assert_noted(notes, "cuts off 1 example");
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"I:1 0\nT:1 0 0 1;", "line 2: These values need 4 units, but there are 3"},
      {"I:(out) 1;", "“out” allows no inputs"},
      {"i:{nowhere} 1;", "no pool “nowhere”"},
      {"I:1 0 T:1", "the file ends"},
      {"I:1 0 I:0 1;", "There is no event 1"},
      {"I:1 x;", "but found “x;”"},
      {"99999999999 I:1;", "too many events"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(sample_read_patterns("e.ex", cases[i][0], NULL, &error));
    basin_test_expect_error(&error, cases[i][1]);
  }
}

/* Words such as i4, f0.5, b1 and sname: an integer, a float, a byte and a string. */
static GBytes *assemble(const char *recipe) {
  GByteArray *bytes = g_byte_array_new();
  g_auto(GStrv) words = g_strsplit(recipe, " ", -1);
  for (GStrv word = words; *word; word++) {
    const char *value = *word + 1;
    const float real = g_ascii_strtod(value, NULL);
    guint32 bits = g_ascii_strtoll(value, NULL, 0);
    if (**word == 'f')
      memcpy(&bits, &real, sizeof bits);
    if (**word == 's')
      g_byte_array_append(bytes, (const guint8 *)value, strlen(value) + 1);
    for (int shift = **word == 'b' ? 0 : 24; **word != 's' && shift >= 0; shift -= 8)
      g_byte_array_append(bytes, &(guint8){bits >> shift}, 1);
  }
  return g_byte_array_free_to_bytes(bytes);
}

static void test_binary_examples(void) {
  g_autoptr(BasinModel) model = sample_read_model(SMALL_MODEL, NULL);
  g_autoptr(GBytes) bytes = assemble("i0xaaaaaaaa i4 s f1 f0 f0 f0 f1 fnan f1 i1 scat s f2 i2 "
                                     "i1 i1 s f3 fnan f1 f0 f1 f0 f1 "
                                     "i1 i2 i0 i-1 i1 sin i1 b0 i1 f0.5 b0 "
                                     "i1 i1 i1 i1 s i2 b1 f0.25 i1 i-2");
  g_autoptr(BasinSource) source = basin_source_new("e.bex", bytes, NULL);
  g_autoptr(BasinPatternSet) set = basin_patterns_read(source, model, NULL);
  assert_patterns_are(
      model, set,
      "cat\nfrequency 2\nH> 1 1 in 0 0.5\nH> 2 3 in 0 0.5\nT 3 2 out 0 0.25 0.25\nend\n");
  for (gsize size = 4; size < g_bytes_get_size(bytes); size++) {
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(bytes, 0, size);
    g_autoptr(BasinSource) cut = basin_source_new("e.bex", start, NULL);
    g_assert_null(basin_patterns_read(cut, model, NULL));
  }
}

static void test_weights(void) {
  static const char text[] = "1431655766\n9\n1\n0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n";
  g_autoptr(BasinModel) model = sample_read_model(SMALL_MODEL, NULL);
  g_autoptr(GBytes) binary =
      assemble("i1431655766 i9 i2 i0 f1 f0 f2 f0 f3 f0 f4 f0 f5 f0 f6 f0 f7 f0 f8 f0 f9 f0");
  g_autoptr(GBytes) plain = g_bytes_new_static(text, strlen(text));
  for (guint i = 0; i < 2; i++) {
    GBytes *bytes = i ? binary : plain;
    g_autoptr(BasinSource) source = basin_source_new("w.wt", bytes, NULL);
    g_autoptr(BasinWeights) weights = basin_weights_read(source, model, NULL);
    g_assert_cmpmem(weights->pools[1].bias, 12, ((float[]){1, 4, 7}), 12);
    g_assert_cmpmem(weights->projections[0].values, 24, ((float[]){2, 5, 8, 3, 6, 9}), 24);

    g_autoptr(GBytes) start = g_bytes_new_from_bytes(bytes, 0, g_bytes_get_size(bytes) - 4);
    g_autoptr(BasinSource) cut = basin_source_new("w.wt", start, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(basin_weights_read(cut, model, &error));
    basin_test_expect_error(&error, "cut short");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lens/syntax", test_syntax);
  g_test_add_func("/lens/departures-are-named", test_departures_are_named);
  g_test_add_func("/lens/refusals", test_refusals);
  g_test_add_func("/lens/binary-examples", test_binary_examples);
  g_test_add_func("/lens/weights", test_weights);
  return g_test_run();
}

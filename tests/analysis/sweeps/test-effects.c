/* The effects that docs/models.md reports, each over 20 networks trained from seeds 1 to 20. An
 * effect holds if the 95% interval of its paired difference lies above zero. */
#include "support/basin-test-bundled.h"

#define NETWORKS 20

typedef struct {
  BasinProject *project;
  GPtrArray *networks;
} Cohort;

static void clear_cohort(Cohort *cohort) {
  basin_project_free(cohort->project);
  g_ptr_array_unref(cohort->networks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cohort, clear_cohort)

static Cohort train(const char *name) {
  Cohort cohort = {basin_test_open_bundled(name),
                   g_ptr_array_new_with_free_func((GDestroyNotify)basin_weights_unref)};
  BasinPlan plan = {NULL, BASIN_LIST("sever"), BASIN_LIST("0:0:1"), 1, NETWORKS, 1};
  g_autoptr(BasinSummary) summary = basin_test_sweep(cohort.project, NULL, &plan);
  g_assert_cmpuint(summary->n_failed, ==, 0);
  for (guint i = 0; i < NETWORKS; i++)
    g_ptr_array_add(cohort.networks, basin_weights_ref(basin_sweep_get_network(summary->sweep, i)));
  return cohort;
}

static BasinSummary *sweep(const Cohort *cohort, const char *task, const char *damage,
                           const char *levels, const char *by) {
  BasinPlan plan = {(char *)task, BASIN_LIST(damage), BASIN_LIST(levels),
                    10,           .seed = 1,          .by = (char *)by};
  return basin_test_sweep(cohort->project, cohort->networks, &plan);
}

static BasinSummary *sever(const Cohort *cohort, const char *task) {
  return sweep(cohort, task, "sever", "0:0.5:11", "domain");
}

typedef struct {
  double of[NETWORKS];
} Rates;

/* Each network's mean over its lesions and the levels from `first` on. */
static Rates get_rates_from(const BasinSummary *summary, const char *group, const char *outcome,
                            guint first) {
  const BasinSweep *sweep = summary->sweep;
  BasinCurve curve = basin_test_find_curve(summary, group, outcome);
  Rates rates = {{0}};
  for (guint number = 0; number < sweep->n_cases; number++)
    for (guint level = first; level < sweep->n_levels; level++)
      rates.of[number / sweep->plan.repeats] +=
          basin_sweep_get_case(sweep, number)
              ->means[(level * (summary->all + 1) + curve.group) * sweep->scorer->outcomes->len +
                      curve.outcome] /
          (sweep->plan.repeats * (sweep->n_levels - first));
  return rates;
}

static Rates get_rates(const BasinSummary *summary, const char *group, const char *outcome) {
  return get_rates_from(summary, group, outcome, 1);
}

static BasinEstimate compare(const char *claim, Rates more, Rates less) {
  double means[] = {basin_estimate_mean(more.of, NETWORKS).mean,
                    basin_estimate_mean(less.of, NETWORKS).mean};
  for (guint i = 0; i < NETWORKS; i++)
    more.of[i] -= less.of[i];
  BasinEstimate difference = basin_estimate_mean(more.of, NETWORKS);
  g_test_message("%s: %.2f%% against %.2f%%, difference %.2f to %.2f", claim, 100 * means[0],
                 100 * means[1], 100 * difference.low, 100 * difference.high);
  return difference;
}

static void holds(const char *claim, Rates more, Rates less) {
  if (!(compare(claim, more, less).low > 0))
    g_test_fail_printf("%s", claim);
}

static void check_naming(const Cohort *cohort) {
  g_autoptr(BasinSummary) naming = sever(cohort, "naming");
  Rates late = get_rates_from(naming, NULL, "correct", 8);
  holds("naming falls", get_rates(naming, NULL, "correct"), late);
  Rates omissions = get_rates_from(naming, NULL, "omission", 8), others;
  for (guint i = 0; i < NETWORKS; i++)
    others.of[i] = 1 - omissions.of[i];
  holds("omissions dominate late", omissions, others);
  Rates cross = get_rates(naming, NULL, "cross-domain");
  holds("semantic over cross-domain", get_rates(naming, NULL, "semantic"), cross);
  holds("superordinate over cross-domain", get_rates(naming, NULL, "superordinate"), cross);
}

static void check_sorting(const Cohort *cohort, const char *general_task,
                          const char *specific_task) {
  g_autoptr(BasinSummary) general = sever(cohort, general_task);
  g_autoptr(BasinSummary) specific = sever(cohort, specific_task);
  g_test_message("%s", general_task);
  holds("general over specific, animals", get_rates(general, "animal", "correct"),
        get_rates(specific, "animal", "correct"));
  holds("general over specific, artefacts", get_rates(general, "artefact", "correct"),
        get_rates(specific, "artefact", "correct"));
  compare("specific over general, fruit", get_rates(specific, "fruit", "correct"),
          get_rates(general, "fruit", "correct"));
}

static void check_matching(const Cohort *cohort) {
  g_autoptr(BasinSummary) close = sever(cohort, "matching-close");
  g_autoptr(BasinSummary) distant = sever(cohort, "matching-distant");
  g_autoptr(BasinSummary) unrelated = sever(cohort, "matching-unrelated");
  Rates worst = get_rates(close, NULL, "correct");
  holds("distant over close", get_rates(distant, NULL, "correct"), worst);
  holds("unrelated over close", get_rates(unrelated, NULL, "correct"), worst);
  compare("unrelated over close, animals", get_rates(unrelated, "animal", "correct"),
          get_rates(close, "animal", "correct"));
}

static void check_drawing(const Cohort *cohort) {
  g_autoptr(BasinSummary) drawing = sever(cohort, "drawing");
  g_autoptr(BasinSummary) copy = sever(cohort, "delayed-copy");
  Rates distinctive = get_rates(drawing, NULL, "omitted-distinctive");
  holds("distinctive go before the category's", distinctive,
        get_rates(drawing, NULL, "omitted-category"));
  holds("distinctive go before the domain's", distinctive,
        get_rates(drawing, NULL, "omitted-domain"));
  holds("drawing omits more than copying", get_rates(drawing, NULL, "omitted"),
        get_rates(copy, NULL, "omitted"));
  holds("animals draw more intrusions", get_rates(drawing, "animal", "intruded"),
        get_rates(drawing, "artefact", "intruded"));
}

static void test_semantic(void) {
  g_auto(Cohort) cohort = train("semantic");
  check_naming(&cohort);
  check_sorting(&cohort, "sorting-pictures-general", "sorting-pictures-specific");
  check_sorting(&cohort, "sorting-words-general", "sorting-words-specific");
  check_matching(&cohort);
  check_drawing(&cohort);
}

/* The reading task's outcomes. Errors that are visual and then semantic count among the others. */
enum {
  MIXED = 1,
  VISUAL,
  SEMANTIC,
  OTHER,
  OMISSION = 6,
};

/* How many pairs of words stand in each relation, from their spellings and categories. */
static void count_chances(const BasinPatternSet *words, double *chances) {
  for (guint a = 0; a < basin_pattern_set_count(words); a++)
    for (guint b = 0; b < a; b++) {
      gboolean visual = FALSE;
      for (const char *x = basin_pattern_set_get_item(words, a),
                      *y = basin_pattern_set_get_item(words, b);
           *x && *y; x++, y++)
        visual |= *x == *y;
      gboolean semantic = g_str_equal(basin_pattern_set_get_tag(words, a, "category"),
                                      basin_pattern_set_get_tag(words, b, "category"));
      chances[visual ? (semantic ? MIXED : VISUAL) : semantic ? SEMANTIC : OTHER]++;
    }
}

/* Over the lesions that leave 15% to 85% correct. */
static void count_errors(const BasinSweep *sweep, Rates *rates) {
  for (guint number = 0; number < sweep->n_cases; number++)
    for (guint level = 0; level < sweep->n_levels; level++) {
      const double *shares =
          basin_sweep_get_case(sweep, number)->means + level * sweep->scorer->outcomes->len;
      for (guint outcome = MIXED; shares[0] >= 0.15 && shares[0] <= 0.85 && outcome < OMISSION;
           outcome++)
        rates[MIN(outcome, OTHER)].of[number / sweep->plan.repeats] += shares[outcome];
    }
}

static void test_dyslexia(void) {
  g_auto(Cohort) cohort = train("dyslexia");
  double chances[OTHER + 1] = {0};
  count_chances(cohort.project->patterns, chances);
  const char *places[] = {"sever@letters:intermediate", "sever@intermediate:meaning",
                          "sever@meaning:clean-up", "sever@clean-up:meaning"};
  for (guint place = 0; place < G_N_ELEMENTS(places); place++) {
    g_autoptr(BasinSummary) summary = sweep(&cohort, "reading", places[place], "0:1:21", NULL);
    Rates rates[OTHER + 1] = {{{0}}};
    count_errors(summary->sweep, rates);
    for (guint outcome = MIXED; outcome < OTHER; outcome++) {
      Rates by_chance = rates[OTHER];
      for (guint i = 0; i < NETWORKS; i++)
        by_chance.of[i] *= chances[outcome] / chances[OTHER];
      g_autofree char *claim =
          g_strdup_printf("%s, %s at %.1f times chance", places[place],
                          (char *)summary->sweep->scorer->outcomes->pdata[outcome],
                          basin_estimate_mean(rates[outcome].of, NETWORKS).mean /
                              basin_estimate_mean(by_chance.of, NETWORKS).mean);
      holds(claim, rates[outcome], by_chance);
    }
  }
}

static void test_categories(void) {
  g_auto(Cohort) cohort = train("categories");
  g_autoptr(BasinSummary) visual = sweep(&cohort, "naming", "ablate@visual", "0:1:11", "domain");
  g_autoptr(BasinSummary) functional =
      sweep(&cohort, "naming", "ablate@functional", "0:1:11", "domain");
  g_autoptr(BasinSummary) knowledge =
      sweep(&cohort, "functional-knowledge", "ablate@visual", "0:1:11", "domain");
  holds("visual damage spares the non-living", get_rates(visual, "non-living", "correct"),
        get_rates(visual, "living", "correct"));
  holds("functional damage spares the living", get_rates(functional, "living", "correct"),
        get_rates(functional, "non-living", "correct"));
  holds("visual damage costs the living their functions", get_rates(knowledge, "living", "omitted"),
        get_rates(knowledge, "non-living", "omitted"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/effects/categories", test_categories);
  g_test_add_func("/effects/dyslexia", test_dyslexia);
  g_test_add_func("/effects/semantic", test_semantic);
  return g_test_run();
}

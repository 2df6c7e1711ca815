#include <glib/gi18n.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "cli/basin-command.h"
#include "figures/memory/basin-memory-figures.h"
#include "formats/io/basin-number.h"
#include "formats/io/basin-save.h"

/* With ten neurons each, more could not be numbered; far fewer fill a computer's memory. */
#define MOST_SYMBOLS 400000000
#define MOST_UNITS 1000000
#define MOST_PROBES 10000000

typedef struct {
  char *memory, *symbols, *dimensions, *noise, *probes, *hidden, *decoders, *threshold, *figure;
  gboolean inhibition, latency;
} Request;

static void request_clear(Request *request) {
  char *const texts[] = {request->memory,   request->symbols,   request->dimensions,
                         request->noise,    request->probes,    request->hidden,
                         request->decoders, request->threshold, request->figure};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static gboolean parse_count(const char *option, const char *text, guint least, guint most,
                            guint *count, GError **error) {
  guint64 number = 0;
  if (!g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL))
    return basin_usage_fail(error, _("%s takes whole numbers from %u to %u, not “%s”."), option,
                            least, most, text);
  *count = number;
  return TRUE;
}

/* Numbers with commas between them. A piece such as "000" is a thousands separator's work. */
static GArray *dup_counts(const char *option, const char *text, guint least, guint most,
                          GError **error) {
  g_auto(GStrv) parts = g_strsplit(*text ? text : " ", ",", -1);
  g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(guint));
  for (char **part = parts; *part; part++) {
    guint count = 0;
    if (g_strstrip(*part)[0] == '0' && (*part)[1]) {
      basin_usage_fail(error, _("In %s, a comma separates two numbers: write 10000, not 10,000."),
                       option);
      return NULL;
    }
    if (!parse_count(option, *part, least, most, &count, error))
      return NULL;
    g_array_append_val(counts, count);
  }
  return g_steal_pointer(&counts);
}

static GArray *dup_memories(const char *text, GError **error) {
  g_autoptr(GArray) memories = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; !text && i < BASIN_N_CONTENDERS; i++)
    g_array_append_val(memories, i);
  g_auto(GStrv) names = text ? g_strsplit(*text ? text : " ", ",", -1) : NULL;
  for (char **name = names; name && *name; name++) {
    const int index =
        basin_option_choose("--memory", g_strstrip(*name), basin_contender_names, error);
    if (index < 0)
      return NULL;
    g_array_append_val(memories, index);
  }
  return g_steal_pointer(&memories);
}

static gboolean read_details(const Request *request, BasinContestSetup *setup, GError **error) {
  const int decoders = request->decoders ? basin_option_choose("--decoders", request->decoders,
                                                               basin_decoders_names, error)
                                         : 0;
  if (decoders < 0 || (request->hidden && !parse_count("--hidden", request->hidden, 1, MOST_UNITS,
                                                       &setup->hidden, error)))
    return FALSE;
  setup->decoders = decoders;
  setup->inhibition = request->inhibition;
  if (request->threshold && !(basin_number_parse(request->threshold, &setup->threshold) &&
                              setup->threshold > 0 && setup->threshold < 1))
    return basin_usage_fail(error, _("--threshold takes a number between 0 and 1, not “%s”."),
                            request->threshold);
  return TRUE;
}

typedef struct {
  const BasinOptions *options;
  const GArray *noises;
  guint probes;
  BasinTable *table;
  BasinSurvey *survey; /* for a figure; or NULL */
} Job;

/* The figure's axis is the one list that has several numbers. */
static gboolean plan_survey(const Job *job, const GArray *symbols, const GArray *dimensions,
                            GError **error) {
  BasinSurvey *survey = job->survey;
  const GArray *const lists[BASIN_N_VARIED] = {symbols, dimensions, job->noises};
  guint several = 0;
  for (BasinVaried i = 0; i < BASIN_N_VARIED; i++) {
    survey->setup.fixed[i] = g_array_index(lists[i], guint, 0);
    survey->setup.varied = lists[i]->len > 1 ? i : survey->setup.varied;
    several += lists[i]->len > 1;
  }
  const GArray *levels = lists[survey->setup.varied];
  if (several != 1 || levels->len > BASIN_MOST_SURVEY_LEVELS)
    return basin_usage_fail(error,
                            _("For a figure, give 2 to %d numbers to one of --symbols, "
                              "--dimensions and --noise, and at most one to each of the others."),
                            BASIN_MOST_SURVEY_LEVELS);
  survey->setup.probes = job->probes;
  for (; survey->n_levels < levels->len; survey->n_levels++)
    survey->levels[survey->n_levels] = g_array_index(levels, guint, survey->n_levels);
  gsl_sort(survey->levels, 1, survey->n_levels);
  return TRUE;
}

static void add_to_survey(BasinSurvey *survey, const BasinContestSetup *setup, guint noise,
                          BasinAccuracy accuracy) {
  const guint sizes[BASIN_N_VARIED] = {setup->symbols, setup->dimensions, noise};
  survey->titles[setup->contender] = basin_contender_names[setup->contender];
  for (guint level = 0; level < survey->n_levels; level++) {
    if (survey->levels[level] == sizes[survey->setup.varied]) {
      survey->cosine[setup->contender][level] = accuracy.cosine;
      survey->correct[setup->contender][level] = accuracy.correct;
    }
  }
}

static gboolean save_figure(const BasinSurvey *survey, BasinPicture picture, GFile *file,
                            GError **error) {
  g_autoptr(BasinFigure) figure = basin_survey_figure_new(survey);
  g_autoptr(GBytes) bytes =
      basin_figure_render(figure, &(BasinLook){.text_scale = 1}, 1000, 520, picture, error);
  return bytes && basin_file_save(file, bytes, error);
}

static gboolean measure(const Job *job, const BasinContestSetup *setup, GError **error) {
  const char *name = basin_contender_names[setup->contender];
  basin_print_progress(_("%s: %u symbols in %u dimensions"), name, setup->symbols,
                       setup->dimensions);
  g_autoptr(BasinContest) contest = basin_contest_new(setup, error);
  g_autoptr(BasinDamage) damage = basin_damage_new();
  if (!contest || !basin_damage_add_options(damage, contest->model, job->options->lesions,
                                            job->options->seed, error))
    return FALSE;
  for (guint i = 0; i < job->noises->len; i++) {
    const guint noise = g_array_index(job->noises, guint, i);
    BasinAccuracy accuracy;
    if (!basin_contest_measure(contest, damage, noise, job->probes, &accuracy, error))
      return FALSE;
    if (job->survey)
      add_to_survey(job->survey, setup, noise, accuracy);
    basin_table_add_text(job->table, name);
    const double cells[] = {setup->symbols,  setup->dimensions, noise,
                            accuracy.cosine, accuracy.correct,  accuracy.latency};
    for (guint column = 1; column < job->table->n_columns; column++)
      basin_table_add_number(job->table, cells[column - 1]);
  }
  return TRUE;
}

static gboolean measure_all(const Job *job, const Request *request, BasinContestSetup setup,
                            GError **error) {
  g_autoptr(GArray) memories = dup_memories(request->memory, error);
  g_autoptr(GArray) symbols =
      memories ? dup_counts("--symbols", request->symbols ? request->symbols : "1000", 1,
                            MOST_SYMBOLS, error)
               : NULL;
  g_autoptr(GArray) dimensions =
      symbols ? dup_counts("--dimensions", request->dimensions ? request->dimensions : "256", 1,
                           MOST_UNITS, error)
              : NULL;
  if (!dimensions || (job->survey && !plan_survey(job, symbols, dimensions, error)))
    return FALSE;
  /* Every size is checked before any is measured. */
  for (guint checked = 0; checked < 2; checked++)
    for (guint m = 0; m < memories->len; m++)
      for (guint s = 0; s < symbols->len; s++)
        for (guint d = 0; d < dimensions->len; d++) {
          setup.contender = g_array_index(memories, guint, m);
          setup.symbols = g_array_index(symbols, guint, s);
          setup.dimensions = g_array_index(dimensions, guint, d);
          if (!(checked ? measure(job, &setup, error) : basin_contest_check(&setup, error)))
            return FALSE;
        }
  return TRUE;
}

static gboolean run(BasinOptions *options, GError **error) {
  g_auto(Request) request = {NULL};
  const GOptionEntry own[] = {
      {"memory", 0, 0, G_OPTION_ARG_FILENAME, &request.memory,
       N_("ideal, linear, nef, mlp, aligned or spiking (default: all)"), "NAME,…"},
      {"symbols", 0, 0, G_OPTION_ARG_FILENAME, &request.symbols,
       N_("How many symbols are stored (default: 1000)"), "M,…"},
      {"dimensions", 0, 0, G_OPTION_ARG_FILENAME, &request.dimensions,
       N_("The size of each (default: 256)"), "D,…"},
      {"noise", 0, 0, G_OPTION_ARG_FILENAME, &request.noise,
       N_("Random unit vectors added to each probe (default: 4)"), "K,…"},
      {"probes", 0, 0, G_OPTION_ARG_FILENAME, &request.probes,
       N_("Probes for each row (default: 1000)"), "N"},
      {"hidden", 0, 0, G_OPTION_ARG_FILENAME, &request.hidden,
       N_("Hidden units of nef and mlp (default: 2000 and 32)"), "H"},
      {"inhibition", 0, 0, G_OPTION_ARG_NONE, &request.inhibition,
       N_("Let the symbols of aligned and spiking inhibit each other")},
      {"decoders", 0, 0, G_OPTION_ARG_FILENAME, &request.decoders,
       N_("Their decoders: positive (default), step or ramp"), "NAME"},
      {"threshold", 0, 0, G_OPTION_ARG_FILENAME, &request.threshold,
       N_("Their threshold (default: from the sizes)"), "T"},
      {"latency", 0, 0, G_OPTION_ARG_NONE, &request.latency,
       N_("Add a column with the spiking memory’s latency")},
      {"figure", 0, 0, G_OPTION_ARG_FILENAME, &request.figure,
       N_("Also plot the rows (.png, .svg, .pdf)"), N_("FILE")},
      {NULL},
  };
  BasinContestSetup setup = {0};
  Job job = {options, .probes = 1000};
  if (!basin_options_parse(options, own, error) || !read_details(&request, &setup, error) ||
      (request.probes &&
       !parse_count("--probes", request.probes, 1, MOST_PROBES, &job.probes, error)))
    return FALSE;
  if (options->seed > G_MAXUINT)
    return basin_usage_fail(error, _("Here --seed can be at most %u."), G_MAXUINT);
  GFile *file = NULL;
  BasinPicture picture = BASIN_PICTURE_PNG;
  if (request.figure &&
      !(basin_picture_from_name(request.figure, &picture, error) &&
        basin_output_claim(options, request.figure, BASIN_OUTPUT_PLAIN, &file, error)))
    return FALSE;
  BasinSurvey survey = {0};
  job.survey = file ? &survey : NULL;
  setup.seed = options->seed;
  setup.threads = options->threads;
  g_autoptr(GArray) noises =
      dup_counts("--noise", request.noise ? request.noise : "4", 0, BASIN_MOST_NOISE, error);
  g_autoptr(BasinTable) table =
      basin_table_new((const char *[]){"memory", "symbols", "dimensions", "noise", "cosine",
                                       "correct", request.latency ? "latency_ms" : NULL, NULL});
  job.noises = noises;
  job.table = table;
  if (!noises || !measure_all(&job, &request, setup, error))
    return FALSE;
  basin_print_table(table);
  return !file || save_figure(&survey, picture, file, error);
}

const BasinCommand basin_command_cleanup = {
    "cleanup",
    N_("Measure how well memories clean up noisy symbols"),
    BASIN_TAKES_SEED | BASIN_TAKES_THREADS | BASIN_TAKES_LESION,
    run,
};

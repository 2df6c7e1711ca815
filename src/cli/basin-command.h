/* What the commands of basin-cli share. To add one, write basin-command-NAME.c, declare it here and
 * list it in main.c. */
#pragma once

#include "analysis/basin-table.h"
#include "formats/workspace/basin-workspace.h"
#include "network/basin-error.h"

typedef enum {
  BASIN_TAKES_MODEL = 1 << 0,        /* MODEL and --patterns */
  BASIN_TAKES_WEIGHTS = 1 << 1,      /* --weights and --untrained */
  BASIN_TAKES_MANY_WEIGHTS = 1 << 2, /* --weights may be repeated */
  BASIN_TAKES_SEED = 1 << 3,
  BASIN_TAKES_THREADS = 1 << 4,
  BASIN_TAKES_SET = 1 << 5,
  BASIN_TAKES_LESION = 1 << 6,
  BASIN_TAKES_FILE = 1 << 7, /* one FILE, in place of MODEL */
  BASIN_TAKES_REPLACE = 1 << 8,
  BASIN_TAKES_NETWORK = BASIN_TAKES_MODEL | BASIN_TAKES_WEIGHTS | BASIN_TAKES_SEED |
                        BASIN_TAKES_THREADS | BASIN_TAKES_SET | BASIN_TAKES_LESION,
} BasinTakes;

/* The command line, with the shared options as they were given. */
typedef struct {
  const struct BasinCommand *command;
  GStrv arguments;
  char *operand; /* MODEL or FILE */
  char *patterns;
  GStrv weights, settings, lesions; /* each may be NULL */
  gboolean untrained, replace;
  gboolean has_seed;
  guint64 seed;       /* 1 unless given */
  guint threads;      /* 0: all cores */
  GPtrArray *outputs; /* GFile: those claimed so far */
} BasinOptions;

typedef struct BasinCommand {
  const char *name;
  const char *summary; /* untranslated */
  BasinTakes takes;
  /* Starts with basin_options_parse(). BASIN_ERROR_USAGE and GOptionError give exit status 2, and
   * other errors 1. */
  gboolean (*run)(BasinOptions *options, GError **error);
} BasinCommand;

extern const BasinCommand basin_command_cleanup;
extern const BasinCommand basin_command_export;
extern const BasinCommand basin_command_import;
extern const BasinCommand basin_command_figure;
extern const BasinCommand basin_command_merge;
extern const BasinCommand basin_command_models;
extern const BasinCommand basin_command_settle;
extern const BasinCommand basin_command_sweep;
extern const BasinCommand basin_command_test;
extern const BasinCommand basin_command_train;

/* Reads the shared options that the command takes, and its `own`, which may be NULL. Give text
 * options as G_OPTION_ARG_FILENAME, which passes UTF-8 through in any locale. */
gboolean basin_options_parse(BasinOptions *options, const GOptionEntry *own, GError **error);
void basin_options_clear(BasinOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BasinOptions, basin_options_clear)

/* The file or bundled model that MODEL names. */
GFile *basin_find_model(const char *operand, GError **error);

/* The index of an option's value among `choices`, or -1 and a usage error that lists them. */
int basin_option_choose(const char *option, const char *value, const char *const *choices,
                        GError **error);

/* What the shared options describe. */
typedef struct {
  BasinDocument *document; /* after all options */
  const BasinModel *model; /* these three are its */
  const BasinPatternSet *patterns;
  BasinNetwork network;
} BasinSetup;

typedef enum {
  BASIN_WEIGHTS_NEEDED,   /* refuses a model that has none */
  BASIN_WEIGHTS_OPTIONAL, /* gives it untrained ones */
  BASIN_WEIGHTS_NOT_OWN,  /* the same, and does not read the file that a model names */
} BasinWeightsNeed;

BasinSetup *basin_setup_new(const BasinOptions *options, BasinWeightsNeed need, GError **error);
void basin_setup_free(BasinSetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSetup, basin_setup_free)

/* Fails if there are no patterns. */
gboolean basin_setup_check_patterns(const BasinSetup *setup, GError **error);
/* The index of a pattern given by its number from 1, or by its name; or -1. */
int basin_setup_find_pattern(const BasinSetup *setup, const char *text, GError **error);

typedef enum {
  BASIN_OUTPUT_PLAIN,
  BASIN_OUTPUT_DOCUMENT, /* a model file or a workspace */
  BASIN_OUTPUT_TRAINED,  /* weights or a workspace, after training */
} BasinOutputKind;

/* Checks an output before any work is done: without --replace, it may not replace an input or other
 * work. `file` then lasts as long as the options. Does nothing if `path` is NULL. */
gboolean basin_output_claim(BasinOptions *options, const char *path, BasinOutputKind kind,
                            GFile **file, GError **error);
/* Saves a workspace or a model file, as the extension says. */
gboolean basin_output_save_document(GFile *file, const BasinDocument *document, GError **error);

/* Appends the lesions of --lesion options, which may be NULL. */
gboolean basin_damage_add_options(BasinDamage *damage, const BasinModel *model, GStrv lesions,
                                  guint64 seed, GError **error);

/* CSV on standard output. main() reports a failure to write. */
void basin_print_table(const BasinTable *table);
/* A line on standard error. */
void basin_print_message(const char *format, ...) G_GNUC_PRINTF(1, 2);
void basin_print_notes(const GPtrArray *notes);
/* Replaces the line of progress, if standard error is a terminal. Cheap to call often. */
void basin_print_progress(const char *format, ...) G_GNUC_PRINTF(1, 2);
void basin_clear_progress(void);

/* From the first call on, Ctrl-C cancels this rather than ending the program. A command that then
 * fails with G_IO_ERROR_CANCELLED gives exit status 130. */
GCancellable *basin_catch_interrupt(void);

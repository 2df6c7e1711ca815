#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "cli/basin-command.h"
#include "formats/basin-locale.h"
#include "network/basin-error.h"
#include "numeric/basin-instruction-set.h"

enum {
  STATUS_BAD_INPUT = 1,
  STATUS_BAD_USAGE = 2,
  STATUS_INTERRUPTED = 130
};

static const BasinCommand *const commands[] = {
    &basin_command_models, &basin_command_train,   &basin_command_settle, &basin_command_test,
    &basin_command_import, &basin_command_export,  &basin_command_sweep,  &basin_command_merge,
    &basin_command_figure, &basin_command_cleanup,
};

static void print_help(FILE *stream) {
  fprintf(stream, "%s\n\n", _("Usage: basin-cli COMMAND [MODEL] [OPTION…]"));
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    fprintf(stream, "  %-10s %s\n", commands[i]->name, _(commands[i]->summary));
  fprintf(stream, "\n%s\n",
          _("MODEL is a bundled model’s name, or a model file, a workspace or a file of patterns.\n"
            "“basin-cli COMMAND --help” lists a command’s options."));
}

static gboolean run(GStrv arguments, GError **error) {
  const char *name = arguments[1];
  if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
    print_help(stdout);
    return TRUE;
  }
  if (strcmp(name, "--version") == 0) {
    printf(_("Basin %s, with %s kernels\n"), BASIN_VERSION,
           basin_instruction_set_get_name(basin_instruction_set_get()));
    return TRUE;
  }
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (strcmp(name, commands[i]->name) == 0) {
      g_auto(BasinOptions) options = {commands[i], g_strdupv(arguments + 1), .seed = 1,
                                      .outputs = g_ptr_array_new_with_free_func(g_object_unref)};
      return commands[i]->run(&options, error);
    }
  return basin_usage_fail(error, _("There is no command “%s”. “basin-cli --help” lists them."),
                          name);
}

static int get_status(const GError *error) {
  if (error->domain == G_OPTION_ERROR || g_error_matches(error, BASIN_ERROR, BASIN_ERROR_USAGE))
    return STATUS_BAD_USAGE;
  return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? STATUS_INTERRUPTED
                                                                  : STATUS_BAD_INPUT;
}

int main(int argc, char **argv) {
  /* Only local files are of use, and this spares loading the desktop's modules. */
  g_setenv("GIO_USE_VFS", "local", FALSE);
  basin_locale_adopt(argv[0]);
  if (argc < 2) {
    print_help(stderr);
    return STATUS_BAD_USAGE;
  }

  g_autoptr(GError) error = NULL;
  if (run(argv, &error) && (fflush(stdout) != 0 || ferror(stdout)))
    basin_input_fail(&error, _("The results could not be written: %s."), g_strerror(errno));
  basin_clear_progress();
  if (!error)
    return 0;
  basin_print_message("%s", error->message);
  return get_status(error);
}

/* Running basin-cli, and finding files, from tests. */
#pragma once

#include "formats/io/basin-sheet.h"

typedef struct {
  int status;
  char *out, *err;
} BasinTestRun;

const char *basin_test_get_cli(void);
/* Runs basin-cli in `folder` (NULL: here) with arguments split as a shell would. */
BasinTestRun *basin_test_cli(const char *folder, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, asserting success. Gives standard output. */
char *basin_test_cli_output(const char *folder, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Runs any program. */
BasinTestRun *basin_test_spawn(const char *folder, const char *const *arguments);
void basin_test_run_free(BasinTestRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinTestRun, basin_test_run_free)

/* A path under $BASIN_SHARED. If it is absent, this marks the test skipped and returns NULL. */
char *basin_test_dup_shared(const char *relative);

/* A folder that starts empty, and is removed when this test ends. */
const char *basin_test_get_folder(void);
/* A file in that folder. Unless `text` is NULL, it is written. */
GFile *basin_test_dup_file(const char *name, const char *text);
GBytes *basin_test_dup_contents(const char *name);

BasinSource *basin_test_source_new(const char *name, const char *text);
/* These assert success. */
BasinSheet *basin_test_sheet_new(const char *csv);
double basin_test_get_number(const BasinSheet *sheet, guint row, const char *heading);

/* Asserts that there is an error whose message holds `part`, and clears it. */
void basin_test_expect_error(GError **error, const char *part);

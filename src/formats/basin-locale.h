/* Where a program's own files are, and the user's language. */
#pragma once

#include <glib.h>

/* `program` is argv[0]. */
char *basin_program_dup_folder(const char *program);
/* Adopts the user's locale, with the translations of the build that the program lies in, or else
 * the installed ones. */
void basin_locale_adopt(const char *program);

/* Numbers as text, the same in every locale, and fast enough for files of millions. */
#pragma once

#include <glib.h>

#define BASIN_FLOAT_LENGTH 24

/* Writes just enough digits to read back exactly, with no terminator to rely on. Returns their end.
 */
char *basin_float_print(float number, char *text);
void basin_float_append(GString *text, float number);
void basin_double_append(GString *text, double number);
char *basin_double_dup_text(double number);

/* Reads a decimal number, no larger than a float, from the start of a range. Returns its end, or
 * NULL. */
const char *basin_number_scan(const char *start, const char *end, double *number);
/* The same for a whole string. */
gboolean basin_number_parse(const char *text, double *number);

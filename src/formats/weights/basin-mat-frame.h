/* matio trusts the sizes in a file, and reads one that is cut short without complaint. So each
 * file's framing is checked first. */
#pragma once

#include <glib.h>

/* The file with only the `wanted` variables, inflated, once every element is known to fit in its
 * parent and every array to have room for what it claims. Errors give the cause alone. */
GBytes *basin_mat_unpack(GBytes *file, const char *const *wanted, GError **error);

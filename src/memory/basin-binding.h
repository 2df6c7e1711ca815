/* Holographic reduced representations (Plate, 1995): symbols are vectors, superposed by addition
 * and bound by circular convolution. A vector is an array of one row. */
#pragma once

#include "numeric/basin-linalg.h"

BasinArray *basin_symbol_bind(const BasinArray *a, const BasinArray *b);
/* Binding with the involution of a role roughly undoes binding with the role. */
BasinArray *basin_symbol_involute(const BasinArray *a);

/* A new vector for a name, or NULL with an error. */
typedef BasinArray *(*BasinSymbolLookup)(const char *name, gpointer data, GError **error);

/* Evaluates text such as "(chase*verb + dog*subj) * ~subj": names with + and -, * for binding,
 * ~ for the involution, and parentheses. */
BasinArray *basin_expression_evaluate(const char *text, BasinSymbolLookup look_up, gpointer data,
                                      GError **error);

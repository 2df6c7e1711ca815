/* Recurrent backpropagation, after chapter 8 of the PDP handbook. */
#pragma once

#include "network/basin-kind.h"

extern const BasinKind basin_recurrent_kind;

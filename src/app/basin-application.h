#pragma once

#include <adwaita.h>

/* `program` is argv[0]. */
GApplication *basin_application_new(const char *program);

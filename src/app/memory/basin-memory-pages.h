/* The memories' two pages, each a row of studies: those of the open model, and demonstrations. */
#pragma once

#include "app/widgets/basin-panel.h"

GType basin_memory_page_get_type(void);
gboolean basin_memory_page_applies(const BasinDocument *document);

GType basin_demos_page_get_type(void);
gboolean basin_demos_page_applies(const BasinDocument *document);

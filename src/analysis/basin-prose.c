#include "analysis/basin-prose.h"

void basin_prose_add(GString *text, const char *format, ...) {
  if (text->len && text->str[text->len - 1] != '\n')
    g_string_append_c(text, ' ');
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
}

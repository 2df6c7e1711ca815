/* GLib abandons its first table of quarks, on purpose, when a program makes more than 2,048 of
 * them, as a window does once it has shown enough kinds of widget. The leak checker's stack for
 * that block has no frame that a suppression could name, so this keeps it reachable. GLib makes the
 * table as it loads, which makes it the first block of its size. */
#include <stddef.h>

#define FIRST_TABLE_BYTES (2048 * sizeof(char *))

static const volatile void *volatile first_table;

/* AddressSanitizer calls this after each allocation. */
void __sanitizer_malloc_hook(const volatile void *block, size_t size);

void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
  if (size == FIRST_TABLE_BYTES && !first_table)
    first_table = block;
}

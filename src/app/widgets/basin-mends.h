/* Ways round faults in GTK that any widget could meet. */
#pragma once

/* Once, after GTK has started. */
void basin_mend_gtk(void);

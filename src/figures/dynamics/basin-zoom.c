#include "figures/dynamics/basin-zoom.h"

#include <math.h>

BasinZoom basin_zoom_pan(BasinZoom zoom, double x, double y) {
  double share = exp2(-zoom.level);
  return (BasinZoom){zoom.level, CLAMP(zoom.x + x * share, 0, 1 - share),
                     CLAMP(zoom.y + y * share, 0, 1 - share)};
}

BasinZoom basin_zoom_step(BasinZoom zoom, const BasinProjectionWeights *links, double steps,
                          double x, double y) {
  double deepest = MAX(log2(MAX(links->senders, links->receivers) / 6.0), 0);
  double level = CLAMP(zoom.level + steps, 0, deepest), share = exp2(-zoom.level);
  return basin_zoom_pan((BasinZoom){level, zoom.x + x * share, zoom.y + y * share}, -x, -y);
}

#include "figures/basin-figure-walk.h"

/* In pixels. */
enum {
  STRIDE = 12,
  STRAIGHT_REACH = 80,
  SEARCH_SPACING = 6,
};

typedef struct {
  const BasinFigure *figure;
  BasinRect bounds;
} Ground;

static BasinPoint shift(BasinPoint at, double right, double down) {
  return (BasinPoint){at.x + right, at.y + down};
}

static BasinPick pick_at(const Ground *ground, BasinPoint at) {
  return basin_rect_contains(ground->bounds, at.x, at.y)
             ? basin_figure_pick(ground->figure, at.x, at.y)
             : (BasinPick){BASIN_PICK_NOTHING};
}

static gboolean is_same(const BasinPick *one, const BasinPick *other) {
  return one->kind == other->kind && one->index == other->index && one->second == other->second &&
         one->third == other->third && one->state == other->state &&
         g_strcmp0(one->text, other->text) == 0;
}

static gboolean holds(const Ground *ground, BasinPoint at, const BasinPick *thing) {
  g_auto(BasinPick) found = pick_at(ground, at);
  return is_same(&found, thing);
}

static gboolean holds_other(const Ground *ground, BasinPoint at, const BasinPick *thing) {
  g_auto(BasinPick) found = pick_at(ground, at);
  return found.kind != BASIN_PICK_NOTHING && !is_same(&found, thing);
}

/* Whether the pick's own coordinates follow the pointer here. */
static gboolean is_surface(const Ground *ground, BasinPoint at) {
  g_auto(BasinPick) here = pick_at(ground, at);
  g_auto(BasinPick) beside = pick_at(ground, shift(at, 0.01, 0.01));
  return here.kind == BASIN_PICK_POINT && beside.kind == BASIN_PICK_POINT &&
         (here.x != beside.x || here.y != beside.y);
}

static int measure_run(const Ground *ground, BasinPoint at, const BasinPick *thing, int right,
                       int down) {
  int length = 0;
  while (length < STRAIGHT_REACH &&
         holds(ground, shift(at, (length + 1) * right, (length + 1) * down), thing))
    length++;
  return length;
}

static BasinPoint find_middle(const Ground *ground, BasinPoint at) {
  if (is_surface(ground, at))
    return at;
  g_auto(BasinPick) thing = pick_at(ground, at);
  const int before = measure_run(ground, at, &thing, -1, 0);
  const int after = measure_run(ground, at, &thing, 1, 0);
  /* The margin of a pool is long, and its middle would be far from the way that was taken. */
  if (MAX(before, after) < STRAIGHT_REACH)
    at.x += (after - before) / 2.0;
  const int above = measure_run(ground, at, &thing, 0, -1);
  const int below = measure_run(ground, at, &thing, 0, 1);
  if (MAX(above, below) < STRAIGHT_REACH)
    at.y += (below - above) / 2.0;
  return at;
}

/* Looks ever further ahead and to both sides, where a step aside costs twice one ahead. */
static gboolean search_ahead(const Ground *ground, const BasinPick *thing, int right, int down,
                             BasinPoint *at) {
  const int most = (int)(2 * (ground->bounds.width + ground->bounds.height) / SEARCH_SPACING);
  for (int cost = 1; cost <= most; cost++) {
    for (int aside = 0; 2 * aside<cost; aside = aside> 0 ? -aside : 1 - aside) {
      const int ahead = cost - 2 * ABS(aside);
      const BasinPoint there = shift(*at, SEARCH_SPACING * (ahead * right + aside * down),
                                     SEARCH_SPACING * (ahead * down + aside * right));
      if (holds_other(ground, there, thing)) {
        *at = there;
        return TRUE;
      }
    }
  }
  return FALSE;
}

BasinPoint basin_figure_walk(const BasinFigure *figure, BasinRect bounds, BasinPoint from,
                             int right, int down) {
  const Ground ground = {figure, bounds};
  if (is_surface(&ground, from)) {
    const BasinPoint to = shift(from, STRIDE * right, STRIDE * down);
    return basin_rect_contains(bounds, to.x, to.y) ? to : from;
  }
  g_auto(BasinPick) thing = pick_at(&ground, from);
  for (int ahead = 1; ahead <= STRAIGHT_REACH; ahead++) {
    const BasinPoint there = shift(from, ahead * right, ahead * down);
    if (holds_other(&ground, there, &thing))
      return find_middle(&ground, there);
  }
  return search_ahead(&ground, &thing, right, down, &from) ? find_middle(&ground, from) : from;
}

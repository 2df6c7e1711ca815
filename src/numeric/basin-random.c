#include "numeric/basin-random.h"

#include <math.h>

/* The finaliser of SplitMix64 (Steele, Lea & Flood, 2014). */
static guint64 scramble(guint64 bits) {
  bits = (bits ^ (bits >> 30)) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

guint64 basin_key_mix(guint64 key, guint64 part) {
  const guint64 golden = G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return scramble(scramble(key + golden) + (part + 1) * golden);
}

guint64 basin_key_mix_text(guint64 key, const char *text) {
  for (const char *c = text; *c; c++)
    key = basin_key_mix(key, (guchar)*c);
  return key;
}

double basin_random_uniform(BasinRandom *random) {
  return (double)(basin_key_mix(random->key, random->position++) >> 11) * 0x1p-53;
}

double basin_random_gaussian(BasinRandom *random) {
  const double radius = sqrt(-2 * log(1 - basin_random_uniform(random)));
  return radius * cos(2 * G_PI * basin_random_uniform(random));
}

guint basin_random_below(BasinRandom *random, guint limit) {
  return (guint)(basin_random_uniform(random) * limit);
}

void basin_random_permute(BasinRandom *random, guint count, guint *order) {
  for (guint i = 0; i < count; i++) {
    const guint other = basin_random_below(random, i + 1);
    order[i] = other == i ? i : order[other];
    order[other] = i;
  }
}

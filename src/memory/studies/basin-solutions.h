/* The linear associator, and how its four solvers differ on one problem. */
#pragma once

#include "memory/basin-samples.h"

typedef enum {
  BASIN_PROBLEM_WIDE, /* 8 samples of 20 inputs */
  BASIN_PROBLEM_TALL, /* 200 samples */
  BASIN_PROBLEM_ILL_CONDITIONED,
  BASIN_N_PROBLEMS,
} BasinProblem;

/* Both are translated. */
const char *basin_problem_get_title(BasinProblem problem);
const char *basin_solver_get_title(BasinSolver solver);

typedef struct {
  BasinArray *weights; /* [input][output], the constant unit's last */
  double residual, norm;
  double difference; /* from the SVD's solution, as a share of that one's norm */
  guint used_rows;   /* those that are not all zero */
} BasinSolution;

typedef struct {
  guint samples, rank;
  double condition; /* the largest singular value over the smallest that counts */
  BasinSolution by[BASIN_N_SOLVERS];
} BasinSolutions;

/* `inputs` must end with the constant unit. */
BasinSolutions *basin_solutions_new(const BasinArray *inputs, const BasinArray *targets);
BasinSolutions *basin_solutions_new_example(BasinProblem problem, guint64 seed);
void basin_solutions_free(BasinSolutions *solutions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BasinSolutions, basin_solutions_free)

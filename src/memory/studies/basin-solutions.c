#include "memory/studies/basin-solutions.h"

#include <glib/gi18n-lib.h>

const char *basin_problem_get_title(BasinProblem problem) {
  static const char *const titles[] = {
      [BASIN_PROBLEM_WIDE] = N_("Fewer samples than inputs"),
      [BASIN_PROBLEM_TALL] = N_("More samples than inputs"),
      [BASIN_PROBLEM_ILL_CONDITIONED] = N_("Nearly dependent inputs"),
  };
  return _(titles[problem]);
}

const char *basin_solver_get_title(BasinSolver solver) {
  static const char *const titles[] = {
      [BASIN_SOLVER_SVD] = N_("SVD"),
      [BASIN_SOLVER_PSEUDO_INVERSE] = N_("Pseudo-inverse"),
      [BASIN_SOLVER_NORMAL_EQUATIONS] = N_("Normal equations"),
      [BASIN_SOLVER_PIVOTED_QR] = N_("Pivoted QR"),
  };
  return _(titles[solver]);
}

BasinSolutions *basin_solutions_new(const BasinArray *inputs, const BasinArray *targets) {
  BasinSolutions *self = g_new0(BasinSolutions, 1);
  g_auto(BasinSvd) svd = basin_array_decompose(inputs);
  self->samples = inputs->rows;
  self->rank = basin_svd_count_rank(&svd);
  self->condition = svd.s->values[0] / svd.s->values[MAX(self->rank, 1) - 1];

  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++) {
    BasinSolution *solution = &self->by[solver];
    const BasinArray *weights = solution->weights = basin_array_solve(solver, inputs, targets);
    g_autoptr(BasinArray) outputs = basin_array_multiply(BASIN_PRODUCT_AB, inputs, weights);
    solution->residual = basin_array_distance(outputs, targets);
    solution->norm = basin_array_norm(weights);
    const BasinSolution *standard = &self->by[BASIN_SOLVER_SVD];
    if (standard->norm > 0)
      solution->difference = basin_array_distance(weights, standard->weights) / standard->norm;
    for (guint row = 0; row < weights->rows; row++)
      solution->used_rows +=
          basin_array_norm(&(BasinArray){1, weights->columns, basin_array_row(weights, row)}) > 0;
  }
  return self;
}

BasinSolutions *basin_solutions_new_example(BasinProblem problem, guint64 seed) {
  enum {
    INPUTS = 20,
    OUTPUTS = 8
  };
  BasinRandom random = {basin_key_mix_text(seed, "problem")};
  const guint samples = problem == BASIN_PROBLEM_WIDE ? 8 : 200;
  g_autoptr(BasinArray) targets = basin_rows_draw(samples, OUTPUTS, &random);
  g_autoptr(BasinArray) cues = problem == BASIN_PROBLEM_ILL_CONDITIONED
                                   ? basin_rows_draw_conditioned(samples, INPUTS, 1e5, &random)
                                   : basin_rows_draw(samples, INPUTS, &random);
  g_autoptr(BasinArray) inputs = basin_rows_add_constant(cues);
  return basin_solutions_new(inputs, targets);
}

void basin_solutions_free(BasinSolutions *solutions) {
  for (BasinSolver solver = 0; solver < BASIN_N_SOLVERS; solver++)
    basin_array_free(solutions->by[solver].weights);
  g_free(solutions);
}

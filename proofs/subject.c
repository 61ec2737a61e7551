// What the prover reads: every pass, over the scalar lane layer, which defines what the others do.
#include "kernels/passes/all.h"
#include "kernels/scene_ranges.h"

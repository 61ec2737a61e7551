// From a material in SI units to the numbers that the passes use.
#pragma once

#include "engine/sim.h"

// K, in 4 h² K / (ρ dx²) ≤ 3, for unstrained tissue: 3 (λ + μ) + 2 μ.
tc_scaled tc_rest_stiffness(const tc_material_values *material);
// With `mass_scale`.
tc_scaled tc_inertial_density(const tc_material_values *material);
// `factor` times the inertia, in kilograms, that the dynamics' mass of one full voxel stands for in that piece.
tc_scaled tc_scale_by_mass(const tc_body *body, const tc_piece_info *piece, tc_scaled factor);
// The stiffness scale is the stiffness at rest times two to this power, so that forces keep their range as it stiffens.
int tc_stiffness_exponent(const tc_body *body);
tc_scaled tc_stiffness_scale(const tc_body *body);
// Those of the hexahedral element, in units of the stiffness scale.
void tc_derive_moduli(const tc_body *body, tc_body_constants *constants);
// As many as leave room for the stress to double.
int tc_fine_bits(const tc_body *body);

// `tool_speed` is that of the fastest tool, in TC_VELOCITY_BITS. The scene's clock must be set.
tc_body_constants tc_derive_constants(const tc_sim *sim, const tc_body *body, const tc_plan *plan, int64_t tool_speed);

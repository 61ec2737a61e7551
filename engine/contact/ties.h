// Stitches between two material points, and attachments from one to a tool.
#pragma once

#include "engine/sim.h"

tc_status tc_add_stitch(tc_sim *sim, const tc_add_stitch_command *command, tc_error *error);
tc_status tc_set_stitch(tc_sim *sim, const tc_set_stitch_command *command, tc_error *error);
tc_status tc_add_attachment(tc_sim *sim, const tc_add_attachment_command *command, tc_error *error);
tc_status tc_release_tie(tc_sim *sim, const tc_release_command *command, tc_error *error);
// Releases those on a body, or on a tool; -1 is for none.
void tc_release_ties(tc_sim *sim, int32_t body, int32_t tool);

#define TC_END_OF(command, end) \
    (tc_tie_end) { (command)->end##_body, (command)->end##_copy, (command)->end##_place, (command)->end##_anchor, 0 }
// Completes one that a command gave.
tc_status tc_check_tie_end(const tc_sim *sim, tc_tie_end *end, tc_error *error);
tc_xyz tc_tie_end_position(const tc_sim *sim, const tc_tie_end *end);
tc_status tc_draft_tie_end(const tc_sim *sim, const tc_tie_end *end, tc_bond_end *drafted, tc_error *error);
// Returns false if it has been cut away.
bool tc_tie_end_follows_cut(const tc_sim *sim, tc_tie_end *end);

// The most that a stitch in the body shortens in the next step.
int64_t tc_tightening(const tc_sim *sim, int32_t body);
// Before a step: wakes what they pull on, and joins its islands.
void tc_stir_ties(tc_sim *sim);
tc_status tc_draft_ties(tc_sim *sim, tc_error *error);
void tc_read_tie(tc_sim *sim, int32_t index, const tc_bond *bond, const tc_bond_result *result);
// After a step, with the tools' placements still those of its start: blades cut the stitches that they have crossed.
void tc_cut_stitches(tc_sim *sim);
// After a cut, in which the pieces from `first_new_piece` on came away.
void tc_ties_follow_cut(tc_sim *sim, const tc_body *body, int32_t first_new_piece);

// What a fabric might touch in a step: tools, tissue and other fabrics.
#pragma once

#include "engine/fabrics/weave.h"

bool tc_fabric_meets_tool(const tc_fabric *fabric, const tc_tool_state *tool);
// Finds how far it might go, wakes it if something stirs it, and joins its island to those that it might touch.
void tc_survey_fabric(tc_sim *sim, tc_fabric *fabric);
// After each has been surveyed.
void tc_join_fabrics(tc_sim *sim);
// Drafts the facets of tissue that it might touch.
tc_status tc_draft_cushions(tc_sim *sim, const tc_fabric *fabric, tc_error *error);

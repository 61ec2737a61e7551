// Zones of moving fluid, which only fabrics feel.
#pragma once

#include "engine/fabrics/fabric.h"

tc_status tc_set_flow(tc_sim *sim, const tc_set_flow_command *command, tc_error *error);
void tc_stop_flows_on(tc_sim *sim, int64_t tool);
// Whether some flow reaches within `margin` of the fabric. With `if_changing`, only one that moves or gusts.
bool tc_flows_reach(const tc_sim *sim, const tc_fabric *fabric, int64_t margin, bool if_changing);
// The scene's clock must be set.
void tc_load_flows(const tc_sim *sim);

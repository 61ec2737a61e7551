// Stitches and attachments on the stage, for as long as they hold.
#pragma once

#include "render/figures/skin.h"

// The engine knows only two points in the tissue. Each is drawn as a simple interrupted stitch, which comes out over
// them and is drawn taut across the faces that are already on the stage. `skins` has one for each body, up to date.
tc_status tc_stage_stitches(tc_stage *stage, const tc_sim *sim, const tc_skin *skins, tc_error *error);
tc_status tc_stage_attachments(tc_stage *stage, const tc_sim *sim, tc_error *error);

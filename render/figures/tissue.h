// A body on the stage.
#pragma once

#include "render/figures/fields.h"
#include "render/figures/skin.h"

// `field` is measured only if the view is coloured by one.
typedef struct tc_subject {
    const tc_sim *sim;
    const tc_body *body;
    const tc_view *view;
    tc_field field;
} tc_subject;

// The skin's vertices are added even if the view leaves out its faces.
tc_status tc_stage_skin(tc_stage *stage, const tc_subject *subject, const tc_skin *skin, tc_error *error);
// Those of its lattice, nodes and broken edges that the view asks for.
tc_status tc_stage_lattice(tc_stage *stage, const tc_subject *subject, tc_error *error);

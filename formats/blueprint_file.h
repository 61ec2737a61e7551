// A blueprint on disk. docs/blueprints.md gives the layout.
#pragma once

#include "engine/lattice/blueprint.h"
#include "formats/draft.h"

// It checks the file and its counts, but not the values. Messages start with the path. Free the values even after a
// failure.
tc_status tc_read_blueprint(const char *path, tc_blueprint *blueprint, tc_error *error);
// It flushes, so that a full disk shows here.
tc_status tc_write_blueprint(tc_draft *draft, const tc_blueprint *blueprint, tc_error *error);

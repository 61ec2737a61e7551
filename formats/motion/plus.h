// The header of a PLUS or 3D Slicer sequence, as MetaImage or NRRD.
#pragma once

#include "formats/motion/tracking.h"

// It looks at nothing after the header.
tc_status tc_read_plus(tc_slice text, const tc_motion_file_def *def, tc_tracking *tracking, tc_error *error);

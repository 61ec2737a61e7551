// The words in which trackers say whether they see a tool.
#pragma once

#include "formats/motion/text.h"

typedef enum tc_status_sense { TC_SAYS_SEEN, TC_SAYS_LOST, TC_SAYS_OTHER } tc_status_sense;

tc_status_sense tc_read_status(tc_slice text);

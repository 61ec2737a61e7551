// This must not build: it sees what the engine sees, and asks for a layer above.
#include "engine/sim.h"
#include "recorder/schema.h"

// Every pass, for the files that compile them: passes.c once for each lane layer, and cuda.cu.
#pragma once

#include "kernels/passes/bite.h"
#include "kernels/passes/contact.h"
#include "kernels/passes/damping.h"
#include "kernels/passes/elements.h"
#include "kernels/passes/flow.h"
#include "kernels/passes/integrate.h"
#include "kernels/passes/movers.h"
#include "kernels/passes/pairing.h"
#include "kernels/passes/press.h"
#include "kernels/passes/rigid.h"
#include "kernels/passes/survey.h"
#include "kernels/passes/tools.h"
#include "kernels/passes/xpbd/predict.h"
#include "kernels/passes/xpbd/project.h"

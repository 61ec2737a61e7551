/// Local force models, for a haptic loop that runs much faster than the world steps. Include trocar.h for this.
#ifndef TROCAR_HAPTICS_H
#define TROCAR_HAPTICS_H

#include "trocar.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// @name Haptics. None of these changes the world or its hashes.
/// @{
typedef enum tc_force_kind {
    TC_FORCE_FREE,    ///< Nothing is near, and the force is zero.
    TC_FORCE_CONTACT, ///< It touches tissue or is about to. It is pushed, and never pulled.
    TC_FORCE_HELD     ///< It holds tissue, and feels it both ways.
} tc_force_kind;

/// When the tool's point at `centre` moves by d, the force is `force` - `stiffness` d. In contact that is zero if it
/// would pull, and its part across `normal` is at most `friction` times its part along it. Vectors are in the world.
typedef struct tc_force_model {
    int64_t step; ///< After which it was made.
    tc_force_kind kind;
    tc_vec position; ///< The tool's pose then.
    tc_rotation rotation;
    tc_vec centre;
    tc_vec force;        ///< At that pose. Short of a surface it points against `normal`, which comes to nothing.
    tc_vec couple;       ///< The torque about `centre`.
    tc_vec stiffness[3]; ///< By rows, in N/m. It is symmetric and positive semi-definite.
    tc_vec normal;       ///< In contact, from the tissue into the tool.
    double friction;
} tc_force_model;

/// Carries one tool's models from the world's thread to one other.
typedef struct tc_haptics tc_haptics;

/// The first call for a tool starts its model, which learns from each step after that.
tc_status tc_tool_get_force_model(tc_world *world, tc_tool tool, tc_force_model *model, tc_error *error);
/// On the world's thread. It has a model at once, and a new one after each step. Open one for each reading thread.
tc_status tc_haptics_open(tc_world *world, tc_tool tool, tc_haptics **result, tc_error *error);
/// On the world's thread, once the reader has stopped. Destroying a world closes those that are left.
void tc_haptics_close(tc_world *world, tc_haptics *haptics);

/// The newest model, whatever the world's thread is doing. It never waits, retries, allocates or makes a system call.
tc_force_model tc_haptics_read(tc_haptics *haptics);
/// The wrench on the tool at another pose, on any thread. A pose with NaN or infinity in it feels nothing.
tc_wrench tc_force_model_at(const tc_force_model *model, tc_vec position, tc_rotation rotation);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif

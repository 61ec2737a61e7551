// All that the studio is doing. One thread owns it, and takes turns at stepping, reading requests and making frames.
#pragma once

#include "studio/gallery.h"
#include "studio/hands/hands.h"
#include "studio/pacer.h"
#include "studio/review/viewer.h"
#include "studio/studio.h"
#include "studio/tracker/tracking.h"
#include "studio/web/link.h"

typedef enum studio_mode {
    STUDIO_BROWSING,
    STUDIO_LOADING,
    STUDIO_WATCHING,
    STUDIO_OPERATING,
    STUDIO_REVIEWING,
    STUDIO_FAILED
} studio_mode;

typedef enum studio_order_kind {
    STUDIO_CARRY_ON,
    STUDIO_BROWSE,
    STUDIO_RUN_SCRIPT,
    STUDIO_BRANCH,
    STUDIO_REVIEW,
    STUDIO_FINISH,
    STUDIO_STOP_SCRIPT,
    STUDIO_END
} studio_order_kind;

enum { STUDIO_MESH_SETTINGS = 3, STUDIO_MOST_WATCHED = 32, STUDIO_NAME_SIZE = 256 };

// What to do next. It waits until what is being done has unwound, which may be a script.
typedef struct studio_order {
    studio_order_kind kind;
    studio_scenario scenario;
    char trainee[STUDIO_NAME_SIZE];
    bool demonstrates;
    char mesh_settings[STUDIO_MESH_SETTINGS][PATH_MAX + sizeof "mesh="]; // Empty unless it is for a mesh.
    char recordings[2][PATH_MAX];
    int64_t step; // To branch after.
} studio_order;

typedef struct studio_watched_file {
    char path[PATH_MAX];
    struct timespec modified;
} studio_watched_file;

typedef struct studio_session {
    const studio_def *def;
    studio_link *link;
    studio_gallery gallery;
    bool has_tab, has_left; // The second is that one left an attempt.
    studio_mode mode;
    studio_order order, current;
    int serial;
    tc_error problem;
    studio_pacer pacer;

    tc_world *world;
    tc_script *script;
    char recording[PATH_MAX];
    bool is_altered; // By anything but the hands, whose task knows.
    bool is_finishing;
    double clock;            // The trainee's time on the task.
    double seconds_stepping; // That a script's steps had taken when the last was shown.
    studio_task task;
    studio_hands hands;
    studio_tracking tracking;
    studio_watched_file watched[STUDIO_MOST_WATCHED];
    int watched_count;

    studio_viewer viewers[2];
    int viewer_count;
    cJSON *review;

    studio_look look;
    studio_pane panes[2];
    studio_packet packet;
    bool has_new_frame, has_new_state;
    double input, input_taken, input_shown; // The pointer's last serial, and the last before a step and in a frame.
    int64_t frame_time, frame_cost, state_time, watch_time, notice_time;
    char *state;
    char notice[TC_MESSAGE_SIZE];
} studio_session;

// turns.c
// Attends to the page until a step is due, and gives the wall time that it stands for. Returns false in place of that
// if there is an order, or a step to seek.
bool studio_await_turn(studio_session *self, int rate, double *seconds);
// Attends to it once, with no wait.
void studio_attend(studio_session *self);
void studio_await_order(studio_session *self);
void studio_set_mode(studio_session *self, studio_mode mode);
void studio_watch_file(studio_session *self, const char *path);

// showing.c
void studio_tell(studio_session *self, const char *level, const char *text);
// Tells the page of a failure, and passes over success.
void studio_report(studio_session *self, tc_status status, const tc_error *error);
// Sends whatever has changed, if the page can take it and there is time.
void studio_show(studio_session *self);
// Sends all again, to a tab that has nothing.
void studio_greet(studio_session *self);
tc_status studio_stage_world(studio_session *self, tc_error *error);

// state.c
extern const char *const studio_colour_names[], *const studio_layer_names[];
cJSON *studio_describe_state(const studio_session *self);

// requests.c
tc_status studio_obey(studio_session *self, const cJSON *request, tc_error *error);

// attempt.c and review/review.c. Each does the current order, until there is another.
tc_status studio_run_attempt(studio_session *self, tc_error *error);
tc_status studio_run_review(studio_session *self, tc_error *error);
void studio_seek(studio_session *self, int64_t step);
bool studio_can_compare(const studio_session *self);
bool studio_is_seeking(const studio_session *self);

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/process.h"
#include "studio/studio.h"

static const cli_flag flags[] = {
    {"port", "N", "On 127.0.0.1 (default 0, which picks a free one)"},
    {"no-open", NULL, "Does not start a browser"},
    {"folder", "DIR", "Where attempts and uploaded meshes are kept (default: attempts)"},
    {"igtl", "HOST:PORT", "Takes tool poses from an OpenIGTLink server, and returns forces"},
    {"seed", "N", "For every attempt (default: a new one each time)"},
    {0}};

static void on_ready(void *context, const char *url) {
    const cli_options *options = context;
    if (options->json) {
        cJSON *result = cJSON_CreateObject();
        cJSON_AddStringToObject(result, "url", url);
        cli_print_json(result);
    } else {
        puts(url);
    }
    fflush(stdout);
    pid_t browser;
    const cli_process_def opener = {(const char *[]){"xdg-open", url, NULL}, NULL, "/dev/null", "/dev/null"};
    const bool is_opened = !cli_own(options, "no-open") && cli_start_process(&opener, &browser, NULL) == TC_OK;
    cli_say("%s Ctrl-C saves any attempt, and ends the studio.",
            is_opened ? "If no browser opens, open that address in one." : "Open that address in a browser.");
}

static void on_news(void *context, const char *message) {
    (void)context;
    cli_say("%s", message);
}

static void on_abandon(void *context, const tc_error *error) {
    on_news(context, error->message);
    _exit(cli_exit_status(error->status));
}

static int serve(const cli_options *options) {
    cli_catch_interrupts();
    signal(SIGPIPE, SIG_IGN);
    const char *folder = cli_own(options, "folder");
    studio_def def = {.file = options->file,
                      .folder = folder ? folder : "attempts",
                      .tracker = cli_own(options, "igtl"),
                      .settings = options->settings,
                      .setting_count = options->setting_count,
                      .seed = -1,
                      .backend = options->backend,
                      .threads = options->threads,
                      .interrupt = &cli_interrupted,
                      .on_ready = on_ready,
                      .on_news = on_news,
                      .on_abandon = on_abandon,
                      .context = (void *)options};
    int64_t port = 0;
    tc_error error;
    tc_status status = cli_own_whole(options, "port", 0, UINT16_MAX, &port, &error);
    def.port = (int)port;
    if (status == TC_OK && options->file_count > 1) status = TC_REFUSE(&error, "studio takes one file at most");
    if (status == TC_OK) status = cli_own_whole(options, "seed", 0, INT64_MAX, &def.seed, &error);
    if (status == TC_OK) status = studio_serve(&def, &error);
    return status == TC_OK ? EXIT_SUCCESS : cli_fail(options, &error);
}

const cli_command cli_studio = {
    "studio",
    "studio [SCENARIO.lua or RECORDING.trocar] [--port N] [--no-open]",
    "Operates and reviews in a browser",
    "With no file it starts at a gallery of tasks. The first line of output is the address to open.",
    "sbt",
    CLI_ANY_FILES,
    serve,
    flags};

#include <cstdio>

#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "pipeline/failure.hpp"
#include "support/worker.hpp"

int main(int argc, char** argv) {
    using namespace navbake;
    using namespace navbake::cli;

    platform::prepare_process(std::span(argv, argc));
    serve_if_worker(argc, argv);
    try {
        const Command commands[] = {
            bake_command(),   merge_command(), batch_command(),  path_command(),   play_command(),
            dump_command(),   view_command(),  export_command(), verify_command(), diff_command(),
            config_command(), init_command(),  plan_command(),   run_command(),    bake_slice_command(),
        };
        const Exit code = run_command_line(commands, argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw Error(Exit::cannot_write, "cannot write to standard output");
        }
        return static_cast<int>(code);
    } catch (...) {
        const Error error = pipeline::current_failure();
        log_error(error.what());
        return static_cast<int>(error.code());
    }
}

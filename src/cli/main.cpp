#include <malloc.h>

#include <csignal>
#include <cstdio>

#include "cli/commands.hpp"
#include "cli/log.hpp"
#include "pipeline/failure.hpp"

int main(int argc, char** argv) {
    using namespace navbake;
    using namespace navbake::cli;

    // Past a limit on file size, a write should fail as on a full disk rather than kill us.
    std::signal(SIGXFSZ, SIG_IGN);
#if defined(__GLIBC__)
    // Each tile frees what the next one needs. Handing that back to the system in between costs a twentieth of a bake.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
    try {
        const Command commands[] = {
            bake_command(),   merge_command(),  batch_command(), path_command(),   dump_command(), view_command(),
            export_command(), verify_command(), diff_command(),  config_command(), init_command(),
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

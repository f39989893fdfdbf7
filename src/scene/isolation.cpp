#include "scene/isolation.hpp"

#include <fmt/core.h>

#include "scene/scene_graph.hpp"

namespace navbake::scene {

Error reader_failure() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {Exit::limit_passed, "reading it takes too much memory; if it is not damaged, export it in parts"};
    } catch (const std::exception& error) {
        return {Exit::bad_input, fmt::format("the file is damaged ({}); export it again", error.what())};
    }
}

std::string run_reader(std::size_t task, std::string request, std::size_t file_bytes) {
    const auto cpu_seconds = static_cast<int>(5 + file_bytes / 1'000'000);
    const TaskLimits limits{.seconds = 10.0 * cpu_seconds,
                            .cpu_seconds = cpu_seconds,
                            .memory_bytes = (std::uint64_t{512} << 20) + std::uint64_t{64} * file_bytes};
    thread_local Worker worker;
    TaskResult result = worker.run(task, std::move(request), limits);
    if (!result.termination && result.code == Exit::done) return std::move(result.reply);

    // A damaged file may have corrupted the worker's memory.
    worker = {};
    if (!result.termination) throw Error(result.code, result.reply);
    if (result.termination->cause == platform::Termination::Cause::timed_out) {
        refuse(fmt::format("the importer did not finish in {} s, so the file seems damaged", cpu_seconds));
    }
    refuse("the file is damaged, and stopped the importer");
}

}  // namespace navbake::scene

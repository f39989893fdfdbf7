#pragma once
// Draco may crash, hang or exhaust memory on damaged input, so it runs in a worker process.

#include "support/serialize.hpp"
#include "support/worker.hpp"

namespace navbake::scene {

/// The exception that a reader has thrown, as an `Error`. Call it inside `catch`.
[[nodiscard]] Error reader_failure();

[[nodiscard]] std::string run_reader(std::size_t task, std::string request, std::size_t file_bytes);

template <auto read, class... Arguments>
const std::size_t kReaderTask = register_task([](std::string request) {
    try {
        std::tuple<Arguments...> arguments;
        from_bytes(std::move(request), arguments);
        return to_bytes(std::apply(read, std::move(arguments)));
    } catch (...) {
        throw reader_failure();
    }
});

/// Calls `read` in a worker, with many times the time and memory that a sound file of `file_bytes` needs.
/// Every failure becomes an `Error`.
template <auto read, class... Arguments>
[[nodiscard]] auto read_isolated(std::size_t file_bytes, const Arguments&... arguments) {
    decltype(read(arguments...)) result;
    from_bytes(run_reader(kReaderTask<read, Arguments...>, to_bytes(arguments...), file_bytes), result);
    return result;
}

}  // namespace navbake::scene

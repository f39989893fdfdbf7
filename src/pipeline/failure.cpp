#include "pipeline/failure.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>

namespace navbake::pipeline {

Error current_failure() {
    constexpr const char* kOutOfMemory = "out of memory; use a larger --cell or smaller --bounds, or allow more memory";
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {Exit::limit_passed, kOutOfMemory};
    } catch (const std::length_error&) {
        return {Exit::limit_passed, kOutOfMemory};
    } catch (const std::filesystem::filesystem_error& error) {
        return {Exit::bad_input, fmt::format("{}: {}", error.path1().string(), error.code().message())};
    } catch (const std::system_error& error) {
        // This is how fmt reports that it could not print.
        const int cause = error.code().value();
        return {cause == ENOSPC || cause == EPIPE || cause == EFBIG ? Exit::cannot_write : Exit::limit_passed,
                error.what()};
    } catch (const std::exception& error) {
        return {Exit::bad_input, fmt::format("a fault in navbake: {}; please report it with the input", error.what())};
    } catch (...) {
        return {Exit::bad_input, "a fault in navbake; please report it with the input"};
    }
}

Error strict_failure(const std::string& input, std::size_t warnings) {
    return {Exit::answer_is_no, fmt::format("{}: {} warning{} under --strict, so no blob was written", input, warnings,
                                            warnings == 1 ? "" : "s")};
}

}  // namespace navbake::pipeline

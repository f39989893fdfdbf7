#include "support/platform/programs.hpp"

#include "support/platform/windows/system.hpp"

namespace navbake::platform {
namespace {

/// As the C library reads a command line: backslashes count double before a quotation mark.
std::string quoted(const std::string& word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + "\" ";
}

}  // namespace

ProgramResult run_program(std::span<const std::string> words) {
    constexpr int kNotStarted = 127, kCrashed = 139;
    std::string line;
    for (const std::string& word : words) line += quoted(word);
    std::wstring command = std::filesystem::path(std::u8string(line.begin(), line.end())).wstring();

    HANDLE in = nullptr, out = nullptr;
    PROCESS_INFORMATION child{};
    {
        const std::lock_guard lock(starting_a_child);
        if (!CreatePipe(&in, &out, nullptr, 0)) return {kNotStarted, words[0] + ": " + last_error().message()};
        SetHandleInformation(out, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        STARTUPINFOW startup{
            .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = out, .hStdError = out};
        const bool has_started =
            CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child);
        const std::error_code cause = last_error();
        CloseHandle(out);
        if (!has_started) {
            CloseHandle(in);
            return {kNotStarted, words[0] + ": " + cause.message()};
        }
    }

    ProgramResult result;
    read_all(in, [&](std::string_view block) { result.output += block; });
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD code = 0;
    GetExitCodeProcess(child.hProcess, &code);
    result.exit_code = code < kFirstException ? int(code) : kCrashed;
    result.peak_memory_bytes = counters_of(child.hProcess).PeakWorkingSetSize;
    for (const HANDLE handle : {in, child.hThread, child.hProcess}) CloseHandle(handle);
    return result;
}

std::filesystem::path program_path() { return file_of(nullptr); }

}  // namespace navbake::platform

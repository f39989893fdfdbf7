#include "support/platform/process.hpp"

#include "support/platform/windows/system.hpp"

// These need <windows.h> first.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace navbake::platform {
namespace {

constexpr DWORD kKilled = 0xDEAD;
constexpr std::int64_t kTicksPerSecond = 10'000'000;
constexpr DWORD kPipeBytes = 1 << 20;

void set_limits(HANDLE job, JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits) {
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

}  // namespace

void prepare_process(std::span<char*> arguments) {
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdout), _O_BINARY);

    static std::vector<std::string> in_utf8;
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::ranges::transform(std::span(wide, count), std::back_inserter(in_utf8),
                           [](wchar_t* word) { return to_utf8(word); });
    LocalFree(wide);
    // The counts differ where the C library has expanded a wildcard.
    if (in_utf8.size() != arguments.size()) return;
    std::ranges::transform(in_utf8, arguments.begin(), [](std::string& argument) { return argument.data(); });
}

std::vector<std::string> loaded_libraries() {
    std::array<HMODULE, 1024> modules{};
    DWORD bytes = 0;
    EnumProcessModules(GetCurrentProcess(), modules.data(), sizeof modules, &bytes);
    std::vector<std::string> paths;
    for (const HMODULE module : modules) {
        if (module != nullptr) paths.push_back(to_utf8(file_of(module)));
    }
    return paths;
}

int core_count() { return int(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)); }

std::uint64_t physical_memory_bytes() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

MemoryUse memory_use() {
    const PROCESS_MEMORY_COUNTERS counters = counters_of(GetCurrentProcess());
    return {.data_bytes = counters.PagefileUsage, .peak_bytes = counters.PeakWorkingSetSize};
}

// Windows keeps one peak for the life of a process.
void reset_peak_memory() {}

void limit_process(std::uint64_t data_bytes, int cpu_seconds) {
    static const HANDLE job = [] {
        const HANDLE own = CreateJobObjectW(nullptr, nullptr);
        AssignProcessToJobObject(own, GetCurrentProcess());
        return own;
    }();
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{.ProcessMemoryLimit = SIZE_T(data_bytes)};
    if (data_bytes != UINT64_MAX) limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    // This limit counts from now.
    if (cpu_seconds != 0) limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_JOB_TIME;
    limits.BasicLimitInformation.PerJobUserTimeLimit.QuadPart = cpu_seconds * kTicksPerSecond;
    set_limits(job, limits);
}

ChildProcess::ChildProcess() {
    const std::lock_guard lock(starting_a_child);
    HANDLE in = nullptr, out = nullptr, child_in = nullptr, child_out = nullptr;
    const bool has_pipes =
        CreatePipe(&in, &child_out, nullptr, kPipeBytes) && CreatePipe(&child_in, &out, nullptr, kPipeBytes);
    channel_.emplace(stored(in), stored(out));
    const Channel far_end(stored(child_in), stored(child_out));
    if (!has_pipes) throw std::system_error(last_error());
    for (const HANDLE end : {child_in, child_out}) SetHandleInformation(end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

    const std::string arguments = std::string("navbake ") + kChildFlag + ' ' + std::to_string(GetCurrentProcessId());
    std::wstring command(arguments.begin(), arguments.end());
    STARTUPINFOW startup{
        .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = child_in, .hStdOutput = child_out};
    PROCESS_INFORMATION child{};
    // In a process group of its own the child gets no Ctrl-C, which the parent would take for a crash.
    if (!CreateProcessW(file_of(nullptr).c_str(), command.data(), nullptr, nullptr, TRUE,
                        CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED, nullptr, nullptr, &startup, &child)) {
        throw std::system_error(last_error());
    }
    id_ = stored(child.hProcess);
    job_ = stored(CreateJobObjectW(nullptr, nullptr));
    set_limits(native(job_), {.BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}});
    AssignProcessToJobObject(native(job_), child.hProcess);
    ResumeThread(child.hThread);
    CloseHandle(child.hThread);
}

ChildProcess::~ChildProcess() {
    if (id_ != 0) stop();
}

Termination ChildProcess::stop() {
    const HANDLE child = native(id_);
    TerminateProcess(child, kKilled);
    WaitForSingleObject(child, INFINITE);
    DWORD code = 0;
    GetExitCodeProcess(child, &code);
    const std::uint64_t peak = counters_of(child).PeakWorkingSetSize;
    CloseHandle(child);
    CloseHandle(native(job_));
    id_ = 0;

    using enum Termination::Cause;
    if (code == kKilled) return {killed, "Killed", peak};
    if (code == ERROR_NOT_ENOUGH_QUOTA) return {timed_out, "Out of processor time", peak};
    if (code < kFirstException) return {exited, std::to_string(code), peak};
    std::array<char, 32> name{};
    std::snprintf(name.data(), name.size(), "Exception 0x%08lX", code);
    return {crashed, name.data(), peak};
}

std::optional<Channel> connect_to_parent(std::span<char* const> arguments) {
    if (arguments.size() != 3 || std::string_view(arguments[1]) != kChildFlag) return std::nullopt;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    // What a library prints must not reach the channel.
    HANDLE out = nullptr;
    const HANDLE self = GetCurrentProcess();
    DuplicateHandle(self, GetStdHandle(STD_OUTPUT_HANDLE), self, &out, 0, FALSE, DUPLICATE_SAME_ACCESS);
    std::freopen("NUL", "w", stdout);
    return std::optional<Channel>(std::in_place, stored(GetStdHandle(STD_INPUT_HANDLE)), stored(out));
}

}  // namespace navbake::platform

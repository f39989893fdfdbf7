#include "scene/isolation.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>

namespace navbake::scene {
namespace {

/// What the child hands back.
struct Outcome {
    Exit code = Exit::done;
    std::string message;
    Model model;
};

/// Copies values to a file, or back from it. One description of each type serves both ways.
class Courier {
public:
    Courier(std::FILE* file, bool is_sending) : file_(file), is_sending_(is_sending) {}

    template <class... Values>
    bool carry(Values&... values) {
        return (one(values) && ...);
    }

private:
    bool bytes(void* data, std::size_t size) {
        return size == 0 || (is_sending_ ? std::fwrite(data, size, 1, file_) : std::fread(data, size, 1, file_)) == 1;
    }

    template <class T>
    bool one(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            return bytes(&value, sizeof value);
        } else {
            std::size_t size = value.size();
            if (!one(size)) return false;
            value.resize(size);
            using Item = typename T::value_type;
            if constexpr (std::is_trivially_copyable_v<Item>) return bytes(value.data(), size * sizeof(Item));
            return std::all_of(value.begin(), value.end(), [this](Item& item) { return this->one(item); });
        }
    }

    bool one(std::filesystem::path& path) {
        std::string text = path.string();
        if (!one(text)) return false;
        path = text;
        return true;
    }
    bool one(Warning& w) { return carry(w.message, w.position); }
    bool one(Property& p) { return carry(p.key, p.value); }
    bool one(Mesh& m) { return carry(m.first, m.count, m.material, m.properties); }
    bool one(Node& n) {
        return carry(n.name, n.parent, n.transform, n.meshes, n.instances, n.properties, n.aliases, n.spot);
    }
    bool one(Model& m) { return carry(m.up, m.unit, m.vertices, m.faces, m.meshes, m.nodes, m.side_files, m.warnings); }
    bool one(Outcome& o) { return carry(o.code, o.message, o.model); }

    std::FILE* file_;
    bool is_sending_;
};

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// The parent's heap and stacks are already mapped, so the allowance comes on top of them.
std::uint64_t mapped_bytes() {
    const File file(std::fopen("/proc/self/statm", "re"), &std::fclose);
    char pages[32] = {};
    if (!file || std::fgets(pages, sizeof pages, file.get()) == nullptr) return 0;
    return std::strtoull(pages, nullptr, 10) * sysconf(_SC_PAGESIZE);
}

void lower_limit(int resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, value);
    setrlimit(resource, &limit);
}

void confine(const Allowance& allowance) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    // The parent's handlers would report the crash, or tidy up files that are not the child's.
    for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGALRM, SIGXCPU, SIGINT, SIGTERM, SIGHUP}) {
        std::signal(number, SIG_DFL);
    }
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, allowance.seconds);
    if (const std::uint64_t mapped = mapped_bytes()) lower_limit(RLIMIT_AS, mapped + allowance.memory_bytes);
    alarm(10 * allowance.seconds);
}

Outcome attempt(const std::function<Model()>& read) {
    try {
        return {.model = read()};
    } catch (const Error& error) {
        return {error.code(), error.what()};
    } catch (const std::bad_alloc&) {
        return {Exit::limit_passed, "reading it takes too much memory; if it is not damaged, export it in parts"};
    } catch (const std::exception& error) {
        return {Exit::bad_input, fmt::format("the file is damaged ({}); export it again", error.what())};
    }
}

/// Being `noexcept`, it cannot unwind into the child's copy of the caller.
[[noreturn]] void run_child(const std::function<Model()>& read, const Allowance& allowance, std::FILE* file) noexcept {
    confine(allowance);
    Outcome outcome = attempt(read);
    _exit(Courier(file, true).carry(outcome) && std::fflush(file) == 0 ? 0 : 1);
}

}  // namespace

Model read_isolated(const std::function<Model()>& read, const Allowance& allowance) {
    // Unlike a pipe, a file in memory needs no end-of-file, which the children of other threads would hold back.
    const File file(fdopen(memfd_create("navbake-import", MFD_CLOEXEC), "w+"), &std::fclose);
    const pid_t child = file ? fork() : -1;
    if (child == 0) run_child(read, allowance, file.get());
    if (child < 0) {
        throw Error(
            Exit::limit_passed,
            fmt::format("cannot start a process to read it: {}; free some memory or processes", std::strerror(errno)));
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }

    Outcome outcome;
    std::rewind(file.get());
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM)) {
        refuse(fmt::format("the importer did not finish in {} s, so the file seems damaged", allowance.seconds));
    }
    if (status != 0 || !Courier(file.get(), false).carry(outcome))
        refuse("the file is damaged, and stopped the importer");
    if (outcome.code != Exit::done) throw Error(outcome.code, outcome.message);
    return std::move(outcome.model);
}

}  // namespace navbake::scene

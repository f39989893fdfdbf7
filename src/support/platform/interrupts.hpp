#pragma once

namespace navbake::platform {

/// Defers Ctrl-C, SIGTERM and SIGHUP while it exists, so that work can stop where it leaves no partial file.
/// A signal that came meanwhile takes effect in the destructor. There may be one at a time.
class Interrupts {
public:
    Interrupts();
    ~Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;

    /// Whether a signal has been deferred.
    [[nodiscard]] static bool pending();
};

}  // namespace navbake::platform

#pragma once

namespace navbake::pipeline {

/// Holds back Ctrl-C, SIGTERM and SIGHUP while it lives, so that work can stop where it leaves no partial file.
/// A signal that came meanwhile takes effect when it dies. There may be one at a time.
class Interrupts {
public:
    Interrupts();
    ~Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;

    /// Whether a signal is being held back.
    [[nodiscard]] static bool pending();
};

}  // namespace navbake::pipeline

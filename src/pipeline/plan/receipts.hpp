#pragma once
// Runs the commands of a plan, and keeps a receipt of each in the plan's folder. The current folder must be the plan's
// working folder.

#include "pipeline/plan/plan.hpp"

namespace navbake::pipeline {

struct Receipt {
    /// Covers the baker, the arguments, and the bytes of the inputs and the outputs.
    std::string fingerprint;
    int exit_code = 0;
    /// What the command printed: its warnings and its error.
    std::string log;
    double seconds = 0;
    std::uint64_t peak_memory_bytes = 0;
    /// The Slurm node, if any.
    std::string node;

    /// A signal or a failed write may be the machine's fault. Any other failure would only come again.
    [[nodiscard]] bool is_worth_retrying() const { return exit_code >= int(Exit::cannot_write); }
};

class Receipts {
public:
    /// Makes their folder.
    Receipts(const PlanFolder& folder, const Plan& plan);

    /// Commands go by their indices.
    [[nodiscard]] bool has(std::size_t command) const;
    [[nodiscard]] std::optional<Receipt> find(std::size_t command) const;
    /// Whether it has succeeded, and nothing that it read or wrote has changed since.
    [[nodiscard]] bool is_up_to_date(std::size_t command) const;
    void discard(std::size_t command) const;

    /// Runs it in a process of its own, with so many threads, and stores the receipt.
    void run(std::size_t command, int threads) const;

private:
    [[nodiscard]] std::filesystem::path file_of(std::size_t command) const;

    std::filesystem::path folder_;
    const Plan& plan_;
};

}  // namespace navbake::pipeline

#include "pipeline/plan/receipts.hpp"

#include <nlohmann/json.hpp>

#include "pipeline/version.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/platform/programs.hpp"
#include "support/stopwatch.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::string digests_of(std::span<const std::string> files) {
    std::string digests;
    for (const std::string& file : files) digests += digest_of_file(file).hex();
    return digests;
}

std::string fingerprint_of(const PlannedCommand& command, const std::string& inputs) {
    return digest_of(json_text({version(), command.arguments, command.target, inputs, digests_of(command.outputs)}))
        .hex();
}

}  // namespace

Receipts::Receipts(const PlanFolder& folder, const Plan& plan) : folder_(folder.receipts()), plan_(plan) {
    std::error_code failure;
    create_directories(folder_, failure);
    check_written(folder_, failure);
}

fs::path Receipts::file_of(std::size_t command) const {
    return folder_ / (digest_of(plan_.commands[command].name).hex() + ".json");
}

bool Receipts::has(std::size_t command) const { return exists(file_of(command)); }

std::optional<Receipt> Receipts::find(std::size_t command) const {
    if (!has(command)) return std::nullopt;
    try {
        const Json json = Json::parse(read_file(file_of(command)));
        return Receipt{json.at("fingerprint"),       json.at("exit"), json.at("log"), json.at("seconds"),
                       json.at("peak_memory_bytes"), json.at("node")};
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

bool Receipts::is_up_to_date(std::size_t command) const {
    const std::optional<Receipt> receipt = find(command);
    const PlannedCommand& planned = plan_.commands[command];
    return receipt && receipt->exit_code == 0 &&
           receipt->fingerprint == fingerprint_of(planned, digests_of(planned.inputs));
}

void Receipts::discard(std::size_t command) const {
    std::error_code failure;
    remove(file_of(command), failure);
    check_written(file_of(command), failure);
}

void Receipts::run(std::size_t command, int threads) const {
    const PlannedCommand& planned = plan_.commands[command];
    std::vector<std::string> words{platform::program_path().string()};
    words.insert(words.end(), planned.arguments.begin(), planned.arguments.end());
    words.insert(words.end(), {"--output=" + planned.target, "--quiet", "--threads=" + std::to_string(threads)});

    // An input that changes during the bake must leave it out of date.
    const std::string inputs = digests_of(planned.inputs);
    const Stopwatch clock;
    const platform::ProgramResult result = platform::run_program(words);
    const char* node = std::getenv("SLURMD_NODENAME");
    write_file(file_of(command), json_text({{"name", planned.name},
                                            {"fingerprint", fingerprint_of(planned, inputs)},
                                            {"exit", result.exit_code},
                                            {"log", result.output},
                                            {"seconds", clock.seconds()},
                                            {"peak_memory_bytes", result.peak_memory_bytes},
                                            {"node", node != nullptr ? node : ""}}));
}

}  // namespace navbake::pipeline

#include "geometry/components.hpp"
#include "pipeline/plan/plan.hpp"
#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

/// Gathers the files that the bake of an asset opens. What cannot be read is left to its command to report.
class InputFinder {
public:
    InputFinder(const Redirects& redirects, Cascade& cascade) : redirects_(redirects), cascade_(cascade) {}

    std::set<fs::path> files;

    void add(const fs::path& source) {
        if (!files.insert(source).second || extension_of(source) == ".nav") return;
        try {
            const std::shared_ptr<const Config> config = cascade_.of_asset(source);
            files.insert(config->files.begin(), config->files.end());
            for (const fs::path& markup : config->settings.markup.files) add(markup);
            if (!is_assembly(source)) return add_side_files(source, config->settings.import);
            const Assembly assembly = read_assembly(source, redirects_);
            for (const fs::path& markup : assembly.markup.files) add(markup);
            for (const AssemblyPart& part : assembly.parts) add(part.source);
        } catch (const Error&) {
        }
    }

private:
    /// Only glTF and Collada name other files that a bake reads.
    void add_side_files(const fs::path& mesh, const scene::ImportSettings& settings) {
        const std::string extension = extension_of(mesh);
        if (extension != ".gltf" && extension != ".glb" && extension != ".dae") return;
        const std::vector<fs::path> read = scene::import_additions({&mesh, 1}, settings, settings.up).files;
        files.insert(read.begin(), read.end());
    }

    const Redirects& redirects_;
    Cascade& cascade_;
};

/// The assets that must be baked together, by their indices.
std::map<std::uint32_t, std::vector<std::size_t>> groups_of(const std::vector<Asset>& assets) {
    Components together(assets.size());
    std::map<std::string_view, std::size_t> writers;
    for (std::size_t index = 0; index < assets.size(); ++index) {
        // Two sources of one blob are refused only by a command that sees both.
        together.join(index, writers.emplace(assets[index].output_name, index).first->second);
        for (const std::size_t need : needs_of(assets, index)) together.join(index, need);
    }
    std::map<std::uint32_t, std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < assets.size(); ++index) groups[together.root(index)].push_back(index);
    return groups;
}

}  // namespace

Plan plan_assets(const fs::path& folder, const fs::path& output_folder, const Selection& selection, Cascade& cascade,
                 std::span<const std::string> flags) {
    const Assets assets = find_assets(folder, output_folder, selection, cascade);
    std::vector<std::string> common{"batch", as_argument(folder.generic_string())};
    for (const std::string& glob : selection.exclude) common.push_back("--exclude=" + glob);
    common.insert(common.end(), flags.begin(), flags.end());

    Plan plan{.working_folder = fs::current_path(), .closing_arguments = common};
    for (const std::string& glob : selection.include) plan.closing_arguments.push_back("--include=" + glob);
    plan.closing_arguments.push_back("--output=" + output_folder.generic_string());
    for (const auto& [first, members] : groups_of(assets.chosen)) {
        PlannedCommand command{
            .name = assets.chosen[first].name, .arguments = common, .target = output_folder.generic_string()};
        InputFinder inputs(assets.redirects, cascade);
        for (const std::size_t index : members) inputs.add(assets.chosen[index].source);
        for (const std::size_t index : members) {
            const Asset& asset = assets.chosen[index];
            command.arguments.push_back("--only=" + asset.name);
            const std::string output = (output_folder / asset.output_name).generic_string();
            if (std::ranges::count(command.outputs, output) == 0) command.outputs.push_back(output);
            inputs.files.erase(output_folder / asset.output_name);
        }
        std::set<std::string> names;
        for (const fs::path& file : inputs.files) names.insert(file.lexically_normal().generic_string());
        command.inputs.assign(names.begin(), names.end());
        plan.commands.push_back(std::move(command));
    }
    return plan;
}

}  // namespace navbake::pipeline

#include "cli/bake_job.hpp"
#include "cli/commands.hpp"
#include "pipeline/assembly.hpp"

namespace navbake::cli {

Command merge_command() {
    const auto job = std::make_shared<BakeJob>(BakeJob{.inputs = {""}, .merge = true});
    Command command{
        .name = "merge",
        .summary = "Join the baked parts of an assembly into one blob",
        .examples = "navbake merge assembly.toml --mode fly --cell 0.5 --radius 1 -o complex.nav",
    };
    command.add({"ASSEMBLY", "", "A .toml file that places blobs baked with --part, meshes or other assemblies.", true},
                job->inputs.front());
    job->add_to(command);
    command.run = [job] {
        if (pipeline::is_assembly(job->inputs.front())) return job->run();
        throw Error(Exit::bad_input, job->inputs.front().string() +
                                         ": is no assembly; name a .toml file with a [[part]] for each placed source");
    };
    return command;
}

}  // namespace navbake::cli

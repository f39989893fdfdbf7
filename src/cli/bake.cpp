#include "cli/bake_job.hpp"
#include "cli/commands.hpp"

namespace navbake::cli {

Command bake_command() {
    const auto job = std::make_shared<BakeJob>();
    Command command{
        .name = "bake",
        .summary = "Bake meshes, a voxel map or a whole assembly into a blob",
        .examples =
            "navbake bake level.obj --radius 0.4 -o level.nav\n"
            "navbake bake world.glb --sector 128 -o sectors\n"
            "navbake bake station.obj --mode fly --cell 1 --radius 2 -o station.nav",
        .run = [job] { return job->run(); },
    };
    command.add({"INPUT", "", "Mesh files that make one scene, or one .3dmap, or one assembly.", true}, job->inputs);
    command.add({"--stages", "DIR", "Also write each stage's result there, as a mesh."}, job->stages);
    job->add_to(command);
    return command;
}

}  // namespace navbake::cli

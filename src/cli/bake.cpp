#include "cli/bake_job.hpp"
#include "cli/commands.hpp"
#include "cli/size_flag.hpp"

namespace navbake::cli {

Command bake_command() {
    const auto job = std::make_shared<BakeJob>();
    Command command{
        .name = "bake",
        .summary = "Bake meshes, a voxel map or a whole assembly into a blob",
        .examples =
            "navbake bake level.obj --radius 0.4 -o level.nav\n"
            "navbake bake level.obj --watch --cache .navcache -o level.nav\n"
            "navbake bake world.glb --sector 128 -o sectors\n"
            "navbake bake station.obj --mode fly --cell 1 --radius 2 -o station.nav",
        .run = [job] { return job->run(); },
    };
    command.add({"INPUT", "", "Mesh files that make one scene, or one .3dmap, or one assembly.", true}, job->inputs);
    command.add({"--stages", "DIR", "Also write each stage's result there, as a mesh."}, job->stages);
    command.add({"--cache", "DIR", "Keep each tile's result there, and bake only the tiles that have changed."},
                job->cache_folder);
    command.flags.push_back(size_flag(
        {"--cache-size", "SIZE", "Most that the cache keeps, such as 500M. Default: 5G.", false, 0}, job->cache_bytes));
    command.add({"--watch", "", "Keep running, and bake again whenever an input or a settings file is saved."},
                job->watch);
    command.add({"--apart", "", "With --sector: bake each sector from its own triangles, as a plan does."}, job->apart);
    job->add_to(command);
    return command;
}

}  // namespace navbake::cli

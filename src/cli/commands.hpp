#pragma once
// Each subcommand is in the file of its name.

#include "cli/command.hpp"

namespace navbake::cli {

Command bake_command();
Command merge_command();
Command batch_command();
Command plan_command();
Command run_command();
Command bake_slice_command();
Command dump_command();
Command view_command();
Command export_command();
Command verify_command();
Command diff_command();
Command config_command();
Command init_command();
Command path_command();
Command play_command();

}  // namespace navbake::cli

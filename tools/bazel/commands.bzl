"""An action for each command of a plan. The repositories of `navbake_plan` load this."""

# The arguments name their inputs from the plan's working folder, which `files` stands for.
_SCRIPT = 'program=$PWD/$1 output=$PWD/$2; cd "$3" && exec "$program" "${@:4}" --output="$output" --quiet >/dev/null'

def _command_impl(ctx):
    repository = ctx.label.workspace_root
    target = "/".join([ctx.bin_dir.path, repository, ctx.attr.target])
    ctx.actions.run_shell(
        command = _SCRIPT,
        arguments = [ctx.file.navbake.path, target, repository + "/files"] + ctx.attr.arguments,
        inputs = ctx.files.srcs,
        tools = [ctx.file.navbake],
        outputs = ctx.outputs.outs,
        mnemonic = "Navbake",
        progress_message = "Baking %{label}",
    )

_command = rule(
    implementation = _command_impl,
    attrs = {
        "arguments": attr.string_list(),
        "navbake": attr.label(allow_single_file = True),
        "outs": attr.output_list(),
        "srcs": attr.label_list(allow_files = True),
        "target": attr.string(),
    },
)

def navbake_commands(name, commands):
    """Declares a target for each command, and one for all their blobs.

    Args:
        name: Of the target for all blobs.
        commands: As in plan.json, with inputs below `files` and outputs below `blobs`.
    """
    for command in commands:
        _command(
            name = "bake/" + command["name"],
            navbake = "bin/navbake",
            arguments = command["arguments"],
            target = command["target"],
            srcs = command["inputs"],
            outs = command["outputs"],
        )
    native.filegroup(name = name, srcs = ["bake/" + command["name"] for command in commands])

"""`navbake_plan` makes a repository that bakes a folder of assets, or a world in sectors."""

_BUILD = """load({rules}, "navbake_commands")

package(default_visibility = ["//visibility:public"])

navbake_commands(
    name = "nav",
    commands = {commands},
)
"""

def _expand(ctx, pattern):
    """The paths that an input stands for."""
    folder, slash, name = pattern.rpartition("/")
    if "*" not in name:
        return [pattern]
    start, _, end = name.partition("*")
    names = [entry.basename for entry in ctx.workspace_root.get_child(folder).readdir(watch = "yes")]
    found = [folder + slash + each for each in names if each.startswith(start) and each[len(start):].endswith(end)]
    if not found:
        fail("%s: no file fits" % pattern)
    return sorted(found)

def _watch(ctx, path):
    """Makes Bazel plan again when an input changes, or a settings file appears for it."""
    file = ctx.workspace_root.get_child(path)
    if file.is_dir:
        ctx.watch_tree(file)
    else:
        ctx.watch(file)
        ctx.watch(str(file) + ".navbake.toml")
        ctx.watch(str(file).rpartition(".")[0] + ".navbake.toml")
    folders = path.split("/")
    for depth in range(len(folders)):
        ctx.watch(ctx.workspace_root.get_child(*(folders[:depth] + ["navbake.toml"])))

def _check_is_inside(path):
    if path.startswith("/") or path.startswith("../"):
        fail("%s: the bake reads it, but it is outside the workspace. Move it in; for settings, set root = true." % path)

def _localize(ctx, command):
    """The command with paths in this repository. Its inputs are linked into `files`."""
    files, repository = str(ctx.path("files")) + "/", str(ctx.path(".")) + "/"
    inputs = [path.removeprefix(files) for path in command["inputs"]]
    for path in inputs:
        _check_is_inside(path)
        if not ctx.path(files + path).exists and ctx.workspace_root.get_child(path).exists:
            ctx.watch(ctx.workspace_root.get_child(path))
            ctx.symlink(ctx.workspace_root.get_child(path), files + path)
    return {
        "arguments": [word.removeprefix(files) for word in command["arguments"]],
        # The command itself reports an input that is missing.
        "inputs": ["files/" + path for path in inputs if ctx.path(files + path).exists],
        "name": command["name"],
        "outputs": [path.removeprefix(repository) for path in command["outputs"]],
        "target": command["target"].removeprefix(repository),
    }

def _plan_impl(ctx):
    navbake = ctx.path(ctx.attr.navbake) if ctx.attr.navbake else ctx.which("navbake")
    if not navbake:
        fail("navbake is not on the PATH; install it, or set the attribute `navbake`")
    ctx.watch(navbake)
    ctx.symlink(navbake, "bin/navbake")

    inputs = [path for pattern in ctx.attr.inputs for path in _expand(ctx, pattern)]
    for path in inputs:
        _check_is_inside(path)
        _watch(ctx, path)
    result = ctx.execute(
        [navbake, "plan", "--quiet", "--output", ctx.path("blobs"), "--plan", ctx.path("files/.plan")] +
        ctx.attr.flags + ["--"] + inputs,
        working_directory = str(ctx.workspace_root),
        timeout = 24 * 3600,
        quiet = False,
    )
    if result.return_code != 0:
        fail("navbake plan exited with %d: %s" % (result.return_code, result.stderr))

    plan = json.decode(ctx.read("files/.plan/plan.json"))
    for path in plan["sources"]:
        ctx.watch(ctx.workspace_root.get_child(path))
    commands = [_localize(ctx, command) for command in plan["commands"]]
    rules = repr(str(Label("//:commands.bzl")))
    ctx.file("BUILD.bazel", _BUILD.format(rules = rules, commands = repr(commands)), executable = False, legacy_utf8 = False)

navbake_plan = repository_rule(
    implementation = _plan_impl,
    doc = "Runs `navbake plan` on this machine. `@NAME//:nav` then builds the blobs, with an action for each command.",
    attrs = {
        "flags": attr.string_list(doc = "Further flags of `navbake plan`."),
        "inputs": attr.string_list(
            doc = "One folder of assets, or the files of a world, from the workspace's root. A file name may hold one `*`.",
            mandatory = True,
        ),
        "navbake": attr.label(doc = "The program. Default: the one on the PATH."),
    },
)

#include <fmt/core.h>

#include "pipeline/plan/plan.hpp"
#include "pipeline/plan/slicer.hpp"
#include "pipeline/sector_files.hpp"
#include "support/platform/files.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

void make_empty(const fs::path& folder) {
    std::error_code failure;
    remove_all(folder, failure);
    if (!failure) create_directories(folder, failure);
    check_written(folder, failure);
}

/// Is removed with all that it holds, also when planning fails.
struct ScratchFolder {
    explicit ScratchFolder(fs::path folder) : path(std::move(folder)) { make_empty(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        remove_all(path, ignored);
    }

    fs::path path;
};

PieceStore store_in(const fs::path& folder) {
    const auto file_of = [folder](sectors::Square square) {
        return folder / fmt::format("{}_{}", square.first, square.second);
    };
    return {[file_of](sectors::Square square, std::string_view bytes) {
                check_written(file_of(square), write_bytes(file_of(square), bytes, platform::WriteMode::append));
            },
            [file_of](sectors::Square square) { return exists(file_of(square)) ? read_file(file_of(square)) : ""; }};
}

/// The earlier plan goes first, so that it never runs on slices that are not its own.
void replace_slices(const PlanFolder& folder, const fs::path& drafts) {
    try {
        remove(folder.file());
        create_directories(folder.slices());
        for (const fs::path& old : fs::directory_iterator(folder.slices())) {
            if (old.extension() == ".slice") remove(old);
        }
        for (const fs::path& draft : fs::directory_iterator(drafts)) rename(draft, folder.slices() / draft.filename());
    } catch (const fs::filesystem_error& error) {
        check_written(error.path1(), error.code());
    }
}

}  // namespace

Plan plan_world(const BakeRequest& request, const PlanFolder& folder, const fs::path& output_folder,
                const std::function<void(Baked&)>& review) {
    // The slices of an earlier plan stay until all the new ones are there.
    const ScratchFolder scratch(folder.path / ".scratch");
    const fs::path drafts = scratch.path / "slices";
    make_empty(drafts);
    Plan plan{.working_folder = fs::current_path(), .sector_folder = output_folder.generic_string()};
    Baked imported = slice_world(request, store_in(scratch.path), [&](const Slice& slice) {
        const fs::path blob = file_name_of(slice.square, slice.up), name = fs::path(blob).replace_extension(".slice");
        check_written(drafts / name, write_bytes(drafts / name, write_slice(slice), platform::WriteMode::create));
        const std::string input = (folder.slices() / name).generic_string();
        const std::string output = (output_folder / blob).generic_string();
        plan.commands.push_back({blob.stem().string(), {"bake-slice", as_argument(input)}, output, {input}, {output}});
    });
    review(imported);
    replace_slices(folder, drafts);
    return plan;
}

}  // namespace navbake::pipeline

#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "blob/model.hpp"
#include "format/blob.hpp"

namespace navbake::blob {

/// A checked blob together with its bytes, for tools that report faults by throwing.
class File {
public:
    /// Throws `Exit::bad_input`, naming the file and the cause.
    static File read(const std::filesystem::path& path);
    /// `name` stands for the file in errors.
    static File of(std::string bytes, const std::string& name = "the blob");

    /// A blob of one layer, for a stage that queries what it has made. Its areas and volumes have no names.
    static File of(Layer layer);

    const format::Blob& operator*() const { return blob_; }
    const format::Blob* operator->() const { return &blob_; }

    /// The layer of that name, or the first for an empty name. Throws `Exit::bad_settings`, listing the layers.
    [[nodiscard]] const format::Layer& layer(std::string_view name = {}) const;

private:
    std::string name_;
    std::shared_ptr<const std::string> bytes_;
    format::Blob blob_;
};

}  // namespace navbake::blob

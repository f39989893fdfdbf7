#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "runtime/blob.hpp"

namespace navbake::blob {

/// A checked blob together with its bytes, for tools that report faults by throwing.
class File {
public:
    /// Throws `Exit::bad_input`, naming the file and the cause.
    static File read(const std::filesystem::path& path);
    /// `name` stands for the file in errors.
    static File of(std::string bytes, const std::string& name = "the blob");

    const runtime::Blob& operator*() const { return blob_; }
    const runtime::Blob* operator->() const { return &blob_; }

    /// The layer of that name, or the first for an empty name. Throws `Exit::bad_settings`, listing the layers.
    [[nodiscard]] const runtime::Layer& layer(std::string_view name = {}) const;

private:
    std::string name_;
    std::shared_ptr<const std::string> bytes_;
    runtime::Blob blob_;
};

}  // namespace navbake::blob

#pragma once

#include "pipeline/batch/packing.hpp"
#include "pipeline/settings.hpp"

namespace navbake::pipeline {

struct Input {
    /// Relative to the source's folder, so that it holds in any checkout.
    std::string name;
    /// Absent for a side file that was looked for in vain.
    Digest digest;
};

/// All that decides a blob's bytes.
struct Recipe {
    Digest baker, settings;
    /// The source, then its side files.
    std::vector<Input> inputs;

    [[nodiscard]] Digest key() const;
};

[[nodiscard]] Digest baker_digest();
[[nodiscard]] Digest digest_of(const Settings& settings);

/// What is remembered of a bake.
struct Record {
    Recipe recipe;
    Digest blob;
    Warnings warnings;

    void pack(Packer& packer) const;
    static Record unpack(Unpacker& unpacker);
};

struct Product {
    Record record;
    std::string blob;

    void pack(Packer& packer) const;
    static Product unpack(Unpacker& unpacker);
};

}  // namespace navbake::pipeline

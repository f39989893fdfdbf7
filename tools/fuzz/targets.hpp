#pragma once
// A target takes any bytes. It may throw an `Error`; anything else that goes wrong is a finding.

#include <cstdlib>
#include <filesystem>
#include <string_view>

namespace navbake::fuzz {

/// Imports the bytes as a file with this extension.
void mesh(std::string_view bytes, const char* extension);
void settings(std::string_view bytes);
void assembly(std::string_view bytes);
void queries(std::string_view bytes);

/// Damages the sample blob, repairs its checksum so that the index checks are reached, then opens and queries it.
/// Each three bytes of `edits` are an offset and a value to put there.
void damaged_blob(std::string_view edits);
[[nodiscard]] std::string sample_blob();

/// Writes a file into a folder that lasts as long as the process.
std::filesystem::path scratch_file(const std::string& name, std::string_view bytes);

inline void require(bool condition) {
    if (!condition) std::abort();
}

}  // namespace navbake::fuzz

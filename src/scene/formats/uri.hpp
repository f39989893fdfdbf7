// References from one file to another, as glTF and Collada write them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace navbake::scene {

/// Turns `%20` into a space. A `%` that starts no escape stays.
[[nodiscard]] std::string decode_uri(std::string_view uri);

/// The file that `uri` names, starting from `folder`. Refuses, calling it `what`, one that is missing or on a network.
[[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder, std::string_view uri,
                                           std::string_view what);

}  // namespace navbake::scene

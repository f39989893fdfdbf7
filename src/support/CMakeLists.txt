find_package(cereal CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

navbake_library(support PUBLIC navbake::geometry cereal::cereal fmt::fmt PRIVATE TBB::tbb)
target_link_libraries(navbake_support PUBLIC nlohmann_json::nlohmann_json PRIVATE tomlplusplus::tomlplusplus)

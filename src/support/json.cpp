#include "support/json.hpp"

#include <nlohmann/json.hpp>

namespace navbake {
namespace {

/// Larger numbers are written with an exponent.
constexpr double kLargestInteger = 1e15;

void convert_whole_numbers(Json& json) {
    if (json.is_structured()) {
        for (Json& item : json) convert_whole_numbers(item);
    } else if (json.is_number_float()) {
        const double number = json;
        if (std::abs(number) < kLargestInteger && number == std::floor(number)) json = std::int64_t(number);
    }
}

}  // namespace

void to_json(Json& json, const Vec3& point) { json = {point.x, point.y, point.z}; }
void to_json(Json& json, const Box& box) { json = {box.lo, box.hi}; }

std::string json_text(Json json, bool indented) {
    convert_whole_numbers(json);
    return json.dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace navbake

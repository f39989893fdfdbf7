#include <nlohmann/json.hpp>

#include "pipeline/value.hpp"
#include "support/error.hpp"

namespace navbake::pipeline {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Value& value) {
    Json json;
    switch (value.kind) {
        case Value::Kind::nothing: break;
        case Value::Kind::boolean: json = value.number != 0; break;
        case Value::Kind::text: json = value.text; break;
        case Value::Kind::number:
            // Counts must not read as `3.0`.
            if (std::abs(value.number) < 1e15 && value.number == std::floor(value.number)) {
                json = static_cast<std::int64_t>(value.number);
            } else {
                json = value.number;
            }
            break;
        case Value::Kind::list:
            json = Json::array();
            for (const Value& item : value.items) json.push_back(json_of(item));
            break;
        case Value::Kind::table:
            json = Json::object();
            for (const Value& member : value.items) json[member.key] = json_of(member);
            break;
    }
    return json;
}

Value value_of(const Json& json) {
    if (json.is_null()) return {};
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    Value value = json.is_object() ? Value::table() : Value::list();
    for (auto item = json.begin(); item != json.end(); ++item) {
        value.add(json.is_object() ? item.key() : "", value_of(*item));
    }
    return value;
}

}  // namespace

Value parse_json(std::string_view text) {
    try {
        return value_of(Json::parse(text));
    } catch (const Json::exception& error) {
        throw Error(Exit::bad_input, std::string("not valid JSON: ") + error.what());
    }
}

std::string json_text(const Value& value, bool indented) {
    return json_of(value).dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace navbake::pipeline

#include "pipeline/batch/record.hpp"

#include "pipeline/version.hpp"

namespace navbake::pipeline {
namespace {

void pack_recipe(const Recipe& recipe, Packer& packer) {
    packer.plain(recipe.baker);
    packer.plain(recipe.settings);
    packer.count(recipe.inputs.size());
    for (const Input& input : recipe.inputs) {
        packer.text(input.name);
        packer.plain(input.digest);
    }
}

}  // namespace

Digest Recipe::key() const {
    Packer packer;
    pack_recipe(*this, packer);
    return digest_of(packer.bytes);
}

Digest baker_digest() { return digest_of(version()); }
Digest digest_of(const Settings& settings) { return digest_of(to_toml(settings)); }

void Record::pack(Packer& packer) const {
    pack_recipe(recipe, packer);
    packer.plain(blob);
    packer.count(warnings.size());
    for (const Warning& warning : warnings) {
        packer.text(warning.message);
        packer.plain<std::uint8_t>(warning.position ? 1 : 0);
        if (warning.position) packer.plain(*warning.position);
    }
}

Record Record::unpack(Unpacker& unpacker) {
    Record record;
    record.recipe.baker = unpacker.plain<Digest>();
    record.recipe.settings = unpacker.plain<Digest>();
    record.recipe.inputs.resize(unpacker.count());
    for (Input& input : record.recipe.inputs) {
        input.name = unpacker.text();
        input.digest = unpacker.plain<Digest>();
    }
    record.blob = unpacker.plain<Digest>();
    record.warnings.resize(unpacker.count());
    for (Warning& warning : record.warnings) {
        warning.message = unpacker.text();
        if (unpacker.plain<std::uint8_t>() != 0) warning.position = unpacker.plain<Vec3>();
    }
    return record;
}

void Product::pack(Packer& packer) const {
    record.pack(packer);
    packer.text(blob);
}

Product Product::unpack(Unpacker& unpacker) { return {Record::unpack(unpacker), std::string(unpacker.text())}; }

}  // namespace navbake::pipeline

// Binary FBX. A record is the offset of its end, the count and size of its values, its name, its values and its
// children. A record of zeros ends a list.

#include "scene/formats/fbx/records.hpp"
#include "scene/limits.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene::fbx {
namespace {

class BinaryParser {
public:
    explicit BinaryParser(std::string_view bytes) : bytes_(bytes) {}

    Record run() {
        constexpr std::size_t kSignatureBytes = 22;
        constexpr std::uint32_t kFirstWideVersion = 7500;
        take(kSignatureBytes);
        if (read<std::uint8_t>() == 1) refuse("the FBX is big-endian, which is not read", "export it as text");
        is_wide_ = read<std::uint32_t>() >= kFirstWideVersion;
        Record root;
        while (add_child(root, 1)) {
        }
        return root;
    }

private:
    std::string_view take(std::uint64_t size) {
        if (size > bytes_.size() - at_) refuse("the file is cut short");
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }

    template <class T>
    T read() {
        return load<T>(take(sizeof(T)).data());
    }

    std::uint64_t read_size() { return is_wide_ ? read<std::uint64_t>() : read<std::uint32_t>(); }

    Value read_array(char type) {
        const auto count = read<std::uint32_t>();
        const bool is_deflated = read<std::uint32_t>() != 0;
        return BinaryArray{
            .type = type, .count = count, .is_deflated = is_deflated, .bytes = take(read<std::uint32_t>())};
    }

    Value read_value() {
        switch (const char type = read<char>()) {
            case 'B':
            case 'C':
            case 'Z': return std::int64_t{read<std::uint8_t>()};
            case 'Y': return std::int64_t{read<std::int16_t>()};
            case 'I': return std::int64_t{read<std::int32_t>()};
            case 'L': return read<std::int64_t>();
            case 'F': return double{read<float>()};
            case 'D': return read<double>();
            case 'R':
            case 'S': return take(read<std::uint32_t>());
            case 'b':
            case 'c':
            case 'd':
            case 'f':
            case 'i':
            case 'l': return read_array(type);
            default: refuse(fmt::format("the file is damaged at byte {}", at_));
        }
    }

    /// Returns false at the end of a list.
    bool add_child(Record& parent, std::size_t depth) {
        kRecordNesting.check(depth);
        const std::uint64_t end = read_size();
        const std::uint64_t value_count = read_size();
        read_size();
        const std::string_view name = take(read<std::uint8_t>());
        if (end == 0) return false;
        if (end > bytes_.size()) refuse("the file is cut short");

        Record& record = parent.children.emplace_back(Record{.name = name});
        for (std::uint64_t i = 0; i < value_count; ++i) record.values.push_back(read_value());
        while (at_ < end && add_child(record, depth + 1)) {
        }
        if (at_ > end) refuse(fmt::format("the file is damaged at byte {}", at_));
        at_ = end;
        return true;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    /// Whether offsets and counts have 64 bits.
    bool is_wide_ = false;
};

}  // namespace

bool is_binary(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

Record parse_binary(std::string_view bytes) { return BinaryParser(bytes).run(); }

}  // namespace navbake::scene::fbx

#pragma once
// Reads FlatBuffers tables in place, so that a game needs neither flatc nor its headers. Every offset is checked as it
// is followed; the items of a vector are not touched.

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

namespace navbake::format {

/// A blob's bytes, and whether a reader has met an offset that leads outside them.
class Bytes {
public:
    explicit Bytes(std::span<const std::byte> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool is_malformed() const { return is_malformed_; }

    /// Empty unless the items are all there, and aligned.
    template <class T>
    [[nodiscard]] std::span<const T> items(std::int64_t at, std::uint32_t count) {
        if (!holds(at, std::int64_t{count} * std::int64_t{sizeof(T)}, alignof(T))) return {};
        return {reinterpret_cast<const T*>(bytes_.data() + at), count};
    }

    /// Zero unless the value is there.
    template <class T>
    [[nodiscard]] T value(std::int64_t at) {
        T value{};
        if (holds(at, sizeof value, 1)) std::memcpy(&value, bytes_.data() + at, sizeof value);
        return value;
    }

    /// Where the offset that is stored at `at` leads.
    [[nodiscard]] std::int64_t follow(std::int64_t at) { return at + value<std::uint32_t>(at); }

    /// A string ends in a zero byte, on which the C API relies.
    [[nodiscard]] std::string_view text(std::int64_t at) {
        const std::span<const char> letters = items<char>(at + 4, value<std::uint32_t>(at));
        if (value<char>(at + 4 + std::ssize(letters)) != 0) is_malformed_ = true;
        return is_malformed_ ? "" : std::string_view(letters.data(), letters.size());
    }

private:
    bool holds(std::int64_t at, std::int64_t size, std::int64_t alignment) {
        const bool is_inside = at >= 0 && at % alignment == 0 && at + size <= std::int64_t(bytes_.size());
        is_malformed_ |= !is_inside;
        return is_inside;
    }

    std::span<const std::byte> bytes_;
    bool is_malformed_ = false;
};

/// `Field` lists the table's fields in the schema's order. A table that is absent has none of them.
template <class Field>
class Table {
public:
    Table(Bytes& bytes, std::optional<std::int64_t> at) : bytes_(&bytes), at_(at) {}

    explicit operator bool() const { return at_.has_value(); }

    /// Where the field is stored, unless it is absent.
    [[nodiscard]] std::optional<std::int64_t> place(Field field) const {
        if (!at_) return std::nullopt;
        const std::int64_t vtable = *at_ - bytes_->value<std::int32_t>(*at_), slot = 4 + 2 * std::int64_t(field);
        if (slot >= bytes_->value<std::uint16_t>(vtable)) return std::nullopt;
        const auto offset = bytes_->value<std::uint16_t>(vtable + slot);
        return offset != 0 ? std::optional(*at_ + offset) : std::nullopt;
    }

    /// A scalar or a struct.
    template <class T>
    [[nodiscard]] std::optional<T> find(Field field) const {
        const std::optional<std::int64_t> at = place(field);
        return at ? std::optional(bytes_->value<T>(*at)) : std::nullopt;
    }
    template <class T>
    [[nodiscard]] T get(Field field, T fallback = {}) const {
        return find<T>(field).value_or(fallback);
    }
    [[nodiscard]] bool flag(Field field) const { return get<std::uint8_t>(field) != 0; }

    [[nodiscard]] std::string_view text(Field field) const {
        const std::optional<std::int64_t> at = target(field);
        return at ? bytes_->text(*at) : "";
    }

    /// A vector of scalars or structs.
    template <class Record>
    [[nodiscard]] std::span<const Record> records(Field field) const {
        const std::optional<std::int64_t> at = target(field);
        return at ? bytes_->items<Record>(*at + 4, bytes_->value<std::uint32_t>(*at)) : std::span<const Record>();
    }

    template <class Inner>
    [[nodiscard]] Table<Inner> table(Field field) const {
        return {*bytes_, target(field)};
    }

    /// The length of a vector of tables or strings. The next two take an index below it.
    [[nodiscard]] std::size_t count(Field field) const { return records<std::uint32_t>(field).size(); }
    template <class Inner>
    [[nodiscard]] Table<Inner> table(Field field, std::size_t index) const {
        return {*bytes_, item(field, index)};
    }
    [[nodiscard]] std::string_view text(Field field, std::size_t index) const {
        return bytes_->text(item(field, index));
    }

private:
    [[nodiscard]] std::optional<std::int64_t> target(Field field) const {
        const std::optional<std::int64_t> at = place(field);
        return at ? std::optional(bytes_->follow(*at)) : std::nullopt;
    }
    [[nodiscard]] std::int64_t item(Field field, std::size_t index) const {
        return bytes_->follow(*target(field) + 4 + 4 * std::int64_t(index));
    }

    Bytes* bytes_;
    std::optional<std::int64_t> at_;
};

}  // namespace navbake::format

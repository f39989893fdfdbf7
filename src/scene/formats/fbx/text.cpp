// Text FBX. A record is `Name: value, value { children }`, an array is `*3 { a: 1,2,3 }`, and `;` starts a comment.

#include <algorithm>
#include <charconv>

#include "scene/formats/fbx/records.hpp"
#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene::fbx {
namespace {

Value value_of(std::string_view word) {
    std::int64_t whole = 0;
    const auto [stop, problem] = std::from_chars(word.data(), word.data() + word.size(), whole);
    if (problem == std::errc() && stop == word.data() + word.size()) return whole;
    if (const std::optional<double> number = parse_decimal(word)) return *number;
    return word;
}

class TextParser {
public:
    explicit TextParser(std::string_view text) : text_(text) {}

    /// Reads up to the brace that closes `parent`, or at depth 0 to the end.
    void add_children(Record& parent, std::size_t depth) {
        kRecordNesting.check(depth);
        while (skip_gaps()) {
            if (text_[at_] == '}') {
                if (depth == 0) fail("a brace closes nothing");
                ++at_;
                return;
            }
            if (const std::string_view word = take_word(); text_.substr(at_).starts_with(':')) {
                ++at_;
                parent.children.push_back({.name = word});
            } else if (parent.children.empty()) {
                fail("expected the name of an FBX record");
            } else {
                continue_record(parent.children.back(), word, depth);
            }
        }
        if (depth > 0) refuse("the file is cut short");
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        refuse(fmt::format("line {}: {}", 1 + std::ranges::count(text_.substr(0, at_), '\n'), cause));
    }

    /// Returns false at the end of the text.
    bool skip_gaps() {
        while (true) {
            at_ = std::min(text_.find_first_not_of(", \t\n", at_), text_.size());
            if (at_ == text_.size()) return false;
            if (text_[at_] != ';') return true;
            at_ = text_.find('\n', at_);
        }
    }

    /// Empty at a brace or a quote.
    std::string_view take_word() {
        const std::size_t first = at_;
        at_ = std::min(text_.find_first_of(", \t\n;:{}\"", at_), text_.size());
        return text_.substr(first, at_ - first);
    }

    std::string_view take_through(char last) {
        const std::size_t first = at_, end = text_.find(last, at_);
        if (end == std::string_view::npos) refuse("the file is cut short");
        at_ = end + 1;
        return text_.substr(first, end - first);
    }

    void continue_record(Record& record, std::string_view word, std::size_t depth) {
        if (word.starts_with('*')) {
            take_through('{');
            const std::string_view body = take_through('}');
            record.values.emplace_back(TextArray{body.substr(body.find(':') + 1)});
        } else if (!word.empty()) {
            record.values.push_back(value_of(word));
        } else if (text_[at_++] == '"') {
            record.values.emplace_back(take_through('"'));
        } else {
            add_children(record, depth + 1);
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace

Record parse_text(std::string_view text) {
    Record root;
    TextParser(text).add_children(root, 0);
    return root;
}

}  // namespace navbake::scene::fbx

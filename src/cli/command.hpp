#pragma once
// How a subcommand declares its flags, without compiling CLI11. To add one, write a file like init.cpp, and name its
// function in commands.hpp and main.cpp.

#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "geometry/box.hpp"
#include "support/error.hpp"

namespace navbake::cli {

struct Flag {
    /// `--from` or `-o,--output`; or a word in capitals, such as `BLOB`, for an argument that goes by position.
    std::string names;
    /// What help calls the value, such as `METRES`. Empty for a switch and for an argument that goes by position.
    std::string placeholder;
    /// Give the default here.
    std::string help;
    bool required = false;
    /// The range of a number, ends included.
    double least = std::numeric_limits<double>::lowest(), most = std::numeric_limits<double>::max();
    /// The heading that it stands under in help.
    std::string group = "Options";

    bool repeatable = false;
    /// Called with each value, or with `true` or `false` for a switch. Throws `Exit::bad_settings`.
    std::function<void(const std::string&)> take;
};

// Each of these reads one value of a flag, or throws `Exit::bad_settings`.
void parse(const Flag& flag, const std::string& text, bool& value);
void parse(const Flag& flag, const std::string& text, int& value);
void parse(const Flag& flag, const std::string& text, double& value);
void parse(const Flag& flag, const std::string& text, std::string& value);
void parse(const Flag& flag, const std::string& text, std::filesystem::path& value);
/// `x,y,z`
void parse(const Flag& flag, const std::string& text, Vec3& value);
/// Two opposite corners: `x,y,z,x,y,z`
void parse(const Flag& flag, const std::string& text, Box& value);

template <class T>
void parse(const Flag& flag, const std::string& text, std::optional<T>& value) {
    parse(flag, text, value.emplace());
}

template <class T>
void parse(const Flag& flag, const std::string& text, std::vector<T>& values) {
    parse(flag, text, values.emplace_back());
}

/// Throws `Exit::bad_settings`, saying what the flag takes instead of `text`.
[[noreturn]] void refuse(const Flag& flag, const std::string& text, std::string_view wanted);

struct Command {
    std::string name;
    std::string summary;
    /// Whole command lines, one a line.
    std::string examples;
    /// Called once every flag has its value.
    std::function<Exit()> run;
    std::vector<Flag> flags;

    /// Binds a flag to a variable, which `run` must keep alive. A vector gathers every use of its flag.
    template <class T>
    void add(Flag flag, T& target) {
        flag.repeatable = requires { target.emplace_back(); };
        flag.take = [flag, &target](const std::string& text) { parse(flag, text, target); };
        flags.push_back(std::move(flag));
    }
};

/// Runs the command that the arguments name, or prints help or the version. Throws `Exit::bad_settings` on misuse.
[[nodiscard]] Exit run_command_line(std::span<const Command> commands, int argc, const char* const* argv);

}  // namespace navbake::cli

#pragma once
// A slice is all that the bake of one sector reads: its settings, and the part of the scene in and round its square.

#include "format/sector.hpp"
#include "pipeline/agent_scenes.hpp"

namespace navbake::pipeline {

/// Boxes are in layer space, and scenes in the input's axes.
struct Slice {
    format::Sector square;
    Axis up = Axis::y;
    /// As TOML.
    std::string settings;
    /// The world's bounds for agents on the ground and for those that fly.
    Box ground, flight;
    /// What each input has there.
    std::vector<AgentScenes> pieces;
    /// What lies round the far ends of the links that start in the square. Only its exits are found with them.
    std::vector<AgentScenes> distant_pieces;
};

[[nodiscard]] std::string write_slice(const Slice& slice);
/// Throws `Exit::bad_input` for bytes that are damaged, or that another version has written.
[[nodiscard]] Slice read_slice(std::string bytes);

/// Several of these can be joined end to end, and `read_pieces` gives them all.
[[nodiscard]] std::string write_piece(const AgentScenes& piece);
[[nodiscard]] std::vector<AgentScenes> read_pieces(std::string bytes);

/// Metres beyond a square or the end of a link.
struct Halo {
    explicit Halo(const Settings& settings);

    /// How much wider the agent is that finds the exits.
    static constexpr double kSpareCells = 1.5;

    /// How far a link can land from its border or its marker.
    double landing = 0;
    /// How far geometry can change what is baked there.
    double geometry = 0;
};

/// The sector's blob, and its warnings. It has every layer, perhaps without a region.
[[nodiscard]] Baked bake_slice(const Slice& slice);

}  // namespace navbake::pipeline

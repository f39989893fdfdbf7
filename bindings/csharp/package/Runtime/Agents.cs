using System;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>No id is given twice.</summary>
    public enum AgentId : ulong { None }

    public enum AgentState { Idle, Searching, Moving, AtLink, OnLink, Arrived, NoPath, OffMesh }

    /// <summary>What is zero has its default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AgentSettings
    {
        /// <summary>Metres, seconds and degrees.</summary>
        public double Radius, Speed, Acceleration, TurnRate;
        /// <summary>Lower ones make way.</summary>
        public byte Priority;
        /// <summary>Which of the crowd's filters it goes by.</summary>
        public byte Filter;
        private byte crossesLinks, passesThrough;

        /// <summary>Otherwise it waits at each link for <see cref="Crowd.FinishLink"/>.</summary>
        public bool CrossesLinks { readonly get => crossesLinks != 0; set => crossesLinks = Convert.ToByte(value); }
        /// <summary>It and other agents ignore each other.</summary>
        public bool PassesThrough { readonly get => passesThrough != 0; set => passesThrough = Convert.ToByte(value); }
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentView
    {
        public readonly AgentState State;
        public readonly Vec3 Position, Velocity, Heading, Corner;
        /// <summary>Roughly the metres that it still has to go.</summary>
        public readonly double Remaining;
        /// <summary>Counts only at a link or on it.</summary>
        public readonly Link Link;
    }

    /// <summary>What is zero has its default.</summary>
    public struct CrowdSettings
    {
        /// <summary>The search nodes of all agents in one step, and of one search.</summary>
        public uint Budget, Nodes;
        /// <summary>How many filters the agents can choose from.</summary>
        public uint Filters;
        /// <summary>Seconds that agents look ahead, and until two that block each other may overlap to pass.</summary>
        public double Horizon, Patience;

        internal readonly Native.CrowdSettings ToNative() => new Native.CrowdSettings
        {
            Budget = Budget,
            Nodes = Nodes,
            Filters = Filters,
            Tasks = 1,
            Horizon = Horizon,
            Patience = Patience,
        };
    }
}

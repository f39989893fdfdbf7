using System;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>
    /// Agents that find their paths and avoid each other, for one thread at a time. A step makes no garbage.
    /// A call for an id that is not in the crowd gives false.
    /// </summary>
    public sealed class Crowd : Resource
    {
        public Crowd(Layer layer, CrowdSettings settings = default) : base(layer.Owner) =>
            SetHandle(navbake_crowd_create_on_layer(layer.Address, settings.ToNative()));

        public Crowd(Snapshot snapshot, CrowdSettings settings = default) : base(snapshot) =>
            SetHandle(navbake_crowd_create(snapshot, settings.ToNative()));

        /// <summary>Turns to a later snapshot of the same world.</summary>
        public void Use(Snapshot snapshot)
        {
            navbake_crowd_use(this, snapshot);
            ReplaceSource(snapshot.Retain());
        }

        /// <summary>Turns to an overlay of the first layer, or to that layer again.</summary>
        public void Use(Layer layer)
        {
            Resource next = layer.Owner.Retain();
            navbake_crowd_use_layer(this, layer.Address);
            ReplaceSource(next);
        }

        /// <summary>Takes over the closed doors and the costs of a query.</summary>
        public bool SetFilter(Query query, uint index = 0) => navbake_crowd_set_filter(this, index, query);

        /// <summary>None if the position is off the mesh, or a setting is out of range.</summary>
        public AgentId Add(Vec3 position, in AgentSettings settings = default) => navbake_crowd_add(this, position, settings);

        public bool Remove(AgentId agent) => navbake_crowd_remove(this, agent);

        public bool Configure(AgentId agent, in AgentSettings settings) => navbake_crowd_configure(this, agent, settings);

        public bool SetTarget(AgentId agent, Vec3 target) => navbake_crowd_set_target(this, agent, target);

        public bool Stop(AgentId agent) => navbake_crowd_stop(this, agent);

        /// <summary>Moves the agent at once, sliding along walls.</summary>
        public bool Push(AgentId agent, Vec3 to) => navbake_crowd_push(this, agent, to);

        public bool Teleport(AgentId agent, Vec3 position) => navbake_crowd_teleport(this, agent, position);

        /// <summary>Says that an agent at a link has crossed it.</summary>
        public bool FinishLink(AgentId agent) => navbake_crowd_finish_link(this, agent);

        public bool TryView(AgentId agent, out AgentView view) => navbake_crowd_view(this, agent, out view);

        public void Step(double seconds) => navbake_crowd_step(this, seconds, IntPtr.Zero, IntPtr.Zero);

        private protected override void Free() => navbake_crowd_destroy(handle);
    }

    /// <summary>Agents of a crowd that move in rows.</summary>
    public sealed class Formation : Resource
    {
        /// <summary>The rows face the target, and start towards it.</summary>
        public unsafe Formation(Crowd crowd, ReadOnlySpan<AgentId> agents, Vec3 target, uint columns, double spacing) : base(crowd)
        {
            fixed (AgentId* ids = agents)
            fixed (Slot* slots = new Slot[agents.Length])
            {
                nuint count = navbake_slots_in_rows(crowd, ids, (nuint)agents.Length, target, columns, spacing, slots);
                SetHandle(navbake_formation_create(crowd, slots, count));
            }
            SetTarget(target);
        }

        public AgentState State => navbake_formation_state(this);

        public bool SetTarget(Vec3 target) => navbake_formation_set_target(this, target);

        /// <summary>Call it before each step of the crowd.</summary>
        public void Update(double seconds) => navbake_formation_update(this, seconds);

        private protected override void Free() => navbake_formation_destroy(handle);
    }
}

using System;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>
    /// The C API. Every struct is blittable, so a call copies nothing to the heap. C's bool is one byte, and its
    /// size_t is a nuint.
    /// </summary>
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "navbake";
#endif
        private const UnmanagedType Bool = UnmanagedType.U1, Text = UnmanagedType.LPUTF8Str;

        internal static string TextAt(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        [StructLayout(LayoutKind.Sequential)]
        internal struct LayerInfo
        {
            public IntPtr Name;
            public LayerKind Kind;
            public Agent Agent;
            public Box Bounds;
            public byte OpenOutside;
            public double DefaultSnap;
            public uint Ids, Components;
            public nuint Areas, Volumes, Links, Joins;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct AreaInfo
        {
            public IntPtr Name;
            public float Cost;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct VolumeInfo
        {
            public IntPtr Name;
            public nuint Area;
            public Box Bounds;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct PathOptions
        {
            public double Snap;
            public byte Partial, Smooth;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Path
        {
            public PathStatus Status;
            public double Length;
            public Vec3* Points;
            public nuint Count;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Marking
        {
            public IntPtr Area, Name;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct CrowdSettings
        {
            public uint Budget;
            public nuint Nodes, PathRoom, CorridorRoom, Filters, Tasks;
            public double Horizon, Patience;
            public IntPtr Allocator;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Slot
        {
            public AgentId Agent;
            public double Right, Up, Behind;
        }

        // Blobs and layers
        [DllImport(Library)]
        internal static extern IntPtr navbake_open_file([MarshalAs(Text)] string path, [MarshalAs(Bool)] bool trusted, out IntPtr error);
        [DllImport(Library)]
        internal static extern IntPtr navbake_open_memory(IntPtr bytes, nuint size, [MarshalAs(Bool)] bool trusted, out IntPtr error);
        [DllImport(Library)]
        internal static extern void navbake_close(IntPtr blob);
        [DllImport(Library)]
        internal static extern IntPtr navbake_find_layer(Blob blob, [MarshalAs(Text)] string name);
        [DllImport(Library)]
        internal static extern LayerInfo navbake_describe_layer(IntPtr layer);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_get_area(IntPtr layer, nuint index, out AreaInfo area);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_get_volume(IntPtr layer, nuint index, out VolumeInfo volume);
        [DllImport(Library)]
        internal static extern IntPtr navbake_overlay_create(IntPtr layer, Box* obstacles, nuint count, double radius);
        [DllImport(Library)]
        internal static extern void navbake_overlay_destroy(IntPtr overlay);
        [DllImport(Library)]
        internal static extern IntPtr navbake_overlay_layer(Overlay overlay);

        // Queries
        [DllImport(Library)]
        internal static extern IntPtr navbake_query_create(IntPtr layer, nuint room);
        [DllImport(Library)]
        internal static extern void navbake_query_destroy(IntPtr query);
        [DllImport(Library)]
        internal static extern void navbake_query_use(Query query, IntPtr layer);
        [DllImport(Library)]
        internal static extern void navbake_query_set_precision(Query query, Precision precision);
        [DllImport(Library)]
        internal static extern void navbake_begin_path(Query query, Vec3 from, Vec3 to, PathOptions* options);
        [DllImport(Library)]
        internal static extern Path navbake_continue_path(Query query, uint budget);
        [DllImport(Library)]
        internal static extern nuint navbake_path_links(Query query, Path* path, Link* links, nuint room);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_reachable(Query query, Vec3 from, Vec3 to);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_nearest(Query query, Vec3 p, double snap, out Vec3 nearest);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_area_at(Query query, Vec3 p, out nuint area);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_floor_height(Query query, Vec3 p, out double height);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_raycast(Query query, Vec3 from, Vec3 to, out Hit hit);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_nearest_wall(Query query, Vec3 p, double limit, out Wall wall);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_move_along_surface(Query query, Vec3 from, Vec3 to, out Vec3 end);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_random_point(Query query, Vec3 from, double limit, ulong seed, out Vec3 point);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_set_area_cost(Query query, [MarshalAs(Text)] string area, float cost);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_set_volume_open(Query query, [MarshalAs(Text)] string volume, [MarshalAs(Bool)] bool open);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_set_link_open(Query query, [MarshalAs(Text)] string link, [MarshalAs(Bool)] bool open);
        [DllImport(Library)]
        internal static extern void navbake_reset_filter(Query query);

        // Worlds
        [DllImport(Library)]
        internal static extern IntPtr navbake_world_create(IntPtr like, IntPtr allocator);
        [DllImport(Library)]
        internal static extern void navbake_world_destroy(IntPtr world);
        [DllImport(Library)]
        internal static extern ItemId navbake_world_add_part(World world, Blob blob, in Placement pose, [MarshalAs(Text)] string name, out IntPtr error);
        [DllImport(Library)]
        internal static extern ItemId navbake_world_add_box(World world, Box box, in Placement pose, Marking* marking, out IntPtr error);
        [DllImport(Library)]
        internal static extern ItemId navbake_world_add_cylinder(
            World world, Vec3 bottom, Vec3 top, double radius, in Placement pose, Marking* marking, out IntPtr error);
        [DllImport(Library)]
        internal static extern ItemId navbake_world_add_hull(
            World world, Vec3* points, nuint count, in Placement pose, Marking* marking, out IntPtr error);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_world_move(World world, ItemId id, in Placement pose, out IntPtr error);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_world_remove(World world, ItemId id);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_world_update(World world, nuint steps);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_blob_in_use(IntPtr blob);
        [DllImport(Library)]
        internal static extern void navbake_snapshot_take(World world, IntPtr snapshot);
        [DllImport(Library)]
        internal static extern void navbake_snapshot_release(IntPtr snapshot);
        [DllImport(Library)]
        internal static extern IntPtr navbake_snapshot_layer(Snapshot snapshot);
        [DllImport(Library)]
        internal static extern IntPtr navbake_snapshot_layer_for(Snapshot snapshot, Vec3 from, Vec3 to);

        // Crowds and formations
        [DllImport(Library)]
        internal static extern IntPtr navbake_crowd_create(Snapshot snapshot, in CrowdSettings settings);
        [DllImport(Library)]
        internal static extern IntPtr navbake_crowd_create_on_layer(IntPtr layer, in CrowdSettings settings);
        [DllImport(Library)]
        internal static extern void navbake_crowd_destroy(IntPtr crowd);
        [DllImport(Library)]
        internal static extern void navbake_crowd_use(Crowd crowd, Snapshot snapshot);
        [DllImport(Library)]
        internal static extern void navbake_crowd_use_layer(Crowd crowd, IntPtr layer);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_set_filter(Crowd crowd, nuint index, Query source);
        [DllImport(Library)]
        internal static extern void navbake_crowd_step(Crowd crowd, double seconds, IntPtr run, IntPtr user);
        [DllImport(Library)]
        internal static extern AgentId navbake_crowd_add(Crowd crowd, Vec3 position, in AgentSettings settings);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_remove(Crowd crowd, AgentId agent);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_configure(Crowd crowd, AgentId agent, in AgentSettings settings);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_set_target(Crowd crowd, AgentId agent, Vec3 target);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_stop(Crowd crowd, AgentId agent);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_push(Crowd crowd, AgentId agent, Vec3 to);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_teleport(Crowd crowd, AgentId agent, Vec3 position);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_finish_link(Crowd crowd, AgentId agent);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_crowd_view(Crowd crowd, AgentId agent, out AgentView view);
        [DllImport(Library)]
        internal static extern nuint navbake_slots_in_rows(
            Crowd crowd, AgentId* agents, nuint count, Vec3 target, nuint columns, double spacing, Slot* slots);
        [DllImport(Library)]
        internal static extern IntPtr navbake_formation_create(Crowd crowd, Slot* slots, nuint count);
        [DllImport(Library)]
        internal static extern void navbake_formation_destroy(IntPtr formation);
        [DllImport(Library)]
        [return: MarshalAs(Bool)]
        internal static extern bool navbake_formation_set_target(Formation formation, Vec3 target);
        [DllImport(Library)]
        internal static extern void navbake_formation_update(Formation formation, double seconds);
        [DllImport(Library)]
        internal static extern AgentState navbake_formation_state(Formation formation);
    }
}

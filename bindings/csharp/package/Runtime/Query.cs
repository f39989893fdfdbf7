using System;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>How far a straight move gets. The fraction is 1 if nothing is in the way.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Hit
    {
        public readonly double Fraction;
        public readonly Vec3 Point, Normal;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Wall
    {
        public readonly double Distance;
        public readonly Vec3 Point;
    }

    /// <summary>
    /// One thread's context for asking a layer questions. A question makes no garbage, unless its path has more
    /// points or links than the room and than any before it.
    /// </summary>
    public sealed unsafe class Query : Resource
    {
        private Vec3[] points;
        private Link[] links;

        /// <param name="room">The most regions that a path may cross.</param>
        public Query(Layer layer, int room = 4096) : base(layer.Owner)
        {
            SetHandle(navbake_query_create(layer.Address, (nuint)Math.Max(room, 0)));
            (Layer, points, links) = (layer, new Vec3[room], new Link[room / 16]);
        }

        public Layer Layer { get; private set; }

        /// <summary>Turns to an overlay of the same layer, or back, or to another snapshot. Keeps the filter.</summary>
        public void Use(Layer layer)
        {
            Resource next = layer.Owner.Retain();
            navbake_query_use(this, layer.Address);
            ReplaceSource(next);
            Layer = layer;
        }

        public NavPath FindPath(Vec3 from, Vec3 to, PathOptions options = default)
        {
            BeginPath(from, to, options);
            return ContinuePath(uint.MaxValue);
        }

        /// <summary>Starts a search without running it.</summary>
        public void BeginPath(Vec3 from, Vec3 to, PathOptions options = default)
        {
            var own = new Native.PathOptions
            {
                Snap = options.Snap,
                Partial = Convert.ToByte(options.Partial),
                Smooth = Convert.ToByte(options.Smooth),
            };
            navbake_query_set_precision(this, options.Precision);
            navbake_begin_path(this, from, to, &own);
        }

        /// <summary>Expands at most so many nodes, and answers Searching until it is done.</summary>
        public NavPath ContinuePath(uint budget)
        {
            Path path = navbake_continue_path(this, budget);
            int count = (int)path.Count;
            if (count > points.Length) points = new Vec3[2 * count];
            new ReadOnlySpan<Vec3>(path.Points, count).CopyTo(points);
            int crossed = count > 0 ? FillLinks(&path) : 0;
            if (crossed > links.Length)
            {
                links = new Link[2 * crossed];
                FillLinks(&path);
            }
            return new NavPath(path.Status, path.Length, points.AsSpan(0, count), links.AsSpan(0, crossed));
        }

        /// <summary>Whether there is a path, with the filter and one-way links.</summary>
        public bool IsReachable(Vec3 from, Vec3 to) => navbake_reachable(this, from, to);

        public bool TryNearest(Vec3 point, double snap, out Vec3 nearest) => navbake_nearest(this, point, snap, out nearest);

        public bool TryFloorHeight(Vec3 point, out double height) => navbake_floor_height(this, point, out height);

        /// <summary>Gives an index into <see cref="Layer.ListAreas"/>.</summary>
        public bool TryAreaAt(Vec3 point, out int area)
        {
            bool isFound = navbake_area_at(this, point, out nuint index);
            area = (int)index;
            return isFound;
        }

        public bool TryRaycast(Vec3 from, Vec3 to, out Hit hit) => navbake_raycast(this, from, to, out hit);

        public bool TryNearestWall(Vec3 point, double limit, out Wall wall) => navbake_nearest_wall(this, point, limit, out wall);

        /// <summary>Gives where a move ends that slides along walls.</summary>
        public bool TryMoveAlongSurface(Vec3 from, Vec3 to, out Vec3 end) => navbake_move_along_surface(this, from, to, out end);

        /// <summary>Gives an open point that costs at most the limit to get to. Equal seeds give equal points.</summary>
        public bool TryRandomPoint(Vec3 from, double limit, ulong seed, out Vec3 point) =>
            navbake_random_point(this, from, limit, seed, out point);

        /// <summary>The cost of a metre, above zero. Infinity closes the area.</summary>
        public void SetAreaCost(string area, float cost)
        {
            if (!(cost > 0)) throw new ArgumentOutOfRangeException(nameof(cost));
            Expect(navbake_set_area_cost(this, area ?? "", cost), "area type", area);
        }

        public void SetVolumeOpen(string volume, bool open) => Expect(navbake_set_volume_open(this, volume ?? "", open), "volume", volume);

        public void SetLinkOpen(string link, bool open) => Expect(navbake_set_link_open(this, link ?? "", open), "link", link);

        /// <summary>Back to the baked costs, with everything open.</summary>
        public void ResetFilter() => navbake_reset_filter(this);

        private protected override void Free() => navbake_query_destroy(handle);

        private int FillLinks(Path* path)
        {
            fixed (Link* first = links) return (int)navbake_path_links(this, path, first, (nuint)links.Length);
        }

        private static void Expect(bool isFound, string kind, string name)
        {
            if (!isFound) throw new NavbakeException($"the layer has no {kind} '{name}'");
        }
    }
}

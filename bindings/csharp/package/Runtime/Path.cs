using System;
using System.Runtime.InteropServices;

namespace Navbake
{
    public enum PathStatus { Ok, NoPath, OffMesh, TooLong, Partial, Searching }

    /// <summary>Exact looks closer at links and costly areas. Rough is quicker, and up to a quarter longer.</summary>
    public enum Precision { Default, Exact, Rough }

    public struct PathOptions
    {
        /// <summary>How far an end may be from navigable space. Zero is the layer's default.</summary>
        public double Snap;
        /// <summary>Where the goal cannot be reached, go as near to it as possible.</summary>
        public bool Partial;
        public bool Smooth;
        public Precision Precision;
    }

    public enum LinkKind { Portal, Bridge, JumpDown, JumpAcross, Mantle, Authored }

    /// <summary>A jump, a mantle or an authored link.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Link
    {
        public readonly LinkKind Kind;
        private readonly IntPtr name;
        private readonly nuint area;
        public readonly Vec3 From, To;
        private readonly nuint point;

        /// <summary>Makes a string. Read it while the layer lasts; it is empty unless the link is authored.</summary>
        public string Name => Native.TextAt(name);
        public int Area => (int)area;
        /// <summary>The index of <see cref="From"/> among the path's points.</summary>
        public int Point => (int)point;
    }

    /// <summary>The query's next path overwrites the points and the links.</summary>
    public readonly ref struct NavPath
    {
        public readonly PathStatus Status;
        public readonly double Length;
        public readonly ReadOnlySpan<Vec3> Points;
        public readonly ReadOnlySpan<Link> Links;

        internal NavPath(PathStatus status, double length, ReadOnlySpan<Vec3> points, ReadOnlySpan<Link> links)
        {
            (Status, Length) = (status, length);
            Points = points;
            Links = links;
        }
    }
}

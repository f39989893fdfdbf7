using System;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>Metres, in the axes of the mesh that was baked.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec3
    {
        public readonly double X, Y, Z;

        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public double DistanceTo(Vec3 other)
        {
            double x = other.X - X, y = other.Y - Y, z = other.Z - Z;
            return Math.Sqrt(x * x + y * y + z * z);
        }

        public override string ToString() => FormattableString.Invariant($"{X},{Y},{Z}");

#if UNITY_5_3_OR_NEWER
        // Unity negates X when it imports a mesh, so these do too.
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(-v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(-(float)v.X, (float)v.Y, (float)v.Z);
#endif
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Box
    {
        public readonly Vec3 Lo, Hi;

        public Box(Vec3 lo, Vec3 hi) => (Lo, Hi) = (lo, hi);
    }

    /// <summary>A rotation by the quaternion x, y, z, w, and then a move. The default does nothing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Placement
    {
        public readonly Vec3 Position;
        public readonly double X, Y, Z, W;

        public Placement(Vec3 position, double x = 0, double y = 0, double z = 0, double w = 1) =>
            (Position, X, Y, Z, W) = (position, x, y, z, w);

#if UNITY_5_3_OR_NEWER
        public Placement(UnityEngine.Vector3 position, UnityEngine.Quaternion q) : this(position, q.x, -q.y, -q.z, q.w) { }
#endif
    }
}

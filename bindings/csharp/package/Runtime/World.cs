using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>Names a part or an obstacle. No id is given twice.</summary>
    public enum ItemId : ulong { None }

    /// <summary>
    /// Baked parts and obstacles that come and go. One thread at a time edits and updates; any may take snapshots.
    /// An edit that is refused throws, and changes nothing. An obstacle with an area type gives that to what it
    /// touches instead of blocking, and a query closes it alone by its name.
    /// </summary>
    public sealed unsafe class World : Resource
    {
        private readonly HashSet<Blob> blobs = new HashSet<Blob>();

        /// <param name="like">Gives the world its name, kind and agent.</param>
        public World(Layer like)
        {
            like.Owner.Retain();
            SetHandle(navbake_world_create(like.Address, IntPtr.Zero));
            like.Owner.DangerousRelease();
        }

        /// <param name="name">Goes before the names of its volumes, as in dock/door_01.</param>
        public ItemId AddPart(Blob blob, in Placement pose = default, string name = null)
        {
            ItemId id = Checked(navbake_world_add_part(this, blob, pose, name, out IntPtr error), error);
            if (blobs.Add(blob)) blob.Retain();
            return id;
        }

        public ItemId AddBox(Box box, in Placement pose = default, string area = null, string name = null)
        {
            using var marks = new Marks(area, name);
            return Checked(navbake_world_add_box(this, box, pose, &marks.Marking, out IntPtr error), error);
        }

        public ItemId AddCylinder(Vec3 bottom, Vec3 top, double radius, in Placement pose = default, string area = null, string name = null)
        {
            using var marks = new Marks(area, name);
            return Checked(navbake_world_add_cylinder(this, bottom, top, radius, pose, &marks.Marking, out IntPtr error), error);
        }

        public ItemId AddHull(ReadOnlySpan<Vec3> points, in Placement pose = default, string area = null, string name = null)
        {
            using var marks = new Marks(area, name);
            fixed (Vec3* first = points)
            {
                return Checked(navbake_world_add_hull(this, first, (nuint)points.Length, pose, &marks.Marking, out IntPtr error), error);
            }
        }

        public void Move(ItemId id, in Placement pose)
        {
            if (!navbake_world_move(this, id, pose, out IntPtr error)) throw new NavbakeException(TextAt(error));
        }

        public bool Remove(ItemId id) => navbake_world_remove(this, id);

        /// <summary>Does up to so many steps of the work. True once every edit is in the latest snapshot.</summary>
        public bool Update(uint steps = uint.MaxValue)
        {
            bool isDone = navbake_world_update(this, steps);
            blobs.RemoveWhere(blob => ReleaseIfUnused(blob));
            return isDone;
        }

        public Snapshot TakeSnapshot() => new Snapshot(this);

        private protected override void Free()
        {
            navbake_world_destroy(handle);
            foreach (Blob blob in blobs) blob.DangerousRelease();
        }

        private static bool ReleaseIfUnused(Blob blob)
        {
            if (navbake_blob_in_use(blob.DangerousGetHandle())) return false;
            blob.DangerousRelease();
            return true;
        }

        private static ItemId Checked(ItemId id, IntPtr error) => id != ItemId.None ? id : throw new NavbakeException(TextAt(error));

        private readonly struct Marks : IDisposable
        {
            public readonly Marking Marking;

            public Marks(string area, string name) =>
                Marking = new Marking { Area = Marshal.StringToCoTaskMemUTF8(area), Name = Marshal.StringToCoTaskMemUTF8(name) };

            public void Dispose()
            {
                Marshal.FreeCoTaskMem(Marking.Area);
                Marshal.FreeCoTaskMem(Marking.Name);
            }
        }
    }

    /// <summary>The world after one update. It never changes.</summary>
    public sealed class Snapshot : Resource
    {
        internal Snapshot(World world) : base(world)
        {
            SetHandle(Marshal.AllocHGlobal(2 * IntPtr.Size));
            navbake_snapshot_take(world, handle);
        }

        /// <summary>All flight space, or the ground of the parts that stand upright.</summary>
        public Layer Layer => new Layer(this, navbake_snapshot_layer(this));

        /// <summary>Tilted ground parts have layers of their own.</summary>
        public Layer LayerFor(Vec3 from, Vec3 to) => new Layer(this, navbake_snapshot_layer_for(this, from, to));

        private protected override void Free()
        {
            navbake_snapshot_release(handle);
            Marshal.FreeHGlobal(handle);
        }
    }
}

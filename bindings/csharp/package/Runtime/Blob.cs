using System;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>An opened .nav file. Any number of threads may read it.</summary>
    public sealed class Blob : Resource
    {
        private readonly IntPtr copy;

        /// <summary>Maps a file.</summary>
        /// <param name="trusted">Skips the checks that read every byte.</param>
        public Blob(string path, bool trusted = false)
        {
            SetHandle(navbake_open_file(path ?? throw new ArgumentNullException(nameof(path)), trusted, out IntPtr error));
            if (IsInvalid) throw new NavbakeException($"{path}: {TextAt(error)}");
        }

        /// <summary>Copies the bytes, such as those of a TextAsset.</summary>
        public unsafe Blob(ReadOnlySpan<byte> bytes, bool trusted = false)
        {
            copy = Marshal.AllocHGlobal(bytes.Length);
            bytes.CopyTo(new Span<byte>((void*)copy, bytes.Length));
            SetHandle(navbake_open_memory(copy, (nuint)bytes.Length, trusted, out IntPtr error));
            if (!IsInvalid) return;
            Marshal.FreeHGlobal(copy);
            throw new NavbakeException(TextAt(error));
        }

        /// <summary>Without a name, the first layer.</summary>
        public Layer Layer(string name = null)
        {
            IntPtr layer = navbake_find_layer(this, name);
            return layer != IntPtr.Zero ? new Layer(this, layer) : throw new NavbakeException($"no layer is named '{name}'");
        }

        private protected override void Free()
        {
            navbake_close(handle);
            Marshal.FreeHGlobal(copy);
        }
    }

    /// <summary>A baked layer with boxes in the way, or for a wider agent. To change it, make another.</summary>
    public sealed class Overlay : Resource
    {
        public unsafe Overlay(Layer layer, ReadOnlySpan<Box> obstacles, double radius = 0) : base(layer.Owner)
        {
            fixed (Box* first = obstacles)
            {
                SetHandle(navbake_overlay_create(layer.Address, first, (nuint)obstacles.Length, radius));
            }
        }

        public Layer Layer => new Layer(this, navbake_overlay_layer(this));

        private protected override void Free() => navbake_overlay_destroy(handle);
    }
}

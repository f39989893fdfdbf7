using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    public enum LayerKind { Walk, Fly, Graph }

    /// <summary>Who a layer was baked for. Metres, and degrees for the slope.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Agent
    {
        public readonly double Radius, Height, Climb, Slope, Cell, CellHeight, Gap, LedgeMargin;
    }

    /// <summary>Navigation for one agent in one mode. It lasts as long as its blob, overlay or snapshot.</summary>
    public readonly struct Layer
    {
        private readonly Resource owner;
        private readonly LayerInfo info;
        internal readonly IntPtr Address;

        internal Layer(Resource owner, IntPtr address) => (this.owner, Address, info) = (owner, address, navbake_describe_layer(address));

        internal Resource Owner => owner ?? throw new ArgumentException("take a layer from a blob, an overlay or a snapshot");

        public LayerKind Kind => info.Kind;
        public Agent Agent => info.Agent;
        public Box Bounds => info.Bounds;
        public double DefaultSnap => info.DefaultSnap;

        /// <summary>The area types, with their baked costs.</summary>
        public List<(string Name, float Cost)> ListAreas()
        {
            var areas = new List<(string, float)>();
            Owner.Retain();
            while (navbake_get_area(Address, (nuint)areas.Count, out AreaInfo area)) areas.Add((TextAt(area.Name), area.Cost));
            Owner.DangerousRelease();
            return areas;
        }

        /// <summary>Doors, pools and the like. An area is an index into <see cref="ListAreas"/>.</summary>
        public List<(string Name, int Area, Box Bounds)> ListVolumes()
        {
            var volumes = new List<(string, int, Box)>();
            Owner.Retain();
            while (navbake_get_volume(Address, (nuint)volumes.Count, out VolumeInfo volume))
            {
                volumes.Add((TextAt(volume.Name), (int)volume.Area, volume.Bounds));
            }
            Owner.DangerousRelease();
            return volumes;
        }
    }
}

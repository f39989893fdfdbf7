using System;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>A damaged blob, a name that a layer lacks, or an edit that was refused.</summary>
    public sealed class NavbakeException : Exception
    {
        public NavbakeException(string message) : base(message) { }
    }

    /// <summary>
    /// Something of the native runtime. It is freed once it is disposed and nothing else reads it, so the order of
    /// disposal does not matter.
    /// </summary>
    public abstract class Resource : SafeHandle
    {
        private Resource source;

        /// <param name="source">What this reads, if anything.</param>
        private protected Resource(Resource source = null) : base(IntPtr.Zero, true) => this.source = source?.Retain();

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal Resource Retain()
        {
            bool isRetained = false;
            DangerousAddRef(ref isRetained);
            return this;
        }

        /// <summary>Call it after turning to <paramref name="next"/>, which has been retained for this.</summary>
        private protected void ReplaceSource(Resource next)
        {
            source.DangerousRelease();
            source = next;
        }

        private protected abstract void Free();

        protected sealed override bool ReleaseHandle()
        {
            Free();
            source?.DangerousRelease();
            return true;
        }
    }
}

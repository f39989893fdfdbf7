using System;

namespace Navbake.Samples
{
    /// <summary>
    /// A guard that walks from post to post. In a MonoBehaviour, make one in Start, dispose it in OnDestroy, and write
    /// <c>transform.position = patrol.Advance(Time.deltaTime);</c> in Update.
    /// </summary>
    public sealed class Patrol : IDisposable
    {
        private readonly Crowd crowd;
        private readonly AgentId guard;
        private readonly Vec3[] posts;

        public Patrol(byte[] nav, params Vec3[] posts)
        {
            // The crowd keeps the blob for as long as it needs it.
            using var blob = new Blob(nav);
            crowd = new Crowd(blob.Layer());
            guard = crowd.Add(posts[0], new AgentSettings { Speed = 2, CrossesLinks = true });
            if (guard == AgentId.None) throw new ArgumentException($"the first post, {posts[0]}, is off the mesh");
            this.posts = posts;
        }

        public int PostsVisited { get; private set; }

        /// <summary>Returns where the guard is now.</summary>
        public Vec3 Advance(double seconds)
        {
            crowd.Step(seconds);
            crowd.TryView(guard, out AgentView view);
            if (view.State is AgentState.Idle or AgentState.Arrived or AgentState.NoPath)
            {
                crowd.SetTarget(guard, posts[++PostsVisited % posts.Length]);
            }
            return view.Position;
        }

        public void Dispose() => crowd.Dispose();
    }
}

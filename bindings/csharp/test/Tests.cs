// The arguments are the navbake program and the folder of blobs that portable.sh bakes.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Navbake;

string program = args[0], level = Path.Join(args[1], "level.nav");
// A straight stretch of the sample level's yard, with room beside it.
Vec3 from = new(4, 0, 0), middle = new(10, 0, 0), to = new(16, 0, 0);
foreach (Action test in new Action[] { PathsAreThoseOfTheCommandLine, QuestionsMakeNoGarbage, BadInputThrows, PartsJoin, AgentsAvoid })
{
    test();
    GC.Collect();
    GC.WaitForPendingFinalizers();
}
#if UNITY_5_3_OR_NEWER
Check(((Vec3)new UnityEngine.Vector3(1, 2, 3)).X == -1 && (UnityEngine.Vector3)new Vec3(1, 2, 3) == new UnityEngine.Vector3(-1, 2, 3));
#endif
Console.WriteLine("The C# tests passed");

static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
{
    if (!holds) throw new InvalidOperationException($"failed: {claim}");
}

static string Thrown(Action action)
{
    try { action(); }
    catch (Exception error) { return error.Message; }
    return "";
}

// Open points all over a layer.
static Vec3[] PlacesIn(Query query, int count)
{
    Vec3 lo = query.Layer.Bounds.Lo, hi = query.Layer.Bounds.Hi;
    var places = new List<Vec3>();
    for (int i = 0; i < count; ++i)
    {
        double Between(double a, double b, double step) => a + (b - a) * (i * step % 1);
        var point = new Vec3(Between(lo.X, hi.X, 0.819), Between(lo.Y, hi.Y, 0.671), Between(lo.Z, hi.Z, 0.549));
        if (query.TryNearest(point, 1e4, out Vec3 place)) places.Add(place);
    }
    return places.ToArray();
}

void PathsAreThoseOfTheCommandLine()
{
    static Vec3 Point(JsonElement p) => new(p[0].GetDouble(), p[1].GetDouble(), p[2].GetDouble());
    int links = 0;
    foreach (string file in Directory.GetFiles(args[1]))
    {
        using var blob = new Blob(file);
        using var query = new Query(blob.Layer());
        Vec3[] places = PlacesIn(query, 60);
        File.WriteAllLines("pairs.txt", places.Zip(places.Skip(1), (a, b) => $"{a} {b}".Replace(',', ' ')));
        using var run = Process.Start(new ProcessStartInfo(program, ["path", file, "--queries", "pairs.txt"]) { RedirectStandardOutput = true });
        for (int i = 1; i < places.Length; ++i)
        {
            JsonElement answer = JsonDocument.Parse(run.StandardOutput.ReadLine()).RootElement;
            NavPath path = query.FindPath(places[i - 1], places[i]);
            Check(path.Length == answer.GetProperty("length").GetDouble());
            Check(path.Points.ToArray().SequenceEqual(answer.GetProperty("points").EnumerateArray().Select(Point)));
            Check(path.Links.ToArray().Select(link => (link.Name, link.To)).SequenceEqual(answer.GetProperty("links").EnumerateArray()
                .Select(link => (link.TryGetProperty("name", out JsonElement name) ? name.GetString() : "", Point(link.GetProperty("to"))))));
            links += path.Links.Length;
        }
    }
    Check(links > 0);
}

void QuestionsMakeNoGarbage()
{
    using var blob = new Blob(level);
    using var query = new Query(blob.Layer("walk"));
    Vec3[] places = PlacesIn(query, 50);
    using var patrol = new Navbake.Samples.Patrol(File.ReadAllBytes(level), from, to);
    long garbage = 0;
    // The first round compiles the calls.
    for (int round = 0; round < 2; ++round)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        foreach (Vec3 place in places)
        {
            query.Use(blob.Layer());
            query.SetAreaCost("default", 2);
            bool isFound = query.FindPath(from, place, new PathOptions { Smooth = true }).Status == PathStatus.Ok;
            Check(isFound == query.IsReachable(from, place));
            Check(query.TryRaycast(from, place, out _) && query.TryMoveAlongSurface(from, place, out _));
            Check(query.TryNearestWall(place, 5, out Wall wall) && wall.Distance <= 5);
            Check(query.TryRandomPoint(place, 5, 1, out _) && query.TryAreaAt(place, out _) && query.TryFloorHeight(place, out _));
            for (int step = 0; step < 10; ++step) patrol.Advance(0.1);
        }
        garbage = GC.GetAllocatedBytesForCurrentThread() - before;
    }
    Check(garbage == 0);
    Check(patrol.PostsVisited > 3);
}

void BadInputThrows()
{
    using var blob = new Blob(level);
    var query = new Query(blob.Layer());
    Check(query.Layer.Agent.Radius == 0.6 && query.Layer.ListAreas()[0].Name == "default");
    Check(Thrown(() => new Blob("missing.nav")).StartsWith("missing.nav: the file is missing"));
    Check(Thrown(() => new Blob(File.ReadAllBytes(level).AsSpan(0, 999))).Contains("cut short"));
    Check(Thrown(() => blob.Layer("swim")).Contains("no layer is named 'swim'"));
    Check(Thrown(() => query.SetVolumeOpen("tür", false)).Contains("no volume 'tür'"));
    Check(Thrown(() => new Query(default)).Contains("take a layer"));
    query.Dispose();
    Check(Thrown(() => query.IsReachable(default, default)).Contains(nameof(Query)));
}

void PartsJoin()
{
    var tube = new Blob(File.ReadAllBytes(Path.Join(args[1], "tube.nav")));
    using var world = new World(tube.Layer());
    ItemId[] ids = Enumerable.Range(0, 3).Select(i => world.AddPart(tube, new Placement(new Vec3(0, 0, 16 * i)))).ToArray();
    tube.Dispose();
    double LengthNow()
    {
        while (!world.Update(3)) { }
        using Snapshot snapshot = world.TakeSnapshot();
        using var query = new Query(snapshot.Layer);
        return query.FindPath(new Vec3(0, 0, 0), new Vec3(0, 0, 32)).Length;
    }
    Check(Math.Abs(LengthNow() - 32) < 0.01);
    ItemId plug = world.AddCylinder(new Vec3(0, -1, 16), new Vec3(0, 1, 16), 0.5);
    Check(LengthNow() > 32.05 && world.Remove(plug) && !world.Remove(plug));
    world.Move(ids[1], new Placement(new Vec3(0, 0, 16), 0, Math.Sqrt(0.5), 0, Math.Sqrt(0.5)));
    Check(LengthNow() > 33);
}

void AgentsAvoid()
{
    using var blob = new Blob(level);
    using var query = new Query(blob.Layer());
    var crate = new Box(new Vec3(-0.5, -0.5, -0.5), new Vec3(0.5, 1.5, 0.5));
    using var world = new World(blob.Layer());
    world.AddPart(blob);
    world.AddBox(crate, new Placement(middle));
    world.AddBox(crate, new Placement(from), area: "mud", name: "puddle");
    world.Update();
    using Snapshot snapshot = world.TakeSnapshot();
    Check(snapshot.Layer.ListVolumes().Any(volume => volume.Name == "puddle"));

    using var crowd = new Crowd(snapshot);
    AgentId[] agents = [crowd.Add(from), crowd.Add(new Vec3(from.X + 1.5, from.Y, from.Z))];
    using var formation = new Formation(crowd, agents, to, columns: 2, spacing: 1.5);
    for (int step = 0; step < 900; ++step)
    {
        formation.Update(0.05);
        crowd.Step(0.05);
        Check(crowd.TryView(agents[0], out AgentView view) && view.Position.DistanceTo(middle) > 1);
    }
    Check(formation.State == AgentState.Arrived);

    var corner = new Vec3(middle.X + 0.5, from.Y + 1, middle.Z + 0.5);
    using var overlay = new Overlay(blob.Layer(), [new Box(middle, corner)]);
    query.Use(overlay.Layer);
    Check(query.FindPath(from, to).Length > from.DistanceTo(to) + 0.01);
}
